package kinds

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/internal/table/shader"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type point = [3]float32

func evalAt(t expr.Table, p point) (value float32, gradient point) {
	var values [1]float32
	t.Eval(&[3][]float32{p[0:1], p[1:2], p[2:3]}, values[:], &[3][]float32{gradient[0:1], gradient[1:2], gradient[2:3]})
	return values[0], gradient
}

// packedAt gives what a shader finds in the table that starts at a word.
func packedAt(words []float32, start int, p point) (value float32, gradient point) {
	at := shader.Vector{X: shader.WithinReach(p[0]), Y: shader.WithinReach(p[1]), Z: shader.WithinReach(p[2])}
	s := Tagged(int(words[start+shader.Tag])).Sample(words, int32(start), at)
	return s.Value, point{s.Dx, s.Dy, s.Dz}
}

func apart(a, b point) float64 {
	return math.Hypot(math.Hypot(float64(a[0])-float64(b[0]), float64(a[1])-float64(b[1])), float64(a[2])-float64(b[2]))
}

// A specimen is a table, and the box in which it has its detail.
type specimen struct {
	name   string
	table  expr.Table
	lo, hi point
	// isPlanar says that it has an extent in the plane, and isTransient that it is never saved.
	isPlanar, isTransient bool
}

func noise(rows, cols int) *grid.Grid {
	g, r := grid.New(rows, cols), rand.New(rand.NewPCG(1, 2))
	for row := range rows {
		for col := range cols {
			g.Row(row)[col] = r.Float32()*3 - 1
		}
	}
	return g
}

func ofOutline(name string, o *pathsdf.Outline) specimen {
	lo, hi := o.Bounds()
	return specimen{name: name, table: o, lo: point{float32(lo.X), float32(lo.Y)}, hi: point{float32(hi.X), float32(hi.Y)}, isPlanar: true}
}

// scribble crosses itself often, so it has sharp corners, slivers and holes.
func scribble(seed uint64, size float64) *pathsdf.Outline {
	r := rand.New(rand.NewPCG(seed, 3))
	at := func() geom.Vec2 {
		return geom.Vec2{X: size * float64(r.IntN(17)), Y: size * float64(r.IntN(17))}
	}
	var path pathsdf.Path
	path.MoveTo(at())
	for range 8 {
		path.LineTo(at())
		path.CubeTo(at(), at(), at())
	}
	return must(pathsdf.New([]pathsdf.Region{{Path: path, EvenOdd: true}}))
}

// globe wraps a surface round a sphere's lines of longitude and latitude.
func globe(around, down int, at func(turn, tilt float64) [3]float64) (triangles []geom.Triangle) {
	corner := func(i, j int) [3]float32 {
		if j == 0 || j == down {
			i = 0
		}
		p := at(2*math.Pi*float64(i%around)/float64(around), math.Pi*float64(j)/float64(down))
		return [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}
	}
	for i := range around {
		for j := range down {
			triangles = append(triangles,
				geom.Triangle{corner(i, j), corner(i, j+1), corner(i+1, j+1)}, geom.Triangle{corner(i, j), corner(i+1, j+1), corner(i+1, j)})
		}
	}
	return triangles
}

func lumpy(n int, shift float64) []geom.Triangle {
	return globe(2*n, n, func(turn, tilt float64) [3]float64 {
		x, y, z := math.Cos(turn)*math.Sin(tilt), math.Sin(turn)*math.Sin(tilt), math.Cos(tilt)
		r := 10 + 3*math.Sin(5*x+1)*math.Sin(4*y)*math.Cos(3*z)
		return [3]float64{r*x + shift, r * y, r * z}
	})
}

// prism has a radius of 8, and is 16 high before it leans.
func prism(sides int, lean float64) []geom.Triangle {
	return globe(sides, 3, func(turn, tilt float64) [3]float64 {
		r, z := 8*math.Round(math.Sin(tilt)), math.Copysign(8, math.Cos(tilt))
		return [3]float64{r*math.Cos(turn) + lean*z, r*math.Sin(turn) + lean*z/3, z}
	})
}

func ofMesh(name string, triangles []geom.Triangle) specimen {
	f := must(meshsdf.New(context.Background(), triangles, nil))[0]
	box, _ := f.Extent()
	return specimen{name: name, table: f, lo: box.Lo.Float32(), hi: box.Hi.Float32()}
}

// wire is a coil, whose points are each moved at random by up to some jitter.
func wire(name string, jitter float64) specimen {
	r, points := rand.New(rand.NewPCG(1, 1)), make([][3]float32, 700)
	for i := range points {
		sin, cos := math.Sincos(float64(i) / 40)
		points[i] = geom.XYZ(20*cos, 20*sin, float64(i)/20).AddScaled(geom.XYZ(r.Float64(), r.Float64(), r.Float64()), jitter).Float32()
	}
	return specimen{name: name, table: meshsdf.Wire(points), lo: point{-20, -20, 0}, hi: point{23, 23, 38}}
}

func specimens() []specimen {
	unit, ball := point{1, 1, 0}, ofMesh("lumpy", lumpy(24, 0))
	hollow := prism(4, 0)
	for _, t := range lumpy(6, 0) {
		for k := range t {
			t[k] = [3]float32{t[k][0] / 4, t[k][1] / 4, t[k][2] / 4}
		}
		hollow = append(hollow, geom.Triangle{t[1], t[0], t[2]})
	}
	text := must(typeset.BuiltIn(typeset.DefaultFont).Set("Zeroset & Bob's\n8 lo%ops @ noon", typeset.Style{Leading: 1.6}, func() {}))
	g := expr.NewGraph()
	scale := g.Formula(g.Binary(expr.Mul, expr.Z, g.Var(0)))
	scaled := grid.Map(noise(6, 5), scale, vm.Compile(scale))
	return []specimen{
		{name: "bound", table: table.Bind(scaled, []float32{40}), hi: unit, isTransient: true},
		{name: "grid", table: noise(7, 13), hi: unit},
		{name: "row", table: noise(1, 5), hi: unit},
		{name: "cell", table: noise(1, 1), hi: unit},
		{name: "fitted", table: grid.Fit(noise(20, 30), 9, 9), hi: unit},
		{name: "empty outline", table: pathsdf.Arrange(nil), hi: unit},
		ofOutline("text", text.Outline),
		ofOutline("scribble", scribble(1, 1)),
		ofOutline("tiny scribble", scribble(2, 0x1p-20)),
		ofOutline("huge scribble", scribble(3, 0x1p20)),
		ball,
		ofMesh("far away", lumpy(8, 900)),
		ofMesh("slivers", prism(1500, 0.7)),
		ofMesh("hollow", hollow),
		wire("coil", 0), wire("scrawl", 3),
		{name: "sign", table: ball.table.(table.Signed).Sign(), lo: ball.lo, hi: ball.hi, isTransient: true},
	}
}

// points are in and round a specimen: at random, on a lattice that meets its corners, near its surface, and far off.
func (s specimen) points(n int) (points []point) {
	r, isDistance := rand.New(rand.NewPCG(4, 5)), s.hi != point{1, 1, 0}
	for i := range n {
		var p point
		for k := range p {
			share := r.Float32()*1.5 - 0.25
			switch i % 8 {
			case 0, 1:
				share = float32(r.IntN(25)-4) / 16
			case 2:
				share = (share - 0.5) * float32(math.Pow(10, r.Float64()*13))
			}
			p[k] = min(max(s.lo[k]+share*(s.hi[k]-s.lo[k]), -expr.TableReach), expr.TableReach)
		}
		if value, gradient := evalAt(s.table, p); i%8 == 3 && isDistance {
			for k := range p {
				p[k] -= gradient[k] * value * 0.999
			}
		}
		points = append(points, p)
	}
	return points
}

func TestLookupAgreesWithEval(t *testing.T) {
	for _, s := range specimens() {
		t.Run(s.name, func(t *testing.T) {
			words, points, creases := must(table.Pack(s.table)), s.points(4000), 0
			lipschitz := float64(words[shader.Lipschitz])
			size := max(apart(s.lo, point{}), apart(s.hi, point{}))
			for _, p := range points {
				want, wantGradient := evalAt(s.table, p)
				got, gradient := packedAt(words, 0, p)
				if !(math.Abs(float64(got-want)) <= 1e-6*(size*lipschitz+math.Abs(float64(want)))) {
					t.Fatalf("at %v: got %g, want %g", p, got, want)
				}
				if off := apart(gradient, wantGradient); off > 0.02*lipschitz {
					creases++
				} else if math.IsNaN(off) {
					t.Fatalf("at %v the gradient is %v", p, gradient)
				}
			}
			// On a crease, which the lattice often meets, either side's gradient is right.
			if creases > len(points)/50 {
				t.Errorf("the gradients differ at %d points of %d", creases, len(points))
			}
		})
	}
}

func TestHeaderHoldsEveryValueAndGradient(t *testing.T) {
	for _, s := range specimens() {
		words, points := must(table.Pack(s.table)), s.points(1000)
		r, lipschitz := rand.New(rand.NewPCG(6, 7)), 0.0
		for _, p := range points {
			value, gradient := evalAt(s.table, p)
			if !(value >= words[shader.Least] && value <= words[shader.Most]) {
				t.Fatalf("%s is %g at %v, outside %v", s.name, value, p, words[shader.Least:shader.AxisLipschitz])
			}
			lipschitz = max(lipschitz, apart(gradient, point{}))
			q, byAxes := p, 0.0
			for k := range q {
				q[k] += (r.Float32() - 0.5) * (s.hi[k] - s.lo[k]) / 20 * float32(r.IntN(2))
				byAxes += float64(words[shader.AxisLipschitz+k]) * math.Abs(float64(q[k])-float64(p[k]))
			}
			other, _ := evalAt(s.table, q)
			bound := min(byAxes, float64(words[shader.Lipschitz])*apart(p, q)) + 3e-7*(math.Abs(float64(value))+2)
			if math.Abs(float64(other)-float64(value)) > bound {
				t.Fatalf("%s goes from %g at %v to %g at %v, but its Lipschitz bounds are %v", s.name, value, p, other, q, words[shader.AxisLipschitz:shader.HeaderWords])
			}
		}
		if stated := float64(words[shader.Lipschitz]); stated < lipschitz*(1-1e-6) || stated > 2*lipschitz {
			t.Errorf("%s has gradients of up to %g, and states %g", s.name, lipschitz, stated)
		}
	}
}

func TestTablesMayStandAnywhereInABuffer(t *testing.T) {
	buffer := []float32{9, 9, 9}
	for _, s := range specimens() {
		words, start := must(table.Pack(s.table)), len(buffer)
		buffer = append(buffer, words...)
		for _, p := range s.points(40) {
			got, gradient := packedAt(buffer, start, p)
			if want, wantGradient := packedAt(words, 0, p); got != want || gradient != wantGradient {
				t.Fatalf("%s at %v: got %v %v, want %v %v", s.name, p, got, gradient, want, wantGradient)
			}
		}
	}
}

func TestWildArgumentsStayWithinTheTable(t *testing.T) {
	for _, s := range specimens() {
		words, inf := must(table.Pack(s.table)), float32(math.Inf(1))
		got, _ := packedAt(words, 0, point{inf, -3e38})
		if want, _ := evalAt(s.table, point{expr.TableReach, -expr.TableReach}); !(math.Abs(float64(got-want)) <= 1e-6*math.Abs(float64(want))+1e-6) {
			t.Errorf("%s is %g at infinity, want %g", s.name, got, want)
		}
		packedAt(words, 0, point{inf - inf, inf - inf, inf - inf}) // which would panic if it read past the end
	}
}

type foreign struct{ expr.Table }

func TestRefusals(t *testing.T) {
	if _, err := table.Pack(foreign{}); err == nil || !strings.Contains(err.Error(), "kinds.foreign") {
		t.Errorf("a table of another kind gave %v", err)
	}
	if _, err := table.Pack(grid.New(8192, 8192)); err == nil || !strings.Contains(err.Error(), "8192 by 8192 is too large") {
		t.Errorf("a large grid gave %v", err)
	}
	if _, err := table.Pack(grid.New(1, table.MaxWhole+1)); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("a long grid gave %v", err)
	}
}

func BenchmarkLookup(b *testing.B) {
	for _, s := range append(specimens(), ofMesh("scan", lumpy(200, 0))) {
		words, points := must(table.Pack(s.table)), s.points(1024)
		b.Run(s.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				p := points[i%len(points)]
				packedAt(words, 0, p)
			}
		})
	}
}
