package grid

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// maxTilted is the most cells that are read to find a plane.
const maxTilted = 16

// Slabs implements [lookup.Linear]. Each plane follows the corners of its box.
func (g *Grid) Slabs(regions []lookup.Region, slabs []lookup.Slab) {
	lookup.PlanarSlabs(regions, slabs, func(b *geom.Box) lookup.Slab {
		slab := lookup.LevelSlab(g, b)
		across, down := g.stretches(b)
		if slab.Lo == slab.Hi || (2*across.half()+1)*(2*down.half()+1) > maxTilted {
			return slab
		}
		s := g.plane(across, down)
		lo, hi := g.residuals(&s, across, down, float64(slab.Hi-slab.Lo))
		s.value, s.error, s.within = (lo+hi)/2, (hi-lo)/2, interval{slab.Lo, slab.Hi}
		if s.error < float64(slab.Hi-slab.Lo) {
			f := s.facet(s.col, s.row, float64(g.cols), float64(g.rows))
			f.AllowRounding()
			slab.Value, slab.Gradient, slab.Error = f.Value, f.Gradient, f.Error
		}
		return slab
	})
}

func (b *bound) Slabs(regions []lookup.Region, slabs []lookup.Slab) { b.grid().Slabs(regions, slabs) }

// plane has the mean slopes of a rectangle's sides, and no height.
func (g *Grid) plane(across, down stretch) surface {
	s := surface{col: across.middle(), row: down.middle()}
	a, b, c, d := g.clamped(across.from, down.from), g.clamped(across.to, down.from), g.clamped(across.from, down.to), g.clamped(across.to, down.to)
	if across.half() > narrowest {
		s.x = (b - a + d - c) / (4 * across.half())
	}
	if down.half() > narrowest {
		s.y = (c - a + d - b) / (4 * down.half())
	}
	return s
}
