package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Nearly every distance is the root of a sum of squares. Taken one op at a time, that has a far larger
// remainder than it need have, and none at all near zero. So a branch remembers what it is the squares of.

// A form is what is known of how a branch was made.
type form struct {
	legs
	radial radial
	// slab is as radial, but for the square of the other branch.
	slab radial
	// hashedNaN has the bits of a hash that spells a NaN, which no interval can hold, or else 0.
	hashedNaN uint32
}

// A radial branch is scale × the root of another + offset. If its scale is zero, it is not known to be.
type radial struct {
	squares       int32
	scale, offset float32
	// slack is how far rounding may have taken it from that, near its zeros.
	slack float32
}

func (r radial) scaled(k, offset float64) radial {
	const rounding = 4 * ulp
	moved := k * float64(r.offset)
	return radial{r.squares, float32(k * float64(r.scale)), float32(moved + offset), float32(math.Abs(k)*float64(r.slack) + rounding*(math.Abs(moved)+math.Abs(offset)))}
}

// sheetOf is a model with the same zeros as a branch. A ball or a tube is an exact quadric once it is squared.
func (e *Evaluator) sheetOf(b *branch) Model {
	radius := -float64(b.radial.offset) / float64(b.radial.scale)
	if b.radial.scale == 0 || !(radius > 0) {
		return b.Model
	}
	var m Model
	side := math.Copysign(1, float64(b.radial.scale))
	m.SetScaled(side, &e.branches[b.radial.squares].Model, -side*radius*radius)
	m.Remainder += 2 * radius * float64(b.radial.slack) / math.Abs(float64(b.radial.scale))
	if !(b.crookedness() < m.crookedness()) {
		return m
	}
	return b.Model
}

// sheetsOf appends models with the same zeros as a branch. The two sides of a slab are flat, though its square is not.
func (e *Evaluator) sheetsOf(sheets []Model, b *branch) []Model {
	half := math.Sqrt(-float64(b.slab.offset) / float64(b.slab.scale))
	if b.slab.scale == 0 || !(half > 0) {
		return append(sheets, e.sheetOf(b))
	}
	leg, outwards := &e.branches[b.slab.squares], math.Copysign(1, float64(b.slab.scale))
	slack := float64(b.slab.slack) / math.Abs(float64(b.slab.scale)) / half
	for _, side := range [...]float64{1, -1} {
		if lo, hi := ends(leg.Interval); lo-slack <= side*half && side*half <= hi+slack {
			sheets = append(sheets, Model{})
			m := &sheets[len(sheets)-1]
			m.SetScaled(side*outwards, &leg.Model, -outwards*half)
			m.Remainder += slack
		}
	}
	return sheets
}

// crookedness says how far a model is from a plane, for its slope. A remainder is worse than a bend, which is known.
func (m *Model) crookedness() float64 {
	return (m.Bend() + 4*m.Remainder + 16*m.Wild) / m.Linear.Norm1()
}

// legs lists the branches whose squares add up to one. With none, it is not known to be such a sum.
type legs struct {
	of    [3]int32
	count int32
}

func (l *legs) setOne(branch int32) { l.of[0], l.count = branch, 1 }

// setSum is for two branches that are added. It finds l empty.
func (l *legs) setSum(a, b *branch) {
	switch {
	case a.Lo == 0 && a.Hi == 0:
		*l = b.legs
	case b.Lo == 0 && b.Hi == 0:
		*l = a.legs
	case a.count > 0 && b.count > 0 && int(a.count+b.count) <= len(l.of):
		for k := range a.count {
			l.of[k] = a.of[k]
		}
		for k := range b.count {
			l.of[a.count+k] = b.of[k]
		}
		l.count = a.count + b.count
	}
}

// underflow is the root of a square that float32 may lose.
const underflow = 0x1p-62

// setNorm is the length of a vector, which lies from lo to hi. It is the part along the vector's
// usual direction, plus the square of the rest over the sum of that part and the length.
func (e *Evaluator) setNorm(m *Model, l legs, lo, hi float64) {
	var within geom.Box
	var weights geom.Vec
	for k, i := range l.of[:l.count] {
		leg := &e.branches[i]
		within.Lo.Set(k, float64(leg.Lo))
		within.Hi.Set(k, float64(leg.Hi))
		weights = weights.Add(leg.spread())
	}
	direction := within.Center().Unit()
	*m = Model{Remainder: underflow}
	for k, i := range l.of[:l.count] {
		m.SetSum(1, m, direction.At(k), &e.branches[i].Model)
	}
	var rest, part Model
	for k, i := range l.of[:l.count] {
		part.SetSum(1, &e.branches[i].Model, -direction.At(k), m)
		part.setParabola(&part, 0, 0, 0, 1, 0)
		rest.SetSum(1, &rest, 1, &part)
	}
	_, mostRest := rest.Range()
	from, to := m.Range()
	least, most := 1/(max(to, 0)+min(hi, math.Sqrt(max(from*from, to*to)+mostRest))), 1/(from+max(from, lo))
	err := mostRest * (most - least) / 2
	// Near zero it is a cone. That is convex, so it is furthest above its tangent plane at a corner.
	above := 0.0
	for corner := range 1 << l.count {
		p := within.Lo.Add(times(within.Size(), geom.XYZ(float64(corner&1), float64(corner>>1&1), float64(corner>>2))))
		above = max(above, p.Len()-p.Dot(direction))
	}
	if from > 0 && err+most*rest.Remainder < above/2 {
		m.SetSum(1, m, (least+most)/2, &rest)
		m.addError(err, weights)
		return
	}
	m.Center, m.Wild = m.Center+above/2, m.Wild+above/2
	m.addError(above/2, weights)
}
