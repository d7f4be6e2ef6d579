package mesh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/eval/taylor"
	"github.com/zeroset3d/zeroset/vm"
)

// A box may be a cell if it holds few sheets, and each is close to a gentle quadric. All of these
// but the first are in tolerances.
const (
	// mostTurn is how far a sheet's gradient may change across half a cell, as a share of its length.
	mostTurn = 0.85
	// mostRough is how far fine detail may take a sheet from its quadric. Any that is twice as high cannot hide.
	mostRough = 0.5
	// mostSag is how far it may be from flat. Chains and loops get as many more vertices as that takes.
	mostSag = 7.0
	// Sheets that graze each other, or may meet in a corner, must be flatter.
	closeSag = 2.0
	// The whole of a model's remainder may be this share of that. Samples see whatever part of it is true.
	looseShare = 1.5
	// Sheets that are this close all through a cell are one.
	sameSheet = 1.0 / 8
	// Sheets that come this close without crossing any further are tangent.
	tangentGap = 0.4
	// A wall's sides may move by this share of its thickness, but need not be nearer than finestWall.
	wallShare, finestWall = 0.25, 1.0 / 8
)

const (
	mostSheets = 7
	// So many surfaces can make a corner, or a feature that crosses no edge. A cell has no more, unless they all face one way.
	cornerSurfaces = 3
	// Samples stand in for a muddled sheet in a box whose half diagonal is so few cells.
	muddledCells = 3
)

// A sheet is a model of some surface, scaled so that it is a distance.
type sheet struct {
	taylor.Model
	normal geom.Vec
	turn   float64
	// spread is how far from it are any that it stands for.
	spread float64
	// surface is the same for sheets that are tangent, as a fillet is to a face.
	surface int
}

// findSheets makes a sheet of each model, or blames those that are too rough or turn too much.
func (x *examiner) findSheets() (blame geom.Vec) {
	x.sheets, x.givenUp, x.muddled = x.sheets[:0], 0, 0
	for i := range x.models {
		m := &x.models[i]
		gradient, squares, products := times(m.Linear, x.perHalf), m.Squares.Abs().Scale(2), m.Products.Abs()
		slope, change := x.slopeOf(m)
		turns, isRough := !(change < mostTurn*slope), !(m.Wild < mostRough*x.tolerance*slope && m.Remainder < looseShare*mostSag*x.tolerance*slope)
		var own geom.Vec
		switch {
		case (turns || isRough) && m.IsMuddled && times(along(m.Axes()), x.half).Len() < muddledCells*x.cell:
			x.givenUp, x.muddled = x.givenUp|m.Axes(), x.muddled|m.Axes()
		case turns && m.Bend() > m.Remainder:
			p := x.perHalf
			own = x.blame(times(squares, p).Add(geom.XYZ(products.Y*p.Z+products.Z*p.Y, products.Z*p.X+products.X*p.Z, products.X*p.Y+products.Y*p.X)), m.Axes())
		case (turns || isRough) && m.Blame != geom.Vec{}:
			own = x.blame(x.evened(m.Blame), m.Axes())
		case !turns: // if it is rough, that is all rounding, which no smaller box would mend
			s := sheet{normal: gradient.Scale(1 / slope), turn: change / slope}
			s.SetScaled(1/slope, m, 0)
			x.addSheet(&s)
		default: // it is lost in rounding, which may be only that of the larger box that it comes from
			x.givenUp |= m.Axes()
		}
		if crooked := m.Remainder + m.Bend(); own != (geom.Vec{}) {
			blame = blame.AddScaled(own, min(crooked/m.Linear.Norm1(), 1)/own.Norm1())
		}
	}
	return blame
}

// slopeOf gives the length of a model's gradient, and the most that it changes across half the box.
func (x *examiner) slopeOf(m *taylor.Model) (slope, change float64) {
	p := m.Products.Abs()
	return times(m.Linear, x.perHalf).Len(), times(geom.XYZ(p.Y+p.Z, p.Z+p.X, p.X+p.Y).AddScaled(m.Squares.Abs(), 2), x.perHalf).Len()
}

// evened leans a model's blame towards the longer sides. It is only a guess, which must not make a needle of the box.
func (x *examiner) evened(blame geom.Vec) geom.Vec {
	return times(blame, geom.XYZ(math.Sqrt(x.half.X), math.Sqrt(x.half.Y), math.Sqrt(x.half.Z)))
}

func (x *examiner) addSheet(s *sheet) {
	for i := range x.sheets {
		if other := &x.sheets[i]; other.normal.Dot(s.normal) > 0 {
			if distance := other.Distance(&s.Model); distance < sameSheet*x.tolerance {
				other.spread, other.Blame = max(other.spread, distance), other.Blame.Max(s.Blame)
				return
			}
		}
	}
	x.sheets = append(x.sheets, *s)
}

// judgeSheets finishes the finding for a box whose sheets are all gentle.
func (x *examiner) judgeSheets(t *vm.Tape, f *finding) {
	f.varies = x.givenUp
	for i := range x.sheets {
		f.varies |= x.sheets[i].Axes()
	}
	if len(x.sheets) > mostSheets {
		f.blame = x.blame(x.crowding(), f.varies)
		return
	}
	tolerance, allowed := x.compareSheets()
	mayHide := x.surfaces() >= cornerSurfaces
	if mayHide {
		allowed = closeSag
	}
	f.tolerance, f.isSmooth = float32(tolerance), len(x.sheets) <= 2 && x.surfaces() == 1
	deepest := 0.0
	for i := range x.sheets {
		s := &x.sheets[i]
		sag, blame := sagOf(&s.Model)
		if sag > allowed*tolerance {
			f.blame = x.blame(blame, s.Axes())
		} else if s.Remainder > looseShare*allowed*tolerance && s.Blame != (geom.Vec{}) {
			f.blame = x.blame(x.evened(s.Blame), s.Axes())
		}
		if f.blame != (geom.Vec{}) {
			return
		}
		deepest = max(deepest, sag)
	}
	f.isQuadric = f.isComplete && len(x.sheets) == 1 && x.givenUp == 0 && x.sheets[0].Remainder+x.sheets[0].spread < tolerance/16
	f.isLevel = f.isQuadric && x.sheets[0].Bend() < tolerance/8
	if mayHide {
		x.field = field{t, f.cut}
		if f.witnesses = x.findWitnesses(deepest); x.surfaces() > cornerSurfaces && !x.isShallow() {
			f.blame = x.blame(x.crowding(), f.varies)
			f.isCrowded = x.givenUp == 0
		}
	}
}

// compareSheets looks at each two that are nearly parallel. It gives the tolerance that their walls need, and how far they may sag.
func (x *examiner) compareSheets() (tolerance, allowed float64) {
	tolerance, allowed = x.tolerance, mostSag
	for i := range x.sheets {
		a := &x.sheets[i]
		a.surface = i
		for k := range i {
			b := &x.sheets[k]
			cosine, turn := a.normal.Dot(b.normal), a.turn+b.turn+0.1
			if 1-cosine*cosine > turn*turn {
				continue
			}
			lo, hi := x.separation(a, b)
			switch near := tangentGap * x.tolerance; {
			case min(-lo, hi) > near: // they cross, perhaps round a lens
				allowed = closeSag
			case cosine > 0 && lo < near && hi > -near:
				x.join(a.surface, b.surface)
			case cosine < 0 && max(-lo, hi) <= x.gap: // the faces touch, as do those of two solids that share only an edge
				x.join(a.surface, b.surface)
			case cosine < 0 && lo*hi > 0:
				tolerance = min(tolerance, max(wallShare*math.Abs(lo+hi)/2, finestWall*x.tolerance))
			}
		}
	}
	return tolerance, allowed
}

// isShallow reports whether the sheets all face about the same way, as the facets of a scan do.
func (x *examiner) isShallow() bool {
	return !slices.ContainsFunc(x.sheets, func(s sheet) bool { return s.normal.Dot(x.sheets[0].normal) < gentleCosine })
}

func (x *examiner) join(from, to int) {
	for i := range x.sheets {
		if x.sheets[i].surface == from {
			x.sheets[i].surface = to
		}
	}
}

// surfaces counts the sheets, but as one if they run on from each other.
func (x *examiner) surfaces() int {
	var seen uint
	for i := range x.sheets {
		seen |= 1 << x.sheets[i].surface
	}
	return bits.OnesCount(seen)
}

// separation is the least and the most that one sheet is above another, at nine points of it.
func (x *examiner) separation(a, b *sheet) (lo, hi float64) {
	if a.Bend()+b.Bend() == 0 {
		var apart taylor.Model
		apart.SetSum(-math.Copysign(1, a.normal.Dot(b.normal)), &a.Model, 1, &b.Model)
		apart.Remainder = 0
		return apart.Range()
	}
	lo, hi = math.Inf(1), math.Inf(-1)
	k := largest(a.Linear.Abs())
	u, v, w := geom.Axis(following(k, 3)), geom.Axis(preceding(k, 3)), geom.Axis(k)
	step, fall := times(a.normal, x.perHalf), -1/a.Linear.At(k)
	for i := range 9 {
		p := u.Scale(float64(i%3-1)).AddScaled(v, float64(i/3-1))
		p = a.land(p.AddScaled(w, max(min((a.Center+a.Linear.Dot(p))*fall, 1), -1)), step)
		value, gradient := b.Tangent(p)
		above := value / times(gradient, x.perHalf).Len()
		lo, hi = min(lo, above), max(hi, above)
	}
	return lo, hi
}

// land moves a point onto the quadric, in a direction, by two steps of Newton's method.
func (s *sheet) land(p, direction geom.Vec) geom.Vec {
	d := direction
	bend := s.Squares.Dot(times(d, d)) + s.Products.Dot(geom.XYZ(d.Y*d.Z, d.Z*d.X, d.X*d.Y))
	value, gradient := s.Tangent(p)
	slope := gradient.Dot(d)
	step := -value / slope
	return p.AddScaled(d, step-bend*step*step/(slope+2*bend*step))
}

// sagOf is how far a sheet is from its tangent plane, at most, and how much of that is due to each axis.
func sagOf(s *taylor.Model) (sag float64, blame geom.Vec) {
	if s.Bend() == 0 {
		return 0, blame
	}
	// On that plane the steepest coordinate, k, is a sum of the other two.
	linear, squares, products := s.Linear.Array(), s.Squares.Array(), s.Products.Array()
	k := largest(s.Linear.Abs())
	i, j := (k+1)%3, (k+2)%3
	byI, byJ := -linear[i]/linear[k], -linear[j]/linear[k]
	alongI := math.Abs(squares[i] + byI*(byI*squares[k]+products[j]))
	alongJ := math.Abs(squares[j] + byJ*(byJ*squares[k]+products[i]))
	twist := math.Abs(products[k] + 2*byI*byJ*squares[k] + byI*products[i] + byJ*products[j])
	blame.Set(i, alongI+twist/2)
	blame.Set(j, alongJ+twist/2)
	return alongI + alongJ + twist, blame
}

func largest(v geom.Vec) int {
	switch {
	case v.X >= v.Y && v.X >= v.Z:
		return 0
	case v.Y >= v.Z:
		return 1
	}
	return 2
}

// crowding blames the axes across which the sheets lie. One plane that is square to an axis is in no other's way.
func (x *examiner) crowding() (blame geom.Vec) {
	var lone tape.Kind
	for i := range x.sheets {
		s := &x.sheets[i]
		if blame = blame.AddScaled(s.Linear.Abs(), 1/s.Linear.Norm1()); s.Axes()&(s.Axes()-1) == 0 {
			lone |= s.Axes()
		}
	}
	return blame.Sub(along(lone)).Max(geom.Vec{})
}
