package bench

import (
	"image"
	"strconv"
	"testing"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/evaltest"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/lang"
)

const size = 1024

var unitCube = render.Box{Lo: [3]float64{-1, -1, -1}, Hi: [3]float64{1, 1, 1}}

func must[T lang.Source | *model.Model | model.Stage](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func BenchmarkModels(b *testing.B) {
	for _, name := range []string{"prospero", "colonnade", "bear"} {
		b.Run(name, func(b *testing.B) {
			src := must(lang.ReadFile(evaltest.Extra(b, "models/"+name+".vm")))
			m := must(model.Compile(b.Context(), src, model.Options{}))
			b.Run("compile", func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					must(model.Compile(b.Context(), src, model.Options{}))
				}
			})
			for _, threads := range []int{1, 2} {
				b.Run("threads="+strconv.Itoa(threads), func(b *testing.B) { drawRepeatedly(b, m, render.New(threads)) })
			}
		})
	}
}

func drawRepeatedly(b *testing.B, m *model.Model, r *render.Renderer) {
	mask, depth := image.NewGray(image.Rect(0, 0, size, size)), image.NewGray16(image.Rect(0, 0, size, size))
	b.ReportAllocs()
	for b.Loop() {
		var err error
		if m.Dimension == 2 {
			err = r.Mask(b.Context(), m.Solid.Signs, unitCube, mask)
		} else {
			err = r.Depth(b.Context(), m.Solid.Signs, unitCube, depth)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkShade draws the first full picture of each 3D example, as the window does.
func BenchmarkShade(b *testing.B) {
	for _, example := range assets.Examples() {
		m := must(model.Compile(b.Context(), lang.Source{Text: example.Text}, model.Options{}))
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
