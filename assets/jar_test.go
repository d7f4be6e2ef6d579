package assets_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

// twoParts compiles an example, and then its parts, which must have these names.
func twoParts(t *testing.T, example string, set map[string]string, first, second string) (whole, a, b *model.Model) {
	t.Helper()
	src, err := frontend.ReadFile("examples/" + example + ".zs")
	if err != nil {
		t.Fatal(err)
	}
	if whole, err = model.Compile(t.Context(), src, model.Options{Set: set}); err != nil {
		t.Fatal(err)
	}
	parts, err := whole.Parts(t.Context())
	if err != nil || len(parts) != 2 || parts[0].Name != first || parts[1].Name != second || whole.Warnings != nil {
		t.Fatalf("got the parts %v, %v and %v", parts, err, whole.Warnings)
	}
	return whole, parts[0].Model, parts[1].Model
}

// spun turns p anticlockwise about the z axis, and lifts it.
func spun(p [3]float64, turns, lift float64) [3]float64 {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return [3]float64{p[0]*cos - p[1]*sin, p[0]*sin + p[1]*cos, p[2] + lift}
}

// skin gives points on the outside of a solid that is round the z axis, from one height to another.
func (c caliper) skin(n int, inside, low, high float64) (points [][3]float64) {
	for random := rand.New(rand.NewPCG(5, 6)); len(points) < n; {
		out := spun([3]float64{1}, random.Float64(), 0)
		if from := stepped([3]float64{2: low + (high-low)*random.Float64()}, out, inside); c.value(from) < 0 {
			points = append(points, stepped(from, out, c.depth(from, out)))
		}
	}
	return points
}

// checkScrew winds a nut up a rod's skin. Its field is never above the distance, so it bounds the gap.
func checkScrew(t *testing.T, skin [][3]float64, nut func([3]float64) float64, pitch, turns, clearance float64) {
	t.Helper()
	least, most := math.Inf(1), 0.0
	for turn := 0.0; turn < turns; turn += 0.03 {
		gap := math.Inf(1)
		for _, p := range skin {
			gap = min(gap, nut(spun(p, -turn, -turn*pitch)))
		}
		least, most = min(least, gap), max(most, gap)
	}
	if t.Logf("the gap is from %.4f to %.4f mm", least, most); least < clearance-0.01 || most > clearance+0.01 {
		t.Errorf("that is not %g", clearance)
	}
	// Pulled straight, it is free until the flanks meet, and then holds on every side.
	play, held := clearance/math.Cos(math.Pi/6), map[int]bool{}
	for _, p := range skin {
		if nut(spun(p, 0, 0.02-play)) < 0 {
			t.Fatalf("it binds at %v", p)
		}
		if nut(spun(p, 0, -play-0.1)) < 0 {
			held[int(6+6*math.Atan2(p[1], p[0])/math.Pi)] = true
		}
	}
	if len(held) != 12 {
		t.Errorf("it holds in only %d twelfths of a turn", len(held))
	}
}

func TestTheLidScrewsOntoTheJar(t *testing.T) {
	for _, c := range []struct {
		set                           map[string]string
		rim, inNeck, pitch, clearance float64
	}{
		{map[string]string{}, 50, 25.5, 3, 0.3},
		{map[string]string{"width": "40", "height": "31", "wall": "1.2", "pitch": "4", "clearance": "0.5"}, 31, 15.5, 4, 0.5},
	} {
		laidOut, _, open := twoParts(t, "jar", c.set, "jar", "lid")
		c.set["closed"] = "true"
		_, jar, closed := twoParts(t, "jar", c.set, "jar", "lid")
		lid, printed := newCaliper(closed), newCaliper(open)
		width, wall := laidOut.Params[0].Number, laidOut.Params[2].Number
		skin := newCaliper(jar).skin(3000, c.inNeck, c.rim-4*c.pitch, c.rim-c.clearance) // the rim itself is the seal
		checkScrew(t, skin, lid.value, c.pitch, 2.5, c.clearance)
		for _, p := range skin {
			if flipped := [3]float64{p[0] + width + 8, -p[1], c.rim + wall - p[2]}; math.Abs(printed.value(flipped)-lid.value(p)) > 1e-4 {
				t.Fatalf("at %v, the lid that is printed is not the one that is shown closed", p)
			}
			for turn := 2.5; turn < 4; turn += 0.05 {
				if gap := lid.value(spun(p, -turn, -turn*c.pitch)); gap < c.clearance-0.01 {
					t.Fatalf("%g turns out, the lid is %g from %v", turn, gap, p)
				}
			}
		}
		for _, p := range [][3]float64{{0, 0, 0.5}, {width/2 - 0.5, 0, 10}} {
			if _, _, thickness := newCaliper(jar).across(p); math.Abs(thickness-wall) > 0.001 {
				t.Errorf("at %v the wall is %g", p, thickness)
			}
		}
	}
}

func TestTheNutScrewsOntoTheBolt(t *testing.T) {
	_, bolt, part := twoParts(t, "bolt", nil, "bolt", "nut")
	nut := newCaliper(part)
	checkScrew(t, newCaliper(bolt).skin(3000, 1, 8, 37), func(p [3]float64) float64 {
		return nut.value([3]float64{p[0] + 24, p[1], p[2] - 5*1.75})
	}, 1.75, 12, 0.25)
}

func TestTheJarExportsWithinATwentiethOfAMillimetre(t *testing.T) {
	if testing.Short() {
		t.Skip("it meshes a whole design")
	}
	_, jar, lid := twoParts(t, "jar", nil, "jar", "lid")
	for _, part := range []*model.Model{jar, lid} {
		s, err := part.Sampling(t.Context(), model.Request{Cell: 0.25, Tolerance: new(0.02)})
		if err != nil {
			t.Fatal(err)
		}
		solid, warnings, err := part.Mesh(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		c, worst := newCaliper(part), 0.0
		triangles := meshtest.Triangles(solid.Vertices, solid.Triangles)
		for _, triangle := range triangles {
			for _, weights := range [][3]float64{{0.5, 0.5, 0}, {0, 0.5, 0.5}, {0.5, 0, 0.5}, {0.33, 0.33, 0.34}} {
				var p [3]float64
				for k, v := range triangle {
					p = stepped(p, [3]float64{float64(v[0]), float64(v[1]), float64(v[2])}, weights[k])
				}
				worst = max(worst, math.Abs(c.value(p)))
			}
		}
		r, err := meshtest.Check(triangles)
		t.Logf("%d triangles are within %.4f mm", r.Triangles, worst)
		if err != nil || warnings != nil || r.Shells != 1 || r.Euler != 2 || math.Abs(float64(r.Lo[2])) > 1e-4 || worst > 0.05 {
			t.Errorf("got %+v, %v and %q", r, err, warnings)
		}
	}
}
