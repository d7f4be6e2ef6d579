package frontend_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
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

// Each boss has the fillet that it would have alone, however near the other is.
func TestFilletsOverlapBetweenNeighbours(t *testing.T) {
	const r, radius, top = 3, 4, 1.5
	for _, x := range []float64{3, 4.3, 5, 6} {
		p := compile(t, fmt.Sprintf("union(box(40, 30, 3), cylinder(4, 14).move(%g, 0, 7), cylinder(4, 14).move(%g, 0, 7), round: 3)", -x, x))
		for degrees := 0.0; degrees <= 180; degrees += 10 {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			at := func(fromBall float64) point {
				out := radius + r - fromBall/math.Sqrt2
				return point{float32(x + out*cos), float32(out * sin), float32(top + r - fromBall/math.Sqrt2)}
			}
			isClear := at(r)[0] > 1.5 // of the other's fillet, and of that between the two
			if valueAt(p, p.Solid.Field, at(r+0.02)) >= 0 || isClear && valueAt(p, p.Solid.Field, at(r-0.02)) < 0 || p.Warnings != nil {
				t.Errorf("with bosses at ±%g, the fillet is wrong at %v, or warns: %v", x, at(r), p.Warnings)
			}
		}
	}
}

// A ring that dips into a ball leaves a throat that the ball does not fit through.
func TestASeamWithNoRoomIsStillClean(t *testing.T) {
	const shapes = "union(sphere(11).move(x: 3), torus(10, 3.3).move(-2, 4, 6)"
	sharp := compile(t, shapes+")")
	for _, style := range []string{"round: 1", "chamfer: 1"} {
		m, tolerance := meshOf(t, compile(t, shapes+", "+style+")"), 1)
		highest := 0.0
		for _, v := range m.Vertices {
			height := valueAt(sharp, sharp.Solid.Field, v)
			if highest = max(highest, height); height < -tolerance || height > 1 {
				t.Fatalf("%s: %v is %g from the sharp union", style, v, height)
			}
		}
		if len(m.Pieces) != 1 || highest < 0.2 {
			t.Errorf("%s: got %d pieces, and a bead %g deep", style, len(m.Pieces), highest)
		}
	}
}

func TestASeamNarrowsWhereItHasNoRoom(t *testing.T) {
	for script, middle := range map[string]point{
		"intersection(box(20, 20, 20), x + y > 17, round: 2)":                       {9.5, 9.5},
		"difference(box(20, 20, 20), (x + y < 17) & box(40, 40, 40), chamfer: 2.6)": {9.5, 9.5},
		"difference(box(30, 30, 1), circle(5), round: 2)":                           {5.2},
	} {
		p := compile(t, script)
		if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Message, "narrows to") || valueAt(p, p.Solid.Field, middle) >= 0 {
			t.Errorf("%s: got %v, or %v is cut away", script, p.Warnings, middle)
		}
	}
	checkRefusals(t, map[string]string{"union(sphere(5), box(9, 9, 2), round: 1 + z)": "use blend"})
}

// Balls are put in the seam by brute force, over a fine mesh of the lattice. The fillet must pass just under each.
func TestALatticeGetsATrueFillet(t *testing.T) {
	const lattice, radius, bottom, top, slack = "gyroid(20, 1.5) & box(20, 20, 6).move(z: 4.7)", 1, 1.7, 2, 0.02
	p := compile(t, fmt.Sprintf("union(%s, box(24, 24, 0.3).move(z: 1.85), round: %d)", lattice, radius))
	fine, _ := meshOf(t, compile(t, lattice), 0.5)
	distance := func(at geom.Vec) float64 { return distanceToMesh(fine, at) }
	random, count := rand.New(rand.NewPCG(1, 19)), 0
	for range 30 {
		center := geom.XYZ(20*random.Float64()-10, 20*random.Float64()-10, top+radius)
		var away geom.Vec
		for range 4 {
			for axis := range 3 {
				away.Set(axis, (distance(center.AddScaled(geom.Axis(axis), 0.01))-distance(center))/0.01)
			}
			level := geom.XYZ(away.X, away.Y, 0)
			center = center.AddScaled(level, (radius-distance(center))/level.Dot(level))
		}
		if !(math.Abs(distance(center)-radius) < slack/4) || away.Z > 0.8 {
			continue
		}
		count++
		down := away.Add(geom.Axis(2)).Unit().Scale(-1)
		if in, out := center.AddScaled(down, radius+slack), center.AddScaled(down, radius-slack); valueAt(p, p.Solid.Field, in.Float32()) >= 0 || valueAt(p, p.Solid.Field, out.Float32()) < 0 {
			t.Errorf("the fillet does not touch the ball at %v", center)
		}
	}
	for i := range 100 * 100 {
		if at := (point{float32(i%100)*0.24 - 12, float32(i/100)*0.24 - 12, bottom - 0.002}); valueAt(p, p.Solid.Field, at) < 0 {
			t.Fatalf("there is a bulge under the plate at %v", at)
		}
	}
	if count < 15 || p.Warnings != nil {
		t.Errorf("%d balls were placed, and the warnings are %v", count, p.Warnings)
	}
}

func TestFilletsFollowACurvedFaceIntoAMitre(t *testing.T) {
	const radius, r = 9, 2
	p := compile(t, "difference(box(30, 20, 10), sphere(9).move(15, 10, 5), round: 2)")
	// The ball's centre is r from a side and from the hollow. A point is cut away if it is in the corner between the two, beyond that ball.
	isCut := func(q geom.Vec, axis int) (cut, isSure bool) {
		height, out := q.At(axis), math.Sqrt(q.Dot(q)-q.At(axis)*q.At(axis))
		center := geom.XY(math.Sqrt((radius+r)*(radius+r)-r*r), r)
		gap := geom.XY(out, height).Dist(center) - r
		return gap > 0 && out < center.X && height*center.X < out*center.Y, math.Abs(gap) > 0.02
	}
	random, count := rand.New(rand.NewPCG(2, 19)), 0
	for range 20000 {
		q := geom.XYZ(8+3*random.Float64(), 2.5*random.Float64(), 2.5*random.Float64()) // from the box's corner, inwards
		cutZ, sureZ := isCut(q, 2)
		cutY, sureY := isCut(q, 1)
		if !sureZ || !sureY || q.Len() < radius+0.001 {
			continue
		}
		count++
		if isInside := valueAt(p, p.Solid.Field, geom.XYZ(15, 10, 5).Sub(q).Float32()) < 0; isInside == (cutZ || cutY) {
			t.Fatalf("at %v from the corner, inside is %v", q, isInside)
		}
	}
	if count < 10000 || p.Warnings != nil {
		t.Errorf("%d points were tested, and the warnings are %v", count, p.Warnings)
	}
}

// Where two convex solids cross, a fillet or a chamfer leaves a convex one. A step, a nub or a slit would not.
func TestTreatedConvexSolidsStayConvex(t *testing.T) {
	for _, script := range []string{
		"(sphere(12) & box(20, 20, 20)).fillet(2)",
		"intersection(box(20, 20, 20), sphere(13.5), round: 1.5)",
		"intersection(cylinder(8.5, 17.5).rotate(x: 50), cone(9.9, 1.6, 16.7), round: 1)",
		"intersection(ellipsoid(11.6, 4.6, 4.2), ellipsoid(5.9, 8.3, 4.5).move(x: 5), chamfer: 1)",
	} {
		p := compile(t, script)
		m, tolerance := meshOf(t, p, 1)
		var center geom.Vec
		for _, v := range m.Vertices {
			center = center.AddScaled(geom.Of(v), 1/float64(len(m.Vertices)))
		}
		for i, a := range m.Vertices {
			for _, b := range m.Vertices[:i] {
				if gap := geom.Of(a).Sub(geom.Of(b)).Len(); gap < 0.3 || gap > 0.6 {
					continue
				}
				middle := geom.Of(a).Add(geom.Of(b)).Scale(0.5)
				if at := middle.AddScaled(center.Sub(middle).Unit(), 3*tolerance).Float32(); valueAt(p, p.Solid.Field, at) >= 0 || p.Warnings != nil {
					t.Fatalf("%s has a hollow at %v, or warns: %v", script, at, p.Warnings)
				}
			}
		}
	}
}

func TestOrdinarySeamsAreCleanAtTheirFullSize(t *testing.T) {
	for _, c := range [][2]string{
		{"union(box(20, 20, 20), box(20, 20, 20).rotate(45, 0, 45)", "round: 2"}, // edges that cross
		{"union(cylinder(6, 10), box(30, 3, 8).move(x: 15)", "round: 2"},         // a ball that turns round a leaning edge
		{"difference(cylinder(10, 20), box(4, 30, 10).move(z: 8)", "round: 1"},
		{`difference(box(30, 16, 4), text("a4", 12).extrude(3).move(z: 0.5)`, "chamfer: 0.3"},
	} {
		p := compile(t, c[0]+", "+c[1]+")")
		if before, after := edgesReport(t, compile(t, c[0]+")"), 0.02), edgesReport(t, p, 0.02); after.Shells != before.Shells || after.Euler != before.Euler || p.Warnings != nil {
			t.Errorf("%s: %+v becomes %+v, with %v", c, before, after, p.Warnings)
		}
	}
}

var randomJoins = flag.Int("joins", 4, "how many random joins to round and to chamfer")

func randomPrimitive(random *rand.Rand) string {
	n := func(least, most float64) float64 { return math.Round(10*(least+(most-least)*random.Float64())) / 10 }
	return []string{
		fmt.Sprintf("box(%g, %g, %g)", n(6, 22), n(6, 22), n(3, 18)),
		fmt.Sprintf("cylinder(%g, %g)", n(3, 9), n(6, 24)),
		fmt.Sprintf("torus(%g, %g)", n(7, 11), n(2, 4)),
		fmt.Sprintf("cone(%g, %g, %g)", n(5, 10), n(1, 4), n(10, 20)),
		fmt.Sprintf("ellipsoid(%g, %g, %g)", n(5, 12), n(4, 9), n(4, 9)),
	}[random.IntN(5)] + fmt.Sprintf(".rotate(%g, %g, %g).move(%g, %g, %g)", n(0, 90), n(0, 90), n(0, 90), n(-5, 5), n(-5, 5), n(-5, 5))
}

// A bead that is tangled, or ends badly, leaves a void, a tunnel or a loose piece.
func TestRandomJoinsKeepTheirTopology(t *testing.T) {
	if testing.Short() {
		t.Skip("meshing is slow")
	}
	seeds := []uint64{14, 26, 62, 420} // a tight turn, a spike, and two carved stretches that meet the rest awkwardly
	for seed := range uint64(*randomJoins) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 19))
		join := fmt.Sprintf("%s(%s, %s", []string{"union", "difference", "intersection"}[seed%3], randomPrimitive(random), randomPrimitive(random))
		script := fmt.Sprintf("%s, %s: %g)", join, []string{"round", "chamfer"}[seed%2], []float64{0.5, 1, 2}[random.IntN(3)])
		sharp := compile(t, join+")")
		if m, _ := meshOf(t, sharp, 4); m == nil {
			continue
		}
		if before, after := edgesReport(t, sharp, 0.02), edgesReport(t, compile(t, script), 0.02); after.Shells != before.Shells || after.Euler != before.Euler {
			t.Errorf("seed %d, %s: %+v becomes %+v", seed, script, before, after)
		}
	}
}
