package pathsdf

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// FuzzLoad reaches what a saved graph's checksum hides from the fuzzing of package ir.
func FuzzLoad(f *testing.F) {
	square := build(f, rectangle(0, 0, 2, 1))
	f.Add(square.encode())
	f.Add(build(f, disc(geom.XY(1, 1), 2)).encode())
	f.Add(Arrange([]Placed{{square, geom.Vec2{}}, {square, geom.XY(5, 0)}, {build(f, Region{Path: polygon(0, 0, 3, 0, 0, 2)}), geom.XY(0, 4)}}).encode())
	f.Add(Arrange([]Placed{{square, geom.XY(-1.25, 0)}, {square, geom.XY(0, 0.375)}, {square, geom.Vec2{}}}).encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		o, err := decode(data)
		if err != nil {
			return
		}
		if _, err := decode(o.encode()); err != nil {
			t.Fatalf("it cannot be read again: %v", err)
		}
		points := []geom.Vec2{{X: 0.5, Y: 0.5}, {X: 0.5, Y: 0.625}, {X: 1, Y: 1}, {X: -3, Y: 4}, {X: 5.5, Y: 0}, {X: 1 << 40, Y: -1 << 40}}
		values, _ := sampleAt(o, points...)
		for i, p := range points {
			at := [3]float32{float32(p.X), float32(p.Y)}
			if least, most := o.Range(at, at); math.IsInf(float64(values[i]), 0) || !(least <= values[i] && values[i] <= most) {
				t.Fatalf("at %v: got %g, and the range %g to %g", p, values[i], least, most)
			}
		}
	})
}
