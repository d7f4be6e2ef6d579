package grid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func filled(rows, cols int, f func(row, col int) float32) *Grid {
	g := New(rows, cols)
	for row := range rows {
		for col := range cols {
			g.Row(row)[col] = f(row, col)
		}
	}
	return g
}

func valueAt(t expr.Table, u, v float32) float32 { return lookup.Value(t, [3]float32{u, v}) }

// A bilinear function of the cell is given back exactly, with its gradients.
func TestSamplesFollowABilinearFunction(t *testing.T) {
	g := filled(5, 8, func(row, col int) float32 { return float32(3*row - 2*col + row*col) })
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		u, v := random.Float32()*1.4-0.2, random.Float32()*1.4-0.2
		freeCol, freeRow := float64(u)*8-0.5, (1-float64(v))*5-0.5
		col, row := min(max(freeCol, 0), 7), min(max(freeRow, 0), 4)
		want := [3]float64{3*row - 2*col + row*col, 8 * (row - 2), -5 * (3 + col)}
		if col != freeCol {
			want[1] = 0
		}
		if row != freeRow {
			want[2] = 0
		}
		value, gradient := []float32{0}, [3][]float32{{0}, {0}, {0}}
		g.Eval(&[3][]float32{{u}, {v}, {0}}, value, &gradient)
		for i, got := range []float32{value[0], gradient[0][0], gradient[1][0]} {
			if math.Abs(float64(got)-want[i]) > 1e-5 {
				t.Fatalf("at (%g, %g): got %v and %v, want %v", u, v, value, gradient, want)
			}
		}
	}
}

func TestRangesHoldEverySample(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 150 {
		rows, cols := 1+random.IntN(1<<random.IntN(9)), 1+random.IntN(1<<random.IntN(9))
		g := filled(rows, cols, func(row, col int) float32 {
			if random.IntN(300) == 0 {
				return float32(random.NormFloat64() * 1e6)
			}
			return float32(row-col) + float32(random.IntN(2))/3
		})
		for range 60 {
			var lo, hi [3]float32
			for k := range 2 {
				lo[k] = random.Float32()*1.2 - 0.1
				hi[k] = lo[k] + float32(random.IntN(4))*float32(math.Pow(2, -float64(random.IntN(12))))
			}
			least, most := g.Range(lo, hi)
			check := func(u, v float32) {
				u, v = min(max(u, lo[0]), hi[0]), min(max(v, lo[1]), hi[1])
				if got := valueAt(g, u, v); !(least <= got && got <= most) {
					t.Fatalf("%d × %d: %g at (%g, %g) is outside %g to %g, over %v to %v", rows, cols, got, u, v, least, most, lo, hi)
				}
			}
			for range 20 {
				u, v := lo[0]+(hi[0]-lo[0])*(random.Float32()*1.4-0.2), lo[1]+(hi[1]-lo[1])*(random.Float32()*1.4-0.2)
				check(u, v)
				nearestCentre := func(at float32, cells int) float32 { return (float32(int(at*float32(cells))) + 0.5) / float32(cells) }
				check(nearestCentre(u, cols), nearestCentre(v, rows))
			}
		}
	}
}

func TestRangesAreNarrow(t *testing.T) {
	g := filled(1000, 1000, func(_, col int) float32 { return float32(col) })
	for side := float32(1e-5); side < 0.5; side *= 1.7 {
		least, most := g.Range([3]float32{0.3137, 0.4}, [3]float32{0.3137 + side, 0.4 + side})
		allowed := 1000*side + 1e-3
		if side > 1e-3 {
			allowed = 2*1000*side + 2
		}
		if most-least > allowed {
			t.Errorf("over %g cells it is from %g to %g", 1000*side, least, most)
		}
	}
}

func TestFitCropsAndAverages(t *testing.T) {
	g := filled(30, 100, func(row, col int) float32 { return float32(1000*row + col) })
	for _, c := range []struct {
		rows, cols int
		want       func(row, col float64) float64
	}{
		{10, 10, func(row, col float64) float64 { return 1000*(3*row+1) + 35 + 3*col + 1 }},
		{1, 10, func(_, col float64) float64 { return 1000*14.5 + 10*col + 4.5 }},
		{30, 100, func(row, col float64) float64 { return 1000*row + col }},
		{60, 20, func(row, col float64) float64 { return 1000*min(max(row/2-0.25, 0), 29) + 45 + col/2 - 0.25 }},
	} {
		got, err := Fit(g, c.rows, c.cols).Cells(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range got.values {
			if want := c.want(float64(i/c.cols), float64(i%c.cols)); math.Abs(float64(v)-want) > 1e-2 {
				t.Fatalf("%d × %d: cell %d is %g, want %g", c.rows, c.cols, i, v, want)
			}
		}
	}
}

func TestAMapRunsAgainOnlyForItsOwnVariables(t *testing.T) {
	g := expr.NewGraph()
	cell := g.Binary(expr.Add, g.Binary(expr.Mul, expr.X, g.Const(1000)), expr.Y)
	f := g.Formula(g.Binary(expr.Add, cell, g.Binary(expr.Mul, g.Unary(expr.Sqrt, expr.Z), g.Var(1))))
	m := Map(filled(70, 131, func(row, col int) float32 { return float32(4 - 5*min(row+col, 1) + 5*min(col, 1)) }), f, vm.Compile(f))
	cells := func(vars ...float32) *Grid {
		got, err := m.Cells(t.Context(), vars)
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	first := cells(0, 0.25)
	for i, v := range first.values {
		want := float32(i/131*1000+i%131) + 0.5
		if i > 0 && i%131 == 0 {
			want = 0 // the root of -1
		}
		if v != want || first.Undefined != 69 {
			t.Fatalf("cell %d is %g, want %g; %d are undefined", i, v, want, first.Undefined)
		}
	}
	if cells(9, 0.25) != first {
		t.Error("it ran again for another variable")
	}
	if got := valueAt(table.Bind(m, []float32{0, 4}), 0, 1); got != 8 {
		t.Errorf("with its own variable changed, the first cell is %g", got)
	}
}
