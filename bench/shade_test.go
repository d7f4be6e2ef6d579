package bench

import (
	"image"
	"testing"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/render"
)

// viewport is the size of the picture in a new window.
var viewport = image.Pt(720, 696)

func must[T *model.Model | model.Stage | *export.Job | *export.Result](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// BenchmarkShade draws the first full picture of each 3D example, as the window does.
func BenchmarkShade(b *testing.B) {
	for _, example := range assets.Examples() {
		m := must(model.Compile(b.Context(), frontend.Source{Text: example.Text}, model.Options{}))
		if m.Dimension != 3 {
			continue
		}
		b.Run(example.Name, func(b *testing.B) {
			stage, r, img := must(m.Stage(b.Context(), nil, render.Quick)), render.New(0), image.NewRGBA(image.Rectangle{Max: viewport})
			camera := render.Camera{Azimuth: 30, Elevation: 24}.Fit(stage.Ball, nil, viewport)
			for b.Loop() {
				if err := stage.Shade(b.Context(), r, camera, render.Style{Draft: true}, img); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
