package preview_test

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// BenchmarkPicking follows rays all over the picture. The window's goroutine does that once
// for each drag and each notch of the wheel.
func BenchmarkPicking(b *testing.B) {
	for _, example := range bundled.Examples() {
		b.Run(example.Name, func(b *testing.B) {
			frames := make(chan preview.Frame, 4)
			p := preview.Start(preview.Config{OnResult: func(preview.Result) {}, OnFrame: func(f preview.Frame) { frames <- f }})
			p.Resize(viewport, 1)
			p.SetSource(frontend.Source{Name: "example.zs", Text: example.Text})
			scene := (<-frames).Scene
			p.Close()
			for i := 0; b.Loop(); i++ {
				scene.Pick(float64(i*97%viewport.X), float64(i*61%viewport.Y))
			}
		})
	}
}
