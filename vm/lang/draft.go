package lang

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

func (d *draft) substitute(target expr.ID, coordinates [3]expr.ID) expr.ID {
	if _, isConstant := d.graph.Constant(target); isConstant || coordinates == ownAxes {
		return target
	}
	d.remappings = append(d.remappings, remapping{target: target, coordinates: coordinates})
	return d.graph.Var(-len(d.remappings))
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

// A resolver copies nodes of the draft into a graph without placeholders.
type resolver struct {
	in      *interpreter
	out     *expr.Graph
	frames  [][3]expr.ID
	frameOf map[[3]expr.ID]int32
	// Most nodes of a large script are in the first frame, and an array is faster
	// than a map. It holds ID+1.
	inFirstFrame []expr.ID
	elsewhere    map[placement]expr.ID
	todo         []placement
	visits       int
	keepsMarks   bool
}

func (in *interpreter) newResolver() *resolver {
	return &resolver{
		in: in, out: in.graph.Derive(), frames: [][3]expr.ID{ownAxes}, frameOf: map[[3]expr.ID]int32{ownAxes: 0},
		elsewhere: map[placement]expr.ID{},
	}
}

func (r *resolver) resolve(id expr.ID) expr.ID {
	r.inFirstFrame = append(r.inFirstFrame, make([]expr.ID, r.in.graph.Len()-len(r.inFirstFrame))...)
	result, _ := r.need(placement{0, id})
	for len(r.todo) > 0 {
		p := r.todo[len(r.todo)-1]
		copied, done := r.step(p)
		if !done {
			continue
		}
		result, r.todo = copied, r.todo[:len(r.todo)-1]
		if p.frame == 0 {
			r.inFirstFrame[p.node] = result + 1
		} else {
			r.elsewhere[p] = result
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
		return r.frames[p.frame][n.Index()], true
	case n.Op == expr.Const || n.Op == expr.Data || n.Op == expr.Var && n.Index() >= 0:
		return r.out.Add(n), true
	case p.frame == 0:
		id = r.inFirstFrame[p.node] - 1
		done = id >= 0
	default:
		id, done = r.elsewhere[p]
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
	frame, known := r.frameOf[m.coordinates]
	if !known {
		frame = int32(len(r.frames))
		r.frames, r.frameOf[m.coordinates] = append(r.frames, m.coordinates), frame
	}
	if id, done = r.need(placement{frame, m.target}); done && m.mark != 0 && r.keepsMarks {
		id = addMark(r.out, id, int(m.mark-1))
	}
	return id, done
}
