package preview

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

func isRed(c color.RGBA) bool { return c.R/2 > c.B }

// showing waits for the finished picture of a text.
func (w watcher) showing(text string) Scene {
	w.finished(w.typeText(text))
	return w.now()
}

func (w watcher) now() Scene {
	scene, _ := w.Scene()
	return scene
}

func draw(t *testing.T, s Scene) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: s.Size()})
	if err := s.Draw(t.Context(), render.New(2), render.Style{}, img); err != nil {
		t.Fatal(err)
	}
	return img
}

// eachPixel gives the centre of each.
func eachPixel(img *image.RGBA, visit func(x, y float64, c color.RGBA)) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			visit(float64(x)+0.5, float64(y)+0.5, img.RGBAAt(x, y))
		}
	}
}

func TestPickingAgreesWithThePictureAndTheClosedForm(t *testing.T) {
	w, centre := watch(t), geom.XYZ(3, -4, 5)
	w.showing(`sphere(10).move(3, -4, 5).color("red")`)
	w.LookAt(geom.XYZ(0, 9, 9), 16)
	scene, hits, disagreements := w.now(), 0, 0
	eachPixel(draw(t, scene), func(x, y float64, c color.RGBA) {
		hit, ok := scene.Pick(x, y)
		if ok != isRed(c) {
			disagreements++
		}
		if !ok {
			return
		}
		hits++
		backX, backY, _ := scene.Project(hit.Point)
		if radius := hit.Point.Sub(centre); math.Abs(radius.Len()-10) > 1e-4 || radius.AddScaled(hit.Normal, -10).Len() > 1e-3 || math.Hypot(backX-x, backY-y) > 1e-6 {
			t.Fatalf("at %g, %g: %+v, which is drawn at %g, %g", x, y, hit, backX, backY)
		}
	})
	if hits < 3000 || disagreements > hits/20 { // at the outline, and in the glint
		t.Errorf("%d hits, and %d pixels that say otherwise", hits, disagreements)
	}
}

func TestTintsMarkWhatTheirFieldsSay(t *testing.T) {
	for _, c := range []struct {
		model, field string
		reach        render.Reach
		marks        func(p geom.Vec) bool
	}{
		{"circle(10)", "circle(4).move(2)", render.Inside, func(p geom.Vec) bool { return p.Sub(geom.XYZ(2, 0, 0)).Len() < 4 }},
		{"sphere(10)", "z > 3", render.Inside, func(p geom.Vec) bool { return p.Z > 3 }},
		{"box(20, 20, 20) - sphere(13)", "sphere(13)", render.Skin, func(p geom.Vec) bool { return p.Len() < 13.01 }},
		{"sphere(10)", "sphere(5)", render.Through, nil},
	} {
		w := watch(t)
		w.Resize(image.Pt(400, 380), 1)
		w.showing("(" + c.model + `).color("gray")`)
		m, err := model.Compile(t.Context(), frontend.Source{Text: c.field}, model.Options{})
		if err != nil {
			t.Fatal(err)
		}
		w.SetTint("test", render.Tint{Field: m.Solid.Field, Color: color.NRGBA{R: 255, A: 255}, Reach: c.reach})
		img, qualities := w.finished(1)
		scene, wanted, wrong := w.now(), 0, 0
		eachPixel(img, func(x, y float64, pixel color.RGBA) {
			hit, ok := scene.Pick(x, y)
			want := scene.Unproject(x, y, geom.Vec{}).Len() < 5
			if c.marks != nil {
				want = ok && c.marks(hit.Point)
			}
			if want {
				wanted++
			}
			if ok && want != (int(pixel.R) > int(pixel.B)*3/2) {
				wrong++
			}
		})
		if wanted < 500 || wrong > wanted/10 || qualities[0] == Coarse {
			t.Errorf("%s on %s: %d pixels are wrong and %d should be marked, after %v", c.field, c.model, wrong, wanted, qualities)
		}
		w.ClearTint("test")
		img, _ = w.finished(1)
		if count, _ := red(img); count > wanted/10 {
			t.Errorf("%s: %d pixels are still red", c.field, count)
		}
	}
}

func TestATintStaysOnTheCutFace(t *testing.T) {
	w := watch(t)
	w.showing(`sphere(10).color("gray")`)
	w.Adjust(func(d *Display) { d.Cut, d.Plane, d.NoGrid = true, render.Plane{Axis: 2}, true })
	everywhere, err := model.Compile(t.Context(), frontend.Source{Text: "sphere(99)"}, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	w.SetTint("test", render.Tint{Field: everywhere.Solid.Field, Color: color.NRGBA{R: 255, A: 255}})
	scene, tinted, astray := w.now(), 0, 0
	eachPixel(draw(t, scene), func(x, y float64, c color.RGBA) {
		if _, hits := scene.Pick(x, y); isRed(c) && hits {
			tinted++
		} else if isRed(c) {
			astray++
		}
	})
	if tinted < 1500 || astray > 100 { // at the outline
		t.Errorf("%d pixels of the model are tinted, and %d beside it", tinted, astray)
	}
}
