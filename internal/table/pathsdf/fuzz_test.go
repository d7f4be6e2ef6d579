package pathsdf

import (
	"math"
	"testing"
)

// FuzzLoad reaches what a saved graph's checksum hides from the fuzzing of package ir.
func FuzzLoad(f *testing.F) {
	square := build(f, rectangle(0, 0, 2, 1))
	f.Add(square.Save())
	f.Add(build(f, disc(Point{1, 1}, 2)).Save())
	f.Add(Arrange([]Placed{{square, Point{}}, {square, Point{5, 0}}, {build(f, Region{Path: polygon(0, 0, 3, 0, 0, 2)}), Point{0, 4}}}).Save())
	f.Add(Arrange([]Placed{{square, Point{-1.25, 0}}, {square, Point{0, 0.375}}, {square, Point{}}}).Save())
	f.Fuzz(func(t *testing.T, data []byte) {
		o, err := Load(data)
		if err != nil {
			return
		}
		if _, err := Load(o.Save()); err != nil {
			t.Fatalf("it cannot be read again: %v", err)
		}
		points := []Point{{0.5, 0.5}, {0.5, 0.625}, {1, 1}, {-3, 4}, {5.5, 0}, {1 << 40, -1 << 40}}
		values, _ := sampleAt(o, points...)
		for i, p := range points {
			at := [3]float32{float32(p.X), float32(p.Y)}
			if least, most := o.Range(at, at); math.IsInf(float64(values[i]), 0) || !(least <= values[i] && values[i] <= most) {
				t.Fatalf("at %v: got %g, and the range %g to %g", p, values[i], least, most)
			}
		}
	})
}
