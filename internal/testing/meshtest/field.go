package meshtest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// A field gives the signs of a solid, with a tape that may be pruned for some box.
type field struct {
	*sampler
	tape *vm.Tape
}

// A sampler is what the fields of one measurement share.
type sampler struct {
	*rand.Rand
	evaluator *vm.Evaluator
	trace     vm.Trace
	points    vm.Points
	values    [1]vm.Values
	bounds    geom.Box
	tolerance float64
	// thin is the thickness below which a sheet of solid or of air is put down to rounding.
	thin float64
}

func newField(s Solid, tolerance float64) field {
	largest := s.Bounds.Lo.Abs().Max(s.Bounds.Hi.Abs())
	return field{&sampler{
		Rand: rand.New(rand.NewPCG(1, 2)), evaluator: s.Field.NewEvaluator(), bounds: s.Bounds,
		tolerance: tolerance, thin: max(tolerance/1000, 0x1p-21*max(largest.X, largest.Y, largest.Z)),
	}, s.Field.Tape()}
}

// within prunes the tape for a box, and reports whether the box may hold some of the surface.
func (f field) within(b geom.Box) (pruned field, mayCross bool) {
	b = b.Grown(16 * f.thin) // for confirm
	value := f.evaluator.Interval(f.tape, vm.Box{Lo: b.Lo.Float32(), Hi: b.Hi.Float32()}, &f.trace)[0]
	isClipped := !f.bounds.Surrounds(b.Lo) || !f.bounds.Surrounds(b.Hi)
	return field{f.sampler, f.trace.Simplify(0, new(vm.Tape))}, !value.Outside() && (isClipped || !value.Inside())
}

func (f field) inside(points []geom.Vec) []bool {
	signs := make([]bool, 0, len(points))
	for batch := range slices.Chunk(points, vm.BatchSize) {
		for i, p := range batch {
			f.points.Set(i, float32(p.X), float32(p.Y), float32(p.Z))
		}
		f.evaluator.Batch(f.tape, &f.points, len(batch), f.values[:])
		for i, p := range batch {
			signs = append(signs, f.values[0].V[i] < 0 && f.bounds.Surrounds(p))
		}
	}
	return signs
}

// firmly keeps the points round which a whole tetrahedron of some radius has the given sign. None fits
// in the crack between faces that touch, or in the membrane that a flush cut leaves.
func (f field) firmly(inside bool, points []geom.Vec, radius float64) []geom.Vec {
	points = slices.Clone(points)
	moved, k := make([]geom.Vec, len(points)), radius/math.Sqrt(3)
	for _, corner := range [...]geom.Vec{{}, geom.XYZ(k, k, k), geom.XYZ(k, -k, -k), geom.XYZ(-k, k, -k), geom.XYZ(-k, -k, k)} {
		for i, p := range points {
			moved[i] = p.Add(corner)
		}
		kept := points[:0]
		for i, sign := range f.inside(moved[:len(points)]) {
			if sign == inside {
				kept = append(kept, points[i])
			}
		}
		points = kept
	}
	return points
}

// scatter gives n random points in a ball.
func (f field) scatter(center geom.Vec, radius float64, n int) []geom.Vec {
	points := make([]geom.Vec, 0, n)
	for len(points) < n {
		if d := f.inCube(); d.Dot(d) <= 1 {
			points = append(points, center.AddScaled(d, radius))
		}
	}
	return points
}

// inCube is a random point with coordinates from -1 to 1.
func (f field) inCube() geom.Vec {
	const mask = 1<<21 - 1
	bits := f.Uint64()
	return geom.XYZ(float64(bits&mask), float64(bits>>21&mask), float64(bits>>42&mask)).Scale(0x1p-20).Sub(geom.XYZ(1, 1, 1))
}

// bisect gives a change of sign between each point of in and its partner in out. It overwrites both.
func (f field) bisect(in, out []geom.Vec) []geom.Vec {
	middles, longest := make([]geom.Vec, len(in)), 0.0
	for i := range in {
		middles[i], longest = in[i].Add(out[i]).Scale(0.5), max(longest, in[i].Sub(out[i]).Len())
	}
	for ; longest > f.tolerance/500; longest /= 2 {
		for i, inside := range f.inside(middles) {
			if inside {
				in[i] = middles[i]
			} else {
				out[i] = middles[i]
			}
			middles[i] = in[i].Add(out[i]).Scale(0.5)
		}
	}
	return middles
}

// crossings gives up to n changes of sign between some points.
func (f field) crossings(points []geom.Vec, n int) []geom.Vec {
	in, out := make([]geom.Vec, 0, n), make([]geom.Vec, 0, n)
	for i, inside := range f.inside(points) {
		if inside && len(in) < n {
			in = append(in, points[i])
		} else if !inside && len(out) < n {
			out = append(out, points[i])
		}
	}
	if len(in) == 0 || len(out) == 0 {
		return nil
	}
	for i := 0; len(in) < len(out); i++ {
		in = append(in, in[i])
	}
	for i := 0; len(out) < len(in); i++ {
		out = append(out, out[i])
	}
	return f.bisect(in, out)
}

// confirm gives a point of the real surface next to a change of sign, unless that is only rounding.
func (f field) confirm(p geom.Vec) (geom.Vec, bool) {
	points := f.scatter(p, 6*f.thin, 96)
	in, out := f.firmly(true, points, f.thin), f.firmly(false, points, f.thin)
	if len(in) == 0 || len(out) == 0 {
		return p, false
	}
	a := nearestOf(in, p)
	return f.bisect([]geom.Vec{a}, []geom.Vec{nearestOf(out, a)})[0], true
}

func nearestOf(points []geom.Vec, to geom.Vec) (nearest geom.Vec) {
	least := math.Inf(1)
	for _, p := range points {
		if d := p.Sub(to); d.Dot(d) < least {
			nearest, least = p, d.Dot(d)
		}
	}
	return nearest
}
