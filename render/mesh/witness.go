package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An arrangement is the convex pieces into which the planes of a box's sheets cut each other, in the
// coordinates of their models. The surface is made of some of them.
type arrangement struct {
	// corners is a stack of polygons.
	corners []geom.Vec
	// planes has each sheet's offset, where its plane is the best fit.
	offsets []float64
	pieces  []piece
}

type piece struct {
	sheet int
	// middle is on the sheet's quadric.
	middle geom.Vec
	width  float64
}

// findWitnesses asks the field which pieces are surface, and gives a point on each of those. It drops
// the sheets that have none: a flush cut, a seam, or a face's plane beyond its edge.
// A piece that is no wider than the sheets sag may be an artefact of their planes, so it keeps no sheet.
func (x *examiner) findWitnesses(sag float64) (witnesses []geom.Vec) {
	a := &x.pieces
	a.pieces, a.offsets = a.pieces[:0], a.offsets[:0]
	for i := range x.sheets {
		s := &x.sheets[i]
		a.offsets = append(a.offsets, s.Center+(s.Squares.X+s.Squares.Y+s.Squares.Z)/4)
	}
	for i := range x.sheets {
		x.cut(i, a.section(x.sheets[i].Linear, a.offsets[i]), 0)
	}
	margin := func(p piece) float64 {
		return min(x.sheets[p.sheet].Remainder+x.sheets[p.sheet].spread+2*x.gap, x.tolerance/2)
	}
	for _, p := range a.pieces {
		x.ask(p.middle.AddScaled(x.sheets[p.sheet].normal, -margin(p)))
		x.ask(p.middle.AddScaled(x.sheets[p.sheet].normal, margin(p)))
	}
	var isReal [mostSheets]bool
	inside := x.answerSigns()
	for i, p := range a.pieces {
		if inside[2*i] && !inside[2*i+1] || inside[2*i+1] && !inside[2*i] && !x.hasOpposite(p) {
			witnesses = append(witnesses, p.middle)
			isReal[p.sheet] = isReal[p.sheet] || p.width > sag+2*margin(p)
		}
	}
	kept := x.sheets[:0]
	for i := range x.sheets {
		if isReal[i] {
			kept = append(kept, x.sheets[i])
		}
	}
	x.sheets = kept
	return witnesses
}

// hasOpposite reports whether a sheet that faces the other way runs through a piece, as where faces are flush.
func (x *examiner) hasOpposite(p piece) bool {
	at := times(p.middle.Sub(x.box.Center()), x.perHalf)
	for i := range x.sheets {
		if s := &x.sheets[i]; s.normal.Dot(x.sheets[p.sheet].normal) < -smoothCosine && math.Abs(s.At(at)) < sameSheet*x.tolerance {
			return true
		}
	}
	return false
}

// section starts the stack with the polygon in which a plane meets the box.
func (a *arrangement) section(normal geom.Vec, offset float64) []geom.Vec {
	k := largest(normal.Abs())
	a.corners = a.corners[:0]
	for _, corner := range [...][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		var p geom.Vec
		p.Set((k+1)%3, corner[0])
		p.Set((k+2)%3, corner[1])
		p.Set(k, -(offset+normal.Dot(p))/normal.At(k))
		a.corners = append(a.corners, p)
	}
	return a.below(a.below(a.corners, geom.Axis(k), -1), geom.Axis(k).Scale(-1), -1)
}

// below pushes the part of a convex polygon where normal·p + offset is below zero.
func (a *arrangement) below(polygon []geom.Vec, normal geom.Vec, offset float64) []geom.Vec {
	first := len(a.corners)
	for i, p := range polygon {
		q := polygon[following(i, len(polygon))]
		from, to := normal.Dot(p)+offset, normal.Dot(q)+offset
		if from < 0 {
			a.corners = append(a.corners, p)
		}
		if from < 0 != (to < 0) {
			a.corners = append(a.corners, p.AddScaled(q.Sub(p), from/(from-to)))
		}
	}
	return a.corners[first:]
}

// straddle reports whether a polygon reaches beyond a plane by some margin, on both sides.
func straddle(polygon []geom.Vec, normal geom.Vec, offset, margin float64) bool {
	var sides uint8
	for _, p := range polygon {
		height := normal.Dot(p) + offset
		if height < -margin {
			sides |= 1
		}
		if height > margin {
			sides |= 2
		}
	}
	return sides == 3
}

// cut divides part of a sheet by the others, from one on.
func (x *examiner) cut(own int, polygon []geom.Vec, other int) {
	a := &x.pieces
	for ; other < len(x.sheets) && len(polygon) > 2; other++ {
		normal, offset := x.sheets[other].Linear, a.offsets[other]
		if other != own && straddle(polygon, normal, offset, x.gap) {
			x.cut(own, a.below(polygon, normal, offset), other+1)
			polygon = a.below(polygon, normal.Scale(-1), -offset)
		}
	}
	if len(polygon) < 3 {
		return
	}
	var middle, area geom.Vec
	rim := 0.0
	for i, p := range polygon {
		side := times(polygon[following(i, len(polygon))].Sub(p), x.half)
		middle, area, rim = middle.Add(p), area.Add(times(p.Sub(polygon[0]), x.half).Cross(side)), rim+side.Len()
	}
	middle = middle.Scale(1 / float64(len(polygon)))
	middle = x.sheets[own].land(middle, times(x.sheets[own].normal, x.perHalf))
	if at := x.box.Center().Add(times(middle, x.half)); x.box.Grown(-2 * x.gap).Surrounds(at) {
		a.pieces = append(a.pieces, piece{own, at, 2 * area.Len() / rim})
	}
}
