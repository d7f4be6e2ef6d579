package pathsdf

import (
	"cmp"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// everyEdge gives the signed distance to a polygon by the even-odd rule, its gradient, and how much further the next nearest point is.
func everyEdge(corners []geom.Vec2, p geom.Vec2) (value float64, gradient geom.Vec2, lead float64) {
	value, lead = math.Inf(1), math.Inf(1)
	sign, nearest := 1.0, geom.Vec2{}
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		step := b.Sub(a)
		if a.Y <= p.Y != (b.Y <= p.Y) && p.X < a.X+step.X*(p.Y-a.Y)/step.Y {
			sign = -sign
		}
		foot := a.Lerp(b, min(max(p.Sub(a).Dot(step)/step.Dot(step), 0), 1))
		d := p.Dist(foot)
		if foot.Dist(nearest) > 1e-9 {
			lead = min(lead, max(d, value))
		}
		if d < value {
			value, nearest = d, foot
		}
	}
	return sign * value, p.Sub(nearest).Scale(sign / value), lead - value
}

// wanderer is a ragged loop that crosses itself.
func wanderer(r *rand.Rand, n int) (corners []geom.Vec2) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		corners = append(corners, geom.XY(8*cos+r.NormFloat64()/4, 8*sin*cos+r.NormFloat64()/4))
	}
	return corners
}

func mustPolygon(t *testing.T, corners ...geom.Vec2) *Outline {
	t.Helper()
	o, err := Polygon(corners)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// The budget is so small that the quadtrees are dropped again and again, while other goroutines read them.
func TestCopiesOfAPolygonAgreeWithEveryEdge(t *testing.T) {
	defer func(usual *budget) { cacheBudget = usual }(cacheBudget)
	cacheBudget = &budget{limit: 400_000}
	corners := wanderer(rand.New(rand.NewPCG(1, 1)), 200)
	one, places := mustPolygon(t, corners...), []geom.Vec2{{}, {X: 18.5, Y: 1}, {X: 3, Y: 10.5}}
	o := Arrange([]Placed{{one, places[0]}, {one, places[1]}, {one, places[2]}})
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			r := rand.New(rand.NewPCG(seed, 2))
			for range 12 {
				points, at := make([]geom.Vec2, 1+r.IntN(256)), [3][]float32{}
				for i := range points {
					p := corners[r.IntN(len(corners))].Add(places[r.IntN(3)]).Add(geom.XY(r.NormFloat64(), r.NormFloat64()).Scale(math.Pow(10, 5*r.Float64()-3)))
					points[i] = single(p.X, p.Y)
					at[0], at[1] = append(at[0], float32(p.X)), append(at[1], float32(p.Y))
				}
				values, gradient := sampleAt(o, points...)
				signs := make([]float32, len(points))
				o.Sign().Eval(&at, signs, nil)
				for i, p := range points {
					want, wantGradient, lead := math.Inf(1), geom.Vec2{}, 0.0
					for _, place := range places {
						if value, g, ahead := everyEdge(corners, p.Sub(place)); value < want {
							want, wantGradient, lead = value, g, ahead
						}
					}
					got, slip := geom.XY(float64(gradient[0][i]), float64(gradient[1][i])), 2e-7*(1+math.Abs(want))
					if !(math.Abs(float64(values[i])-want) < slip) || signs[i] < 0 != (values[i] < 0) || lead > slip && math.Abs(want) > 1e-3 && !(got.Dist(wantGradient) < 1e-3) {
						t.Errorf("at %v: got %g with %v and the sign %g, want %g with %v", p, values[i], got, signs[i], want, wantGradient)
						return
					}
					if alone, itsOwn := sampleAt(o, p); alone[0] != values[i] || itsOwn[0][0] != gradient[0][i] || itsOwn[1][0] != gradient[1][i] {
						t.Errorf("at %v: got %g with others and %g alone, or unequal gradients", p, values[i], alone[0])
						return
					}
				}
			}
		})
	}
	group.Wait()
	if spent := cacheBudget.spent.Load(); spent > cacheBudget.limit {
		t.Errorf("%d bytes are kept", spent)
	}
}

func TestAPolygonKeepsItsHairsAndLosesItsSeams(t *testing.T) {
	const thin = 0x1p-16 // a seven-millionth of its size
	hairy := mustPolygon(t, geom.XY(0, -5), geom.XY(10, -5), geom.XY(10, -thin), geom.XY(100, -thin), geom.XY(100, 0), geom.XY(10, 0), geom.XY(10, 5), geom.XY(0, 5))
	if got := valueAt(hairy, 70, -thin/2); got != -thin/2 {
		t.Errorf("within the hair it is %g", got)
	}
	// The way to the hole and the way back are split differently.
	keyhole := mustPolygon(t, geom.XY(-9, 0), geom.XY(0, -9), geom.XY(9, 0), geom.XY(0, 9), geom.XY(-9, 0), geom.XY(-6, 0), geom.XY(-1, 0), geom.XY(0, 1), geom.XY(1, 0), geom.XY(0, -1), geom.XY(-1, 0))
	if seam, hole := valueAt(keyhole, -3, 0), valueAt(keyhole, 0, 0); seam != -2 || hole <= 0 {
		t.Errorf("it is %g on the seam, and %g in the hole", seam, hole)
	}
}

func TestSignsAgreeWithDistances(t *testing.T) {
	eachRandomDrawing(t, func(t *testing.T, r *rand.Rand, d drawing) {
		one := build(t, d.regions...)
		o := Arrange(append(scattered(r, one), Placed{one, geom.XY(3, 2)})) // a saved outline's copies may overlap
		for range 20 {
			b, at := randomBox(r), [3][]float32{}
			for range 1 + r.IntN(256) {
				at[0], at[1] = append(at[0], float32(b.Lo.Lerp(b.Hi, r.Float64()).X)), append(at[1], float32(b.Lo.Lerp(b.Hi, r.Float64()).Y))
			}
			values, signs := make([]float32, len(at[0])), make([]float32, len(at[0]))
			o.Eval(&at, values, nil)
			o.Sign().Eval(&at, signs, nil)
			least, most := o.Sign().Range([3]float32{float32(b.Lo.X), float32(b.Lo.Y)}, [3]float32{float32(b.Hi.X), float32(b.Hi.Y)})
			for i, v := range values {
				if !o.IsEmpty() && signs[i] != float32(cmp.Compare(v, 0)) || !(least <= v && v <= most) {
					t.Errorf("at %g, %g: it is %g with the sign %g, and from %g to %g over %v", at[0][i], at[1][i], v, signs[i], least, most, b)
				}
			}
		}
	})
}

// Points that close in on the boundary, as a search's do, take the quickest path.
func TestClustersOnTheBoundaryKeepTheirSigns(t *testing.T) {
	eachRandomDrawing(t, func(t *testing.T, r *rand.Rand, d drawing) {
		o := build(t, d.regions...)
		for i := 0; i < 60 && !o.IsEmpty(); i++ {
			f := o.instances[0]
			c := &f.arcs[r.IntN(len(f.arcs))]
			center, spread := c.share(r.IntN(5), 4).Scale(f.unit).Add(f.origin), math.Pow(10, -2-5*r.Float64())
			var at [3][]float32
			for range 4 + r.IntN(12) {
				at[0], at[1] = append(at[0], float32(center.X+spread*r.NormFloat64())), append(at[1], float32(center.Y+spread*r.NormFloat64()))
			}
			signs := make([]float32, len(at[0]))
			o.Sign().Eval(&at, signs, nil)
			for k, sign := range signs {
				if want := everyArc(o, geom.XY(float64(at[0][k]), float64(at[1][k]))); sign != float32(cmp.Compare(want, 0)) {
					t.Errorf("at %g, %g: the sign is %g, and the distance %g", at[0][k], at[1][k], sign, want)
				}
			}
		}
	})
}

func TestASavedFigureFarOutIsStillLookedUp(t *testing.T) {
	for _, x := range []float64{1e9, 3e15, 1e18} {
		o := build(t, disc(geom.Vec2{}, 0.01))
		o.instances[0].origin.X = x
		saved, err := decode(Arrange([]Placed{{o, geom.XY(-x, 0)}, {o, geom.XY(0, 1)}}).encode())
		if err != nil {
			t.Fatal(err)
		}
		var sign [1]float32
		saved.Sign().Eval(&[3][]float32{{500}, {500}}, sign[:], nil)
		if value := valueAt(saved, 500, 500); !(value > 0) || sign[0] != 1 {
			t.Errorf("with its origin at %g, it is %g with the sign %g", x, value, sign[0])
		}
	}
}
