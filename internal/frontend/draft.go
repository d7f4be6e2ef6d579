package frontend

import "github.com/zeroset3d/zeroset/vm/expr"

// A draft is the graph that a script builds. In it, a moved or turned shape is one
// placeholder: a variable with a negative index, which stands for a remapping.
// Copying the shape at each step would take quadratic time in a loop that turns
// all that it has built so far; this way it is copied once, at the end.
type draft struct {
	graph      *expr.Graph
	remappings []remapping
	// axes has a bit for each axis that a node depends on, for the nodes asked about so far.
	axes []uint8
}

// A remapping is target with x, y and z replaced.
type remapping struct {
	target      expr.ID
	coordinates [3]expr.ID
	// mark is one more than an index into the interpreter's marks, or 0.
	mark int32
}

var ownAxes = [3]expr.ID{expr.X, expr.Y, expr.Z}

func (in *interpreter) substitute(target expr.ID, coordinates [3]expr.ID) expr.ID {
	if _, isConstant := in.graph.Constant(target); isConstant || coordinates == ownAxes {
		return target
	}
	const price = 8 // in steps
	in.spend(price)
	in.remappings = append(in.remappings, remapping{target: target, coordinates: coordinates})
	return in.graph.Var(-len(in.remappings))
}

// dependsOnZ looks at each node once, however often it is asked.
func (d *draft) dependsOnZ(id expr.ID) bool {
	for len(d.axes) <= int(id) {
		var bits uint8
		switch n := d.graph.Node(expr.ID(len(d.axes))); {
		case n.Op == expr.Axis:
			bits = 1 << n.Index()
		case n.Op == expr.Var && n.Index() < 0:
			m := d.remappings[-n.Index()-1]
			for axis, coordinate := range m.coordinates {
				if d.axes[m.target]&(1<<axis) != 0 {
					bits |= d.axes[coordinate]
				}
			}
		case !n.IsLeaf():
			bits = d.axes[n.A] | d.axes[n.B]
		}
		d.axes = append(d.axes, bits)
	}
	return d.axes[id]&(1<<expr.Z) != 0
}

// A placement is a node of the draft, seen in a frame: an index into the
// resolver's list of what x, y and z stand for.
type placement struct {
	frame int32
	node  expr.ID
}

// A frame is what x, y and z stand for, and the copies that have been made with that.
type frame struct {
	axes   [3]expr.ID
	copies copies
}

// A resolver copies nodes of the draft into a graph without placeholders.
type resolver struct {
	in      *interpreter
	out     *expr.Graph
	frames  []frame
	frameOf map[[3]expr.ID]int32
	// Most nodes of a large script are in the first frame, and an array is faster
	// than a table. It holds ID+1, and is nil where only a piece of the draft is copied.
	inFirstFrame []expr.ID
	todo         []placement
	visits       int
	keepsMarks   bool
}

func (in *interpreter) newResolver() *resolver {
	return &resolver{in: in, out: in.graph.Derive(), frames: []frame{{axes: ownAxes}}, frameOf: map[[3]expr.ID]int32{ownAxes: 0}}
}

// copyOf copies one node out of the draft.
func (in *interpreter) copyOf(id expr.ID) expr.Formula {
	r := in.newResolver()
	f := r.out.Formula(r.resolve(id))
	in.spend(2*r.visits + in.graph.Len()/1024)
	return f
}

func (r *resolver) resolve(id expr.ID) expr.ID {
	result, _ := r.need(placement{0, id})
	for len(r.todo) > 0 {
		p := r.todo[len(r.todo)-1]
		copied, done := r.step(p)
		if !done {
			continue
		}
		result, r.todo = copied, r.todo[:len(r.todo)-1]
		if p.frame == 0 && r.inFirstFrame != nil {
			r.inFirstFrame[p.node] = result + 1
		} else {
			r.frames[p.frame].copies.add(p.node, result)
		}
		if r.visits++; r.visits%4096 == 0 {
			r.in.checkSize(r.visits)
		}
	}
	return result
}

// need returns the copy of p, or puts p on the stack if there is none yet.
func (r *resolver) need(p placement) (id expr.ID, done bool) {
	switch n := r.in.graph.Node(p.node); {
	case n.Op == expr.Axis:
		return r.frames[p.frame].axes[n.Index()], true
	case n.Op == expr.Const || n.Op == expr.Data || n.Op == expr.Var && n.Index() >= 0:
		return r.out.Add(n), true
	case p.frame == 0 && r.inFirstFrame != nil:
		id = r.inFirstFrame[p.node] - 1
		done = id >= 0
	default:
		id, done = r.frames[p.frame].copies.of(p.node)
	}
	if !done {
		r.todo = append(r.todo, p)
	}
	return id, done
}

// step copies p, unless it first needs something else.
func (r *resolver) step(p placement) (id expr.ID, done bool) {
	n := r.in.graph.Node(p.node)
	if n.Op != expr.Var {
		for _, operand := range [...]*expr.ID{&n.A, &n.B} {
			if *operand, done = r.need(placement{p.frame, *operand}); !done {
				return 0, false
			}
		}
		r.out.Inherit(r.in.graph, p.node)
		return r.out.Add(n), true
	}
	m := r.in.remappings[-n.Index()-1]
	for axis, coordinate := range m.coordinates {
		if m.coordinates[axis], done = r.need(placement{p.frame, coordinate}); !done {
			return 0, false
		}
	}
	inner, known := r.frameOf[m.coordinates]
	if !known {
		inner = int32(len(r.frames))
		r.frames, r.frameOf[m.coordinates] = append(r.frames, frame{axes: m.coordinates}), inner
	}
	if id, done = r.need(placement{inner, m.target}); done && m.mark != 0 && r.keepsMarks {
		id = addMark(r.out, id, int(m.mark-1))
	}
	return id, done
}
