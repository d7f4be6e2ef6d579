package profile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestNaNsAreBlamedOnTheirMakers(t *testing.T) {
	for text, want := range map[string][]string{
		"sphere(1)":                                        nil,
		"sqrt(x * x + y * y) < 1":                          nil,
		"y < if x > 0 { sqrt(x) } else { 0 }":              nil,
		"r = length([x, y])\nf = sin(r) / r\nz < 2f + 1":   {"2:f = sin(r) / r 0 / 0 at x = 0, y = 0, z = 0"},
		"a = ln(x - 1)\nb = sqrt(abs(a))\ny < b":           {"1:ln(x - 1) ln(−1) at x = 0, y = 0"},
		"param k = -4\ncircle(1) + (y < sqrt(k - x^2))":    {"2:sqrt(k - x^2) sqrt(−4) at x = 0, y = 0"},
		"circle(9) + (y < asin(x - 2) & circle(3))":        {"1:asin(x - 2) asin(−2) at x = 0, y = 0"},
		"y = sqrt(x - 1)\ny = sqrt(-1 - x)":                {"1:sqrt(x - 1) sqrt(−1) at x = 0, y = 0", "2:sqrt(-1 - x) sqrt(−1) at x = 0, y = 0"},
		"circle(1).color([sqrt(x - 1), 0, 0])":             {"1:sqrt(x - 1) sqrt(−1) at x = 0, y = 0"},
		"circle(5) & (x - 1)^(y + 0.5) < 1":                {"1:circle(5) & (x - 1)^(y + 0.5) < 1 a fractional power of a negative at x = 0, y = 0"},
		"(x - 3) / (x - 3) < y":                            {"1:(x - 3) / (x - 3) < y 0 / 0 at x = 3, y = 0"},
		"circle(5) & dot(normalize([x, y]), [1, 0]) < 0.5": {"1:normalize([x, y]) 0 / 0 at x = 0, y = 0"},
	} {
		var got []string
		for _, row := range findings(t, frontend.Source{Text: text}).NaNPage().Rows {
			got = append(got, fmt.Sprint(row.Line, ":", row.Text, " ", row.Note))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTheBitsOfAHashAreNoNaN(t *testing.T) {
	if found := findings(t, frontend.Source{Name: "a.vm", Text: "x var-x\ny var-y\nbits mix x y\nout rand bits"}); found.NaNs != nil || found.Doubtful != nil {
		t.Errorf("got %+v", found)
	}
}

func TestOnlyWhatIsProvenIsCalledSo(t *testing.T) {
	for text, want := range map[string]string{
		"sphere(1)":                         "No line makes a NaN in or near the model. That is proven.",
		"circle(1) &\nsqrt(abs(x) - x) < 1": "No NaN was found in or near the model. One could not be ruled out in line 2.",
	} {
		if got := findings(t, frontend.Source{Text: text}).NaNPage().Summary; got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestNaNsAgainstBruteForce(t *testing.T) {
	ops := []expr.Op{expr.Sqrt, expr.Ln, expr.Asin, expr.Abs, expr.Sin, expr.Square, expr.Add, expr.Sub, expr.Mul, expr.Div, expr.Min, expr.Max}
	random, caught, cleared := rand.New(rand.NewPCG(8, 2)), 0, 0
	for range 30 {
		// Line i+1 has node i. The last few add up the others, so that every one counts.
		nodes, text := make([]expr.Node, 3), "v0 var-x\nv1 var-y\nv2 const 3\n"
		add := func(n expr.Node) {
			text += strings.Join([]string{fmt.Sprint("v", len(nodes)), n.Op.String(), fmt.Sprint("v", n.A), fmt.Sprint("v", n.B)}[:2+n.Op.Arity()], " ") + "\n"
			nodes = append(nodes, n)
		}
		for len(nodes) < 9 {
			n := expr.Node{Op: ops[random.IntN(len(ops))], A: expr.ID(random.IntN(len(nodes))), B: expr.ID(random.IntN(len(nodes)))}
			if n.Op.Arity() == 1 {
				n.B = n.A
			}
			if !slices.Contains(nodes, n) && !slices.Contains(nodes, expr.Node{Op: n.Op, A: n.B, B: n.A}) {
				add(n)
			}
		}
		for id := range expr.ID(8) {
			add(expr.Node{Op: expr.Add, A: id, B: expr.ID(len(nodes) - 1)})
		}
		makers := func(x, y float32) (lines []int) {
			values := []float32{x, y, 3}
			for i, n := range nodes[3:] {
				a, b := values[n.A], values[n.B]
				if values = append(values, n.Op.Eval(a, b)); f32.IsNaN(values[i+3]) && !f32.IsNaN(a) && !f32.IsNaN(b) {
					lines = append(lines, i+4)
				}
			}
			return lines
		}

		found, named := findings(t, frontend.Source{Name: "random.vm", Text: text}), map[int]bool{}
		for _, nan := range found.NaNs {
			if named[nan.Line], caught = true, caught+1; !slices.Contains(makers(nan.Point[0], nan.Point[1]), nan.Line) || nan.Op != nodes[nan.Line-1].Op {
				t.Errorf("%+v is wrong in\n%s", nan, text)
			}
		}
		for _, p := range found.Doubtful {
			named[p.Line] = true
		}
		cleared += len(nodes) - len(named)
		for i := range 41 * 41 {
			along := func(axis, k int) float32 {
				return found.Box.Lo[axis] + (found.Box.Hi[axis]-found.Box.Lo[axis])*float32(k)/41
			}
			for _, line := range makers(along(0, i%41), along(1, i/41)) {
				if !named[line] {
					t.Fatalf("line %d was cleared in\n%s", line, text)
				}
			}
		}
	}
	if caught < 30 || cleared < 300 {
		t.Errorf("only %d were caught and %d cleared", caught, cleared)
	}
}

func TestRoundest(t *testing.T) {
	for _, c := range [][3]float32{{-1, 5, 0}, {12.3, 45, 20}, {-0.37, -0.305, -0.31}, {2.95, 3.01, 3}, {1.2345678, 1.2345678, 1.2345678}} {
		if got := roundest(c[0], c[1]); got != c[2] {
			t.Errorf("from %g to %g: got %g, want %g", c[0], c[1], got, c[2])
		}
	}
}
