package picking

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/table"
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
	// grip is the point of it that is held, and normal points outwards there.
	grip, normal geom.Vec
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
	// isLinear says that the graph does not show all that the parameter does. So its speed is a finite
	// difference, and is taken to stay the same.
	isLinear bool
}

// weight is how readily the solver changes it.
func (h handle) weight() float64 { return (h.Max - h.Min) * (h.Max - h.Min) }

// travel is how far the face moves between the least and greatest values.
func (h handle) travel() float64 { return math.Abs(h.speed) * (h.Max - h.Min) }

// Grab takes hold of the face at a spot, or inside a flat shape of the nearest edge.
func Grab(ctx context.Context, program *frontend.Program, spot Spot) (*Face, error) {
	s, fieldOf, _, ok := resolveSpot(program, spot)
	if !ok {
		return nil, ErrNothing
	}
	// Right on a face, a distance may have a crease; this is off it, and along no axis.
	near := geom.FromArray(spot.Point).AddScaled(geom.XYZ(0.48, 0.6, 0.64), spot.Reach/256)
	if gradient, _ := s.gradients(len(program.Params)); gradient.Len() > 0 {
		near = geom.FromArray(spot.Point).AddScaled(gradient, -spot.Reach/64/gradient.Len())
	}
	s = evaluateAt(program.Graph.Formula(s.root), program.Vars(), near)
	f := &Face{program: program, field: withChoicesFixed(s), grip: near}
	speeds, ok := f.project()
	if !ok {
		return nil, ErrStuck
	}
	for i, p := range program.Params {
		if p.Kind != frontend.NumberParam || p.IsFrozen {
			continue
		}
		h := handle{Scale: params.ScaleOf(p), index: i, start: p.Number, speed: speeds[i]}
		h.isLinear = !p.IsVariable || f.hasTableOf(i)
		if h.isLinear {
			h.speed = f.finiteDifference(ctx, h, fieldOf, near)
		}
		f.handles = append(f.handles, h)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f.handles = strongest(f.handles, spot.Reach/16)
	if len(f.handles) == 0 {
		return nil, ErrStuck
	}
	for _, h := range f.handles {
		f.solved = append(f.solved, h.start)
	}
	return f, nil
}

// withChoicesFixed is an evaluated field with every min, max and abs replaced by the branch that it took.
func withChoicesFixed(s evaluation) expr.Formula {
	return s.graph.Formula(s.root).Rewrite(func(out *expr.Graph, old expr.ID, n expr.Node) expr.ID {
		switch byA := s.partials[old][0].derivative; {
		case n.Op.Category() == expr.Selection && byA == 0:
			return n.B
		case n.Op.Category() == expr.Selection, n.Op == expr.Abs && byA > 0:
			return n.A
		case n.Op == expr.Abs:
			return out.Unary(expr.Neg, n.A)
		}
		return out.Add(n)
	}).Clone()
}

// project moves the grip onto the face by Newton's method, and gives the speed there for each variable.
func (f *Face) project() (speeds []float64, ok bool) {
	const steps = 4
	vars := f.program.Vars()
	for step := range steps {
		s := evaluateAt(f.field, vars, f.grip)
		gradient, byVar := s.gradients(len(vars))
		length := gradient.Len()
		if length == 0 || math.IsNaN(s.value()) {
			break
		}
		if step == 0 || gradient.Dot(f.normal) > 0 { // an unsigned distance turns round beyond the face
			f.normal, speeds = gradient.Scale(1/length), byVar
			for i := range speeds {
				speeds[i] /= -length
			}
		}
		f.grip = f.grip.AddScaled(gradient, -s.value()/length/length)
	}
	return speeds, speeds != nil
}

func (f *Face) hasTableOf(index int) bool {
	for id := range expr.ID(f.field.Graph.Len()) {
		if n := f.field.Graph.Node(id); n.Op == expr.Data {
			if table, ok := f.field.Graph.Table(n).(table.Varying); ok && slices.Contains(table.Vars(), index) {
				return true
			}
		}
	}
	return false
}

// finiteDifference finds the speed for a parameter by trying it a little higher and lower. It is 0
// if the two disagree.
func (f *Face) finiteDifference(ctx context.Context, h handle, fieldOf func(*frontend.Program) expr.ID, at geom.Vec) float64 {
	const share, agreement = 1.0 / 500, 0.2
	p, change := f.program.Params[h.index], share*(h.Max-h.Min)
	if p.IsCount {
		change = max(h.Step, 1)
	}
	distance := func(p *frontend.Program) float64 {
		return evaluateAt(p.Graph.Formula(fieldOf(p)), p.Vars(), at).distance(len(p.Params))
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

// with gives the program with other numbers. It runs the script only if it has to.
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
		most = max(most, h.travel())
		if !h.isLinear {
			mostExact = max(mostExact, h.travel())
		}
	}
	handles = slices.DeleteFunc(handles, func(h handle) bool {
		return h.travel() <= max(least, leastShare*most) || h.isLinear && h.travel() < mostExact
	})
	slices.SortStableFunc(handles, func(a, b handle) int { return cmp.Compare(a.travel(), b.travel()) })
	return handles
}
