package frontend_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// cove is the area that a fillet adds to a wedge that opens by so many degrees.
func cove(r, degrees float64) float64 {
	angle := degrees * math.Pi / 180
	return r * r * (1/math.Tan(angle/2) - (math.Pi-angle)/2)
}

// coveRing is a square-on fillet round a cylinder, by Pappus's theorem. With a negative r it is inside.
func coveRing(r, radius float64) float64 {
	return 2 * math.Pi * (radius + r*(10-3*math.Pi)/(12-3*math.Pi)) * cove(r, 90)
}

func TestSeamsHaveTheirSizeAtAnyAngle(t *testing.T) {
	for _, degrees := range []float64{20, 45, 90, 135, 160} {
		sin, cos := math.Sincos(degrees * math.Pi / 360)
		for _, more := range []string{"", " & abs(z) < 9"} {
			// The wedge's tip is at the origin, and it opens along x.
			wedge := fmt.Sprintf("(y > 0).rotate(%g)%s, (y < 0).rotate(%g)%s", degrees/2, more, -degrees/2, more)
			for style, surface := range map[string]float64{"round: 3": 3/sin - 3, "chamfer: 3": 3 * cos} {
				for script, way := range map[string]float64{
					fmt.Sprintf("union(%s, %s)", wedge, style):                                  1,
					fmt.Sprintf("intersection(for s in [%s] { inverse(s) }, %s)", wedge, style): -1,
				} {
					if more != "" {
						script = "(" + script + ") & box(60, 60, 10)"
					}
					p := compile(t, script)
					before, beyond := valueAt(p, p.Solid.Field, point{float32(surface - 0.01)}), valueAt(p, p.Solid.Field, point{float32(surface + 0.01)})
					if !(way*before < 0 && way*beyond > 0) || p.Warnings != nil {
						t.Errorf("%s: the field is %g and %g on either side of x = %g, with %v", script, before, beyond, surface, p.Warnings)
					}
				}
			}
		}
	}
}

func TestFilletsAreAlongTheSeamAndNowhereElse(t *testing.T) {
	const pi = math.Pi
	checkSolids(t, map[string]wantedSolid{
		// Nothing comes out under a thin plate, or along flush faces, where a fillet ends flat.
		"union(box(30, 30, 1), cylinder(4, 10).move(z: 5.5), round: 4)":                 {900 + 160*pi + coveRing(4, 4), 1, 2},
		"union(box(30, 10, 4), box(4, 10, 20).move(z: 8), round: 4)":                    {1200 + 640 + 20*cove(4, 90), 1, 2},
		"union(box(30, 10, 4), box(4, 10, 20).move(z: 8), chamfer: 4)":                  {1200 + 640 + 160, 1, 2},
		"union(box(30, 10, 4), box(4, 10, 20).move(z: 8), round: 4).rotate(20, 30, 40)": {1200 + 640 + 20*cove(4, 90), 1, 2},
		"union(sphere(9), sphere(9), round: 3)":                                         {ballVolume(9), 1, 2},
		// Shapes that only come close are not bridged, and a shape's own edges stay sharp.
		"union(box(9, 9, 9), box(9, 9, 9).move(x: 10), round: 3)":                                        {2 * 729, 2, 4},
		"union(box(40, 30, 2) + box(2, 30, 9).move(-19, 0, 5.5), cylinder(3, 9).move(z: 5.5), round: 2)": {2400 + 540 + 81*pi + coveRing(2, 3), 1, 2},
		// The operands' fields need not be distances.
		"union(5z < 0, x^2 + y^2 < 16, round: 2) & box(20, 20, 10)": {2000 + 80*pi + coveRing(2, 4), 1, 2},
		// Cuts.
		"difference(box(20, 20, 8), circle(4), round: 2)":        {3200 - 128*pi - 2*coveRing(2, 4), 1, 0},
		"difference(box(20, 20, 8), circle(4), chamfer: 1.5)":    {3200 - 128*pi - 2*2*pi*4.5*1.125, 1, 0},
		"intersection(circle(9), abs(z) < 4, round: 3)":          {648*pi - 2*coveRing(-3, 9), 1, 2},
		"difference(box(20, 10, 10), x + z > 0, chamfer: 0)":     {1000, 1, 2},
		"intersection(rect(20, 10), z < 0, chamfer: 2) & z > -9": {1800 - 2*60 + 4*8.0/3, 1, 2}, // with four mitres
		// A fillet is a solid like any other.
		"union(box(30, 30, 2), cylinder(4, 10).move(z: 6), round: 4).offset(1) & abs(z - 3) < 3 & circle(12)": {288*pi + 100*pi + coveRing(3, 5), 1, 2},
	})
}

// A ring that dips into a ball leaves a throat that the ball does not fit through.
func TestASeamWithNoRoomIsStillClean(t *testing.T) {
	const shapes = "union(sphere(11).move(x: 3), torus(10, 3.3).move(-2, 4, 6)"
	sharp, round := compile(t, shapes+")"), compile(t, shapes+", round: 1)")
	m, tolerance := meshOf(t, round, 1)
	highest := 0.0
	for _, v := range m.Vertices {
		height := valueAt(sharp, sharp.Solid.Field, v)
		if highest = max(highest, height); height < -tolerance || height > 1 {
			t.Fatalf("%v is %g from the sharp union", v, height)
		}
	}
	if len(m.Pieces) != 1 || highest < 0.2 || round.Warnings != nil {
		t.Errorf("got %d pieces, a fillet %g deep, and %v", len(m.Pieces), highest, round.Warnings)
	}
}

func TestAWallThatIsCutBackIsReported(t *testing.T) {
	p := compile(t, "intersection(box(17, 14.7, 3).move(4, 2.4, 6), ngon(6, 6).extrude(11).rotate(82, 15.7, 4.1).move(-2.8, -4, 3), round: 1)")
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, "too thin for a radius of 1") {
		t.Errorf("got %v", p.Warnings)
	}
	checkRefusals(t, map[string]string{"union(sphere(5), box(9, 9, 2), round: 1 + z)": "use blend"})
}

func TestAnIntricateSeamIsBlendedWithAWarning(t *testing.T) {
	const shapes = "intersection(gyroid(8, 1), sphere(24), "
	p, blended := compile(t, shapes+"round: 0.6)"), compile(t, shapes+"blend: 0.6)")
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, "too intricate") {
		t.Errorf("got %v", p.Warnings)
	}
	for i := range 200 {
		at := point{23.8, float32(i) / 100, 0.3}
		if got, want := valueAt(p, p.Solid.Field, at), valueAt(blended, blended.Solid.Field, at); (got < 0) != (want < 0) {
			t.Fatalf("at %v the field is %g, and the blend's %g", at, got, want)
		}
	}
}
