package picking

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/params"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The errors of [Grab].
var (
	ErrNothing = errors.New("there is nothing there to drag")
	ErrStuck   = errors.New("no parameter moves this face")
)

// A Face is a piece of surface that is being dragged. It is for one goroutine at a time.
type Face struct {
	program *frontend.Program
	// field has the choices that were made where it was grabbed, so that it stays this face however
	// far it is moved, and whatever it passes through.
	field expr.Formula
	// grip is on it, where normal points out.
	grip, normal Point
	handles      []handle
	// solved is the handles' last answer before rounding, from which the next one starts.
	solved []float64
}

// A handle is a parameter that moves a face.
type handle struct {
	params.Scale
	index int
	start float64
	// speed is how far the face moves out for each unit.
	speed float64
	// isLinear says that the graph does not show all that it does, so the speed is taken to hold.
	isLinear bool
}

// weight is how readily it changes.
func (h handle) weight() float64 { return (h.Max - h.Min) * (h.Max - h.Min) }

// reach is how far its whole range moves the face.
func (h handle) reach() float64 { return math.Abs(h.speed) * (h.Max - h.Min) }

// Grab takes hold of the face at a spot, or inside a flat shape of the nearest edge.
func Grab(ctx context.Context, program *frontend.Program, spot Spot) (*Face, error) {
	s, layer, _, ok := aim(program, spot)
	if !ok {
		return nil, ErrNothing
	}
	// Right on a face, a distance may have a crease; this is off it, and along no axis.
	near := spot.Point.Plus(spot.Reach/256, Point{0.48, 0.6, 0.64})
	if gradient, _ := s.gradients(len(program.Params)); gradient.Length() > 0 {
		near = spot.Point.Plus(-spot.Reach/64/gradient.Length(), gradient)
	}
	s = sampleAt(program.Graph.Formula(s.root), program.Vars(), near)
	f := &Face{program: program, field: frozen(s), grip: near}
	speeds, ok := f.settle()
	if !ok {
		return nil, ErrStuck
	}
	for i, p := range program.Params {
		if p.Kind != frontend.NumberParam || p.IsFrozen {
			continue
		}
		h := handle{Scale: params.ScaleOf(p), index: i, start: p.Number, speed: speeds[i]}
		if h.isLinear = !p.IsVariable || f.hasTableOf(i); h.isLinear {
			h.speed = f.measure(ctx, h, layer, near)
		}
		f.handles = append(f.handles, h)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if f.handles = strongest(f.handles, spot.Reach/16); len(f.handles) == 0 {
		return nil, ErrStuck
	}
	for _, h := range f.handles {
		f.solved = append(f.solved, h.start)
	}
	return f, nil
}

// frozen is a sample's field with every choice, and the side of every mirror, as it is there.
func frozen(s sample) expr.Formula {
	return s.graph.Formula(s.root).Rewrite(func(out *expr.Graph, old expr.ID, n expr.Node) expr.ID {
		switch slope := s.links[old][0].slope; {
		case n.Op.Category() == expr.Selection && slope == 0:
			return n.B
		case n.Op.Category() == expr.Selection, n.Op == expr.Abs && slope > 0:
			return n.A
		case n.Op == expr.Abs:
			return out.Unary(expr.Neg, n.A)
		}
		return out.Add(n)
	}).Clone()
}

// settle moves the grip onto the face, and gives the speed there for each variable.
func (f *Face) settle() (speeds []float64, ok bool) {
	const steps = 4
	vars := f.program.Vars()
	for step := range steps {
		s := sampleAt(f.field, vars, f.grip)
		gradient, byVar := s.gradients(len(vars))
		slope := gradient.Length()
		if slope == 0 || math.IsNaN(s.value()) {
			break
		}
		if step == 0 || gradient.Dot(f.normal) > 0 { // an unsigned distance turns round beyond the face
			f.normal, speeds = gradient.Times(1/slope), byVar
			for i := range speeds {
				speeds[i] /= -slope
			}
		}
		f.grip = f.grip.Plus(-s.value()/slope/slope, gradient)
	}
	return speeds, speeds != nil
}

func (f *Face) hasTableOf(index int) bool {
	for id := range expr.ID(f.field.Graph.Len()) {
		if n := f.field.Graph.Node(id); n.Op == expr.Data {
			if table, ok := f.field.Graph.Table(n).(expr.VaryingTable); ok && slices.Contains(table.Vars(), index) {
				return true
			}
		}
	}
	return false
}

// measure finds the speed for a parameter by trying it a little higher and lower. It is 0 if the two disagree.
func (f *Face) measure(ctx context.Context, h handle, layer func(*frontend.Program) expr.ID, at Point) float64 {
	const share, agreement = 1.0 / 500, 0.2
	p, change := f.program.Params[h.index], share*(h.Max-h.Min)
	if p.IsCount {
		change = max(h.Step, 1)
	}
	distance := func(p *frontend.Program) float64 {
		return sampleAt(p.Graph.Formula(layer(p)), p.Vars(), at).distance(len(p.Params))
	}
	var speeds []float64
	before := distance(f.program)
	for _, by := range [...]float64{change, -change} {
		tried, err := f.with(ctx, map[string]float64{p.Name: p.Number + by})
		if err == nil && len(tried.Curves) == len(f.program.Curves) {
			speeds = append(speeds, (before-distance(tried))/by)
		}
	}
	if len(speeds) == 0 {
		return 0
	}
	if first, last := speeds[0], speeds[len(speeds)-1]; math.Abs(first-last) <= agreement*math.Abs(first) {
		return (first + last) / 2
	}
	return 0
}

// with runs the script only if it has to.
func (f *Face) with(ctx context.Context, numbers map[string]float64) (*frontend.Program, error) {
	program := f.program
	for name, number := range numbers {
		next, ok := program.With(name, number)
		if !ok {
			return f.program.Rerun(ctx, numbers)
		}
		program = next
	}
	return program, nil
}

// strongest keeps the handles that matter, the weakest first. One whose speed is only a guess must outdo all the others.
func strongest(handles []handle, least float64) []handle {
	const leastShare = 1.0 / 4
	var most, mostExact float64
	for _, h := range handles {
		if most = max(most, h.reach()); !h.isLinear {
			mostExact = max(mostExact, h.reach())
		}
	}
	handles = slices.DeleteFunc(handles, func(h handle) bool {
		return h.reach() <= max(least, leastShare*most) || h.isLinear && h.reach() < mostExact
	})
	slices.SortStableFunc(handles, func(a, b handle) int { return cmp.Compare(a.reach(), b.reach()) })
	return handles
}
