package contour_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
)

// lens is the area that two discs of radius r share, if their centres are d apart.
func lens(r, d float64) float64 { return 2*r*r*math.Acos(d/2/r) - d/2*math.Sqrt(4*r*r-d*d) }

func TestLinesAndArcsAreExact(t *testing.T) {
	for _, c := range []struct {
		job
		paths, lines, arcs int
		area               float64
	}{
		{job{script: "circle(10)"}, 1, 0, 2, 100 * math.Pi},
		{job{script: "circle(0.005)"}, 1, 0, 2, 25e-6 * math.Pi},
		{job{script: "circle(5000)"}, 1, 0, 2, 25e6 * math.Pi},
		{job{script: "1000 * (x^2 + y^2 - 4)"}, 1, 0, 2, 4 * math.Pi},
		{job{script: "sqrt(4 - x^2 - y^2) - 3", half: 5}, 1, 0, 2, 4 * math.Pi}, // it ends in NaN
		{job{script: "sphere(5).move(z: 3)"}, 1, 0, 2, 16 * math.Pi},
		{job{script: "rect(40, 20)"}, 1, 4, 0, 800},
		{job{script: "rect(40, 20).move(300, -200)"}, 1, 4, 0, 800},
		{job{script: "rect(2, 2)", half: 2, cell: 0.25}, 1, 4, 0, 4},
		{job{script: "rect(2, 2)", half: 1}, 1, 4, 0, 4},
		{job{script: "rect(40, 20, round: 4)"}, 1, 4, 4, 800 - 16*(4-math.Pi)},
		{job{script: "rect(40, 20, round: 0.25).rotate(20)"}, 1, 4, 4, 800 - (4-math.Pi)/16},
		{job{script: "rect(30, 10, round: 5).rotate(70)"}, 1, 2, 2, 200 + 25*math.Pi},
		{job{script: "rect(300, 200) - rect(6, 4, round: 1)"}, 2, 8, 4, 60000 - 20 - math.Pi},
		{job{script: "circle(5) & circle(5).move(x: 6)"}, 1, 0, 2, lens(5, 6)},
		{job{script: "circle(5) - circle(5).move(x: 1)"}, 1, 0, 2, 25*math.Pi - lens(5, 1)},
		{job{script: "floor(x) + floor(y) > 3.5 & rect(5, 5)"}, 1, 4, 0, 0.25}, // it has no slope
		// Shapes that touch leave no seam, and a flush cut no sliver.
		{job{script: "rect(2, 2).move(x: 1) + rect(2, 2).move(x: -1)", half: 4, cell: 0.25}, 1, 4, 0, 8},
		{job{script: "(rect(2, 2).move(x: 1.3) + rect(2, 2).move(x: -0.7)).rotate(25)"}, 1, 4, 0, 8},
		{job{script: "for i in range(9) { rect(0.1, 0.1).move(0.1 * (i % 3), 0.1 * floor(i / 3)) }"}, 1, 4, 0, 0.09},
		{job{script: "circle(3) + (circle(5) - circle(3))"}, 1, 0, 2, 25 * math.Pi},
		{job{script: "rect(10, 10) - rect(2, 2).move(x: 4)"}, 1, 8, 0, 96},
	} {
		t.Run(c.script, func(t *testing.T) {
			paths := pathsOf(c.draw(t))
			if lines, arcs := countPieces(paths...); len(paths) != c.paths || lines != c.lines || arcs != c.arcs {
				t.Errorf("%d paths of %d lines and %d arcs, want %d, %d and %d: %v", len(paths), lines, arcs, c.paths, c.lines, c.arcs, paths)
			}
			checkNear(t, "the area", areaOf(paths...), c.area, 1e-5*c.area)
			checkClosedAndApart(t, paths)
		})
	}
}

func TestShapesThatMeetAtAPointHavePathsThatDoNot(t *testing.T) {
	for script, area := range map[string]float64{
		"rect(2, 2).move(1, 1) + rect(2, 2).move(-1, -1)": 8,
		"rect(2, 2).move(1, -1) + rect(2, 2).move(-1, 1)": 8,
		"circle(1).move(x: 1) + circle(1).move(x: -1)":    2 * math.Pi,
		"circle(2) - circle(1).move(x: 1)":                3 * math.Pi,
	} {
		paths := pathsOf(job{script: script}.draw(t))
		checkNear(t, script+": the area", areaOf(paths...), area, 1e-3)
		checkClosedAndApart(t, paths)
	}
}

func TestARingIsAHoleAndThenAnOutline(t *testing.T) {
	paths := pathsOf(job{script: "abs(length([x, y]) - 2) - 1"}.draw(t))
	if len(paths) != 2 {
		t.Fatalf("%d paths", len(paths))
	}
	checkNear(t, "the hole's area", areaOf(paths[0]), -math.Pi, 1e-5)
	checkNear(t, "the outline's area", areaOf(paths[1]), 9*math.Pi, 1e-4)
}

func TestInnerPathsComeFirst(t *testing.T) {
	paths := pathsOf(job{script: "rect(30, 20) - circle(8) + rect(9, 9) - circle(2) + circle(1).move(x: 40)"}.draw(t))
	for i, p := range paths {
		for _, later := range paths[i+1:] {
			if winding(flatten(1e-3, p), piecesOf(later)[0].from) != 0 {
				t.Errorf("%v comes after %v, which goes round it", later, p)
			}
		}
	}
}

// starScript joins spikes whose tips are at radius 10.
const starScript = "for i in range(%d) { (max(abs(y) - (10 - x) / %d, -x) < 0).rotate(7 + 360i / %[1]d) }"

func TestCornersAreExact(t *testing.T) {
	regular := func(n int, radius, degrees float64) (corners []complex128) {
		for i := range n {
			corners = append(corners, cmplx.Rect(radius, (degrees+360*float64(i)/float64(n))*math.Pi/180))
		}
		return corners
	}
	for script, corners := range map[string][]complex128{
		"rect(10, 10).rotate(20)":                                  regular(4, math.Sqrt(50), 65),
		"max(abs(y) - x / 100, x - 10)":                            {0, 10 + 0.1i, 10 - 0.1i},
		"circle(5) - circle(5).move(x: 6)":                         {3 + 4i, 3 - 4i},
		fmt.Sprintf(starScript, 5, 3):                              regular(5, 10, 7),
		fmt.Sprintf(starScript, 12, 30):                            regular(12, 10, 7),
		"intersection(for i in range(40) { (x < 10).rotate(9i) })": regular(40, 10/math.Cos(math.Pi/40), 4.5),
	} {
		for _, tolerance := range []float64{0, 0.01, 0.3} {
			paths := pathsOf(job{script: script, half: 12, cell: 0.2, tolerance: &tolerance}.draw(t))
			if _, arcs := countPieces(paths...); len(paths) != 1 || tolerance == 0 && arcs > 0 {
				t.Errorf("%s at tolerance %g: %d paths, with %d arcs", script, tolerance, len(paths), arcs)
			}
			checkClosedAndApart(t, paths)
			for _, c := range corners {
				checkNear(t, fmt.Sprintf("%s at tolerance %g: the way from %.4g to a vertex", script, tolerance, c), nearestVertex(c, paths...), 0, 1e-4)
			}
		}
	}
}

func TestATighterToleranceIsMetWithMorePieces(t *testing.T) {
	before := 0
	for _, tolerance := range []float64{0.02, 0.002, 0.0002} {
		paths := pathsOf(job{script: "(x / 20)^2 + (y / 5)^2 < 1", cell: 0.5, tolerance: &tolerance}.draw(t))
		worst := 0.0
		for _, l := range flatten(tolerance/100, paths...) {
			x, y := real(l.from)/20, imag(l.from)/5
			worst = max(worst, math.Abs(x*x+y*y-1)/math.Hypot(x/10, y/2.5))
		}
		checkNear(t, "the distance from the ellipse", worst, 0, tolerance)
		pieces := len(piecesOf(paths...))
		if pieces <= before || pieces > 150 {
			t.Errorf("%d pieces at tolerance %g, after %d", pieces, tolerance, before)
		}
		before = pieces
	}
}

func TestWhatIsThinnerThanACellIsFound(t *testing.T) {
	for _, c := range []struct {
		script string
		paths  int
		area   float64
	}{
		{"rect(10, 0.002).rotate(31).move(y: 0.3)", 1, 0.02},
		{"circle(5) - circle(4.999)", 2, math.Pi * (25 - 4.999*4.999)},
		{"circle(0.002).move(3.3, 1.7)", 1, math.Pi * 4e-6},
		{"rect(10, 10) - rect(20, 0.001).rotate(10)", 2, 100 - 0.01/math.Cos(math.Pi/18)},
		{"rect(10, 10) - rect(8, 0.001).move(y: 4.99)", 2, 100 - 0.008},
		{"rect(10, 10) - circle(0.01).move(1.23, 4.8)", 2, 100 - math.Pi*1e-4},
	} {
		t.Run(c.script, func(t *testing.T) {
			paths := pathsOf(job{script: c.script, half: 8, cell: 1}.draw(t))
			if len(paths) != c.paths {
				t.Errorf("%d paths, want %d", len(paths), c.paths)
			}
			checkNear(t, "the area", areaOf(paths...), c.area, min(0.02*c.area, 2e-4))
			checkClosedAndApart(t, paths)
		})
	}
}

func TestWhatIsTooThinToTraceIsReported(t *testing.T) {
	for _, lost := range []string{"rect(2, 1e-5).move(5, 3)", "rect(2, 1e-5).rotate(30).move(5, 3)", "circle(1e-5).move(5, 3)", "(x - 5)^2 + (y - 3)^2 = 0"} {
		d, warnings, err := job{script: "circle(2); " + lost, half: 8}.outline(t)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "too small or thin to trace") {
			t.Fatalf("%s: %v %q", lost, err, warnings)
		}
		for _, p := range d.Unsettled {
			checkNear(t, lost+": the way to an unsettled place", math.Hypot(p[0]-5, p[1]-3), 0, 1.01)
		}
	}
}

func TestTheEdgesOfTheBoundsAndOfADomainHideNoCurve(t *testing.T) {
	for script, length := range map[string]float64{
		"x^2 + y^2 = 1":                 2 * math.Pi,
		"x^2 + y^2 = 100":               20 * math.Pi,
		"x^2 / 4 + y^2 = 1":             9.688448,
		"abs(x) + abs(y) = 1":           4 * math.Sqrt2,
		"-sqrt(1.2 - x^2 - y^2) = -0.5": 2 * math.Pi * math.Sqrt(0.95),
	} {
		t.Run(script, func(t *testing.T) {
			checkNear(t, "the length", lengthOf(pathsOf(job{script: script}.draw(t))...), length, 1e-3*length)
		})
	}
}

func TestTheBoundsCloseWhatTheyCut(t *testing.T) {
	for script, area := range map[string]float64{"y < x": 8, "1 - length([x, y])": 16 - math.Pi, "rect(4.01, 1)": 4, "-1 + 0x": 16} {
		d, warnings, err := job{script: script, half: 2}.outline(t)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "cut by the bounds") {
			t.Fatalf("%s: %v %q", script, err, warnings)
		}
		checkNear(t, script+": the area", areaOf(pathsOf(d)...), area, 1e-4)
		checkClosedAndApart(t, pathsOf(d))
	}
}

func TestNoOutlineIsAnError(t *testing.T) {
	for script, hint := range map[string]string{"circle(1).move(x: 9)": "", "sqrt(-1 - x^2) - 1": "", "x^2 + y^2 = -1": "", "(x - 1)^2 = 0": "near (1, "} {
		if _, _, err := (job{script: script, half: 2}).outline(t); !errors.Is(err, contour.ErrEmpty) || !strings.Contains(err.Error(), hint) {
			t.Errorf("%s: %v", script, err)
		}
	}
}

func TestBadSamplingsAreRefused(t *testing.T) {
	m, good := job{script: "circle(1)"}.prepare(t)
	for want, spoil := range map[string]func(s *render.Sampling){
		"cell must be above zero":   func(s *render.Sampling) { s.Cell = math.NaN() },
		"tolerance must be zero or": func(s *render.Sampling) { s.Tolerance = -1 },
		"too small for float32":     func(s *render.Sampling) { s.Cell = 1e-7 },
		"width and height":          func(s *render.Sampling) { s.Bounds.Hi[1] = s.Bounds.Lo[1] },
		"a finite width":            func(s *render.Sampling) { s.Bounds.Hi[0] = math.Inf(1) },
	} {
		s := good
		spoil(&s)
		if _, _, err := m.Outline(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooManyPointsAreRefusedBeforehand(t *testing.T) {
	m, s := job{script: "sin(x) + sin(y) + 1", half: 100, cell: 0.002}.prepare(t)
	s.Progress = func(float64) { t.Error("tracing began") }
	_, _, err := m.Outline(t.Context(), s)
	advice := regexp.MustCompile(`a cell of (\S+) mm would do`).FindStringSubmatch(fmt.Sprint(err))
	if advice == nil {
		t.Fatal(err)
	}
	// That cell is accepted, as the start of its progress shows.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Cell, _ = strconv.ParseFloat(advice[1], 64)
	s.Progress = func(float64) { cancel() }
	if _, _, err := m.Outline(ctx, s); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cell of %g: %v", s.Cell, err)
	}
}

// Counting boxes cannot foresee this outline, most of which is within a few columns of them.
func TestAPilotRefusesAnEndlessOutline(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	m, s := job{script: "y < 100sin(100 / x)", half: 100}.prepare(t)
	if _, _, err := m.Outline(t.Context(), s); !strings.Contains(fmt.Sprint(err), "million points") {
		t.Errorf("got %v", err)
	}
}

func TestThreadsChangeNothingAndProgressRises(t *testing.T) {
	m, s := job{script: `(sin(x) + sin(1.3y) < 0.2 & circle(9)).color("red"); circle(3); y = x^2 / 4`, half: 10, cell: 0.3}.prepare(t)
	var files [2]bytes.Buffer
	for i := range files {
		var shares []float64
		s.Threads, s.Progress = 1+4*i, func(share float64) { shares = append(shares, share) }
		d, _, err := m.Outline(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(d.WriteSVG(&files[i]), d.WriteDXF(&files[i])); err != nil {
			t.Fatal(err)
		}
		if len(shares) < 100 || !slices.IsSorted(shares) || shares[len(shares)/2] > 0.9 || shares[len(shares)-1] != 1 {
			t.Errorf("progress went %v", shares)
		}
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("the files differ")
	}
}

func TestCancellingStopsAnyStage(t *testing.T) {
	m, s := job{script: "sin(x) + sin(y) + 1", half: 10, cell: 0.3}.prepare(t)
	for _, stop := range []float64{0, 0.5, 0.85} {
		ctx, cancel := context.WithCancel(t.Context())
		later := 0
		s.Threads, s.Progress = 1, func(share float64) {
			if share > stop {
				later++
				cancel()
			}
		}
		if _, _, err := m.Outline(ctx, s); !errors.Is(err, context.Canceled) || later != 1 {
			t.Errorf("cancelled at %g: %v, after %d more reports", stop, err, later-1)
		}
		cancel()
	}
}
