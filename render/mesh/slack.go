package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

const (
	// Normals with a smaller cosine than this are the two sides of a wall, or of a crack.
	wallCosine = -0.9
	// A wall may move by this share of its thickness, and a plane by this share of the tolerance.
	wallShare, planeShare = 0.25, 0.25
	// Normals that differ by less than this belong to one plane.
	planeAngle = 1e-5
	// Between the vertices that simplifying measures from, the surface may be a little further off.
	measuredShare = 0.93
)

// simplify tells the simplifier what the grid knows of each vertex, and lets the grid go.
func (b *builder) simplify(tolerance float64) (err error) {
	slack := slices.Repeat([]float32{float32(measuredShare * tolerance)}, len(b.vertices))
	b.markPlanes(slack, float32(max(planeShare*tolerance, min(2*b.gap, tolerance))))
	b.markWalls(slack)
	b.patches, b.patchAt = nil, nil
	b.release()
	whole := b.box(index{}, b.cells)
	size := whole.Size()
	b.triangles, err = simplify.Run(b.ctx, simplify.Job{
		Vertices: b.vertices, Triangles: b.triangles, Normals: b.normals, Ranks: b.ranks, Slack: slack,
		Origin: whole.Lo.Array(), Side: max(size.X, size.Y, size.Z), Cell: b.cell, Noise: 4 * b.gap, Tolerance: measuredShare * tolerance,
		Threads: b.threads, Advance: b.advance,
	})
	return err
}

// markPlanes keeps a flat face flat, which a part that is to stand on it needs.
func (b *builder) markPlanes(slack []float32, most float32) {
	for _, t := range b.triangles {
		n, second, third := corners(b.normals, t)
		if p, q := second.Sub(n), third.Sub(n); p.Dot(p)+q.Dot(q) < planeAngle*planeAngle && n != (geom.Vec{}) {
			for _, v := range t {
				b.ranks[v], slack[v] = simplify.Flat, min(slack[v], most)
			}
		}
	}
}

// markWalls keeps a wall that is thinner than the tolerance from being pinched.
func (b *builder) markWalls(slack []float32) {
	for _, p := range b.patches {
		for _, e := range p.edges {
			for v := e.first + 1; v < e.first+uint32(e.count); v++ {
				if n := geom.Of(b.normals[v]); n.Dot(geom.Of(b.normals[v-1])) < wallCosine {
					across := n.Dot(geom.Of(b.vertices[v]).Sub(geom.Of(b.vertices[v-1])))
					most := float32(max(wallShare*across, -wallShare*across, 2*b.gap))
					slack[v-1], slack[v] = min(slack[v-1], most), min(slack[v], most)
				}
			}
		}
	}
}
