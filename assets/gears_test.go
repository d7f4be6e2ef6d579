package assets_test

import (
	"math"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render/contour"
)

func drawingOf(t *testing.T, m *model.Model, tolerance float64) *contour.Drawing {
	t.Helper()
	s, err := m.Sampling(t.Context(), model.Request{Slice: new(0.0), Tolerance: &tolerance})
	if err != nil {
		t.Fatal(err)
	}
	drawing, warnings, err := m.Outline(t.Context(), s)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return drawing
}

// pointsOn gives twelve for each line and arc of a closed path.
func pointsOn(path contour.Path) (points [][3]float64) {
	for i, a := range path.Vertices {
		b := path.Vertices[(i+1)%len(path.Vertices)]
		half := 2*math.Atan(a.Bulge) + 1e-9 // of the angle that it turns through
		for k := range 12 {
			share := float64(k) / 12
			chord := spun([3]float64{b.X - a.X, b.Y - a.Y}, (share-1)*half/(2*math.Pi), 0)
			points = append(points, stepped([3]float64{a.X, a.Y}, chord, math.Sin(share*half)/math.Sin(half)))
		}
	}
	return points
}

// The slider turns the model. Just outside the large gear there is never anything, and a little
// further out there is always the small one.
func TestTheGearsNeverOverlapAndNeverLoseTouch(t *testing.T) {
	if testing.Short() {
		t.Skip("it measures the gears at many angles")
	}
	const within = 0.003
	gap := 0.1 / 2 * math.Cos(20*math.Pi/180) // on each side of a tooth
	_, cut, _ := twoParts(t, "gears", map[string]string{"finished": "true"}, "cut", "engrave")
	paths := drawingOf(t, cut, 0.001).Layers[0].Paths
	large := slices.MaxFunc(paths, func(a, b contour.Path) int { return len(a.Vertices) - len(b.Vertices) })
	var free, touching [][3]float64
	atRest := newCaliper(cut)
	for _, p := range pointsOn(large) {
		out := atRest.rising(p)
		free, touching = append(free, stepped(p, out, gap-within)), append(touching, stepped(p, out, gap+within))
	}
	for angle := 0.0; angle < 360; angle += 0.47 {
		turned, ok := cut.With("angle", angle)
		if !ok {
			t.Fatal("the angle is not a variable")
		}
		c := newCaliper(turned)
		isInside := func(p [3]float64) bool {
			p = spun(p, angle/360, 0)
			return p[0] > 20 && c.value(p) < 0
		}
		if slices.ContainsFunc(free, isInside) || !slices.ContainsFunc(touching, isInside) {
			t.Fatalf("at %g° the gap is not %.3f mm", angle, gap)
		}
	}
}

func TestTheGearsAreCutHalfAKerfOutside(t *testing.T) {
	sheet, _, _ := twoParts(t, "gears", nil, "cut", "engrave")
	_, finished, _ := twoParts(t, "gears", map[string]string{"finished": "true"}, "cut", "engrave")
	layers := drawingOf(t, sheet, 0.015).Layers
	if len(layers) != 2 || layers[0].Name != "engrave" || layers[1].Name != "cut" || len(layers[1].Paths) != 4 {
		t.Fatalf("got %d layers, which are not an engraving and then four cuts", len(layers))
	}
	if slices.ContainsFunc(slices.Concat(layers[0].Paths, layers[1].Paths), func(p contour.Path) bool { return !p.Closed }) {
		t.Error("a path is open")
	}
	c, worst := newCaliper(finished), 0.0
	for i, path := range layers[1].Paths {
		points := pointsOn(path)
		isSmall := slices.ContainsFunc(points, func(p [3]float64) bool { return p[0] > 30 })
		if isBore := len(path.Vertices) < 18; isBore != (i < 2) {
			t.Error("the bores are not cut first")
		}
		for _, p := range points {
			if isSmall {
				p[0] -= 3*0.15 + 1
			}
			if math.Abs(p[0]-24) > 2.2 || math.Abs(p[1]) > 11 { // or the other gear may be nearer
				worst = max(worst, math.Abs(c.value(p)-0.075))
			}
		}
	}
	if t.Logf("the cuts are within %.4f mm", worst); worst > 0.02 {
		t.Error("that is too far")
	}
}
