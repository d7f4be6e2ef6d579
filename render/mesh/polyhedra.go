package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// Where the surface is just that of an imported mesh, its triangles are known, and samples need not find them again.
// A cell there is *polyhedral*. Its chains are sections of those triangles, and its own are the shards that its
// walls cut from them. If that fails, as where the mesh passes through itself, the cell is split like any other.

const (
	// mostFacets is how many triangles a polyhedral cell may have. Each wall cuts some, and each failure wastes them all.
	mostFacets = 96
	// fewFacets is so few that a cell which fails with them leaves its halves to the models.
	fewFacets = 8
)

// A polyhedron is some triangles of a table.
type polyhedron struct {
	table   table.Polyhedral
	numbers []int32
	// A point p of the table is at origin + p.X axes[0] + p.Y axes[1] + p.Z axes[2].
	origin geom.Vec
	axes   [3]geom.Vec
	// isTurned says that they face into the solid.
	isTurned bool
}

// A facet is one of them, in place and facing outwards.
type facet struct {
	number  int32
	corners geom.Triangle
}

func (f *facet) normal() geom.Vec {
	return geom.Normal(geom.Of(f.corners[0]), geom.Of(f.corners[1]), geom.Of(f.corners[2])).Unit()
}

func (p *polyhedron) appendFacets(facets []facet) []facet {
	for _, number := range p.numbers {
		f := facet{number, p.table.Triangle(number)}
		for k, at := range f.corners {
			f.corners[k] = p.origin.AddScaled(p.axes[0], float64(at[0])).AddScaled(p.axes[1], float64(at[1])).AddScaled(p.axes[2], float64(at[2])).Rounded()
		}
		if p.isTurned {
			f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
		}
		facets = append(facets, f)
	}
	return facets
}

// findPolyhedron gives a mesh's triangles near the box that was entered, if they are few.
func (x *examiner) findPolyhedron(m *loneMesh) *polyhedron {
	region, shift := geom.ParallelepipedOf(x.box.Grown(x.tolerance/2)), m.shift()
	region.Center, region.Axes = m.toTable(region.Center).Add(shift), [3]geom.Vec{m.toTable(region.Axes[0]), m.toTable(region.Axes[1]), m.toTable(region.Axes[2])}
	numbers := m.table.TrianglesIn(&region, mostFacets)
	if len(numbers) == 0 {
		return nil
	}
	u, v, w, volume := m.at[0].slope, m.at[1].slope, m.at[2].slope, m.volume()
	p := &polyhedron{table: m.table, numbers: numbers, isTurned: m.factor < 0 != (volume < 0)}
	p.axes = [3]geom.Vec{v.Cross(w).Scale(1 / volume), w.Cross(u).Scale(1 / volume), u.Cross(v).Scale(1 / volume)}
	p.origin = p.axes[0].Scale(-shift.X).AddScaled(p.axes[1], -shift.Y).AddScaled(p.axes[2], -shift.Z)
	return p
}

// isPolyhedral finishes the finding for a bud that can be such a cell.
func (x *examiner) isPolyhedral(b *bud, m *loneMesh, f *finding) bool {
	// Scaling leaves a level that is not quite zero.
	if math.Abs(m.level) >= table.Negligible || b.shunsPolyhedra || max(b.side(0), b.side(1), b.side(2)) <= 2*x.tiny {
		return false
	}
	p := x.findPolyhedron(m)
	if p == nil || f.cut && x.addCaps(b.tape) {
		return false
	}
	x.models, x.sheets, f.cut, f.polyhedron = x.models[:0], x.sheets[:0], false, p
	return true
}
