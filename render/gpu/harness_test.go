//go:build cgo && linux

package gpu

import (
	"flag"
	"image"
	"image/draw"
	"io/fs"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/zeroset3d/zeroset/assets"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/render"
)

var scale = flag.Int("scale", 1, "make pictures this many times larger, and try as many times more formulas; for a real GPU")

func must[T *model.Model | *render.Device | *model.Cutter | model.BoundedSolid | render.Box](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func driverOf(d *render.Device) *driver { return gpuplan.DriverOf(d).(*driver) }

// The tests share two devices, since compiling is most of their time.
var (
	usual     = sync.OnceValue(func() *render.Device { return must(Open()) })
	fragments = sync.OnceValue(func() *render.Device {
		d := must(Open())
		driverOf(d).hasCompute = false
		return d
	})
)

// onBoth runs a test with compute shaders, and as on OpenGL 3.3.
func onBoth(t *testing.T, test func(*testing.T, *render.Device)) {
	t.Run("compute", func(t *testing.T) { test(t, usual()) })
	t.Run("fragment", func(t *testing.T) { test(t, fragments()) })
}

func rendererOn(d *render.Device) *render.Renderer {
	r := render.New(2)
	r.Use(d)
	return r
}

func compile(t *testing.T, script string) *model.Model {
	return must(model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{}))
}

func eachExample(t *testing.T, test func(*testing.T, *model.Model)) {
	names, err := fs.Glob(assets.Files, "examples/*.zs")
	if err != nil || len(names) == 0 {
		t.Fatal("there are no examples", err)
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(path.Base(name), ".zs"), func(t *testing.T) {
			text, err := fs.ReadFile(assets.Files, name)
			check(t, err)
			test(t, compile(t, string(text)))
		})
	}
}

func take(t *testing.T, d *render.Device, m *model.Model, s picture.Shot) draw.Image {
	t.Helper()
	img := s.NewImage()
	check(t, s.Draw(t.Context(), rendererOn(d), m, img))
	return img
}

// checkAlike allows a few pixels, in which a sample has gone the other way, to be unlike.
func checkAlike(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	const levels, share = 4, 0.005
	unlike, colors := 0, map[[4]uint8]bool{}
	for i := 0; i < len(want.Pix); i += 4 {
		colors[[4]uint8(want.Pix[i:])] = true
		for c := i; c < i+4; c++ {
			if d := int(got.Pix[c]) - int(want.Pix[c]); d < -levels || d > levels {
				unlike++
				break
			}
		}
	}
	if pixels := len(want.Pix) / 4; float64(unlike) > share*float64(pixels) || len(colors) < 20 {
		t.Errorf("%d of %d pixels are unlike the CPU's, which has %d colours", unlike, pixels, len(colors))
	}
}
