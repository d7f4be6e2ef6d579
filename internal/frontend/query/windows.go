package query

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Windows say how much of an endless shape to derive tables from, for each place in the script that asks.
//
// That depends on what the script goes on to do with the shape. So a first run takes stand-ins, with probes on them.
// The box round what it draws, as each probe sees it, is the window for a second run.
type Windows struct {
	boxes map[expr.Span]bounds.Box
	// areRough says that the drawing is endless too, so that they reach only so far.
	areRough bool
}

// endlessWindow is how far from the origin a model that is itself endless has its tables.
const endlessWindow = 30

// FindWindows takes a drawing with probes, and the margin that the greatest offset needs.
func (s *Service) FindWindows(d build.Drawing, margin float64) *Windows {
	box, found := s.Bounds(d.Graph.Formula(d.Solid.Field).Clone(), false)
	if !found { // the stand-ins may be to blame
		box.Lo, box.Hi = [3]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}, [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	}
	windows := &Windows{map[expr.Span]bounds.Box{}, found && math.IsInf(box.Size()[0]+box.Size()[1]+box.Size()[2], 0)}
	var region vm.Box
	for axis := range 3 {
		lo, hi := finiteEnds(box.Lo[axis], box.Hi[axis])
		room := (hi - lo) / 16
		region.Lo[axis], region.Hi[axis] = float32(lo-room), float32(hi+room)
	}
	for _, probe := range d.Probes {
		f := s.bound(d.Graph.Formula(probe.At[:]...))
		var seen bounds.Box
		for axis, r := range f.NewEvaluator().Interval(f.Tape(), region, nil) {
			seen.Lo[axis], seen.Hi[axis] = finiteEnds(float64(r.Lo), float64(r.Hi))
		}
		seen = snapped(boundary.Grown(seen, margin))
		if other, ok := windows.boxes[probe.Place]; ok {
			seen = bounds.Union(seen, other)
		}
		windows.boxes[probe.Place] = seen
	}
	return windows
}

// at has a window even for a shape that is not drawn, and so has no probe.
func (w *Windows) at(place expr.Span) bounds.Box {
	if box, ok := w.boxes[place]; ok {
		return box
	}
	const r = endlessWindow
	return bounds.Box{Lo: [3]float64{-r, -r, -r}, Hi: [3]float64{r, r, r}}
}

func finiteEnds(lo, hi float64) (finiteLo, finiteHi float64) {
	if !(lo > -bounds.World) {
		lo = min(hi, 0) - endlessWindow
	}
	if !(hi < bounds.World) {
		hi = max(lo, 0) + endlessWindow
	}
	return lo, hi
}

// snapped grows a box to a coarse grid, so that most small edits keep the window, and so its tables.
func snapped(box bounds.Box) bounds.Box {
	size := box.Size()
	step := math.Ldexp(1, math.Ilogb(max(size[0], size[1], size[2], 1e-6))-4)
	for axis := range 3 {
		box.Lo[axis], box.Hi[axis] = (math.Ceil(box.Lo[axis]/step)-1)*step, (math.Floor(box.Hi[axis]/step)+1)*step
	}
	return box
}
