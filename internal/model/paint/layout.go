package paint

import (
	"cmp"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// These lengths are shares of the painter's Distance.
const (
	// stopGap is the least distance between the vertices on a side.
	stopGap = 0.45
	// pointGap is the gap of a face's triangulation.
	pointGap = 1.0 / 32
	// nudge is how far a vertex is moved, for each of so many tries, from a place where it cannot be.
	nudge, tries = 0.1, 3
)

// spaced sorts shares of the way along a side, and drops those too near the ends or the one before.
func (p *painter) spaced(shares []float64, length float64) []float64 {
	slices.Sort(shares)
	gap, last, kept := stopGap*p.Distance/length, 0.0, shares[:0]
	for _, share := range shares {
		if share-last >= gap && 1-share >= gap {
			kept, last = append(kept, share), share
		}
	}
	return kept
}

// A rim is the vertices within one side of a face, in order.
type rim struct {
	shares []float64
	points []geom.Vec2
	// vertices are those of the triangulation.
	vertices []int32
}

// A layout triangulates the plan of a face.
type layout struct {
	cdt
	rims [3]rim
	// planned has the vertex for each point of the plan.
	planned []int32
}

// lay takes the shares and points of the rims as they are. It gets the vertices within the face from
// add, which may refuse with none.
func (l *layout) lay(f *frame, p *plan, distance float64, add func(geom.Vec2) int32) {
	l.reset(f.corners, pointGap*distance)
	for k := range l.rims {
		r := &l.rims[k]
		r.vertices = slices.Grow(r.vertices[:0], len(r.points))[:len(r.points)]
		l.splitRim(int32(k), r.points, r.vertices)
	}
	if p == nil {
		return
	}
	addNear := func(at geom.Vec2, side int) int32 {
		inward := f.corners[0].Add(f.corners[1]).Add(f.corners[2]).Scale(1.0 / 3).Sub(at).Unit()
		if side != within {
			inward = f.side(side).Perp().Unit()
		}
		v := add(at)
		for try := 1.0; v == none && try < tries; try++ {
			v = add(at.Add(inward.Scale(try * nudge * distance)))
		}
		return v
	}
	l.planned = l.planned[:0]
	for _, point := range p.points {
		v := int32(none)
		if point.side != within {
			v = l.nearestOnSide(f, point, distance)
		}
		if v == none {
			v = addNear(point.at, point.side)
		}
		l.planned = append(l.planned, v)
	}
	for _, s := range p.segments {
		l.constrain(l.planned[s[0]], l.planned[s[1]], 0, add)
	}
}

// lookOf gives that of the triangle at h, in a face that has some look. A border may run along the rim.
func (l *layout) lookOf(h int32, face look) look {
	if face != varied {
		return face
	}
	isBorder := func(h int32) bool { return l.edges[h].isFixed || l.edges[h].twin == none }
	for _, e := range l.edges[h : h+3] {
		if l.around(e.from, isBorder) != none {
			return varied
		}
	}
	return blended
}

// nearestOnSide gives none if the vertex that was to be there has been left out.
func (l *layout) nearestOnSide(f *frame, p planPoint, distance float64) int32 {
	r, share := &l.rims[p.side], f.along(p.at, p.side)
	type choice struct {
		share  float64
		vertex int32
	}
	before, after := choice{0, int32(p.side)}, choice{1, int32(p.side+1) % 3}
	i, _ := slices.BinarySearchFunc(r.shares, share, cmp.Compare)
	if i > 0 {
		before = choice{r.shares[i-1], r.vertices[i-1]}
	}
	if i < len(r.shares) {
		after = choice{r.shares[i], r.vertices[i]}
	}
	if after.share-share < share-before.share {
		before = after
	}
	if max(share-before.share, before.share-share)*f.side(p.side).Len() > distance {
		return none
	}
	return before.vertex
}
