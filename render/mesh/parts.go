package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/taylor"
)

// Samples can step over a dimple. So before they are trusted, each part of the formula that has models must be gentle.

// judgeParts blames the axes of the parts that may be finer than a bud. If the formula is known to defeat
// models, only a part that is a plain shape counts.
func (x *examiner) judgeParts(b *bud, isDefeated bool) (blame geom.Vec) {
	// In a box that is so many tolerances wide, a block's samples step over nothing.
	const finest = 4
	if 2*x.half.At(largest(x.half)) < finest*x.tolerance {
		return blame
	}
	x.facings = x.facings[:0]
	parts := x.dissector.Parts(b.tape, x.box, mostRough*x.tolerance)
	for i := range parts {
		p := &parts[i]
		if i > 0 && p.Value != parts[i-1].Value {
			x.facings = slices.DeleteFunc(x.facings, func(f facing) bool { return !f.isPlane })
		}
		if p.IsCrowded && p.HasZeros && !b.isBlind || !p.IsMuddled && (x.isFine(p, isDefeated) || x.isCreased(p)) {
			sides := times(x.half, along(p.Axes()))
			if 2*sides.At(largest(sides)) >= finest*x.tolerance {
				blame = blame.Max(sides)
			}
		}
	}
	return times(blame, x.open)
}

func (x *examiner) isFine(p *taylor.Part, isDefeated bool) bool {
	const exactShare = 1.0 / 8
	slope, change := x.slopeOf(&p.Model)
	turns := !(change < mostTurn*slope)
	switch {
	case isDefeated:
		return (p.HasZeros || p.IsBeside) && turns && p.Remainder < exactShare*p.Bend()
	case p.IsBeside: // it may be wild on a ring's axis, where a blend has a pit
		return turns && (p.HasZeros || p.Remainder < exactShare*p.Bend()) || p.Wild > mostRough*x.tolerance*slope
	}
	// A displacement has no slope of its own, and is a length.
	tolerance := x.tolerance * max(slope, 1)
	return turns && (p.HasZeros || p.Bend() > tolerance) || !(p.Wild < mostRough*tolerance)
}

// A facing is the way that a part faces. A plane's counts for every value, since one box's faces may be parts of several.
type facing struct {
	geom.Vec
	isPlane bool
}

// isCreased reports whether a part is the third of its value to face a way of its own, or the second in a box of several cells.
// A blend may round that edge ever so slightly.
func (x *examiner) isCreased(p *taylor.Part) bool {
	own := facing{times(p.Linear, x.perHalf).Unit(), p.Bend() == 0}
	isLike := func(other facing) bool { return other.Dot(own.Vec) > gentleCosine }
	if !p.HasZeros || !(p.Remainder+p.Bend() < p.Linear.Norm1()/4) || slices.ContainsFunc(x.facings, isLike) {
		return false
	}
	x.facings = append(x.facings, own)
	return len(x.facings) >= cornerSurfaces || len(x.facings) > 1 && x.half.At(largest(x.half)) > x.cell/2
}
