// Package taylor encloses a tape, over one box, in piecewise Taylor models of the second order.
//
// A [Model] is a quadratic and a remainder, which shrinks with the cube of the box's size. One model
// cannot follow a crease or a jump, so each value has a few of them, its branches: at each point
// the value is within the remainder of at least one. For max(|x| - 5, y) near a corner:
//
//	|x|                x, -x
//	|x| - 5            x - 5, -x - 5
//	max(|x| - 5, y)    x - 5, -x - 5, y
//
// The branches that cross zero are the sheets on which any surface in the box must lie. That tells a
// mesher how curved the surface is, and that it hides nothing between samples.
//
// All of it is plain Go, so every back end gets the same answer. Remainders allow for the rounding of float32.
package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
)

// A Model is a function of a point ε, whose coordinates run from -1 to 1 across the box:
//
//	Center + Linear·ε + Squares·(εx², εy², εz²) + Products·(εy εz, εz εx, εx εy) ± Remainder
type Model struct {
	Center                    float64
	Linear, Squares, Products geom.Vec
	Remainder                 float64
	// Wild is the part of the remainder that may be detail smaller than the box. The rest comes from
	// functions that are smooth at that scale, and is mostly overestimate.
	Wild float64
	// Blame says how much of the remainder is due to the box's length along each axis.
	Blame geom.Vec
	// IsMuddled says, of a sheet, that it comes from more branches than could be kept apart, or from a singularity.
	IsMuddled bool
}

func times(a, b geom.Vec) geom.Vec { return geom.Vec{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

// mixed has the terms of (a·ε)(b·ε) that go with a model's products.
func mixed(a, b geom.Vec) geom.Vec {
	return geom.Vec{X: a.Y*b.Z + a.Z*b.Y, Y: a.Z*b.X + a.X*b.Z, Z: a.X*b.Y + a.Y*b.X}
}

// At is the value of the quadratic.
func (m *Model) At(e geom.Vec) float64 {
	return m.Center + m.Linear.Dot(e) + m.Squares.Dot(times(e, e)) + m.Products.Dot(mixed(e, e))/2
}

// Tangent is the value of the quadratic, and its gradient by ε.
func (m *Model) Tangent(e geom.Vec) (value float64, gradient geom.Vec) {
	gradient = m.Linear.AddScaled(times(m.Squares, e), 2).Add(mixed(m.Products, e))
	return m.Center + m.Linear.Add(gradient).Dot(e)/2, gradient
}

// spread says how much it varies along each axis.
func (m *Model) spread() geom.Vec {
	p := m.Products.Abs()
	return m.Linear.Abs().Add(m.Squares.Abs()).Add(m.Blame).Add(geom.Vec{X: p.Y + p.Z, Y: p.Z + p.X, Z: p.X + p.Y})
}

// Axes are those that it depends on.
func (m *Model) Axes() (axes tape.Kind) {
	for axis, spread := range m.spread().Array() {
		if spread != 0 {
			axes |= 1 << axis
		}
	}
	return axes
}

// shares scales some weights to a sum of 1.
func shares(weights geom.Vec) geom.Vec {
	if sum := weights.X + weights.Y + weights.Z; sum > 0 && sum < math.MaxFloat64 {
		return weights.Scale(1 / sum)
	}
	return geom.Vec{}
}

// addError adds to the remainder, and blames the axes in proportion to some weights.
func (m *Model) addError(amount float64, weights geom.Vec) {
	m.Remainder, m.Blame = m.Remainder+amount, m.Blame.AddScaled(shares(weights), min(amount, math.MaxFloat32))
}

// Bend is the most that the terms of the second order come to.
func (m *Model) Bend() float64 { return m.Squares.Norm1() + m.Products.Norm1() }

// Range holds all of its values.
func (m *Model) Range() (lo, hi float64) {
	middle := m.Center + (m.Squares.X+m.Squares.Y+m.Squares.Z)/2
	reach := m.Linear.Norm1() + m.Squares.Norm1()/2 + m.Products.Norm1() + m.Remainder
	return middle - reach, middle + reach
}

// SetSum makes m into j a + k b. It may be one of them, as in each of these methods.
func (m *Model) SetSum(j float64, a *Model, k float64, b *Model) {
	m.Center = j*a.Center + k*b.Center
	m.Linear = a.Linear.Scale(j).AddScaled(b.Linear, k)
	m.Squares = a.Squares.Scale(j).AddScaled(b.Squares, k)
	m.Products = a.Products.Scale(j).AddScaled(b.Products, k)
	j, k = math.Abs(j), math.Abs(k)
	m.Remainder, m.Wild, m.Blame = j*a.Remainder+k*b.Remainder, j*a.Wild+k*b.Wild, a.Blame.Scale(j).AddScaled(b.Blame, k)
}

// SetScaled makes m into k a + offset.
func (m *Model) SetScaled(k float64, a *Model, offset float64) {
	m.Center, m.Linear, m.Squares, m.Products = k*a.Center+offset, a.Linear.Scale(k), a.Squares.Scale(k), a.Products.Scale(k)
	k = math.Abs(k)
	m.Remainder, m.Wild, m.Blame = k*a.Remainder, k*a.Wild, a.Blame.Scale(k)
}

// A part is the size of a model's terms of one order, and how much of that lies along each axis.
type part struct {
	size   float64
	byAxis geom.Vec
}

// parts measures the terms of the second order from the middle of their range, which is lift above the centre.
// That halves what the squares add to the remainder of a product.
func (m *Model) parts() (lift float64, linear, bend part) {
	l, s, p := m.Linear.Abs(), m.Squares.Abs(), m.Products.Abs()
	s = geom.Vec{X: s.X + p.Y + p.Z, Y: s.Y + p.Z + p.X, Z: s.Z + p.X + p.Y}.Scale(0.5)
	return (m.Squares.X + m.Squares.Y + m.Squares.Z) / 2, part{l.X + l.Y + l.Z, l}, part{s.X + s.Y + s.Z, s}
}

// setProduct puts the terms of the third and fourth order in the remainder. It sets one field at a time,
// as the rest do, since Go would make a whole Model on the stack and then stall on copying it.
func (m *Model) setProduct(a, b *Model) {
	liftA, linearA, bendA := a.parts()
	liftB, linearB, bendB := b.parts()
	midA, midB := a.Center+liftA, b.Center+liftB
	sizeA, sizeB := math.Abs(midA)+linearA.size+bendA.size, math.Abs(midB)+linearB.size+bendB.size+b.Remainder
	m.Remainder = a.Remainder*sizeB + b.Remainder*sizeA + linearA.size*bendB.size + bendA.size*(linearB.size+bendB.size)
	m.Wild = a.Wild*sizeB + b.Wild*sizeA
	// Each factor of a term has an equal share of the blame for it.
	const third = 1.0 / 3
	m.Blame = a.Blame.Scale(sizeB).AddScaled(b.Blame, sizeA).
		AddScaled(linearA.byAxis, third*bendB.size).AddScaled(bendA.byAxis, 2*third*linearB.size+bendB.size/2).
		AddScaled(linearB.byAxis, third*bendA.size).AddScaled(bendB.byAxis, 2*third*linearA.size+bendA.size/2)
	m.Center = a.Center*b.Center - liftA*liftB
	m.Squares = times(a.Linear, b.Linear).AddScaled(a.Squares, midB).AddScaled(b.Squares, midA)
	m.Products = mixed(a.Linear, b.Linear).AddScaled(a.Products, midB).AddScaled(b.Products, midA)
	m.Linear = a.Linear.Scale(midB).AddScaled(b.Linear, midA)
}

// If a function's own error is a larger share of its variation than this, the box is too large to resolve it.
const resolved = 0.2

// setParabola makes m into value + slope (a - about) + bend (a - about)², give or take an error.
func (m *Model) setParabola(a *Model, about, value, slope, bend, err float64) {
	lift, linear, own := a.parts()
	d := a.Center + lift - about
	value, slope = value+d*(slope+d*bend), slope+2*d*bend
	steep, curved, reach := math.Abs(slope), math.Abs(bend), linear.size+a.Remainder
	gain := steep + curved*(2*(linear.size+own.size)+a.Remainder)
	err += curved * own.size * (2*linear.size + own.size)
	blame, wild := a.Blame.Scale(gain), gain*a.Wild
	if err > resolved*(steep*(reach+own.size)+curved*reach*reach) || !(err < math.MaxFloat32) {
		wild += err
	}
	if err > 0 {
		blame = blame.AddScaled(shares(linear.byAxis.AddScaled(own.byAxis, 2).Add(a.Blame)), err)
	}
	m.Center, m.Remainder, m.Wild, m.Blame = value-slope*lift, gain*a.Remainder+err, wild, blame
	m.Squares = a.Squares.Scale(slope).AddScaled(times(a.Linear, a.Linear), bend)
	m.Products = a.Products.Scale(slope).AddScaled(mixed(a.Linear, a.Linear), bend)
	m.Linear = a.Linear.Scale(slope)
}

// Restrict makes m the model of the part of its box that has some centre and half-width along an axis.
// Its remainder stays as it is, but Blame becomes a forecast of what the smaller box's own would be.
func (m *Model) Restrict(axis int, center, half float64) {
	u, v := (axis+1)%3, (axis+2)%3
	linear, square, withU, withV := m.Linear.At(axis), m.Squares.At(axis), m.Products.At(v), m.Products.At(u)
	m.Center += center * (linear + center*square)
	m.Linear.Set(axis, half*(linear+2*center*square))
	m.Linear.Set(u, m.Linear.At(u)+center*withU)
	m.Linear.Set(v, m.Linear.At(v)+center*withV)
	m.Squares.Set(axis, half*half*square)
	m.Products.Set(v, half*withU)
	m.Products.Set(u, half*withV)
	left := 1 - (1-half)*shares(m.Blame).At(axis)
	m.Blame.Set(axis, half*m.Blame.At(axis))
	m.Blame = m.Blame.Scale(left * left)
}

// Distance is the most by which two quadratics differ.
func (m *Model) Distance(to *Model) float64 {
	return math.Abs(m.Center-to.Center) + m.Linear.Sub(to.Linear).Norm1() + m.Squares.Sub(to.Squares).Norm1() + m.Products.Sub(to.Products).Norm1()
}

// widen makes m hold the values of another too.
func (m *Model) widen(other *Model) {
	var apart Model
	apart.SetSum(0.5, m, -0.5, other)
	distance := m.Distance(other) / 2
	remainder, wild := max(m.Remainder, other.Remainder), max(m.Wild, other.Wild)
	m.SetSum(0.5, m, 0.5, other)
	m.Remainder, m.Wild = remainder, wild+distance
	weights := apart.spread()
	if weights == (geom.Vec{}) {
		weights = geom.XYZ(1, 1, 1)
	}
	m.addError(distance, weights)
}
