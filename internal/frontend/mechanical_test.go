package frontend_test

import (
	"fmt"
	"math"
	"testing"
)

func onCircle(r, angle, z float64) place { return place{r * math.Cos(angle), r * math.Sin(angle), z} }

// isoRadius is that of the basic profile of ISO 68-1, at some pitches along the axis from a crest.
func isoRadius(diameter, pitch, pitches float64) float64 {
	height := pitch * math.Sqrt(3) / 2
	fromCrest := math.Abs(pitches - math.Round(pitches))
	return diameter/2 - min(max(2*fromCrest*height-height/8, 0), 5*height/8)
}

func TestThreadsHaveTheISOProfile(t *testing.T) {
	for _, c := range [][2]float64{{8, 1.25}, {4, 1}, {60, 3}} {
		diameter, pitch := c[0], c[1]
		script := fmt.Sprintf("thread(%g, %g, 30", diameter, pitch)
		rod, hole := gaugeOf(t, script+")"), gaugeOf(t, script+", clearance: 0.1)")
		surface := func(angle, z float64) place {
			return onCircle(isoRadius(diameter, pitch, z/pitch-angle/(2*math.Pi)), angle, z) // it rises anticlockwise
		}
		for i, at := range scatter(120, place{1, math.Pi, 10}) {
			angle, z := at[1], at[2]
			if i%4 == 0 {
				angle = math.Pi
			}
			on := surface(angle, z)
			if v := rod.at(on); !(math.Abs(v) < 2e-5) {
				t.Fatalf("%s) is %g at %v", script, v, on)
			}
			off := stepped(on, onCircle(1, angle, 0), 0.3*pitch*at[0])
			nearest := math.Inf(1)
			for turn := -0.06; turn < 0.061; turn += 0.005 {
				var section []place
				for _, corner := range []float64{-1.375, -1.0625, -0.9375, -0.625, -0.375, -0.0625, 0.0625, 0.375, 0.625, 0.9375, 1.0625, 1.375} {
					section = append(section, surface(angle+turn, pitch*(math.Round(z/pitch-angle/(2*math.Pi))+(angle+turn)/(2*math.Pi)+corner)))
				}
				nearest = min(nearest, distanceToPath(off, section))
			}
			want := math.Copysign(nearest, at[0])
			if got, grown := rod.at(off), hole.at(off); !(math.Abs(got-want) < 0.01*nearest+2e-5 && math.Abs(got-0.1-grown) < 1e-5) {
				t.Fatalf("%s) at %v: got %g, and %g with clearance; want %g", script, off, got, grown, want)
			}
		}
		for z := -5.0; z < 5; z += 0.125 {
			core := isoRadius(diameter, pitch, 0.5)
			if v, gradient := rod(place{0, 0, z}); !near(v, -min(core, 15-math.Abs(z))) || math.IsNaN(apart(gradient, place{})) {
				t.Fatalf("%s) on its axis at %g: got %g with the gradient %v", script, z, v, gradient)
			}
		}
	}
}

func TestThreadsMateAsTheirHelpSays(t *testing.T) {
	plain := gaugeOf(t, "thread(8, 1.25, 30)")
	for _, same := range []string{"thread(8, 1.25, 41).move(z: 2.5)", "thread(8, 1.25, 30).rotate(360 * 0.4 / 1.25).move(z: 0.4)", "thread(8, 1.25, 30).rotate(x: 180)"} {
		checkField(t, same, place{6, 6, 6}, 2e-5, plain.at)
	}
	checkValues(t, point{1, 0, 5}, map[string]float64{"thread(8, 1.25, 10)": 0, "thread(8, 1.25, 10, 0.25)": -0.25})
}

func TestGearsHaveInvoluteTeeth(t *testing.T) {
	for _, c := range [][4]float64{{24, 2, 20, 0}, {18, 2, 20, 0.2}, {7, 3, 20, 0}, {61, 1, 14.5, 0.05}, {45, 1, 30, 0}} {
		teeth, module, pressure, backlash := c[0], c[1], c[2]*math.Pi/180, c[3]
		script := fmt.Sprintf("gear(%g, %g, %g, %g)", c[0], c[1], c[2], c[3])
		g, pitch := gaugeOf(t, script), teeth*module/2
		base := pitch * math.Cos(pressure)
		for tooth := range int(teeth) {
			middle := 2 * math.Pi * float64(tooth) / teeth
			wanted := map[place]float64{onCircle(pitch+module, middle, 0): 0, onCircle(pitch-1.25*module, middle+math.Pi/teeth, 0): 0}
			// The flank is the end of a string, which leaves the base circle where it would have to for the pitch point.
			atPitch := (math.Pi*module/2 - backlash/2) / 2 / pitch
			for _, side := range []float64{-1, 1} {
				for _, more := range []float64{-0.1 * module, 0, 0.5 * module} {
					leaves := middle + side*(atPitch-pressure-more/base)
					for _, beyond := range []float64{-0.1 * module, 0, 0.2 * module} {
						wanted[stepped(onCircle(base, leaves, 0), onCircle(1, leaves+side*math.Pi/2, 0), base*math.Tan(pressure)+more+beyond)] = beyond
					}
				}
			}
			for at, want := range wanted {
				if got := g.at(at); !(math.Abs(got-want) < 3e-5) {
					t.Fatalf("%s at %v: got %g, want %g", script, at, got, want)
				}
			}
		}
	}
}

// A field is the true distance if it leads to the surface, and changes no faster than one moves.
func TestGearsAreTrueDistances(t *testing.T) {
	for _, teeth := range []float64{4, 5, 8, 12, 16, 17, 18, 30, 41, 42, 80} {
		for _, pressure := range []float64{14.5, 20, 25} {
			script := fmt.Sprintf("gear(%g, 2, %g, 0.1)", teeth, pressure)
			g := gaugeOf(t, script)
			if v, gradient := g(place{}); !near(v, 2.5-teeth) || math.IsNaN(apart(gradient, place{})) {
				t.Errorf("%s at its centre: got %g with the gradient %v", script, v, gradient)
			}
			for _, s := range scatter(1500, place{4, 1000, 1000}) {
				at := onCircle(teeth+s[0], s[1]+0.1, 0)
				v, gradient := g(at)
				left, change := g.at(stepped(at, gradient, -v)), g.at(stepped(at, onCircle(1, s[2], 0), 0.2))-v
				if !(math.Abs(v) < 1e-3 || math.Abs(left) < 1e-3) || !(math.Abs(change) < 0.2+1e-4) {
					t.Fatalf("%s is %g at %v, %g at the end of that, and %g more 0.2 away", script, v, at, left, change)
				}
			}
		}
	}
}

// Points on one gear's outline never enter the other, and some always touch it or nearly do.
func TestGearsMeshWithoutInterference(t *testing.T) {
	if testing.Short() {
		t.Skip("brute force is slow")
	}
	for _, c := range [][3]float64{{6, 6, 20}, {4, 200, 20}, {8, 200, 20}, {12, 200, 20}, {16, 200, 20}, {18, 200, 20}, {30, 200, 20}, {10, 200, 14.5}, {25, 200, 14.5}, {7, 200, 25}, {9, 13, 20}} {
		small, large := gaugeOf(t, fmt.Sprintf("gear(%g, 1, %g)", c[0], c[2])), gaugeOf(t, fmt.Sprintf("gear(%g, 1, %g)", c[1], c[2]))
		var outline []place // of half a tooth
		for r := c[0]/2 - 1.25; r < c[0]/2+1; r += 0.02 {
			at := onCircle(r, math.Pi/c[0]/2, 0)
			v, gradient := small(at)
			outline = append(outline, stepped(at, gradient, -v))
		}
		nearest := math.Inf(1)
		for turn := -1.2; turn < 1.2; turn += 0.01 {
			for _, p := range outline {
				at := stepped(onCircle(math.Hypot(p[0], p[1]), math.Atan2(p[1], p[0])+turn, 0), place{1}, -(c[0]+c[1])/2)
				mate := math.Pi + math.Pi/c[1] - turn*c[0]/c[1]
				nearest = min(nearest, large.at(onCircle(math.Hypot(at[0], at[1]), math.Atan2(at[1], at[0])-mate, 0)))
			}
		}
		if !(math.Abs(nearest) < 1e-4) {
			t.Errorf("gears of %g and %g teeth at %g° come to %g apart", c[0], c[1], c[2], nearest)
		}
	}
}

func TestMechanicalShapesRefuseWrongArguments(t *testing.T) {
	checkRefusals(t, map[string]string{
		"thread(8, 0, 10)":          "pitch cannot be 0",
		"thread(8, 20, 1.25)":       "diameter of 8 leaves no core",
		"thread(8, 1, -10)":         "length cannot be -10",
		`thread(8, 1, 10, "loose")`: "clearance must be a number",
		"gear(2, 24)":               "teeth cannot be 2",
		"gear(12.5, 2)":             "teeth cannot be 12.5",
		"gear(12, 0)":               "module cannot be 0",
		"gear(12, 2, 0.35)":         "pressure cannot be 0.35",
		"gear(12, 2, 45)":           "pressure cannot be 45",
		"gear(12, 2, 20, -1)":       "backlash cannot be -1",
		"gear(12, 2, backlash: 3)":  "too thin",
	})
}
