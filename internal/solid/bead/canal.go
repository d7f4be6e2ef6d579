package bead

import (
	"cmp"
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
)

// carve makes the bead along each swallowtail. Its front is raised into the ball's way, and all that the ball sweeps is cut out again.
func (r Run) carve(ctx context.Context, tails []stretch, tolerance float64) (made boundary.Derived, err error) {
	const sagitta = 1.0 / 40 // of a coarse front, in radii
	largest := slices.MaxFunc(r.Sections, func(a, b Section) int { return cmp.Compare(a.Radius, b.Radius) }).Radius
	raised, sunk := r.ended(r.rings(coarse, -4*tolerance, 0)), r.ended(r.rings(coarse, sagitta*largest+2*tolerance, tolerance))
	for _, s := range tails {
		s = s.wider()
		rings := s.of(raised, r.IsClosed)
		stock, err := boundary.OfTriangles(ctx, r.appendTriangles(nil, slices.Concat(r.tenon(sunk, s.from, -1), rings, r.tenon(sunk, s.to, 1)), false))
		if err != nil {
			return made, err
		}
		for _, table := range stock.Tables {
			made.Carved = append(made.Carved, boundary.Carved{Table: table, Spine: spineOf(rings), Radius: rings[0].Radius + tolerance})
		}
		made.Size += stock.Size + len(rings)
	}
	return made, nil
}

// spineOf joins the centres of some rings' balls, and goes on as far as an end has been pushed.
func spineOf(rings []ring) *meshsdf.Field {
	beyond := func(g ring, way float64) [3]float32 {
		reach := 0.0
		for _, p := range g.points {
			if g.isPushed {
				reach = max(reach, way*p.Sub(g.Center()).Dot(g.Along()))
			}
		}
		return g.Center().AddScaled(g.Along(), way*reach).Float32()
	}
	points := [][3]float32{beyond(rings[0], -1)}
	for _, g := range rings {
		points = append(points, g.Center().Float32())
	}
	return meshsdf.Wire(append(points, beyond(rings[len(rings)-1], 1)))
}

// tenon has the rings past one, for about a radius. They go on under the surface of the next tube, since two caps that were
// near each other could cross, and leave a void.
func (r Run) tenon(rings []ring, from, way int) (tenon []ring) {
	start := stretch{from, from}.of(rings, r.IsClosed)
	for i := from + way; len(tenon) < len(rings) && (r.IsClosed || i >= 0 && i < len(rings)); i += way {
		g := stretch{i, i}.of(rings, r.IsClosed)[0]
		if tenon = append(tenon, g); g.points[g.hub()].Sub(start[0].points[g.hub()]).Len() > g.Radius {
			break
		}
	}
	if way < 0 {
		slices.Reverse(tenon)
	}
	return tenon
}

// appendBetween adds the tubes between some stretches. Each dives under those, by way of deeper rings, and so leaves no step.
func (r Run) appendBetween(triangles []geom.Triangle, stretches []stretch, rings, deeper []ring) []geom.Triangle {
	n, from := len(rings)-1, -1
	if r.IsClosed {
		from = stretches[len(stretches)-1].to - n
	} else {
		stretches = append(stretches, stretch{from: n + 1})
	}
	for _, s := range stretches {
		tube := stretch{from, s.from}.of(rings, r.IsClosed)
		copy(tube, stretch{from, from}.of(deeper, r.IsClosed))
		copy(tube[len(tube)-1:], stretch{s.from, s.from}.of(deeper, r.IsClosed))
		triangles, from = r.appendTriangles(triangles, tube, false), s.to
	}
	return triangles
}
