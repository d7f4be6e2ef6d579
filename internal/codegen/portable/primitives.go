package portable

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
)

// Only the signatures in this file are translated. Each dialect has its own spelling of them.

// Abs clears the sign of a.
func Abs(a float32) float32 { return f32.Abs(a) }

// Floor rounds down.
func Floor(a float32) float32 { return f32.Floor(a) }

// Ceil rounds up.
func Ceil(a float32) float32 { return f32.Ceil(a) }

// Exp is e to the power a.
func Exp(a float32) float32 { return f32.Exp(a) }

// Float32bits gives the bits of a.
func Float32bits(a float32) uint32 { return math.Float32bits(a) }

// Float32frombits gives the number that bits spell.
func Float32frombits(bits uint32) float32 { return math.Float32frombits(bits) }

// Pick is ifTrue or ifFalse.
func Pick(condition bool, ifTrue, ifFalse float32) float32 {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// root may be anything below zero.
func root(a float32) float32 { return f32.Sqrt(a) }

// logarithm may be anything at or below zero.
func logarithm(a float32) float32 { return f32.Ln(a) }
