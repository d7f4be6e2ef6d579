package paint

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// toLevel gives 0 for NaN.
func toLevel(channel float32) uint8 {
	switch {
	case channel >= 1:
		return 255
	case channel > 0:
		return uint8(channel*255 + 0.5)
	}
	return 0
}

// difference is that of the channel that differs most.
func difference(a, b *meshio.RGB) int {
	r, g, bl := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2])
	return max(r, -r, g, -g, bl, -bl)
}

// A level is the storage for one depth of a recursion that prunes tapes.
type level struct {
	trace vm.Trace
	tape  vm.Tape
}

// A sampler evaluates tapes for one goroutine.
type sampler struct {
	*vm.Evaluator
	// affine is nil if the back end has only intervals.
	affine affine.Engine
	// levels is a stack, of which so many are in use.
	levels []*level
	used   int

	points    vm.Points
	values    [3]vm.Values
	boxes     vm.Boxes
	intervals [3]vm.Intervals
	in, forms [3]affine.Forms
}

func newSampler(f vm.Func) *sampler {
	s := &sampler{Evaluator: f.NewEvaluator()}
	s.affine, _ = s.Engine.(affine.Engine)
	return s
}

func (s *sampler) push() *level {
	if s.used == len(s.levels) {
		s.levels = append(s.levels, new(level))
	}
	s.used++
	return s.levels[s.used-1]
}

func (s *sampler) pop() { s.used-- }

// prune gives a tape that is right within a box, and that lives in l.
func (s *sampler) prune(t *vm.Tape, b vm.Box, l *level) *vm.Tape {
	s.boxes.Set(0, b)
	s.Intervals(t, &s.boxes, 1, s.intervals[:t.Outputs()], &l.trace)
	return l.trace.Simplify(0, &l.tape)
}

// colors overwrites out with the colours at some points.
func (s *sampler) colors(t *vm.Tape, points [][3]float32, out []meshio.RGB) []meshio.RGB {
	out = slices.Grow(out[:0], len(points))[:len(points)]
	s.fillColors(t, points, out)
	return out
}

// fillColors prunes a long tape for each run of points, since those are mostly near each other.
func (s *sampler) fillColors(t *vm.Tape, points [][3]float32, out []meshio.RGB) {
	const longTape, branches = 128, 8
	if len(points) <= vm.BatchSize {
		s.batch(t, points)
		for i := range points {
			out[i][0], out[i][1], out[i][2] = toLevel(s.values[0].V[i]), toLevel(s.values[1].V[i]), toLevel(s.values[2].V[i])
		}
		return
	}
	step := vm.BatchSize
	for step*branches < len(points) {
		step *= branches
	}
	l := s.push()
	defer s.pop()
	for start := 0; start < len(points); start += step {
		run, short := points[start:min(start+step, len(points))], t
		if t.Len() > longTape {
			short = s.prune(t, boxOf(run...), l)
		}
		s.fillColors(short, run, out[start:])
	}
}

// batch evaluates up to [vm.BatchSize] points, into s.values.
func (s *sampler) batch(t *vm.Tape, points [][3]float32) {
	for i := range points {
		p := &points[i]
		s.points.Set(i, p[0], p[1], p[2])
	}
	if len(points) > 0 {
		s.Batch(t, &s.points, len(points), s.values[:t.Outputs()])
	}
}

// A patch is a parallelepiped: its centre, plus from -1 to 1 times each of its axes.
type patch struct {
	center geom.Vec
	axes   [3]geom.Vec
}

// patch is a rectangle of the plane, between two depths.
func (f *frame) patch(r geom.Box2, least, most float64) patch {
	half := r.Size().Scale(0.5)
	return patch{f.beneath(r.Center(), (least+most)/2), [3]geom.Vec{f.x.Scale(half.X), f.y.Scale(half.Y), f.normal.Scale((most - least) / 2)}}
}

func (p *patch) box() vm.Box {
	reach := p.axes[0].Abs().Add(p.axes[1].Abs()).Add(p.axes[2].Abs())
	return vm.Box{Lo: p.center.Sub(reach).Float32(), Hi: p.center.Add(reach).Float32()}
}

// A bound is what is proved about the colours in a region.
type bound struct {
	// look is plain, blended if they are close to linear, or else varied.
	look  look
	color meshio.RGB
}

// boundBoxes uses intervals, for the first n lanes of s.boxes.
func (s *sampler) boundBoxes(t *vm.Tape, n int, p *painter, trace *vm.Trace) (bounds [vm.Lanes]bound) {
	s.Intervals(t, &s.boxes, n, s.intervals[:], trace)
	for lane := range n {
		for c := range s.intervals {
			bounds[lane].add(c, s.intervals[c].At(lane), math.MaxFloat32, p)
		}
	}
	return bounds
}

// boundPatches turns to affine forms if intervals leave most lanes open. They follow a gradient,
// and a face that lies askew.
func (s *sampler) boundPatches(t *vm.Tape, patches []patch, p *painter, trace *vm.Trace) [vm.Lanes]bound {
	for lane := range patches {
		s.boxes.Set(lane, patches[lane].box())
	}
	bounds, open := s.boundBoxes(t, len(patches), p, trace), 0
	for _, b := range bounds[:len(patches)] {
		if b.look == varied {
			open++
		}
	}
	if s.affine == nil || 2*open <= len(patches) {
		return bounds
	}
	const rounding = 0x1p-22 // of a coordinate, in the patch and in a point of it
	for axis := range s.in {
		in := &s.in[axis]
		for lane := range vm.Lanes {
			// Spare lanes repeat the last, which costs a table nothing.
			own := min(lane, len(patches)-1)
			in.Set(lane, s.boxes[axis].At(own))
			in.Center[lane], in.Error[lane] = float32(patches[own].center.At(axis)), rounding*max(-in.Lo[lane], in.Hi[lane])
			for k := range in.Gradient {
				in.Gradient[k][lane] = float32(patches[own].axes[k].At(axis))
			}
		}
	}
	s.affine.Affines(t, &s.in, s.forms[:], trace)
	for lane := range patches {
		if bounds[lane].look == varied {
			bounds[lane] = bound{}
			for c := range s.forms {
				bounds[lane].add(c, s.forms[c].At(lane), s.forms[c].Error[lane], p)
			}
		}
	}
	return bounds
}

// add takes in a channel's interval, and how far it may be from a linear function.
func (b *bound) add(channel int, v expr.Interval, bend float32, p *painter) {
	lo, hi := toLevel(v.Lo), toLevel(v.Hi)
	switch v.NaN {
	case expr.AlwaysNaN:
		lo, hi = 0, 0
	case expr.MaybeNaN:
		lo = 0
	}
	b.color[channel] = lo
	const unseen = 1.0 / 255 // so little is lost by clamping
	isClamped := v.NaN != expr.NeverNaN || v.Lo < -unseen || v.Hi > 1+unseen
	switch {
	case lo == hi:
	case int(hi-lo) <= p.Shade || !isClamped && 2*255*bend+p.blendError(lo, hi) <= float32(p.Shade):
		b.look = max(b.look, blended)
	default:
		b.look = varied
	}
}
