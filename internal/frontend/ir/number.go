package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// quietNaN is the NaN that is written as just nan. Any other is written with its bits, since a hash can read
// them.
const quietNaN = 0x7fc00000

// formatConstant gives the shortest text that reads back as the same bits.
func formatConstant(v float32) string {
	switch bits := math.Float32bits(v); {
	case bits == quietNaN:
		return "nan"
	case f32.IsNaN(v):
		return fmt.Sprintf("nan:%08x", bits)
	case v == f32.Inf:
		return "inf"
	case v == -f32.Inf:
		return "-inf"
	}
	return decimal(float64(v), 32)
}

func decimal(v float64, bits int) string {
	if size := math.Abs(v); size == 0 || size >= 1e-5 && size < 1e9 {
		return strconv.FormatFloat(v, 'f', -1, bits)
	}
	return strconv.FormatFloat(v, 'e', -1, bits)
}

func parseConstant(text string) (v float32, ok bool) {
	if digits, hasBits := strings.CutPrefix(strings.ToLower(text), "nan:"); hasBits {
		bits, err := strconv.ParseUint(digits, 16, 32)
		v = math.Float32frombits(uint32(bits))
		return v, err == nil && f32.IsNaN(v)
	}
	wide, err := syntax.ParseNumber(text, 32)
	if math.IsNaN(wide) {
		return math.Float32frombits(quietNaN), true
	}
	return float32(wide), err == nil
}
