package mesh

import (
	"math"
	"slices"
	"sort"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A finder finds the triangles near a place, once they are listed.
type finder struct {
	*builder
	// drawnOut has the triangles that reach into a row of cells that did not make them.
	drawnOut map[[2]int][]uint32
	// homes has homeX for the triangles that have been changed.
	homes map[uint32]float32
}

// homeX is an x within the cell that made a triangle.
func (f *finder) homeX(i uint32) float32 {
	if x, changed := f.homes[i]; changed {
		return x
	}
	return f.vertices[f.triangles[i][0]][0]
}

// replace puts some triangles, which lie within a box, in the place of as many or fewer.
func (f *finder) replace(places []uint32, fresh [][3]uint32, box geom.Box) {
	for k, i := range places {
		f.homes[i], f.triangles[i] = f.homeX(i), fresh[k]
	}
	for _, t := range fresh[len(places):] {
		places, f.triangles = append(places, uint32(len(f.triangles))), append(f.triangles, t)
	}
	f.eachRow(box, func(y, z int) { f.drawnOut[[2]int{y, z}] = append(f.drawnOut[[2]int{y, z}], places...) })
}

// eachRow visits the rows of cells that a box meets.
func (f *finder) eachRow(box geom.Box, visit func(y, z int)) {
	lo, hi := f.cellOf(box.Lo), f.cellOf(box.Hi)
	for z := lo[2]; z <= hi[2]; z++ {
		for y := lo[1]; y <= hi[1]; y++ {
			visit(y, z)
		}
	}
}

// near lists the triangles whose bounds meet a box.
func (f *finder) near(box geom.Box) (found []uint32) {
	lo, hi := box.Lo.Rounded(), box.Hi.Rounded()
	try := func(i uint32) {
		a, b, c := &f.vertices[f.triangles[i][0]], &f.vertices[f.triangles[i][1]], &f.vertices[f.triangles[i][2]]
		for axis := range lo {
			if a[axis] < lo[axis] && b[axis] < lo[axis] && c[axis] < lo[axis] || a[axis] > hi[axis] && b[axis] > hi[axis] && c[axis] > hi[axis] {
				return
			}
		}
		if !f.shells.of(f.triangles[i][0]).dropped {
			found = append(found, i)
		}
	}
	box = box.Grown(f.gap) // a cell's triangles touch its faces
	first, last := f.cellOf(box.Lo)[0], f.cellOf(box.Hi)[0]
	f.eachRow(box, func(y, z int) {
		for x := first - first%patchX; x <= last; x += patchX {
			if p, local := f.locate(index{x, y, z}); p != nil && p.rowStarts != nil {
				// A row is in the order of its cells.
				start, end := p.rowStarts[local[2]*patchY+local[1]], p.rowStarts[local[2]*patchY+local[1]+1]
				start += uint32(sort.Search(int(end-start), func(i int) bool { return f.homeX(start+uint32(i)) >= f.planes[0][first] }))
				for i := start; i < end && f.homeX(i) <= f.planes[0][last+1]; i++ {
					try(i)
				}
			}
		}
		for _, i := range f.drawnOut[[2]int{y, z}] {
			try(i)
		}
	})
	slices.Sort(found)
	return slices.Compact(found)
}

func (f *finder) distance(triangles [][3]uint32, p geom.Vec) float64 {
	least := math.Inf(1)
	for _, t := range triangles {
		a, b, c := corners(f.vertices, t)
		least = min(least, geom.TriangleDistance(p, a, b, c))
	}
	return least
}
