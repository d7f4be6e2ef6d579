package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A curve is a smooth function of one number.
type curve struct {
	at func(float64) float64
	// third bounds the size of its third divided difference, over three nodes at which it has the values a, b and c
	// and any point from lo to hi. That is a sixth of a third derivative. It may be infinite or NaN at a singularity.
	third func(lo, hi, a, b, c float64) float64
}

func nearest(lo, hi float64) float64 { return larger(larger(lo, -hi), 0) }

func rootThird(lo, _, a, b, c float64) float64 {
	d := math.Sqrt(lo)
	return (a + b + c + d) / ((a + b) * (a + c) * (b + c) * (a + d) * (b + d) * (c + d))
}

func waveThird(_, _, _, _, _ float64) float64 { return 1.0 / 6 }

func tanThird(lo, hi, _, _, _ float64) float64 {
	a, b := math.Tan(lo), math.Tan(hi)
	if a > b || hi-lo > 3 {
		return math.Inf(1)
	}
	t := max(a*a, b*b)
	return (1 + t) * (1 + 3*t) / 3
}

func arcThird(lo, hi, _, _, _ float64) float64 {
	u := max(-lo, hi)
	return (1 + 2*u*u) / math.Pow(1-u*u, 2.5) / 6
}

func atanThird(lo, hi, _, _, _ float64) float64 {
	u := 1 + nearest(lo, hi)*nearest(lo, hi)
	return min(1.0/3, 1/(u*u))
}

var (
	reciprocal = curve{func(a float64) float64 { return 1 / a }, func(lo, hi, a, b, c float64) float64 { return math.Abs(a*b*c) / nearest(lo, hi) }}

	curves = [...]curve{
		expr.Sqrt: {math.Sqrt, rootThird},
		expr.Sin:  {math.Sin, waveThird},
		expr.Cos:  {math.Cos, waveThird},
		expr.Tan:  {math.Tan, tanThird},
		expr.Asin: {math.Asin, arcThird},
		expr.Acos: {math.Acos, arcThird},
		expr.Atan: {math.Atan, atanThird},
		expr.Exp:  {math.Exp, func(_, hi, _, _, _ float64) float64 { return math.Exp(hi) / 6 }},
		expr.Ln:   {math.Log, func(lo, _, _, _, _ float64) float64 { lo = max(lo, 0); return 1 / (3 * lo * lo * lo) }},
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
	reach := larger((hi-lo)/2, narrowest*math.Abs(middle))
	step := node * reach
	before, after, perStep := c.at(middle-step), c.at(middle+step), 1/step
	err := c.third(middle-reach, middle+reach, before, value, after) * reach * reach * reach / 4
	m.setParabola(a, middle, value, (after-before)/2*perStep, (after+before-2*value)/2*perStep*perStep, err)
}

// widestWave is how far an angle may range for setWave.
const widestWave = 2

// setWave is a sine or a cosine, with its interval, for the cost of one. Its series is economised by Chebyshev's polynomials.
func (b *branch) setWave(op expr.Op, a *Model, lo, hi float64) {
	middle, r := (lo+hi)/2, (hi-lo)/2
	value, slope := math.Sincos(middle)
	if op == expr.Cos {
		value, slope = slope, -value
	}
	r2 := r * r
	err := r2 * r * (math.Abs(slope)*(1.0/24+r2*(1.0/120)) + math.Abs(value)*r*(1.0/192+r2*(1.0/720)))
	bend := value * (r2*(1.0/24) - 0.5)
	value, slope = value*(1-r2*r2*(1.0/192)), slope*(1-r2/8)
	b.setParabola(a, middle, value, slope, bend, err)
	rise := math.Abs(slope) * r
	least, most := value+bend*r2-rise, value+bend*r2+rise
	if rise < 2*math.Abs(bend)*r2 { // it turns
		peak := value - slope*slope/(4*bend)
		least, most = min(least, peak), max(most, peak)
	}
	err += 2*f32.Slack*larger(-least, most) + f32.SmallestNormal
	b.Lo, b.Hi = float32(larger(least-err, -1)), float32(-larger(-most-err, -1))
}

var unknown = Model{Remainder: math.Inf(1), Wild: math.Inf(1)}

func ends(r expr.Interval) (lo, hi float64) { return float64(r.Lo), float64(r.Hi) }

// setAngle is atan2, measured from the direction of the middle of its operands, so that it has no cut.
// That is the imaginary part of ln(1 + w), where w = u + iv is small, and so is about v - uv.
func (m *Model) setAngle(y, x *branch) {
	midY, midX := (float64(y.Lo)+float64(y.Hi))/2, (float64(x.Lo)+float64(x.Hi))/2
	scale := 1 / (midX*midX + midY*midY)
	var along, across Model
	along.SetSum(midX*scale, &x.Model, midY*scale, &y.Model)
	across.SetSum(midX*scale, &y.Model, -midY*scale, &x.Model)
	lo, hi := along.Range()
	from, to := across.Range()
	u, v := larger(1-lo, hi-1), larger(-from, to)
	w := math.Sqrt(u*u + v*v)
	if !(w < 1) {
		*m = unknown
		return
	}
	// The next term is u²v - v³/3, most of which a multiple of v can stand for. Then come uv³ - u³v and the rest.
	err := v*(u*u/2+v*v/12+u*larger(u*u, v*v)) + w*w*w*w*min(v, w/5)/(1-w)
	weights := along.spread().Add(across.spread())
	along.SetScaled(-1, &along, 2+u*u/2-v*v/4)
	m.setProduct(&across, &along)
	m.Center += math.Atan2(midY, midX)
	if m.addError(err, weights); err > resolved*v {
		m.Wild += err
	}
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
