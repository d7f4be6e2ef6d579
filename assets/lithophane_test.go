package assets_test

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

func TestTheLithophaneIsAsThickAsItsPictureIsDark(t *testing.T) {
	if testing.Short() {
		t.Skip("it meshes a whole design")
	}
	src, err := frontend.ReadFile("examples/lithophane.zs")
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.Compile(t.Context(), src, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	data, _ := bundled.Sample("mountains.png")
	photo, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	const radius, pixel, frameTop, within = 108 / (2 * math.Pi / 3), 0.2, 4.5, 0.005
	e := m.Solid.Field.NewEvaluator()
	inside := func(arc, height, out float64) bool {
		sin, cos := math.Sincos(arc / radius)
		return e.Point(m.Solid.Field.Tape(), [3]float32{float32((radius + out) * sin), float32(radius - (radius+out)*cos), float32(height)}, nil)[0] < 0
	}
	// A bent column of height t has this much volume for each unit of its base.
	column := func(t float64) float64 { return t + t*t/(2*radius) }
	volume := (108*158 - 99*149) * column(frameTop)
	for row := range 750 {
		for col := range 500 {
			grey := float64(color.Gray16Model.Convert(photo.At(col, row)).(color.Gray16).Y) / 0xffff
			want := 0.8 + 2.2*(1-math.Pow(grey, 1/1.4))
			arc, height := (float64(col)+0.5)*pixel-50, 154-(float64(row)+0.5)*pixel
			volume += column(want) * pixel * pixel * min(max((49.6-math.Abs(arc))/pixel, 0), 1) * min(max((74.6-math.Abs(height-79))/pixel, 0), 1)
			if (row*500+col)%37 != 0 || math.Abs(arc) > 49 || math.Abs(height-79) > 74 {
				continue
			}
			if inside(arc, height, -within) || !inside(arc, height, within) || !inside(arc, height, want-within) || inside(arc, height, want+within) {
				t.Fatalf("at row %d and column %d, whose grey is %.3f, it is not %.3f mm thick", row, col, grey, want)
			}
		}
	}

	s, err := m.Sampling(t.Context(), model.Request{Cell: 0.6, Tolerance: new(0.02)})
	if err != nil {
		t.Fatal(err)
	}
	solid, warnings, err := m.Mesh(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	r, err := meshtest.Check(meshtest.Triangles(solid.Vertices, solid.Triangles))
	if err != nil || warnings != nil || r.Shells != 1 || r.Euler != 2 || math.Abs(r.Volume/volume-1) > 0.003 || math.Abs(float64(r.Lo[2])) > 1e-3 {
		t.Errorf("got %+v, %v and %q; the picture gives a volume of %g", r, err, warnings, volume)
	}
}
