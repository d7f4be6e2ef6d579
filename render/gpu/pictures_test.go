//go:build cgo && linux

package gpu

import (
	"image"
	"image/color"
	"testing"

	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

const (
	// The cup's wall is no distance, its stem jumps, and its colour varies.
	cup = `wall = (5 < x^2 + y^2 + 0.3z^2 < 8) & z < 1
stem = max(abs(x), abs(y)) < 0.6 + 0.3floor(-z - 4) & -7 < z < -4
union(wall.color(0.5 + x / 6, 0.6, 0.5 - z / 9), stem.color("gold"))`
	// The foil is a thirtieth of a slice thick.
	foil  = `(sphere(10).shell(0.002) & z < 5).color(0.5 + x / 20, 0.6, 0.2); box(3, 24, 3)`
	badge = `union(circle(3).color(0.5 + x / 6, 0.3, 0.5 + y / 6), rect(5, 1).rotate(20).color("gold"), text("Z", size: 3).move(3, 2))`
)

func TestEachModeLooksAsOnTheCPU(t *testing.T) {
	onBoth(t, func(t *testing.T, d *render.Device) {
		for name, c := range map[string]struct {
			script string
			picture.Shot
		}{
			"shaded":    {cup, picture.Shot{Mode: "shaded"}},
			"ortho":     {cup, picture.Shot{Mode: "shaded", Camera: &render.Camera{Elevation: -20, Ortho: true}, Transparent: true}},
			"materials": {`sphere(4).material("brass") + box(9, 9, 2).material("glass") + torus(5, 1).color("red").material("glossy", 0.3)`, picture.Shot{Mode: "shaded"}},
			"thin":      {foil, picture.Shot{Mode: "shaded"}},
			"normals":   {cup, picture.Shot{Mode: "normals"}},
			"plot":      {badge, picture.Shot{Mode: "shaded"}},
			"field":     {badge, picture.Shot{Mode: "field"}},
		} {
			t.Run(name, func(t *testing.T) {
				m := compile(t, c.script)
				c.Size = image.Pt(100, 90).Mul(*scale)
				checkAlike(t, take(t, d, m, c.Shot).(*image.RGBA), take(t, nil, m, c.Shot).(*image.RGBA))
			})
		}
	})
}

func TestTheWindowsDecorationsLookAsOnTheCPU(t *testing.T) {
	m := compile(t, cup)
	stage := must(m.Bounded(t.Context(), nil, render.Quick))
	cut, section := must(m.NewCutter(t.Context(), stage)).Cut(render.Plane{Axis: 0, At: 0.2}, render.SolidFace)
	tints := []render.Tint{
		{Field: compile(t, "sphere(2).move(x: 2)").Solid.Signs, Color: color.NRGBA{R: 255, A: 200}, Reach: render.Through},
		{Field: compile(t, "z - 1").Solid.Field, Color: color.NRGBA{B: 255, A: 128}, Reach: render.Skin},
	}
	for name, style := range map[string]render.Style{
		"floor": {Grid: render.GridAlways, Dark: true, OnFirstPass: func() {}}, "overhangs": {Overhangs: true, Draft: true},
		"tints": {Tints: tints, Overhangs: true, Draft: true}, "section": {Section: section, Draft: true},
	} {
		t.Run(name, func(t *testing.T) {
			shade := func(d *render.Device) *image.RGBA {
				img, shown, camera := image.NewRGBA(image.Rect(0, 0, 90**scale, 100**scale)), stage, picture.Iso
				if style.Section != nil {
					shown = cut
				} else if name == "overhangs" {
					camera.Elevation = -30
				}
				check(t, shown.Shade(t.Context(), rendererOn(d), camera.Fit(stage.Ball, nil, img.Rect.Size()), style, img))
				return img
			}
			checkAlike(t, shade(usual()), shade(nil))
		})
	}
}

func TestTheTilesThatAreShownAreTheGPUs(t *testing.T) {
	bounds := picture.Bounds{Box: render.Box{Lo: [3]float64{-128, -128}, Hi: [3]float64{128, 128}}, Axes: 2}
	img := take(t, usual(), compile(t, "x < 10"), picture.Shot{Mode: "tiles", Size: image.Pt(256, 256), Bounds: bounds})
	if img.At(130, 30) != img.At(137, 30) || img.At(137, 30) == img.At(138, 30) || img.At(138, 30) != img.At(190, 30) || img.At(190, 30) == img.At(200, 30) {
		t.Error("the tile from 128 to 192 is not shown as sampled, and inside up to 138")
	}
}
