package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/render"
)

func plot(t *testing.T, script string, half float64, side int) *image.RGBA {
	t.Helper()
	m, img := compile(t, script), image.NewRGBA(image.Rect(0, 0, side, side))
	check(t, render.New(2).Plot(t.Context(), m.Fill, m.Curves, cube(half), render.Style{Transparent: true}, img))
	return img
}

func shade(t *testing.T, script string, camera render.Camera, threads int) *image.RGBA {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 201, 201))
	camera.View.Radius = 10
	check(t, render.New(threads).Shade(t.Context(), compile(t, script).Solid, camera.View, camera, render.Style{Transparent: true}, img))
	return img
}

// inked is the area of a transparent picture's ink, in pixels, and its centre.
func inked(img *image.RGBA) (area, x, y float64) {
	for i := 3; i < len(img.Pix); i += 4 {
		alpha := float64(img.Pix[i]) / 255
		area, x, y = area+alpha, x+alpha*(float64(i%img.Stride/4)+0.5), y+alpha*(float64(i/img.Stride)+0.5)
	}
	return area, x / area, y / area
}

func within(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestUpIsUp(t *testing.T) {
	const disc = "sqrt(x^2 + (y - 2)^2) - 1"
	if area, x, y := inked(plot(t, disc, 4, 200)); !within(area, math.Pi*25*25, 2) || !within(x, 100, 0.01) || !within(y, 50, 0.01) {
		t.Errorf("the disc has area %g at (%g, %g)", area, x, y)
	}
	mask := image.NewGray(image.Rect(0, 0, 8, 8))
	check(t, render.New(1).Mask(t.Context(), compile(t, disc).Solid.Signs, cube(4), mask))
	if mask.GrayAt(3, 1).Y != 255 || mask.GrayAt(3, 6).Y != 0 {
		t.Errorf("the mask is %v", mask.Pix)
	}
}

func TestCurvesAreDrawnWhereTheFieldIsZero(t *testing.T) {
	const width, pixels = 2.5, 50 // pixels to a unit
	for script, length := range map[string]float64{
		"x^2 + y^2 = 1": 2 * math.Pi, "1000 = 1000(x^2 + y^2)^3": 2 * math.Pi, "(x - 0.3)^2 = 0": 4, "y = 0": 4,
		"1 / (x - 0.3) = 0": 0, "1 / (x - 0.3)^2 = 0": 0, "y = 9sign(x - 0.301)": 0, "y = 1 + sqrt(x - 1) * 0": 1,
	} {
		if area, _, _ := inked(plot(t, script, 2, 200)); !within(area/width/pixels, length, 0.03*length) {
			t.Errorf("%s: the curve is %g long, want %g", script, area/width/pixels, length)
		}
	}
}

func TestPlotColorsAndPaper(t *testing.T) {
	m, img := compile(t, `circle(3).color("red"); circle(1).color("blue")`), image.NewRGBA(image.Rect(0, 0, 400, 400))
	check(t, render.New(2).Plot(t.Context(), m.Fill, m.Curves, cube(4), render.Style{}, img))
	if img.RGBAAt(200, 200) != (color.RGBA{0, 0, 255, 255}) || img.RGBAAt(300, 200) != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the discs are %v and %v", img.RGBAAt(200, 200), img.RGBAAt(300, 200))
	}
	if axis, line, blank := img.RGBAAt(200, 10).R, img.RGBAAt(300, 10).R, img.RGBAAt(310, 10).R; axis >= line || line >= blank || !img.Opaque() {
		t.Errorf("an axis, a grid line and the paper have %d, %d and %d of red", axis, line, blank)
	}
}

func TestACurveShowsOnDarkPaperAndOnAFill(t *testing.T) {
	m, img := compile(t, "circle(2); y = 0.01"), image.NewRGBA(image.Rect(0, 0, 400, 400))
	check(t, render.New(2).Plot(t.Context(), m.Fill, m.Curves, cube(4), render.Style{Dark: true, Grid: render.GridNever}, img))
	for _, x := range []int{30, 200} {
		if line, beside := img.RGBAAt(x, 199), img.RGBAAt(x, 180); within(float64(line.G), float64(beside.G), 45) {
			t.Errorf("the curve is %v on %v", line, beside)
		}
	}
}

func TestInfinitiesDrawAsPlainSides(t *testing.T) {
	for script, inside := range map[string]bool{"1 / (0 * abs(x)) - 1": false, "1 - 1 / (0 * abs(x))": true} {
		img := image.NewRGBA(image.Rect(0, 0, 40, 40))
		check(t, render.New(1).Field(t.Context(), compile(t, script).Solid.Field, cube(1), img))
		if c := img.RGBAAt(0, 0); c.B > c.R != inside || !bytes.Equal(img.Pix, bytes.Repeat(img.Pix[:4], 1600)) {
			t.Errorf("%s: the field view is not plain, or has the colour %v", script, c)
		}
		if area, _, _ := inked(plot(t, script, 1, 40)); area != map[bool]float64{true: 1600}[inside] {
			t.Errorf("%s: %g pixels are filled", script, area)
		}
	}
}

func TestNormalsOfASphere(t *testing.T) {
	const side = 51
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	check(t, render.New(2).Normals(t.Context(), compile(t, "x^2 + y^2 + z^2 - 0.81").Solid, cube(1), img))
	centre := func(i int) float64 { return (2*float64(i)+1)/side - 1 }
	for i := range side * side {
		x, y, want := centre(i%side), -centre(i/side), [3]float64{}
		for k := range side {
			if z := centre(k); x*x+y*y+z*z < 0.81 {
				scale := 127.5 / math.Sqrt(x*x+y*y+z*z)
				want = [3]float64{x*scale + 127.5, y*scale + 127.5, z*scale + 127.5}
			}
		}
		for c := range want {
			if !within(float64(img.Pix[4*i+c]), want[c], 0.501) {
				t.Fatalf("at (%g, %g): got %v, want %v", x, y, img.Pix[4*i:4*i+3], want)
			}
		}
	}
}

func TestCameras(t *testing.T) {
	const ball, pixels = "sphere(1).move(2, 4, 6)", 201.0 / 20
	for name, c := range map[string]struct {
		camera            render.Camera
		right, up, behind float64
	}{
		"front": {render.Camera{}, 2, 6, 4}, "right": {render.Camera{Azimuth: 90}, 4, 6, -2}, "top": {render.Camera{Elevation: 90}, 2, 4, -6},
	} {
		for _, ortho := range []bool{true, false} {
			scale := pixels
			c.camera.Ortho = ortho
			if !ortho {
				scale *= 45 / (45 + c.behind)
			}
			area, x, y := inked(shade(t, ball, c.camera, 2))
			if !within(area/(math.Pi*scale*scale), 1, 0.025) || !within(x, 100.5+c.right*scale, 0.2) || !within(y, 100.5-c.up*scale, 0.2) {
				t.Errorf("%s, ortho %v: the ball has area %g at (%g, %g)", name, ortho, area, x, y)
			}
		}
	}
}

func TestShading(t *testing.T) {
	top := render.Camera{Elevation: 90, Ortho: true}
	img := shade(t, `sphere(4).move(x: -5).color("red"); sphere(4).move(x: 5).color("blue")`, top, 1)
	if left, right := img.RGBAAt(50, 100), img.RGBAAt(150, 100); left.R < 2*left.B || right.B < 2*right.R {
		t.Errorf("the balls are %v and %v", left, right)
	}
	if lit, turned := img.RGBAAt(35, 85).R, img.RGBAAt(60, 130).R; lit <= turned+30 {
		t.Errorf("the lit side has %d of red, and the far side %d", lit, turned)
	}
	partial := 0
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 && img.Pix[i] != 255 {
			partial++
		}
	}
	if partial < 300 {
		t.Errorf("only %d pixels of the outlines are smoothed", partial)
	}

	const well = "box(14, 14, 4) - cylinder(1, 4).move(z: 1)"
	img = shade(t, well, top, 1)
	if bottom, open := img.RGBAAt(100, 100).B, img.RGBAAt(50, 50).B; bottom >= open-20 {
		t.Errorf("the bottom of a well has %d of blue, and the open face %d", bottom, open)
	}
	if !bytes.Equal(img.Pix, shade(t, well, top, 3).Pix) {
		t.Error("the picture depends on the number of threads")
	}
}

func TestAThinPlateHasNoHoles(t *testing.T) {
	stage, err := compile(t, "box(100, 100, 0.05)").Bounded(t.Context(), nil, render.Quick)
	check(t, err)
	img := image.NewRGBA(image.Rect(0, 0, 100, 100))
	check(t, stage.Shade(t.Context(), render.New(2), render.Camera{View: stage.Ball, Elevation: 50}, render.Style{Transparent: true}, img))
	if middle := img.SubImage(image.Rect(30, 35, 70, 65)).(*image.RGBA); !middle.Opaque() {
		t.Error("the background shows through")
	}
}

func TestAnEndlessViewHoldsTheFiniteParts(t *testing.T) {
	for script, half := range map[string]float64{"y = x": 10, "circle(3); y < -1": 10, "y = sin(x); x^2 + y^2 = 2500; y = ln(x)": 66} {
		extent, err := compile(t, script).Extent(t.Context(), new(float64), render.Quick)
		check(t, err)
		if got := extent.PlotBox(); !within(got.Lo[0], -half, 1) || !within(got.Hi[1], half, 1) {
			t.Errorf("%s: the view is %v, want ±%g", script, got, half)
		}
	}
}

// The field jumps at these faces, so its gradient says nothing of them.
func TestAJumpIsLitAsTheFaceThatItMakes(t *testing.T) {
	camera := render.Camera{Azimuth: 30, Elevation: 30}
	want := shade(t, "box(10, 10, 10)", camera, 2)
	for _, script := range []string{"if box(10, 10, 10) { -1 } else { 1 }", "z - 99 + 0 * sqrt(-field(box(10, 10, 10)))"} {
		got := shade(t, script, camera, 2)
		for _, p := range []image.Point{{100, 60}, {70, 120}, {145, 115}} {
			if a, b := got.RGBAAt(p.X, p.Y), want.RGBAAt(p.X, p.Y); b.A != 255 || !within(float64(a.B), float64(b.B), 4) {
				t.Errorf("%s at %v: got %v, want %v", script, p, a, b)
			}
		}
	}
}
