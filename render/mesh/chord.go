package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// A chord may sag by this share of the tolerance. The triangle between three of them sags a third more.
	chordShare = 0.72
	// A cusp may be cut off where it is so many gaps thick.
	cuspGaps = 16
	// Normals with a larger cosine than this, half a degree, have no crease between them that is worth keeping.
	levelCosine = 0.99996
	// With a larger one than this, a cubic tells how the surface runs between them.
	gentleCosine = 0.85
)

// An end is a point on the surface. Its normal is zero if that is not known.
type end struct{ at, normal geom.Vec }

func (e end) isKnown() bool { return e.normal != geom.Vec{} }

// sag is how far a smooth surface may be from the line between two of its points.
func sag(from, to end) float64 {
	_, most := geom.Sag(from.normal, to.normal, to.at.Sub(from.at))
	return most
}

// isSmooth reports whether the surface runs nearly straight from one point to the other, as far as is known.
func isSmooth(from, to end) bool {
	const straightSine = 0.1
	c := to.at.Sub(from.at)
	a, b, most := from.normal.Dot(c), to.normal.Dot(c), straightSine*straightSine*c.Dot(c)
	return from.normal.Dot(to.normal) > smoothCosine && a*a < most && b*b < most || !from.isKnown() || !to.isKnown()
}

// A chord is a straight line on a face, between two points of a chain.
type chord struct {
	from, to end
	axis     int
	box      *geom.Box
	// limit is how far it may be from the surface.
	limit float64
	// isSmooth says that it is known to span no crease.
	isSmooth bool
	// isQuadric says that the normals at its ends tell all about the surface between them.
	isQuadric bool
	rounding  rounding
	// hasNoCorner says that where its tangents meet is no place to look for the surface.
	hasNoCorner bool
	depth       int

	// A chord that is bent is split there into the chords left and left+1, unless left is 0.
	bend   kink
	isBent bool
	left   int
}

func (c *chord) middle() geom.Vec { return c.from.at.Add(c.to.at).Scale(0.5) }

func (c *chord) length() float64 { return c.to.at.Sub(c.from.at).Len() }

// isConvex reports whether the surface bulges out of the solid over it.
func (c *chord) isConvex() bool {
	return c.to.at.Sub(c.from.at).Dot(c.to.normal.Sub(c.from.normal)) > 0
}

// isStraight reports whether it needs no bend, or there is nothing to find one by.
func (c *chord) isStraight() bool {
	cosine := c.from.normal.Dot(c.to.normal)
	if c.isSmooth && (c.isQuadric || c.depth > 0) {
		return cosine > gentleCosine && sag(c.from, c.to) < c.limit || !c.from.isKnown() || !c.to.isKnown()
	}
	return cosine > levelCosine && sag(c.from, c.to) < c.limit/8 || !c.from.isKnown() || !c.to.isKnown()
}

// deviation is about how far the surface is from it.
func (c *chord) deviation(gap float64) float64 {
	switch {
	case !c.from.isKnown() || !c.to.isKnown():
		return c.length() / 4
	case c.from.normal.Dot(c.to.normal) > gentleCosine:
		return sag(c.from, c.to)
	case c.length() < 4*gap || c.isAcrossCusp(gap):
		return 0
	}
	if corner, found := c.corner(gap); found {
		return geom.SegmentDistance(corner, c.from.at, c.to.at)
	}
	return c.length()
}

// peakBy is how far the surface may be from it, going by a point of that over its middle.
func (c *chord) peakBy(middle end) float64 {
	height := math.Abs(middle.at.Sub(c.middle()).Dot(middle.normal))
	if c.isSmooth {
		return height
	}
	return height + math.Abs(c.to.at.Sub(c.from.at).Dot(middle.normal))/2 // its tangent may run on to a crease near one end
}

// isAcrossCusp reports whether it cuts off the thin end of a crack or a feather, between faces that are tangent.
// To follow those to where they touch would take tiny cells all along them.
func (c *chord) isAcrossCusp(gap float64) bool {
	along := c.to.at.Sub(c.from.at)
	return c.from.normal.Dot(c.to.normal) < -smoothCosine && min(math.Abs(along.Dot(c.from.normal)), math.Abs(along.Dot(c.to.normal))) < cuspGaps*gap
}

// tangents lead along the chain, at its two ends.
func (c *chord) tangents() (from, to geom.Vec) {
	return c.from.normal.Cross(geom.Axis(c.axis)).Unit(), c.to.normal.Cross(geom.Axis(c.axis)).Unit()
}

// turning is the angle from the first tangent to the chord, and on to the last.
func (c *chord) turning() float64 {
	along := c.to.at.Sub(c.from.at).Unit()
	from, to := c.tangents()
	return math.Acos(max(min(from.Dot(along), 1), -1)) + math.Acos(max(min(to.Dot(along), 1), -1))
}

// corner is where the tangents meet, if that is between the ends.
func (c *chord) corner(gap float64) (geom.Vec, bool) {
	along := c.to.at.Sub(c.from.at)
	from, to := c.tangents()
	ahead, behind := c.to.normal.Dot(along)/c.to.normal.Dot(from), c.from.normal.Dot(along)/c.from.normal.Dot(to)
	return c.from.at.AddScaled(from, ahead), ahead > -2*gap && behind > -2*gap && ahead+behind < 1e3*along.Len()
}

func (c *chord) isAtEnd(p geom.Vec, gap float64) bool {
	return min(p.Sub(c.from.at).Len(), p.Sub(c.to.at).Len()) < 2*gap
}

// sharpen takes the tangents to be right all the way to a corner.
func (c *chord) sharpen(corner geom.Vec) {
	c.bend, c.isBent = kink{corner, c.from.normal, c.to.normal}, true
}
