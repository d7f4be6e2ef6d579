package build

import (
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A resolver copies nodes of the working graph into a plain one, and expands each placeholder on
// the way. It is a memoised depth-first walk. The stack is explicit, since a graph may be millions of nodes deep.
type resolver struct {
	builder *Builder
	out     *expr.Graph
	frames  []frame
	frameOf map[[3]expr.ID]int32
	// inFirstFrame has ID+1 for the copies in the first frame. Most nodes of a large script are there,
	// and an array is faster than a hash table. It is nil where only a piece of the graph is copied.
	inFirstFrame []expr.ID
	stack        []instance
	visits       int
	keepsMarks   bool
	probes       []Probe
}

// A frame is a coordinate system: the nodes of the output that x, y and z stand for, and the copies made in it.
type frame struct {
	axes   [3]expr.ID
	copies nodeMap
}

// An instance is a node of the working graph, seen in one of the resolver's frames.
type instance struct {
	frame int32
	node  expr.ID
}

// newResolver knows only the spans that the working graph has so far.
func (b *Builder) newResolver() *resolver {
	return &resolver{builder: b, out: b.Graph.Derive(), frames: []frame{{axes: Axes}}, frameOf: map[[3]expr.ID]int32{Axes: 0}}
}

// Formula copies nodes out of the working graph, so that they can be evaluated. The copy has no marks.
func (b *Builder) Formula(ids ...expr.ID) expr.Formula {
	r := b.newResolver()
	f := r.out.Formula()
	for _, id := range ids {
		f.Outputs = append(f.Outputs, r.resolve(id))
	}
	b.Budget.Spend(2*r.visits + b.Graph.Len()/1024)
	return f
}

func (r *resolver) resolve(id expr.ID) expr.ID {
	result, _ := r.need(instance{0, id})
	for len(r.stack) > 0 {
		top := r.stack[len(r.stack)-1]
		copied, done := r.step(top)
		if !done {
			continue
		}
		result, r.stack = copied, r.stack[:len(r.stack)-1]
		if top.frame == 0 && r.inFirstFrame != nil {
			r.inFirstFrame[top.node] = result + 1
		} else {
			r.frames[top.frame].copies.add(top.node, result)
		}
		r.visits++
		if r.visits%4096 == 0 {
			r.builder.Budget.checkNodes(r.visits)
		}
	}
	return result
}

// need returns the copy of an instance, or puts it on the stack if there is none yet.
func (r *resolver) need(i instance) (id expr.ID, done bool) {
	switch n := r.builder.Graph.Node(i.node); {
	case n.Op == expr.Axis:
		return r.frames[i.frame].axes[n.Index()], true
	case n.IsLeaf() && !isPlaceholder(n):
		return r.out.Add(n), true
	case i.frame == 0 && r.inFirstFrame != nil:
		id = r.inFirstFrame[i.node] - 1
		done = id >= 0
	default:
		id, done = r.frames[i.frame].copies.get(i.node)
	}
	if !done {
		r.stack = append(r.stack, i)
	}
	return id, done
}

// step copies an operation or a placeholder, unless it first needs something else.
func (r *resolver) step(i instance) (id expr.ID, done bool) {
	n := r.builder.Graph.Node(i.node)
	if n.Op != expr.Var {
		for _, operand := range [...]*expr.ID{&n.A, &n.B} {
			*operand, done = r.need(instance{i.frame, *operand})
			if !done {
				return 0, false
			}
		}
		r.out.Inherit(r.builder.Graph, i.node)
		return r.out.Add(n), true
	}
	m := r.builder.remapOf(n)
	for axis, coordinate := range m.coordinates {
		m.coordinates[axis], done = r.need(instance{i.frame, coordinate})
		if !done {
			return 0, false
		}
	}
	inner, known := r.frameOf[m.coordinates]
	if !known {
		inner = int32(len(r.frames))
		r.frames, r.frameOf[m.coordinates] = append(r.frames, frame{axes: m.coordinates}), inner
	}
	id, done = r.need(instance{inner, m.target})
	if done && m.mark != 0 && r.keepsMarks {
		id = addMark(r.out, id, int(m.mark-1))
	}
	if done && m.probe != 0 {
		p, at := r.builder.probes[m.probe-1], m.coordinates
		r.probes = append(r.probes, Probe{p.place, [3]expr.ID{at[p.frame[0]], at[p.frame[1]], at[p.frame[2]]}})
	}
	return id, done
}
