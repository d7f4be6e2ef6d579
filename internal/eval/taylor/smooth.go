package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A curve is a smooth function of one number.
type curve struct {
	at func(float64) float64
	// third bounds the size of its third derivative, from lo to hi. It is infinite or NaN at a singularity.
	third func(lo, hi float64) float64
}

func nearest(lo, hi float64) float64 { return max(lo, -hi, 0) }

func one(_, _ float64) float64 { return 1 }

func arcThird(lo, hi float64) float64 {
	u := max(-lo, hi)
	return (1 + 2*u*u) / math.Pow(1-u*u, 2.5)
}

var (
	reciprocal = curve{func(a float64) float64 { return 1 / a }, func(lo, hi float64) float64 { u := nearest(lo, hi); return 6 / (u * u * u * u) }}

	curves = [...]curve{
		expr.Sqrt: {math.Sqrt, func(lo, _ float64) float64 { return 0.375 / (lo * lo * math.Sqrt(lo)) }},
		expr.Sin:  {math.Sin, one},
		expr.Cos:  {math.Cos, one},
		expr.Tan: {math.Tan, func(lo, hi float64) float64 {
			a, b := math.Tan(lo), math.Tan(hi)
			if a > b || hi-lo > 3 {
				return math.Inf(1)
			}
			t := max(a*a, b*b)
			return 2 * (1 + t) * (1 + 3*t)
		}},
		expr.Asin: {math.Asin, arcThird},
		expr.Acos: {math.Acos, arcThird},
		expr.Atan: {math.Atan, func(lo, hi float64) float64 { u := 1 + nearest(lo, hi)*nearest(lo, hi); return min(2, 6/(u*u)) }},
		expr.Exp:  {math.Exp, func(_, hi float64) float64 { return math.Exp(hi) }},
		expr.Ln:   {math.Log, func(lo, _ float64) float64 { lo = max(lo, 0); return 2 / (lo * lo * lo) }},
	}
)

// setCurve interpolates a curve at the three Chebyshev nodes of a's range, which leaves a quarter of the error of its series.
func (m *Model) setCurve(c *curve, a *Model, lo, hi float64) {
	const node, narrowest = 0.8660254037844386, 0x1p-24 // any narrower, and differences would be all rounding
	middle := (lo + hi) / 2
	value := c.at(middle)
	if lo == hi {
		*m = Model{Center: value}
		return
	}
	reach := max((hi-lo)/2, narrowest*math.Abs(middle))
	step := node * reach
	before, after := c.at(middle-step), c.at(middle+step)
	err := c.third(middle-reach, middle+reach) * reach * reach * reach / 24
	m.setParabola(a, middle, value, (after-before)/(2*step), (after+before-2*value)/(2*step*step), err)
}

var unknown = Model{Remainder: math.Inf(1), Wild: math.Inf(1)}

func ends(r expr.Interval) (lo, hi float64) { return float64(r.Lo), float64(r.Hi) }

// setAngle is atan2, measured from the direction of the middle of its operands, so that it has no cut.
func (m *Model) setAngle(y, x *branch) {
	midY, midX := (float64(y.Lo)+float64(y.Hi))/2, (float64(x.Lo)+float64(x.Hi))/2
	var along, across Model
	along.SetSum(midX, &x.Model, midY, &y.Model)
	across.SetSum(midX, &y.Model, -midY, &x.Model)
	lo, hi := along.Range()
	if !(lo > 0) {
		*m = unknown
		return
	}
	along.setCurve(&reciprocal, &along, lo, hi)
	m.setProduct(&across, &along)
	lo, hi = m.Range()
	m.setCurve(&curves[expr.Atan], m, lo, hi)
	m.Center += math.Atan2(midY, midX)
}

// apply sets the model of a smooth op, and gives the share of its size by which float32 may round it.
// For any other op the remainder is infinite.
func (m *Model) apply(op expr.Op, a, b *branch) (rounding float64) {
	switch op {
	case expr.Add:
		m.SetSum(1, &a.Model, 1, &b.Model)
	case expr.Sub:
		m.SetSum(1, &a.Model, -1, &b.Model)
	case expr.Neg:
		m.SetScaled(-1, &a.Model, 0)
	case expr.Square:
		m.setParabola(&a.Model, 0, 0, 0, 1, 0)
	case expr.Mul:
		switch {
		case b.Lo == b.Hi:
			m.SetScaled(float64(b.Lo), &a.Model, 0)
		case a.Lo == a.Hi:
			m.SetScaled(float64(a.Lo), &b.Model, 0)
		default:
			m.setProduct(&a.Model, &b.Model)
		}
	case expr.Div:
		if b.Lo == b.Hi {
			m.SetScaled(1/float64(b.Lo), &a.Model, 0)
			break
		}
		m.setCurve(&reciprocal, &b.Model, float64(b.Lo), float64(b.Hi))
		m.setProduct(&a.Model, m)
	case expr.Sqrt, expr.Sin, expr.Cos, expr.Tan, expr.Asin, expr.Acos, expr.Atan, expr.Exp, expr.Ln:
		if m.setCurve(&curves[op], &a.Model, float64(a.Lo), float64(a.Hi)); op != expr.Sqrt {
			return f32.Slack
		}
	default:
		*m = unknown
	}
	return ulp
}

// ulp is twice what one operation may round by, which leaves room for the rounding of float64 here.
const ulp = 0x1p-23
