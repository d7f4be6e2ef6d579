package bench

import (
	"fmt"
	"image"
	"io"
	"path/filepath"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// BenchmarkScan loads a rough stone of about a million triangles, and draws it and the small sample.
func BenchmarkScan(b *testing.B) {
	const stone = "length(p / [1.2, 1, 0.8]) - 25 + 4noise(p / 12) + 0.6noise(p / 2.5, 2)"
	m, path := must(model.Compile(b.Context(), frontend.Source{Text: stone}, model.Options{})), filepath.Join(b.TempDir(), "scan.stl")
	err := files.Write(path, func(w io.Writer) error {
		s, err := m.Sampling(b.Context(), model.Request{Cell: 0.156, Tolerance: new(0.0)})
		if err != nil {
			return err
		}
		solid, _, err := m.Mesh(b.Context(), s)
		if err != nil {
			return err
		}
		return solid.WriteSTL(w)
	})
	if err != nil {
		b.Fatal(err)
	}
	scan, cache := fmt.Sprintf("mesh(%q)", filepath.ToSlash(path)), new(frontend.Cache)
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			must(model.Compile(b.Context(), frontend.Source{Text: scan}, model.Options{}))
		}
	})
	for _, c := range []struct{ name, text string }{
		{"sample", `mesh("sample:pebble.stl")`}, {"plain", scan}, {"offset", scan + ".offset(2)"}, {"param", "param d = 2\n" + scan + ".offset(d)"},
	} {
		for _, side := range []int{100, 600} {
			b.Run(fmt.Sprint(c.name, "/", side), func(b *testing.B) {
				m, size := must(model.Compile(b.Context(), frontend.Source{Text: c.text}, model.Options{Cache: cache})), image.Pt(side, side)
				stage, r, img := must(m.Stage(b.Context(), nil, render.Quick)), render.New(0), image.NewRGBA(image.Rectangle{Max: size})
				camera := render.Camera{Azimuth: 30, Elevation: 24}.Fit(stage.Ball, nil, size)
				for b.Loop() {
					if err := stage.Shade(b.Context(), r, camera, render.Style{Draft: true}, img); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
