package meshsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// An enclosure bounds the field in a region, from what is known at its centre.
type enclosure struct {
	*Field
	q      *bvh.Query
	box    geom.Box
	region bvh.Region
	radius float64
	// near is some triangle near the centre, and offset leads from that to the centre.
	near    int32
	offset  geom.Vec
	winding int32
	// The unsigned distance is from least to most. Where least is 0, the surface may cross the region.
	least, most float64
	// through is how far the region may reach through the surface, from the side that its centre is on.
	through float64
}

// begin takes a triangle that is no more than tolerance further from the centre than the nearest.
func (e *enclosure) begin(f *Field, q *bvh.Query, r *lookup.Region, near int32, tolerance float64) {
	center := r.Slanted.Center
	e.Field, e.q, e.box, e.region, e.radius = f, q, r.Box, r.Slanted, r.Slanted.Radius()
	e.near, e.offset, e.winding = near, q.Offset(near, center), 0
	distance, furthest := e.offset.Len(), e.offset.Add(r.Center().Sub(center)).Abs().AddScaled(r.Size(), 0.5).Len()
	e.most = min(distance+e.radius, furthest)
	e.through = e.radius + tolerance - distance + 2*q.Doubt(e.most) + 2*geom.Of(center.Float32()).Sub(center).Norm1()
	e.least, e.most = max(-e.through, 0), e.most+q.Doubt(e.most)
}

// Range finds a near triangle to the centre of the box, and the clearance round it by separating planes. The
// ball round the box would do for pictures, but the mesher takes whatever intervals cannot rule out for a hidden wall.
func (f *Field) Range(lo, hi [3]float32) (least, most float32) {
	var e enclosure
	q, r := f.tree.Query(), lookup.RegionOf(geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)})
	defer q.Release()
	tolerance := r.Size().Len() / 32
	e.begin(f, q, &r, q.Near(r.Center(), tolerance), tolerance)
	e.findClearance(tolerance / 4)
	if !f.isWire {
		e.winding = q.Winding(r.Center())
	}
	return e.interval()
}

// tangentGap is that between the region and the near triangle, by the tangent plane of the distance.
func (e *enclosure) tangentGap() float64 {
	distance := e.offset.Len()
	return distance - e.region.Reach(e.offset.Scale(1/(distance+1e-100)))
}

// findClearance searches only if that could do much better than the ball.
func (e *enclosure) findClearance(tolerance float64) {
	if best := e.tangentGap(); best > 0 && (e.least == 0 || best-e.least > e.radius/4) {
		e.least = max(e.least, e.q.Clearance(&e.region, e.near, best, tolerance))
	}
}

// interval rounds outwards.
func (e *enclosure) interval() (least, most float32) {
	lo, hi := e.least, e.most
	switch {
	case e.isWire || e.least > 0 && e.winding == 0:
	case e.least > 0:
		lo, hi = -e.most, -e.least
	case e.winding == 0:
		lo = -min(e.most, e.through)
	default:
		lo, hi = -e.most, min(e.most, e.through)
	}
	// The mesh's AABB helps however long and thin the box is.
	if bounds := &e.tree.Bounds; !bounds.Surrounds(e.region.Center) {
		if gap := bounds.Gap(e.box); gap > 0 {
			lo = max(lo, gap-e.q.Doubt(gap))
		}
	}
	if size := e.tree.Bounds.Size(); lo < 0 {
		depth := min(size.X, size.Y, size.Z) / 2
		lo = max(lo, -depth-e.q.Doubt(depth))
	}
	if e.isWire && lo == 0 {
		return 0, table.Above(hi)
	}
	return table.Below(lo), table.Above(hi + bvh.Tiny)
}
