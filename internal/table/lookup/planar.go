package lookup

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// LevelSlab has a table's range over a box, and no planes.
func LevelSlab(t expr.Table, b *geom.Box) Slab {
	corner := func(p geom.Vec) [3]float32 { return [3]float32{float32(p.X), float32(p.Y), float32(p.Z)} }
	lo, hi := t.Range(corner(b.Lo), corner(b.Hi))
	return Slab{Error: math.Inf(1), Lo: lo, Hi: hi}
}

// PlanarSlabs is [Linear.Slabs] for a table that ignores its third argument. Boxes above one another share a slab.
func PlanarSlabs(regions []Region, slabs []Slab, over func(*geom.Box) Slab) {
next:
	for i := range regions {
		b := &regions[i].Box
		for k := range i {
			if c := &regions[k].Box; c.Lo.X == b.Lo.X && c.Lo.Y == b.Lo.Y && c.Hi.X == b.Hi.X && c.Hi.Y == b.Hi.Y {
				slabs[i] = slabs[k]
				continue next
			}
		}
		slabs[i] = over(b)
	}
}
