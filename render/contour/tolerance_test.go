package contour_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/render/contour"
)

// A segmentGrid lists the lines that come within reach of each square.
type segmentGrid struct {
	side  float64
	lines map[[2]int][]piece
}

func (g segmentGrid) squareOf(p complex128) [2]int {
	return [2]int{int(math.Floor(real(p) / g.side)), int(math.Floor(imag(p) / g.side))}
}

// along calls f at points that are at most a spacing apart, from one end of a line to the other.
func along(l piece, spacing float64, f func(complex128)) {
	n := math.Floor(cmplx.Abs(l.to-l.from)/spacing) + 1
	for i := 0.0; i <= n; i++ {
		f(l.at(i / n))
	}
}

func newSegmentGrid(lines []piece, reach float64) segmentGrid {
	g := segmentGrid{4 * reach, map[[2]int][]piece{}}
	for _, l := range lines {
		along(l, 2*reach, func(p complex128) {
			for _, corner := range []complex128{2 + 2i, 2 - 2i, -2 + 2i, -2 - 2i} {
				square := g.squareOf(p + corner*complex(reach, 0))
				if own := g.lines[square]; len(own) == 0 || own[len(own)-1] != l {
					g.lines[square] = append(own, l)
				}
			}
		})
	}
	return g
}

// distance is exact if it is within the grid's reach, and otherwise too large.
func (g segmentGrid) distance(p complex128) float64 {
	nearest := math.Inf(1)
	for _, l := range g.lines[g.squareOf(p)] {
		t := 0.0
		if l.to != l.from {
			t = min(max(real((p-l.from)/(l.to-l.from)), 0), 1)
		}
		d := p - l.at(t)
		nearest = min(nearest, real(d)*real(d)+imag(d)*imag(d))
	}
	return math.Sqrt(nearest)
}

// checkWithin checks that every point of some lines is near to others.
func checkWithin(t *testing.T, what string, lines, others []piece, tolerance float64) {
	t.Helper()
	grid, worst, where := newSegmentGrid(others, tolerance), 0.0, 0i
	for _, l := range lines {
		along(l, tolerance, func(p complex128) {
			if d := grid.distance(p); d > worst {
				worst, where = d, p
			}
		})
	}
	if t.Logf("%s strays by %.2f of the tolerance", what, worst/tolerance); worst > tolerance || len(lines) == 0 {
		t.Errorf("%s, of %d lines, strays by %.3g at %.7g, and the tolerance is %.3g", what, len(lines), worst, where, tolerance)
	}
}

// checkBothWays draws a job, and checks the Hausdorff distance between its paths and the true outline.
func checkBothWays(t *testing.T, j job, truth []piece) []contour.Path {
	t.Helper()
	_, s := j.prepare(t)
	paths := pathsOf(j.draw(t))
	lines := flatten(s.Tolerance/50, paths...)
	checkWithin(t, "the drawing", lines, truth, s.Tolerance)
	checkWithin(t, "the true outline", truth, lines, s.Tolerance)
	if at, found := findContact(s.Tolerance/1000, paths...); found {
		t.Errorf("paths cross or touch near %.7g", at)
	}
	return paths
}

// polygon joins corners, and the last to the first.
func polygon(corners ...complex128) (lines []piece) {
	for i, c := range corners {
		lines = append(lines, piece{from: c, to: corners[(i+1)%len(corners)]})
	}
	return lines
}

// graph gives n lines along a parametric curve, for t from 0 to 1.
func graph(n int, at func(t float64) complex128) (lines []piece) {
	for i := range n {
		lines = append(lines, piece{from: at(float64(i) / float64(n)), to: at(float64(i+1) / float64(n))})
	}
	return lines
}

func circle(center complex128, radius float64) []piece {
	return graph(16+int(200*math.Sqrt(radius)), func(t float64) complex128 { return center + cmplx.Rect(radius, 2*math.Pi*t) })
}

func rectangle(center complex128, w, h float64) []piece {
	return polygon(center+complex(-w/2, -h/2), center+complex(w/2, -h/2), center+complex(w/2, h/2), center+complex(-w/2, h/2))
}

func turned(lines []piece, degrees float64) (out []piece) {
	for _, l := range lines {
		by := cmplx.Rect(1, degrees*math.Pi/180)
		out = append(out, piece{from: l.from * by, to: l.to * by})
	}
	return out
}

// randomSheet is 300 to 2,000 mm long. Its top edge has notches and teeth, and dots, holes and slits
// just beside it. They are from 0.1 to 1 mm long, and some are far thinner.
func randomSheet(r *rand.Rand) (script string, truth []piece, paths int) {
	const features = 40
	between := func(lo, hi float64) float64 { return lo * math.Pow(hi/lo, r.Float64()) }
	w := between(300, 2000)
	h, degrees := w/20, []float64{0, 90, 360 * r.Float64(), r.Float64()}[r.IntN(4)]
	terms, edge := []string{fmt.Sprintf("rect(%f, %f)", w, h)}, []complex128{complex(w/2, -h/2), complex(-w/2, -h/2), complex(-w/2, h/2)}
	for i := range features {
		x, size, thin, gap := w*((float64(i)+0.2+0.6*r.Float64())/features-0.5), between(0.1, 1), between(0.02, 0.1), between(0.02, 1)
		sign, outwards := "+", 1.0
		if r.IntN(2) == 0 {
			sign, outwards = "-", -1
		}
		add := func(shape string, y float64) {
			terms = append(terms, fmt.Sprintf("%s %s.move(%f, %f)", sign, shape, x, y))
		}
		switch r.IntN(3) {
		case 0:
			add(fmt.Sprintf("rect(%f, %f)", thin, 2*size), h/2)
			tip := h/2 + outwards*size
			edge = append(edge, complex(x-thin/2, h/2), complex(x-thin/2, tip), complex(x+thin/2, tip), complex(x+thin/2, h/2))
		case 1:
			y := h/2 + outwards*(gap+size/2)
			add(fmt.Sprintf("circle(%f)", size/2), y)
			truth, paths = append(truth, circle(complex(x, y), size/2)...), paths+1
		case 2:
			y := h/2 + outwards*(gap+0.08+thin/2)
			add(fmt.Sprintf("rect(%f, %f)", size, thin), y)
			truth, paths = append(truth, rectangle(complex(x, y), size, thin)...), paths+1
		}
	}
	truth = append(truth, polygon(append(edge, complex(w/2, h/2))...)...)
	return fmt.Sprintf("(%s).rotate(%f)", strings.Join(terms, " "), degrees), turned(truth, degrees), paths + 1
}

func TestRandomSheetsKeepTheirSmallFeatures(t *testing.T) {
	for seed := range uint64(*rounds / 3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			script, truth, want := randomSheet(rand.New(rand.NewPCG(seed, 2)))
			if got := len(checkBothWays(t, job{script: script}, truth)); got != want {
				t.Errorf("%d paths, want %d", got, want)
			}
		})
	}
}

func TestLargeDrawingsAreWithinTheTolerance(t *testing.T) {
	repeat := func(n int, one func(i float64) []piece) (lines []piece) {
		for i := range n {
			lines = append(lines, one(float64(i))...)
		}
		return lines
	}
	comb := func(w, h float64, n int, pitch, width, depth float64) []piece {
		edge := []complex128{complex(w/2, h/2), complex(w/2, -h/2), complex(-w/2, -h/2), complex(-w/2, h/2)}
		for i := range n {
			x := pitch * (float64(i) - float64(n-1)/2)
			edge = append(edge, complex(x-width/2, h/2), complex(x-width/2, h/2-depth), complex(x+width/2, h/2-depth), complex(x+width/2, h/2))
		}
		return polygon(edge...)
	}
	for script, truth := range map[string][]piece{
		"rect(300, 30) - rect(0.1, 0.2).array(291, 1).move(y: 15)":             comb(300, 30, 291, 1, 0.1, 0.1),
		"rect(2000, 30) - rect(0.1, 2).array(200, 0.2).move(y: 15)":            comb(2000, 30, 200, 0.2, 0.1, 1),
		"rect(2000, 30) - rect(0.04, 9).array(100, 0.125).move(y: 15)":         comb(2000, 30, 100, 0.125, 0.04, 4.5),
		"(rect(999, 9) - rect(0.1, 0.4).array(99, 7).move(y: 4.5)).rotate(33)": turned(comb(999, 9, 99, 7, 0.1, 0.2), 33),
		"rect(2000, 30) - circle(0.05).array([14, 14], 0.14)": append(rectangle(0, 2000, 30), repeat(196, func(i float64) []piece {
			return circle(0.14*complex(math.Mod(i, 14)-6.5, math.Floor(i/14)-6.5), 0.05)
		})...),
		"circle(900) - circle(0.06).move(x: 899.85).polar(200)": append(circle(0, 900), repeat(200, func(i float64) []piece {
			return circle(cmplx.Rect(899.85, i*math.Pi/100), 0.06)
		})...),
		"box(1500, 40, 5) - sphere(0.13).move(0, 19.8, 0.12).array(100, 14)": append(rectangle(0, 1500, 40), repeat(100, func(i float64) []piece {
			return circle(complex(14*(i-49.5), 19.8), 0.05)
		})...),
		// Formulas with no min or max to give their features away.
		"rect(2000, 100) & y < 0.3exp(-400(x - 123.4)^2)": append(graph(500, func(t float64) complex128 {
			return complex(122.9+t, 0.3*math.Exp(-400*(t-0.5)*(t-0.5)))
		}), polygon(122.9, -1000, -1000-50i, 1000-50i, 1000, 123.9)[:5]...),
		"(x^2 + y^2 - 490000) * ((x - 699.7)^2 + y^2 - 0.01) < 0 & rect(1500, 1500)": append(circle(0, 700), circle(699.7, 0.1)...),
	} {
		t.Run(script, func(t *testing.T) { checkBothWays(t, job{script: script}, truth) })
	}
}

func TestLongCurvesAreWithinTheTolerance(t *testing.T) {
	for script, f := range map[string]func(x float64) float64{
		"y = 100sin(x / 50) + 0.1sin(9x)":   func(x float64) float64 { return 100*math.Sin(x/50) + 0.1*math.Sin(9*x) },
		"y = x / 3 + exp(-900(x - 77.7)^2)": func(x float64) float64 { return x/3 + math.Exp(-900*(x-77.7)*(x-77.7)) },
		"y = 0.1sin(x / 9)^4000":            func(x float64) float64 { return 0.1 * math.Pow(math.Sin(x/9), 4000) },
	} {
		t.Run(script, func(t *testing.T) {
			truth := graph(200_000, func(t float64) complex128 { return complex(1000*t-500, f(1000*t-500)) })
			if paths := checkBothWays(t, job{script: script, half: 500}, truth); len(paths) != 1 {
				t.Errorf("%d paths", len(paths))
			}
		})
	}
}

// The true outline here is where the sign changes between the points of a fine grid.
func TestSmallFeaturesAgreeWithBruteForce(t *testing.T) {
	const w, h, spacing = 9, 1.5, 0.004
	for _, feature := range []string{
		`text("Zoë, it's 47k: 8%", 0.6)`,
		`thread(1, 0.25, 6, 0.02).rotate(y: 90)`,
		`(sin(20x) * cos(17y) + sin(20y) * cos(9z + 1) > 0.8) & box(8, 0.9, 1)`,
	} {
		t.Run(feature, func(t *testing.T) {
			j := job{script: "box(1800, 50, 5) - (" + feature + ")"}
			m, s := j.prepare(t)
			const n = int(w / spacing)
			x, y, z, row, below := make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)
			e := m.Solid.Field.NewEvaluator()
			var truth []piece
			for k := range int(h / spacing) {
				for i := range n {
					x[i], y[i] = float32(spacing*float64(i)-w/2.0), float32(spacing*float64(k)-h/2)
				}
				if err := e.Slice(m.Solid.Field.Tape(), x, y, z, row); err != nil {
					t.Fatal(err)
				}
				for i := 1; i < n && k > 0; i++ {
					if p := complex(float64(x[i]), float64(y[i])); (row[i] < 0) != (row[i-1] < 0) || (row[i] < 0) != (below[i] < 0) {
						truth = append(truth, piece{from: p, to: p})
					}
				}
				row, below = below, row
			}
			paths := pathsOf(j.draw(t))
			lines := flatten(s.Tolerance/50, paths[:len(paths)-1]...)
			checkWithin(t, "the drawing", lines, truth, s.Tolerance-spacing)
			checkWithin(t, "the true outline", truth, lines, s.Tolerance-spacing)
			checkClosedAndApart(t, paths[:len(paths)-1])
		})
	}
}

func TestHolesAreNotNarrow(t *testing.T) {
	for _, radius := range []float64{0.05, 0.2, 1.6, 40} {
		for _, squash := range []float64{1, 2} {
			script := fmt.Sprintf("rect(2000, 300) - ((x - 700.3)^2 + ((y - 9) * %g)^2 < %g)", squash, radius*radius)
			hole := pathsOf(job{script: script}.draw(t))[0]
			if _, arcs := countPieces(hole); squash == 1 && (arcs != 2 || len(hole.Vertices) != 2) {
				t.Errorf("%s: the hole is no circle: %v", script, hole)
			}
			// The tolerance is 0.08.
			checkNear(t, script+": the mean error", (math.Pi*radius*radius/squash+areaOf(hole))/lengthOf(hole), 0, min(radius/100, 0.004))
		}
	}
}

func TestSharedTipsDoNotTouch(t *testing.T) {
	const wedge = "(max(abs(y) - x / %d, x - 4) < 0)"
	for _, slopes := range [][2]int{{12, 24}, {6, 8}, {16, 32}, {2, 24}} {
		for degrees := 0; degrees < 360; degrees += 45 {
			script := fmt.Sprintf("("+wedge+" - "+wedge+").rotate(%d).move(-3, -1)", slopes[0], slopes[1], degrees)
			paths := pathsOf(job{script: script, half: 12, cell: 0.25}.draw(t))
			checkClosedAndApart(t, paths)
			checkNear(t, script+": the way from the tip to a vertex", nearestVertex(-3-1i, paths...), 0, 0.025)
			if !slices.ContainsFunc(paths, func(p contour.Path) bool { return len(p.Vertices) < 60 }) {
				t.Errorf("%s: straight edges are in many pieces", script)
			}
		}
	}
}
