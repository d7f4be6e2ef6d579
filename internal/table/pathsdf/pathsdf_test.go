package pathsdf

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

func polygon(xy ...float64) (p Path) {
	p.MoveTo(geom.XY(xy[0], xy[1]))
	for i := 2; i < len(xy); i += 2 {
		p.LineTo(geom.XY(xy[i], xy[i+1]))
	}
	return p
}

func rectangle(x0, y0, x1, y1 float64) Region {
	return Region{Path: polygon(x0, y0, x1, y0, x1, y1, x0, y1)}
}

func build(t testing.TB, regions ...Region) *Outline {
	t.Helper()
	o, err := New(regions)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func valueAt(o *Outline, x, y float64) float64 {
	var value [1]float32
	o.Eval(&[3][]float32{{float32(x)}, {float32(y)}, {0}}, value[:], nil)
	return float64(value[0])
}

func TestOverlappingAndTouchingRectanglesAreOne(t *testing.T) {
	o := build(t, rectangle(-10, -4, 1, 4), rectangle(-2, 4, 5, -4), rectangle(5, -4, 10, 1), rectangle(5, 1, 10, 4))
	for x := -15.0; x <= 15; x += 0.25 {
		for y := -8.0; y <= 8; y += 0.25 {
			dx, dy := math.Abs(x)-10, math.Abs(y)-4
			want := math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0)
			if got := valueAt(o, x, y); !(math.Abs(got-want) < 1e-6) {
				t.Fatalf("at %g, %g: got %g, want %g", x, y, got, want)
			}
		}
	}
	if lo, hi := o.Bounds(); lo != (geom.XY(-10, -4)) || hi != (geom.XY(10, 4)) {
		t.Errorf("bounds are %v to %v", lo, hi)
	}
}

// disc is made of eight curves, which are within five millionths of the radius of a circle.
func disc(center geom.Vec2, r float64) (region Region) {
	at := func(i int, ahead float64) geom.Vec2 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		return center.Add(geom.XY(cos, sin).Add(geom.XY(-sin, cos).Scale(ahead)).Scale(r))
	}
	handle := 4.0 / 3 * math.Tan(math.Pi/16)
	region.Path.MoveTo(at(0, 0))
	for i := range 8 {
		region.Path.CubeTo(at(i, handle), at(i+1, -handle), at(i+1, 0))
	}
	return region
}

func TestARingIsRoundAndSmooth(t *testing.T) {
	ring := disc(geom.Vec2{}, 5)
	ring.Path.curves, ring.EvenOdd = append(ring.Path.curves, disc(geom.Vec2{}, 2).Path.curves...), true
	o := build(t, ring)
	for i := range 3000 {
		sin, cos := math.Sincos(float64(i))
		radius := []float64{0.5, 2, 2.7, 4.99, 5, 5.01, 30, 1000}[i%8]
		values, gradient := sampleAt(o, geom.XY(cos, sin).Scale(radius))
		outward := geom.XY(cos, sin).Scale(math.Copysign(1, radius-3.5))
		miss := geom.XY(float64(gradient[0][0]), float64(gradient[1][0])).Sub(outward).Len()
		if want := math.Abs(radius-3.5) - 1.5; !(math.Abs(float64(values[0])-want) < 1.5e-4 && miss < 1e-3) {
			t.Fatalf("at radius %g: got %g, want %g; the gradient is out by %g", radius, values[0], want, miss)
		}
	}
	if lo, hi := o.Bounds(); lo.Add(geom.XY(5, 5)).Len() > 1e-4 || hi.Sub(geom.XY(5, 5)).Len() > 1e-4 {
		t.Errorf("bounds are %v to %v", lo, hi)
	}
}

func TestShapesThatShareACurveLeaveNoSeam(t *testing.T) {
	seam := curve{points: [4]geom.Vec2{{X: -5, Y: 0}, {X: -1, Y: 3}, {X: 1, Y: -3}, {X: 5, Y: 0}}}
	first, second := seam.split(0.37)
	var upper, lower Region
	for region, curves := range map[*Region][]curve{&upper: {seam}, &lower: {first, second}} {
		region.Path.MoveTo(geom.XY(-5, 0))
		for _, c := range curves {
			region.Path.CubeTo(c.points[1], c.points[2], c.points[3])
		}
		y := map[*Region]float64{&upper: 4, &lower: -4}[region]
		region.Path.LineTo(geom.XY(5, y))
		region.Path.LineTo(geom.XY(-5, y))
	}
	o := build(t, upper, lower)
	for x := -4.9; x < 5; x += 0.01 {
		if got, want := valueAt(o, x, 0), max(math.Abs(x)-5, -4); !(math.Abs(got-want) < 1e-5) {
			t.Fatalf("at x = %g: got %g, want %g", x, got, want)
		}
	}
}

func TestAnArcThatIsAllButStraightFlipsNothingFarAlongIt(t *testing.T) {
	for _, curvature := range []float64{1e-25, -1e-25} {
		c := newArc(geom.XY(3e7, 2e7), geom.XY(3.3e7, 2.2e7), curvature)
		for k := -200.0; k < 0; k++ {
			if p := (geom.XY(3e5*k, 2e5*k)); c.flips(p, math.Inf(1)) {
				t.Fatalf("it flips %v", p)
			}
		}
	}
}

func TestADensePolygonKeepsOnlyTheCornersThatItNeeds(t *testing.T) {
	var xy []float64
	for i := range 20_000 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 10_000)
		xy = append(xy, 5*cos, 5*sin)
	}
	o := build(t, Region{Path: polygon(xy...)})
	for i := 0; i < len(xy); i += 2 {
		if d := valueAt(o, xy[i], xy[i+1]); !(math.Abs(d) < 1e-4) {
			t.Fatalf("corner %d is %g away", i/2, d)
		}
	}
	if n := len(o.instances[0].arcs); n > 2000 {
		t.Errorf("it has %d sides", n)
	}
}

func TestWhatEnclosesNothingIsEmpty(t *testing.T) {
	twice := Region{Path: polygon(0, 0, 4, 0, 0, 3, 0, 0, 4, 0, 0, 3), EvenOdd: true}
	for i, regions := range [][]Region{nil, {{}}, {{Path: polygon(1, 1, 1, 1)}}, {{Path: polygon(0, 0, 1, 1.7, 3, 5.1)}}, {twice}} {
		o := build(t, regions...)
		if least, _ := o.Range([3]float32{-9, -9}, [3]float32{9, 9}); !o.IsEmpty() || valueAt(o, 1, 1) < 1e9 || least < 1e9 {
			t.Errorf("case %d is not empty", i)
		}
	}
}

func TestRefusals(t *testing.T) {
	var scribble Path
	for i := range 3000 {
		sin, cos := math.Sincos(float64(i) * 2.4)
		scribble.LineTo(geom.XY(cos, sin))
	}
	discs := slices.Repeat([]Region{disc(geom.Vec2{}, 1)}, 5000)
	for want, regions := range map[string][]Region{
		"NaN, 0": {{Path: polygon(0, 1, math.NaN(), 0, 1, 1)}}, "1e+20": {rectangle(0, 0, 1e20, 1)}, "cross more than": {{Path: scribble}}, "too detailed": discs,
	} {
		if _, err := New(regions); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLookingAgainAllocatesNothing(t *testing.T) {
	o := Arrange([]Placed{{build(t, disc(geom.Vec2{}, 1)), geom.Vec2{}}, {build(t, rectangle(0, 0, 1, 1)), geom.XY(2, 0)}})
	at, values, gradient := [3][]float32{{0.5, 1.5}, {0.1, 0.7}}, make([]float32, 2), [3][]float32{{0, 0}, {0, 0}}
	if n := testing.AllocsPerRun(5, func() {
		o.Eval(&at, values, &gradient)
		o.Range([3]float32{0.9, 0}, [3]float32{2.1, 0.1})
	}); n > 0 {
		t.Errorf("got %g allocations", n)
	}
}

func BenchmarkOverlappingDiscs(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		r, discs := rand.New(rand.NewPCG(1, 2)), make([]Region, n)
		for i := range discs {
			discs[i] = disc(geom.XY(r.Float64(), r.Float64()), 0.5/math.Sqrt(float64(n)))
		}
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				build(b, discs...)
			}
		})
	}
}

func TestGoroutinesShareAGrowingTree(t *testing.T) {
	o := build(t, disc(geom.Vec2{}, 5))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 2000 {
				sin, cos := math.Sincos(float64(i))
				radius := float64(i) / 50
				if got := valueAt(o, radius*cos, radius*sin); !(math.Abs(got-(radius-5)) < 2e-4) {
					t.Errorf("at radius %g: got %g", radius, got)
					return
				}
			}
		})
	}
	group.Wait()
}
