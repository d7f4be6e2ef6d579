package typeset

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// paragraph has 500 characters, and is about 36 by 16.
var paragraph = strings.Repeat("Twelve dozen jackdaws love my big quartz sphinxes\n", 10)

var centred = Style{Align: 0.5, Leading: 1.7}

func set(t testing.TB, f *Font, text string, style Style) Text {
	t.Helper()
	result, err := f.Set(text, style, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func BenchmarkSet(b *testing.B) {
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			set(b, embedded("Regular")(), paragraph, centred)
		}
	})
	b.Run("again", func(b *testing.B) {
		for b.Loop() {
			set(b, BuiltIn(DefaultFont), paragraph, centred)
		}
	})
}

// BenchmarkLookUp tries square tiles whose side is a share of the height of a capital.
func BenchmarkLookUp(b *testing.B) {
	o := set(b, BuiltIn(DefaultFont), paragraph, centred).Outline
	for _, side := range []float32{0.05, 0.5, 4} {
		r, tiles := rand.New(rand.NewPCG(1, 2)), make([][3][]float32, 500)
		for i := range tiles {
			x, y := 36*r.Float32()-18, 16*r.Float32()-8
			for k := range 256 {
				tiles[i][0], tiles[i][1] = append(tiles[i][0], x+side*float32(k%16)/16), append(tiles[i][1], y+side*float32(k/16)/16)
			}
		}
		b.Run(fmt.Sprint("points/", side), func(b *testing.B) {
			values := make([]float32, 256)
			for i := 0; b.Loop(); i++ {
				o.Eval(&tiles[i%len(tiles)], values, nil)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(256*b.N), "ns/point")
		})
		b.Run(fmt.Sprint("range/", side), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				t := &tiles[i%len(tiles)]
				o.Range([3]float32{t[0][0], t[1][0]}, [3]float32{t[0][255], t[1][255]})
			}
		})
	}
}
