package simplify

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// Triangles whose normals have a smaller cosine than this meet in a crease.
	creaseCosine = 0.94
	// The two sides of a fin face within this cosine of opposite ways.
	finCosine = 0.98
	// lengthCost, times an edge's length cubed, counts as volume. It puts short edges first on a plane.
	lengthCost = 1e-4
	// never is the cost of a slide that may not be made.
	never = math.MaxFloat64
)

// A fan is the triangles round the vertex that is being considered, which is its hub.
type fan struct {
	hub    uint32
	blades []blade
	// creases is how many spokes are sharp.
	creases int
	// hasFin says that the mesh folds back on itself at one of them.
	hasFin bool
	// These are for keepsNear.
	facets []facet
	folds  []fold
	loads  []load
}

// A blade is the triangle from the hub to two neighbours, anticlockwise.
type blade struct {
	corner, from, to uint32
	// next is the blade that starts where this ends.
	next uint32
	// spoke is from the hub to the first neighbour, and normal is as long as twice the area.
	spoke, normal geom.Vec
	// cost is that of a slide along the spoke, or never.
	cost float64
	// sharp says that the spoke is a crease.
	sharp, isFin bool
}

// spread fills in the fan round a vertex.
func (b *block) spread(v uint32) {
	f, hub, blades := &b.fan, b.at(v), b.fan.blades[:0]
	b.visit++
	b.around(v, func(t *triangle, corner uint32) {
		k := corner % 3
		from := t.corners[nextCorner[k]]
		b.vertices[from].visited, b.vertices[from].slot = b.visit, uint32(len(blades))
		blade := extend(&blades)
		blade.corner, blade.from, blade.to, blade.spoke = corner, from, t.corners[previousCorner[k]], b.at(from).Sub(hub)
		blade.sharp, blade.isFin = false, false
	})
	// A slide's cost is the sum of the squares of the volumes that its triangles sweep.
	var squares, products geom.Vec
	for i := range blades {
		blade := &blades[i]
		blade.next = b.vertices[blade.to].slot
		n := blade.spoke.Cross(blades[blade.next].spoke)
		blade.normal = n
		squares, products = squares.Add(geom.XYZ(n.X*n.X, n.Y*n.Y, n.Z*n.Z)), products.Add(geom.XYZ(n.X*n.Y, n.Y*n.Z, n.Z*n.X))
	}
	rank := b.vertices[v].rank
	if f.hub, f.blades, f.creases = v, blades, 0; rank >= Crease {
		f.creases = b.markCreases()
	}
	for i := range blades {
		blade := &blades[i]
		d, length2 := blade.spoke, blade.spoke.Dot(blade.spoke)
		blade.cost = d.X*(squares.X*d.X+2*products.X*d.Y) + d.Y*(squares.Y*d.Y+2*products.Y*d.Z) + d.Z*(squares.Z*d.Z+2*products.Z*d.X) +
			lengthCost*lengthCost*length2*length2*length2
		if rank == Flat && b.vertices[blade.from].rank == Curved || rank >= Crease && !b.maySlide(blade) {
			blade.cost = never
		}
	}
}

// cheapest is the blade to slide along, with its cost.
func (f *fan) cheapest() (along uint32, cost float64) {
	// The bits of a cost sort as it does, and integers are compared without a branch.
	least := math.Float64bits(never)
	for i := range f.blades {
		if bits := math.Float64bits(f.blades[i].cost) &^ (1 << 63); bits < least {
			along, least = uint32(i), bits
		}
	}
	return along, math.Float64frombits(least)
}

// maySlide keeps a vertex on its crease, and a corner where it is.
func (b *block) maySlide(along *blade) bool {
	rank, onto, creases := b.vertices[b.fan.hub].rank, b.vertices[along.from].rank, b.fan.creases
	switch {
	case b.fan.hasFin && !along.isFin: // it could grow within its own plane, and no vertex would show that
		return false
	case onto < Crease:
		return creases == 0 && b.changesNothing(along)
	case creases == 0:
		return rank == Crease || b.changesNothing(along)
	}
	return along.sharp && (creases == 2 || creases == 1 && onto >= rank) || b.changesNothing(along)
}

// changesNothing reports whether a slide stays in the plane of each triangle, but for noise.
func (b *block) changesNothing(along *blade) bool {
	for i := range b.fan.blades {
		blade := &b.fan.blades[i]
		if off := blade.normal.Dot(along.spoke); off*off > b.Noise*b.Noise*blade.normal.Dot(blade.normal) && !b.wasSliver(blade) {
			return false
		}
	}
	return true
}

func (b *block) markCreases() (count int) {
	b.fan.hasFin = false
	for i := range b.fan.blades {
		blade := &b.fan.blades[i]
		next := &b.fan.blades[blade.next]
		if b.vertices[next.from].rank >= Crease && !facesAlike(blade.normal, next.normal, creaseCosine) {
			next.sharp = true
			next.isFin = facesAlike(blade.normal.Scale(-1), next.normal, finCosine) && !b.wasSliver(blade) && !b.wasSliver(next)
			b.fan.hasFin = b.fan.hasFin || next.isFin
			count++
		}
	}
	return count
}

func facesAlike(a, b geom.Vec, cosine float64) bool {
	dot := a.Dot(b)
	return dot > 0 && dot*dot > cosine*cosine*a.Dot(a)*b.Dot(b)
}
