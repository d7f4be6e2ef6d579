package pathsdf

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

var rounds = flag.Int("rounds", 30, "how many random drawings of each kind to try")

// A drawing is the reference: regions as fine polygons, with nothing cleaned.
type drawing struct {
	regions []Region
	chords  [][][2]geom.Vec2
}

func newDrawing(regions ...Region) drawing {
	d := drawing{regions: regions, chords: make([][][2]geom.Vec2, len(regions))}
	for i := range regions {
		for c := range regions[i].Path.closed {
			n, p := 400, c.points
			if c.straight {
				n = 1
			}
			from := p[0]
			for k := 1; k <= n; k++ {
				t := float64(k) / float64(n)
				s := 1 - t
				to := p[0].Scale(s * s * s).Add(p[1].Scale(3 * s * s * t)).Add(p[2].Scale(3 * s * t * t)).Add(p[3].Scale(t * t * t))
				d.chords[i], from = append(d.chords[i], [2]geom.Vec2{from, to}), to
			}
		}
	}
	return d
}

// classify says whether p is filled, and how far the nearest line is, be that inner or outer.
func (d drawing) classify(p geom.Vec2) (filled bool, clearance float64) {
	clearance = math.Inf(1)
	for i, chords := range d.chords {
		winding := 0
		for _, c := range chords {
			step, to := c[1].Sub(c[0]), p.Sub(c[0])
			if c[0].Y <= p.Y && p.Y < c[1].Y && step.Cross(to) > 0 {
				winding++
			} else if c[1].Y <= p.Y && p.Y < c[0].Y && step.Cross(to) < 0 {
				winding--
			}
			gap := to.Sub(step.Scale(max(0, min(1, to.Dot(step)/(step.Dot(step)+1e-300)))))
			clearance = fastMin(clearance, gap.Dot(gap))
		}
		if winding%2 != 0 || winding != 0 && !d.regions[i].EvenOdd {
			filled = !d.regions[i].Erases
		}
	}
	return filled, math.Sqrt(clearance)
}

// randomDrawing is about 10 wide. On a lattice, edges often touch, coincide and cross at one point.
func randomDrawing(r *rand.Rand, curved, onLattice bool) drawing {
	turn := geom.XY(1, 0)
	if r.IntN(2) == 0 { // so that what coincides does so only to within rounding
		turn.Y, turn.X = math.Sincos(r.Float64())
	}
	point := func() geom.Vec2 {
		p := geom.XY(10*r.Float64(), 10*r.Float64())
		if onLattice {
			p = geom.XY(2.5*float64(r.IntN(5)), 2.5*float64(r.IntN(5)))
		}
		return geom.XY(turn.Dot(p), turn.Cross(p))
	}
	regions := make([]Region, 1+r.IntN(5))
	for i := range regions {
		regions[i].EvenOdd, regions[i].Erases = r.IntN(2) == 0, i > 0 && r.IntN(3) == 0
		path := &regions[i].Path
		for range 1 + r.IntN(2) {
			path.MoveTo(point())
			for range 1 + r.IntN(6) {
				switch kind := r.IntN(4); {
				case curved && kind == 0:
					path.QuadTo(point(), point())
				case curved && kind == 1:
					path.CubeTo(point(), point(), point())
				default:
					path.LineTo(point())
				}
			}
		}
	}
	return newDrawing(regions...)
}

func eachRandomDrawing(t *testing.T, check func(t *testing.T, r *rand.Rand, d drawing)) {
	for kind, name := range []string{"polygons", "curves", "lattice polygons", "lattice curves"} {
		t.Run(name, func(t *testing.T) {
			for seed := 0; seed < *rounds && !t.Failed(); seed++ {
				r := rand.New(rand.NewPCG(uint64(seed), uint64(kind)))
				if check(t, r, randomDrawing(r, kind&1 != 0, kind&2 != 0)); t.Failed() {
					t.Log("the seed is", seed)
				}
			}
		})
	}
}

// single rounds a point to what a table can be given.
func single(x, y float64) geom.Vec2 { return geom.XY(float64(float32(x)), float64(float32(y))) }

func sampleAt(o *Outline, points ...geom.Vec2) (values []float32, gradient [3][]float32) {
	var at [3][]float32
	for k := range at {
		at[k], gradient[k] = make([]float32, len(points)), make([]float32, len(points))
	}
	for i, p := range points {
		at[0][i], at[1][i] = float32(p.X), float32(p.Y)
	}
	values = make([]float32, len(points))
	o.Eval(&at, values, &gradient)
	return values, gradient
}

// The distance is true if the disc that it gives is all on one side, and its gradient leads to a change of side.
func TestDistanceAgreesWithWindingNumbers(t *testing.T) {
	const tolerance = 1e-3
	eachRandomDrawing(t, func(t *testing.T, r *rand.Rand, d drawing) {
		o := build(t, d.regions...)
		for i := range 40 {
			p := single(16*r.Float64()-3, 16*r.Float64()-6)
			if i%2 == 0 { // level with vertices
				p = single(math.Round(p.X*1.6)/1.6, math.Round(p.Y*0.8)/0.8)
			}
			values, gradient := sampleAt(o, p)
			value := float64(values[0])
			filled, clearance := d.classify(p)
			if clearance > tolerance && filled != (value < 0) || !(math.Abs(value) > clearance-tolerance) {
				t.Errorf("at %v: got %g, but filled is %v and the nearest line is %g away", p, value, filled, clearance)
			}
			if o.IsEmpty() || clearance <= tolerance {
				continue
			}
			sin, cos := math.Sincos(7 * r.Float64())
			within := p.Add(geom.XY(cos, sin).Scale(0.99 * value))
			if there, clearance := d.classify(within); there != filled && clearance > tolerance {
				t.Errorf("at %v: got %g, but %v is on the other side", p, value, within)
			}
			foot := p.Sub(geom.XY(float64(gradient[0][0]), float64(gradient[1][0])).Scale(value))
			if !d.changesNear(foot, tolerance) {
				t.Errorf("at %v: got %g, but there is no boundary at %v", p, value, foot)
			}
		}
	})
}

// changesNear looks on both sides of each line that passes near p, since a spike may be thin.
func (d drawing) changesNear(p geom.Vec2, tolerance float64) bool {
	if _, clearance := d.classify(p); clearance > tolerance {
		return false
	}
	for _, chords := range d.chords {
		for _, c := range chords {
			step := c[1].Sub(c[0])
			if step.Len() == 0 {
				continue
			}
			foot := p.Sub(c[0]).Dot(step) / step.Dot(step)
			for _, along := range []float64{0, -tolerance, tolerance, -20 * tolerance, 20 * tolerance} {
				q := c[0].Lerp(c[1], max(0.0001, min(0.9999, foot+along/step.Len())))
				if q.Sub(p).Len() > math.Abs(along)+tolerance {
					continue
				}
				aside := step.Perp().Scale(1e-9 / step.Len())
				left, _ := d.classify(q.Add(aside))
				if right, _ := d.classify(q.Sub(aside)); left != right {
					return true
				}
			}
		}
	}
	return false
}

// Signs rest on this, however much welding does.
func TestBoundariesAreClosed(t *testing.T) {
	eachRandomDrawing(t, func(t *testing.T, _ *rand.Rand, d drawing) {
		for _, tolerance := range []float64{1e-4, 0.1} {
			o, err := NewWithin(d.regions, tolerance)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range o.instances {
				isOdd := map[geom.Vec2]bool{}
				for _, c := range f.arcs {
					isOdd[c.a], isOdd[c.b] = !isOdd[c.a], !isOdd[c.b]
				}
				for end, odd := range isOdd {
					if odd {
						t.Errorf("within %g, a contour stops at %v", tolerance, end)
					}
				}
			}
		}
	})
}

// scattered sets copies of an outline in rows, far enough apart not to touch.
func scattered(r *rand.Rand, o *Outline) (all []Placed) {
	for i := range 1 + r.IntN(12) {
		all = append(all, Placed{o, geom.XY(16*float64(i%4)+r.Float64(), 16*float64(i/4))})
	}
	return all
}

func randomBox(r *rand.Rand) geom.Box2 {
	size := math.Pow(10, 4*r.Float64()-2.5)
	if r.IntN(8) == 0 {
		size = math.Pow(10, 11*r.Float64())
	}
	lo := single(40*r.Float64()-10+size*r.NormFloat64(), 30*r.Float64()-10+size*r.NormFloat64())
	return geom.Box2{Lo: lo, Hi: single(lo.X+size*r.Float64(), lo.Y+size*r.Float64()*float64(r.IntN(3)))}
}

func TestTreesChangeNoValueAndRangesHoldThem(t *testing.T) {
	eachRandomDrawing(t, func(t *testing.T, r *rand.Rand, d drawing) {
		o := Arrange(scattered(r, build(t, d.regions...)))
		for range 40 {
			b := randomBox(r)
			points := []geom.Vec2{b.Lo, b.Hi, b.Hi, {X: b.Lo.X, Y: b.Hi.Y}, {X: b.Hi.X, Y: b.Lo.Y}}
			for range r.IntN(70) {
				points = append(points, single(b.Lo.Lerp(b.Hi, r.Float64()).X, b.Lo.Lerp(b.Hi, r.Float64()).Y))
			}
			values, gradient := sampleAt(o, points...)
			least, most := o.Range([3]float32{float32(b.Lo.X), float32(b.Lo.Y)}, [3]float32{float32(b.Hi.X), float32(b.Hi.Y)})
			if diagonal := b.Hi.Sub(b.Lo).Len(); float64(most-least) > 3*diagonal+30 || diagonal < 0.1 && float64(most-least) > 1.5*diagonal+1e-4 {
				t.Errorf("over %v the range %g to %g is loose", b, least, most)
			}
			for i, p := range points {
				if !(least <= values[i] && values[i] <= most) {
					t.Errorf("at %v: %g is outside %g to %g, the range of %v", p, values[i], least, most, b)
				}
				if i%8 != 0 {
					continue
				}
				alone, itsOwn := sampleAt(o, p)
				if want := everyArc(o, p); values[i] != want || alone[0] != want || itsOwn[0][0] != gradient[0][i] || itsOwn[1][0] != gradient[1][i] {
					t.Errorf("at %v: got %g with others and %g alone, want %g, and equal gradients", p, values[i], alone[0], want)
				}
			}
		}
	})
}

func everyArc(o *Outline, p geom.Vec2) float32 {
	least := far
	for _, f := range o.instances {
		q, d, inside := f.onGrid(p.Sub(f.at)), math.Inf(1), false
		for i := range f.arcs {
			to, _ := nearestOf(f.arcs, []int32{int32(i)}, q)
			d, inside = min(d, to), inside != f.arcs[i].flips(q, math.Inf(1))
		}
		if inside {
			d = -d
		}
		least = min(least, d*f.unit)
	}
	return float32(least)
}
