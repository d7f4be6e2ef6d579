package frontend_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
	"github.com/zeroset3d/zeroset/render/mesh"
)

var randomOffsets = flag.Int("offsets", 6, "how many random models to offset")

// meshOf is made to a share of an export's tolerance, which it also gives. It is nil if the solid is empty.
func meshOf(t *testing.T, p *frontend.Program, share float64) (m *mesh.Mesh, tolerance float64) {
	t.Helper()
	s := boundary.Solid{Formula: specialize.Constants(p.Graph.Formula(p.Solid.Field), p.Vars()), Backend: fastest}
	box, found, err := s.Bounds(t.Context())
	if err == nil && found {
		tolerance = bounds.DefaultTolerance(box)
		m, err = s.Mesh(t.Context(), box, share*tolerance)
	}
	if err != nil {
		t.Fatal(err)
	}
	if m == nil || len(m.Triangles) == 0 {
		return nil, 0
	}
	return m, tolerance
}

// A wantedSolid has a closed form for its volume.
type wantedSolid struct {
	volume        float64
	shells, euler int
}

func checkSolids(t *testing.T, cases map[string]wantedSolid) {
	t.Helper()
	for script, want := range cases {
		p := compile(t, script)
		m, tolerance := meshOf(t, p, 1)
		if m == nil || p.Warnings != nil {
			t.Errorf("%s is empty, or has the warnings %v", script, p.Warnings)
			continue
		}
		got, err := meshtest.Check(boundary.Triangles(m))
		if err != nil || math.Abs(got.Volume-want.volume) > tolerance*got.Area/3 || got.Shells != want.shells || got.Euler != want.euler {
			t.Errorf("%s: got %+v and %v, want %+v", script, got, err, want)
		}
	}
}

func ballVolume(r float64) float64 { return 4 * math.Pi * r * r * r / 3 }

// grownBox is Steiner's formula.
func grownBox(a, b, c, r float64) float64 {
	return a*b*c + 2*r*(a*b+b*c+c*a) + math.Pi*r*r*(a+b+c) + ballVolume(r)
}

func TestOffsetsAndShellsDependOnlyOnTheSolid(t *testing.T) {
	const pi = math.Pi
	checkSolids(t, map[string]wantedSolid{
		// The ghost of a flush cut is no surface.
		"(cylinder(8, 10) - cylinder(4, 10)).offset(0.5)":                 {12 * pi * (40 + 14 + pi/4), 1, 0},
		"(box(30, 10, 6) - box(15, 10, 6).move(x: 7.5)).offset(0.5)":      {grownBox(15, 10, 6, 0.5), 1, 2},
		"(rect(30, 10) - rect(15, 10).move(x: 7.5)).offset(1).extrude(2)": {2 * (200 + pi), 1, 2},
		// Nor is a seam, or an axis.
		"(box(10, 10, 10) + box(10, 10, 10).move(x: 10)).shell(1)":         {2000 - 18*64, 2, 4},
		"polygon([[0, 0], [9, 0], [9, 20], [0, 20]]).revolve().shell(1)":   {pi * (81*20 - 64*18), 2, 4},
		"polygon([[-1, 0], [9, 0], [9, 20], [-1, 20]]).revolve().shell(2)": {pi * (81*20 - 49*16), 2, 4},
		// Amounts are millimetres, whatever the field's slope.
		"(x^2 + y^2 + z^2 < 100).shell(1)":                      {ballVolume(10) - ballVolume(9), 2, 4},
		"box(10, 10, 10).scale(x: 3).shell(1)":                  {3000 - 28*64, 2, 4},
		"box(10, 10, 10).move(x: z).move(x: -z).shell(1)":       {1000 - 512, 2, 4},
		"(box(10, 10, 10) & 3z < 0 & abs(5x) < 20).shell(1)":    {400 - 6*8*3, 2, 4},
		"(x^2 + y^2 + z^2 > 36).offset(2) & box(20, 20, 20)":    {8000 - ballVolume(4), 2, 4},
		"(y^2 + z^2 < 16).offset(1) & abs(x) < 5":               {250 * pi, 1, 2},
		"(2z + sin(x) * 0 * y < 0).offset(1) & box(10, 10, 10)": {600, 1, 2},
		// One offset follows another.
		"box(12, 12, 12).offset(-2).offset(2)":                 {grownBox(8, 8, 8, 2), 1, 2},
		"(box(9, 9, 9) & box(20, 20, 4)).offset(2).offset(-1)": {grownBox(9, 9, 4, 1), 1, 2},
		"param d = -1; (box(9, 9, 9) & z < 0).offset(d)":       {49 * 2.5, 1, 2},
		`box(20, 20, 20).shell(2, open: "top")`:                {8000 - 16*16*18, 1, 2},
		`cylinder(9, 20).shell(1, open: ["top", "bottom"])`:    {pi * 17 * 20, 1, 0},
		`box(20, 20, 20).shell(2, open: x > 10)`:               {8000 - 16*16*18, 1, 2},
		`rect(20, 10).shell(1, open: "left").extrude(1)`:       {200 - 19*8, 1, 2},
	})
}

// The wall stops where the flat face starts, or where the cavity does if the edge is tighter than the wall.
func TestAnOpeningInARoundedShapeHasNoLip(t *testing.T) {
	for radius, rim := range map[float64]float32{5: 15, 2: 18, 1: 18} {
		p := compile(t, fmt.Sprintf(`box(40, 40, 20, round: %g).shell(2, open: "top")`, radius))
		for at, isInside := range map[point]bool{{rim - 0.05, 0, 9}: false, {0, 0.05 - rim, 9.9}: false, {rim + 0.4, 0, 9}: true, {0, 0, -8.1}: true, {17.9}: false} {
			if valueAt(p, p.Solid.Field, at) < 0 != isInside {
				t.Errorf("with a radius of %g, want inside to be %v at %v", radius, isInside, at)
			}
		}
	}
	// A wall that leans in keeps its thickness up to the rim.
	if p := compile(t, `cone(20, 10, 20).shell(2, open: "top")`); valueAt(p, p.Solid.Field, point{8.2, 0, 9.9}) >= 0 {
		t.Error("the rim of a cone is thin")
	}
}

func TestDistanceIsTrueOnBothSides(t *testing.T) {
	want := compile(t, "box(16, 10, 6)")
	for _, solid := range []string{
		"box(8, 10, 6).move(x: -4) + box(8, 10, 6).move(x: 4)",
		"box(20, 10, 6).move(x: 2) - box(4, 10, 6).move(x: 10)",
		"box(20, 10, 6).move(x: 2) - box(9, 30, 30).move(x: 12.5)",
		"max(x^2 / 64, y^2 / 25, z^2 / 9) < 1",
		"(rect(8, 10).move(x: -4) + rect(9, 10).move(x: 3.5)).extrude(6).move(z: -3)",
		"box(1, 1, 1).scale(16, 10, 6)",
		importOf(t, "box(16, 10, 6)"),
	} {
		checkDistance(t, "distance("+solid+") < 0", 12, 0.003, func(p geom.Vec) float64 { return valueAt(want, want.Solid.Field, p.Float32()) })
	}
}

// importOf exports a script, and gives one that reads the file.
func importOf(t *testing.T, script string) string {
	m, _ := meshOf(t, compile(t, script), 1)
	var text strings.Builder
	for _, v := range m.Vertices {
		fmt.Fprintln(&text, "v", v[0], v[1], v[2])
	}
	for _, c := range m.Triangles {
		fmt.Fprintln(&text, "f", c[0]+1, c[1]+1, c[2]+1)
	}
	path := filepath.Join(t.TempDir(), "solid.obj")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("mesh(%q)", filepath.ToSlash(path))
}

func TestAFormulaThatIsTheDistanceStaysOne(t *testing.T) {
	for _, script := range []string{
		"param d = 1; (sphere(5) + box(9, 4, 4).rotate(20, 30, 40)).scale(2).offset(d)",
		"(box(20, 20, 20) - sphere(12) & x + y < 3).shell(1)",
		"(rect(30, 20) - circle(3).array(3, 8)).offset(0.2).extrude(3).offset(1)",
		"cylinder(5, 10).offset(2).shell(1)",
		"sphere(1).array([20, 20], 3).shell(0.2)",
		"circle(2).move(x: 9).revolve().shell(0.5)",
	} {
		if p := compile(t, script); len(p.Graph.Formula(p.Solid.Field).Tables()) > 0 || len(p.Params) > 0 && !p.Params[0].IsVariable {
			t.Errorf("%s has a table, or a slider that runs the script", script)
		}
	}
}

func TestASliderThatChangesSidesRunsTheScript(t *testing.T) {
	p := compile(t, "param d = 1; (circle(5) + rect(14, 4)).offset(d)")
	if _, ok := p.With("d", 2); !ok {
		t.Error("growing further runs the script")
	}
	if _, ok := p.With("d", -1); ok {
		t.Error("shrinking keeps the formula that is right only outside")
	}
}

func TestAnEndlessModelSaysHowFarItsOffsetReaches(t *testing.T) {
	if p := compile(t, "(y < x^2 / 10).offset(1)"); len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, "endless") {
		t.Errorf("got %v", p.Warnings)
	}
	// Trimmed far from the origin, and after a move, it is right there: at x = 100 the slope is 20.
	checkValues(t, point{300, 1000 + float32(math.Sqrt(401)) - 1}, map[string]float64{"sign(field((y < x^2 / 10).offset(1).move(x: 200) & circle(5).move(300, 1020)))": -1})
	checkValues(t, point{300, 1000 + float32(math.Sqrt(401)) + 1}, map[string]float64{"sign(field((y < x^2 / 10).offset(1).move(x: 200) & circle(5).move(300, 1020)))": 1})
}

func TestOpeningsThatCannotBeMadeAreRefused(t *testing.T) {
	checkRefusals(t, map[string]string{
		`box(9, 9, 9).shell(1, open: "lid")`: `there is no side "lid"`,
		`sphere(9).shell(1, open: "top")`:    "no flat face",
		`(z < 0).shell(1, open: "top")`:      "endless",
	})
}

// randomSolid has whole sizes and places, so that many faces are flush.
func randomSolid(random *rand.Rand, depth int) string {
	n := func(least, most int) int { return least + random.IntN(most-least+1) }
	if depth > 0 {
		joined := fmt.Sprintf("(%s %c %s)", randomSolid(random, depth-1), "++-&"[random.IntN(4)], randomSolid(random, 0))
		return joined + []string{"", "", "", ".rotate(20, 30, 40)", ".scale(x: 1.5)", ".twist(40, from: -9, to: 9)"}[random.IntN(6)]
	}
	return []string{
		fmt.Sprintf("box(%d, %d, %d)", 4*n(2, 5), 4*n(2, 5), 4*n(2, 4)),
		fmt.Sprintf("cylinder(%d, %d)", 2*n(2, 4), 4*n(2, 4)),
		fmt.Sprintf("(x^2 + y^2 + z^2 < %d)", n(30, 90)),
		fmt.Sprintf("ngon(6, %d).extrude(8)", n(5, 9)),
	}[random.IntN(4)] + fmt.Sprintf(".move(%d, %d, %d)", 2*n(-2, 2), 2*n(-2, 2), 2*n(-2, 2))
}

func distanceToMesh(m *mesh.Mesh, at geom.Vec) float64 {
	nearest := math.Inf(1)
	for _, c := range m.Triangles {
		nearest = min(nearest, geom.TriangleDistance(at, geom.Of(m.Vertices[c[0]]), geom.Of(m.Vertices[c[1]]), geom.Of(m.Vertices[c[2]])))
	}
	return nearest
}

// The distance is by brute force, over a mesh of the operand that is ten times as fine as an export.
func TestRandomOffsetsAreAtTheirDistance(t *testing.T) {
	if testing.Short() {
		t.Skip("brute force is slow")
	}
	worst := 0.0
	for seed := range uint64(*randomOffsets) {
		random := rand.New(rand.NewPCG(seed, 19))
		operand, amount := randomSolid(random, 1+random.IntN(2)), []float64{-1.5, -0.7, 0.3, 1, 2.5}[random.IntN(5)]
		script := fmt.Sprintf("%s.offset(%g)", operand, amount)
		p, err := frontend.Compile(t.Context(), frontend.Source{Text: script}, frontend.Options{})
		if err != nil {
			t.Fatal(err)
		}
		solid := compile(t, operand)
		fine, tolerance := meshOf(t, solid, 0.1)
		m, own := meshOf(t, p, 1)
		if fine == nil || m == nil {
			if m != nil || fine != nil && amount > 0 {
				t.Errorf("seed %d, %s: only one of the operand and its offset is empty", seed, script)
			}
			continue
		}
		tolerance = max(tolerance, own)
		for range 100 {
			c := m.Triangles[random.IntN(len(m.Triangles))]
			u, v := random.Float64(), random.Float64()
			a := geom.Of(m.Vertices[c[0]])
			at := a.AddScaled(geom.Of(m.Vertices[c[1]]).Sub(a), min(u, v)).AddScaled(geom.Of(m.Vertices[c[2]]).Sub(a), math.Abs(u-v))
			miss := math.Abs(math.Copysign(distanceToMesh(fine, at), valueAt(solid, solid.Solid.Field, at.Float32()))-amount) / tolerance
			if worst = max(worst, miss); miss > 1.1 { // with the tenth by which the fine mesh may be off
				t.Errorf("seed %d, %s: %v is off by %.2f tolerances", seed, script, at, miss)
				break
			}
		}
	}
	t.Logf("the worst is %.2f tolerances", worst)
}
