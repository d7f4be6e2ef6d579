package table

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// MaxWords is the size of the largest packed table: 256 MB.
	MaxWords = 1 << 26
	// MaxWhole is the largest count or offset that a word can hold. Every whole number up to it is a float32.
	MaxWhole = 1 << 24
	// MaxDistance is more than the distance from any argument to anything that a table holds.
	MaxDistance = 4 * expr.TableReach
)

// Pack lays a table out as a flat array of float32 for a shader, as package shader describes.
// It fails if the table is too large, or is not one of Zeroset's own.
func Pack(t expr.Table) (words []float32, err error) {
	if own, ok := t.(Table); ok {
		return own.Pack()
	}
	return nil, fmt.Errorf("a table of type %T exists only as Go code; pictures, grids, text, drawings and meshes can be written as data", t)
}

// A Header is what a shader knows of a table of any kind. The GPU finds intervals from it.
type Header struct {
	Kind *Kind
	// Least and Most bound the value everywhere.
	Least, Most float32
	// AxisLipschitz bounds the size of the derivative by each argument, and Lipschitz the length
	// of the gradient. They may be infinite; no other word of a table may.
	AxisLipschitz [3]float32
	Lipschitz     float32
}

// Begin gives the header's words, with room for a table of so many in all.
func (h Header) Begin(size int) []float32 {
	by := h.AxisLipschitz
	return append(make([]float32, 0, size), float32(h.Kind.Tag), h.Least, h.Most, by[0], by[1], by[2], h.Lipschitz)
}

// TooLarge is the error for a table that would take more words than its limit.
func TooLarge(what string, words, limit int) error {
	return fmt.Errorf("%s is too large for a shader: it takes %d numbers, and the limit is %d", what, words, limit)
}

// Above is a float32 that is more than v, for rounding a bound outwards.
func Above(v float64) float32 { return math.Nextafter32(float32(v), float32(math.Inf(1))) }

// Below is a float32 that is less than v.
func Below(v float64) float32 { return -Above(-v) }
