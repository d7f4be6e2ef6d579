package render_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/render"
)

var fromAbove = render.Camera{Elevation: 90, Ortho: true, View: render.Ball{Radius: 10}}

// styled is 200 pixels square, so ten to a millimetre from above.
func styled(t *testing.T, script string, camera render.Camera, style render.Style) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 200, 200))
	check(t, render.New(2).Shade(t.Context(), compile(t, script).Solid, render.Ball{Radius: 12}, camera, style, img))
	return img
}

// Each outline has a closed form, which is sampled 256 times in a pixel.
func TestOutlinesCoverPixelsAsTheyShould(t *testing.T) {
	sin, cos := math.Sincos(10 * math.Pi / 180)
	for script, isInside := range map[string]func(x, y float64) bool{
		"sphere(8)": func(x, y float64) bool { return math.Hypot(x, y) < 8 },
		"box(10, 12, 10).rotate(y: 45).rotate(10)": func(x, y float64) bool {
			return math.Abs(x*cos+y*sin) < 5*math.Sqrt2 && math.Abs(y*cos-x*sin) < 6
		},
		"torus(6, 0.4)": func(x, y float64) bool { return math.Abs(math.Hypot(x, y)-6) < 0.4 },
	} {
		img, squares, count := styled(t, script, fromAbove, render.Style{Transparent: true}), 0.0, 0.0
		for p := range 200 * 200 {
			want := 0.0
			for i := range 256 {
				if isInside((float64(p%200)+(float64(i%16)+0.5)/16)/10-10, 10-(float64(p/200)+(float64(i/16)+0.5)/16)/10) {
					want += 1.0 / 256
				}
			}
			if off := float64(img.Pix[4*p+3])/255 - want; off != 0 {
				squares, count = squares+off*off, count+1
			}
		}
		// Eight samples alone would be off by 0.05, and one by 0.25.
		if off := math.Sqrt(squares / count); off > 0.09 {
			t.Errorf("%s: the coverage is off by %.3f", script, off)
		}
	}
}

func TestAWireBetweenThePixelsCentresIsDrawn(t *testing.T) {
	for i := range 5 {
		script := fmt.Sprintf("box(0.07, 16, 1).move(x: %g)", 0.02*float64(i))
		if area, _, _ := inked(styled(t, script, fromAbove, render.Style{Transparent: true})); !within(area, 0.7*160, 0.125*160) {
			t.Errorf("%s covers %.0f pixels, not 112", script, area)
		}
	}
}

// From above, a lip has the normal and the colour of its lid.
func TestALineIsOnePixelOfInkWhereverItsEdgeFalls(t *testing.T) {
	for i := range 5 {
		script := fmt.Sprintf("box(16, 16, 2) + box(8, 8, 4).move(x: %g)", 0.02*float64(i))
		plain, lined := styled(t, script, fromAbove, render.Style{}), styled(t, script, fromAbove, render.Style{Lines: true})
		ink := 0.0
		for x := 100; x < 170; x++ {
			darker := 1 - float64(lined.RGBAAt(x, 100).B)/float64(plain.RGBAAt(x, 100).B)
			if ink += darker; darker != 0 && (x < 139 || x > 141) {
				t.Errorf("%s has a line at %d", script, x)
			}
		}
		if !within(ink, 0.36, 0.05) {
			t.Errorf("%s has %.2f of ink across its lip", script, ink)
		}
	}
}

func TestAShadowIsDarkestWhereTheModelTouchesTheFloor(t *testing.T) {
	const script = "box(4, 4, 2).move(-5, 0, 1) + box(4, 4, 2).move(5, 0, 4)"
	box := &render.Box{Lo: [3]float64{-7, -2, 0}, Hi: [3]float64{7, 2, 5}}
	plain, shaded := styled(t, script, fromAbove, render.Style{}), styled(t, script, fromAbove, render.Style{Shadow: box})
	darkness := func(x, y int) int { return int(plain.RGBAAt(x, y).G) - int(shaded.RGBAAt(x, y).G) }
	if touching, raised := darkness(50, 122), darkness(150, 122); raised < 3 || touching < 2*raised {
		t.Errorf("it is darker by %d beside the box that stands, and by %d beside the other", touching, raised)
	}
	if far, on := darkness(50, 180), darkness(50, 100); far != 0 || on != 0 {
		t.Errorf("it is darker by %d far off, and by %d on the model", far, on)
	}
}

func TestTheGridDoesNotCrossTheModel(t *testing.T) {
	const script = "sphere(5).move(z: -6)"
	model, plain := styled(t, script, fromAbove, render.Style{Transparent: true}), styled(t, script, fromAbove, render.Style{})
	ruled, lines := styled(t, script, fromAbove, render.Style{Grid: render.GridAlways}), 0
	for i := 0; i < len(plain.Pix); i += 4 {
		if [4]uint8(ruled.Pix[i:]) == [4]uint8(plain.Pix[i:]) {
			continue
		}
		if lines++; model.Pix[i+3] == 255 {
			t.Fatalf("the grid shows at pixel %d", i/4)
		}
	}
	if lines < 500 {
		t.Errorf("the grid has only %d pixels", lines)
	}
}

func TestWhiteIsWhite(t *testing.T) {
	img := styled(t, `box(10, 10, 10).color("white")`, render.Camera{Azimuth: 45, Elevation: 35, View: fromAbove.View}, render.Style{})
	if top := img.RGBAAt(100, 60); min(top.R, top.G, top.B) < 250 {
		t.Errorf("its top is %v", top)
	}
	for _, x := range []int{70, 130} {
		if side := img.RGBAAt(x, 120); max(side.R, side.B)-min(side.R, side.B) > 8 || side.G < 170 {
			t.Errorf("a side is %v", side)
		}
	}
}

// Few centres or corners meet such a wire. Eight rays show it as one, two or three eighths of a pixel, in each row.
func TestAWireUnderHalfAPixelWideIsNotDashed(t *testing.T) {
	for _, script := range []string{"cylinder(0.015, 18).rotate(x: 90).rotate(0.5)", "box(0.025, 18, 1).rotate(1)", "cylinder(0.02, 22).rotate(x: 55).rotate(3)"} {
		for _, style := range []render.Style{{Transparent: true}, {Transparent: true, Lines: true}} {
			img, faintest, strongest := styled(t, script, fromAbove, style), 1<<30, 0
			for y := 20; y < 180; y++ {
				sum := 0
				for x := range 200 {
					sum += int(img.RGBAAt(x, y).A)
				}
				faintest, strongest = min(faintest, sum), max(strongest, sum)
			}
			if faintest == 0 || strongest > 4*faintest {
				t.Errorf("%s, lines %v: a row has from %d to %d of alpha", script, style.Lines, faintest, strongest)
			}
		}
	}
}

func TestAMetalShowsTheRoomAndGlowIgnoresIt(t *testing.T) {
	contrast := func(material string) float64 {
		img := styled(t, `sphere(8).color("grey").material("`+material+`")`, render.Camera{View: fromAbove.View}, render.Style{})
		return float64(img.RGBAAt(82, 75).G) / float64(img.RGBAAt(100, 130).G)
	}
	if glow, matte, silver := contrast("glow"), contrast("matte"), contrast("silver"); glow > 1.03 || matte < 1.2 || silver < 1.3*matte {
		t.Errorf("towards the key light, glow is %.2f times as bright as below, matte %.2f and silver %.2f", glow, matte, silver)
	}
}
