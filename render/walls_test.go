package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/zeroset3d/zeroset/render"
)

// shadeAt draws a script that lies within 12 of the origin.
func shadeAt(t *testing.T, r *render.Renderer, script string, camera render.Camera, size image.Point, style render.Style) *image.RGBA {
	t.Helper()
	img, ball := image.NewRGBA(image.Rectangle{Max: size}), render.Ball{Radius: 12}
	if camera.View.Radius == 0 {
		camera.View = ball
	}
	style.Transparent = true
	check(t, r.Shade(t.Context(), compile(t, script).Solid, ball, camera, style, img))
	return img
}

// unlike counts the pixels that differ by half of what one ray in eight could. It leaves out the edges
// in want, which a search draws a little fuller than samples do.
func unlike(got, want *image.RGBA) (count int) {
	differ := func(a, b color.RGBA) bool {
		const levels = 16
		return !within(float64(a.R), float64(b.R), levels) || !within(float64(a.B), float64(b.B), levels) || a.A != b.A
	}
	for i := range len(want.Pix) / 4 {
		x, y, isEdge := i%want.Rect.Dx(), i/want.Rect.Dx(), false
		for k := range 9 {
			isEdge = isEdge || differ(want.RGBAAt(x+k%3-1, y+k/3-1), want.RGBAAt(x, y))
		}
		if !isEdge && differ(got.RGBAAt(x, y), want.RGBAAt(x, y)) {
			count++
		}
	}
	return count
}

// From outside, a closed shell looks like the solid that it encloses, which needs no search.
func TestAThinShellLooksLikeItsSolid(t *testing.T) {
	const tetrahedron = "v 7 7 7\nv 7 -7 -7\nv -7 7 -7\nv -7 -7 7\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"
	file := filepath.Join(t.TempDir(), "tetrahedron.obj")
	check(t, os.WriteFile(file, []byte(tetrahedron), 0o600))
	mesh := fmt.Sprintf("mesh(%q).scale(0.9)", file)
	const cayley, bar = "(x^2 + y^2 + z^2 + 0.1x*y*z - 40)", `; box(2, 23, 2).color("red")`
	for name, c := range map[string]struct{ shell, solid string }{
		"ball":           {"sphere(9).shell(0.001)", "sphere(9)"},
		"nearly a slice": {"sphere(9).shell(0.04)", "sphere(9)"},
		"round a core":   {`sphere(9).shell(0.002); sphere(8.98).color("red")`, "sphere(9)"},
		"pierced":        {"sphere(9).shell(0.002)" + bar, "sphere(9)" + bar},
		"no distance":    {"abs" + cayley + " < 0.03 & sphere(9)", cayley + " < 0 & sphere(9)"},
		"squared":        {"(x^2 + y^2 + z^2 - 81)^2 < 0.001", "sphere(9)"},
		"product":        {"(x^2 + y^2 + z^2 - 81) * (x^2 + y^2 + z^2 - 80.9) < 0", "sphere(9)"},
		"jump":           {"if abs(field(sphere(9))) < 0.001 { -1 } else { 1 }", "sphere(9)"},
		"box":            {"box(12, 12, 12).shell(0.001)", "box(12, 12, 12)"},
		"text":           {`text("Zo", size: 12).extrude(4).shell(0.002)`, `text("Zo", size: 12).extrude(4)`},
		"mesh":           {mesh + ".shell(0.002)", mesh},
	} {
		t.Run(name, func(t *testing.T) {
			for _, view := range []struct {
				render.Camera
				size image.Point
			}{
				{render.Camera{Azimuth: 30, Elevation: 25}, image.Pt(150, 131)},
				{render.Camera{Elevation: 90, Ortho: true}, image.Pt(23, 20)},
				{render.Camera{Azimuth: -70, Elevation: -10, View: render.Ball{Center: [3]float64{0, 2, 1}, Radius: 1}}, image.Pt(40, 40)},
			} {
				got := shadeAt(t, renderers[1], c.shell, view.Camera, view.size, render.Style{})
				if n := unlike(got, shadeAt(t, renderers[1], c.solid, view.Camera, view.size, render.Style{})); n > 0 {
					t.Errorf("%d pixels of %v are unlike the solid's", n, view.size)
				}
			}
		})
	}
}

// The reference has so many slices that it samples the wall by brute force.
func TestAThinSheetLooksAsItDoesWithFinerSlices(t *testing.T) {
	for _, script := range []string{
		"gyroid(12, 0.004) & sphere(10)",
		"abs((x^2 + y^2 + z^2) / 9 + 2x*y*z / 27 - 1) < 0.01 & sphere(10)",
		"box(16, 12, 0.003).rotate(x: 40, y: 15) - cylinder(2, 20)",
		"box(20, 0.4, 0.003).rotate(z: 20, x: 30)", // two pixels wide
		"sphere(9).shell(0.003) & x < 1",
	} {
		camera, size := render.Camera{Azimuth: 50, Elevation: 35}, image.Pt(140, 130)
		got := shadeAt(t, renderers[0], script, camera, size, render.Style{})
		want := shadeAt(t, renderers[1], script, camera, size, render.Style{Thinnest: 0.003})
		gotArea, _, _ := inked(got)
		wantArea, _, _ := inked(want)
		if n := unlike(got, want); n > 0 || !within(gotArea/wantArea, 1, 0.005) {
			t.Errorf("%s: %d pixels are unlike, and it covers %g, want %g", script, n, gotArea, wantArea)
		}
		if !bytes.Equal(got.Pix, shadeAt(t, renderers[1], script, camera, size, render.Style{}).Pix) {
			t.Errorf("%s: the picture depends on the number of threads", script)
		}
	}
}

// This pocket is flush with a face but for rounding. The shell in it has the rays there searched.
func TestFlushFacesLeaveNoFilm(t *testing.T) {
	const script = "(box(12, 12, 6) - box(8, 8, %g).move(z: %g)).rotate(x: 21, y: 13, z: 7); sphere(2).shell(0.002)"
	camera, size := render.Camera{Azimuth: 30, Elevation: 40}, image.Pt(120, 120)
	flush := shadeAt(t, renderers[0], fmt.Sprintf(script, 3.4, 1.299998), camera, size, render.Style{})
	open := shadeAt(t, renderers[0], fmt.Sprintf(script, 5.4, 2.3), camera, size, render.Style{})
	specks := 0
	for i := 2; i < len(flush.Pix); i += 4 {
		if !within(float64(flush.Pix[i]), float64(open.Pix[i]), 4) {
			specks++
		}
	}
	if specks > 5 { // a sample may still fall in the film, by chance
		t.Errorf("%d pixels show a film", specks)
	}
}

func TestAThinWallShowsThroughAModelWithoutHoles(t *testing.T) {
	draw := func(hidden string) *image.RGBA {
		tint := render.Tint{Field: compile(t, hidden).Solid.Signs, Color: color.NRGBA{R: 255, A: 255}, Reach: render.Through}
		return shadeAt(t, renderers[0], "sphere(10)", render.Camera{}, image.Pt(60, 60), render.Style{Tints: []render.Tint{tint}})
	}
	if n := unlike(draw("sphere(6).shell(0.002)"), draw("sphere(6)")); n > 0 {
		t.Errorf("%d pixels are unlike the solid's", n)
	}
}

// The cut faces the eye, so every ray through it must meet the far half of the shell.
func TestASectionOfAThinShellHasNoHoles(t *testing.T) {
	m := compile(t, "sphere(10).shell(0.002)")
	stage, err := m.Bounded(t.Context(), nil, render.Quick)
	check(t, err)
	cutter, err := m.NewCutter(t.Context(), stage)
	check(t, err)
	cut, section := cutter.Cut(render.Plane{Axis: 0, At: 1}, render.SolidFace)
	img, camera := image.NewRGBA(image.Rect(0, 0, 160, 160)), render.Camera{View: render.Ball{Radius: 10}, Azimuth: 90, Ortho: true}
	check(t, cut.Shade(t.Context(), renderers[1], camera, render.Style{Section: section, Transparent: true}, img))
	for i := range 160 * 160 {
		if x, y := i%160-80, i/160-80; x*x+y*y < 78*78 && img.Pix[4*i+3] != 255 {
			t.Fatalf("the background shows at (%d, %d)", x+80, y+80)
		}
	}
}
