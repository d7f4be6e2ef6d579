package profile

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model/meter"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// shares are by line.
func shares(t *testing.T, text, backend string, steer func(*preview.Preview)) map[int]float64 {
	t.Helper()
	scene := sceneOf(t, frontend.Source{Text: text}, backend, steer)
	costs, err := study(t, scene.Model()).Costs(t.Context(), scene)
	if err != nil {
		t.Fatal(err)
	}
	byLine, total := map[int]float64{}, 0.0
	for i, c := range costs {
		if byLine[c.Line], total = c.Share, total+c.Share; i > 0 && c.Share > costs[i-1].Share {
			t.Errorf("out of order: %v", costs)
		}
	}
	if math.Abs(total-1) > 1e-9 {
		t.Errorf("the shares add up to %g", total)
	}
	return byLine
}

// With nothing to prune, each operation runs as often as any other, and a sine costs six additions.
func TestSharesFollowTheOperations(t *testing.T) {
	const text = `param k = 2
a = x^2 + y^2 + z^2
b = sin(sin(sin(a)))
c = sin(b)
d = c + a + b
e = cos(exp(k))
d - a * e + a * a < 9`
	for _, backend := range []string{"vm", "auto"} {
		got := shares(t, text, backend, nil)
		if math.Abs(got[3]/got[4]-3) > 1e-9 || math.Abs(got[4]/got[5]-3) > 1e-9 || got[6] != 0 {
			t.Errorf("%s: got %v", backend, got)
		}
	}
}

func TestSharesFollowTheView(t *testing.T) {
	for _, text := range []string{
		"circle(1).move(x: -50)\ncircle(1).move(x: 50)\nrect(1, 1).move(y: 50)",
		"sphere(1).move(x: -50)\nsphere(1).move(x: 50)\nbox(1, 1, 1).move(y: 50)",
	} {
		for line, x := range map[int]float64{1: -50, 2: 50} {
			got := shares(t, text, "", func(p *preview.Preview) { p.LookAt(geom.XYZ(x, 0, 0), 1.5) })
			if got[line] < 0.7 || got[line] < 4*got[3-line] {
				t.Errorf("%q, looking at line %d: got %v", text, line, got)
			}
		}
	}
}

func TestCopiesAreChargedToTheLineThatMadeThem(t *testing.T) {
	got := shares(t, `one = sphere(1).move(-6, -6, 0.1)
many = for i in range(0, 40) { sphere(1).move(3cos(i) * sqrt(i), 3sin(i) * sqrt(i), i / 40) }
never = sphere(1)
[one, many]`, "", nil)
	if got[2] < 10*got[1] || got[1] == 0 || got[3] != 0 {
		t.Errorf("got %v", got)
	}
}

func TestTablesAndColoursAreCharged(t *testing.T) {
	got := shares(t, "words = text(\"Sagas\", 5)\nwords + circle(1).move(y: 4)", "", nil)
	if got[1] < 0.9 {
		t.Errorf("with text: got %v", got)
	}
	got = shares(t, "disc = circle(5)\nred = sin(tan(exp(x * y)))\ndisc.color([red, 0, 0])", "", nil)
	if got[2] < got[1] {
		t.Errorf("with a colour: got %v", got)
	}
}

func TestTheMeterDrawsTheSamePicture(t *testing.T) {
	scene := sceneOf(t, frontend.Source{Text: "param r = 5\nunion(sphere(r), torus(6, 1).color(\"red\"), blend: 1) & gyroid(4, 1)"}, "", nil)
	s := study(t, scene.Model())
	tally := meter.New(scene.Model().Solid.Field)
	m, err := s.model.Rebuilt(t.Context(), s.program, tally.Compile)
	if err != nil {
		t.Fatal(err)
	}
	metered, err := scene.Showing(t.Context(), m)
	tally.Start()
	if err != nil {
		t.Fatal(err)
	}
	var pictures [2][]byte
	for i, s := range []preview.Scene{scene, metered} {
		img := image.NewRGBA(image.Rectangle{Max: s.Size()})
		if err := s.Draw(t.Context(), render.New(1), render.Style{Draft: true}, img); err != nil {
			t.Fatal(err)
		}
		pictures[i] = img.Pix
	}
	if !bytes.Equal(pictures[0], pictures[1]) {
		t.Error("the pictures differ")
	}
}
