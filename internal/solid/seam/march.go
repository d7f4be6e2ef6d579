package seam

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// tetrahedra are Kuhn's six, by the corners of a cell. Neighbouring cells cut their shared faces alike.
var tetrahedra = [6][4]int{{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}}

// bias is how far the distances may differ, in pilots, where faces count as flush.
const bias = 1e-3

// A sample is a node of the lattice, with two numbers that are both zero on the spine.
type sample struct {
	at    geom.Vec
	value geom.Vec2
}

// A crossing is where the spine passes through a triangle of the lattice.
type crossing struct {
	at geom.Vec
	// links are the crossings before and after it, in either order.
	links []int
}

// march follows the zeros of the linear interpolation of the samples. Those enter and leave each tetrahedron once, so
// the curves never fork.
func (r *roller) march(cells []node) []curve {
	samples, cornersOf := r.sampleCorners(cells)
	var crossings []crossing
	known := map[[3]int32]int{}
	cross := func(triangle [3]int32) (index int, ok bool) {
		at, ok := zeroIn(samples[triangle[0]], samples[triangle[1]], samples[triangle[2]])
		if !ok {
			return 0, false
		}
		if index, ok = known[triangle]; !ok {
			index, known[triangle], crossings = len(crossings), len(crossings), append(crossings, crossing{at: at})
		}
		return index, true
	}
	for _, c := range cornersOf {
		if !mayHoldZero(samples, c[:r.cornersOfCell()]) {
			continue
		}
		if r.isFlat {
			cross([3]int32{c[0], c[1], c[3]})
			cross([3]int32{c[0], c[2], c[3]})
			continue
		}
		for _, t := range tetrahedra {
			ends := make([]int, 0, 4)
			for _, face := range [4][3]int{{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}} {
				if i, ok := cross([3]int32{c[t[face[0]]], c[t[face[1]]], c[t[face[2]]]}); ok {
					ends = append(ends, i)
				}
			}
			if len(ends) == 2 {
				crossings[ends[0]].links = append(crossings[ends[0]].links, ends[1])
				crossings[ends[1]].links = append(crossings[ends[1]].links, ends[0])
			}
		}
	}
	return chain(crossings, r.cell/2)
}

// sampleCorners gives the samples, and those at the corners of each cell. Faces that are flush have equal distances
// all over, so the second number is a little off, and has no zeros there.
func (r *roller) sampleCorners(cells []node) (samples []sample, cornersOf [][8]int32) {
	var points []geom.Vec
	indexOf := make(map[node]int32, 3*len(cells))
	cornersOf = make([][8]int32, len(cells))
	for i, cell := range cells {
		for corner := range r.cornersOfCell() {
			n := cell.plus(corner, 1)
			index, ok := indexOf[n]
			if !ok {
				index, indexOf[n], points = int32(len(points)), int32(len(points)), append(points, r.place(n, 0))
			}
			cornersOf[i][corner] = index
		}
	}
	samples = make([]sample, len(points))
	for i, d := range r.distances(points) {
		samples[i] = sample{points[i], geom.XY(d[0]-r.pilot, d[1]-d[0]-bias*r.pilot)}
	}
	return samples, cornersOf
}

func mayHoldZero(samples []sample, corners []int32) bool {
	box := geom.EmptyBox2()
	for _, i := range corners {
		box = box.With(samples[i].value)
	}
	return box.Lo.X <= 0 && box.Hi.X >= 0 && box.Lo.Y <= 0 && box.Hi.Y >= 0
}

// zeroIn finds where a triangle's values are zero, by barycentric coordinates. The corners come in the lattice's
// order, so each edge has the same sign for all its triangles.
func zeroIn(a, b, c sample) (geom.Vec, bool) {
	ab, bc, ac := a.value.Cross(b.value), b.value.Cross(c.value), a.value.Cross(c.value)
	total := ab + bc - ac
	if (ab > 0) != (bc > 0) || (ab > 0) == (ac > 0) || total == 0 {
		return geom.Vec{}, false
	}
	return a.at.Scale(bc/total).AddScaled(b.at, -ac/total).AddScaled(c.at, ab/total), true
}

// chain joins the crossings into curves, whose points are at least so far apart. Open ones start at an end.
func chain(crossings []crossing, spacing float64) (curves []curve) {
	isUsed := make([]bool, len(crossings))
	for _, isClosed := range []bool{false, true} {
		for start := range crossings {
			if isUsed[start] || !isClosed && len(crossings[start].links) == 2 {
				continue
			}
			c := curve{[]geom.Vec{crossings[start].at}, isClosed}
			for i := start; !isUsed[i]; {
				if isUsed[i] = true; crossings[i].at.Sub(c.points[len(c.points)-1]).Len() >= spacing {
					c.points = append(c.points, crossings[i].at)
				}
				for _, next := range crossings[i].links {
					if !isUsed[next] {
						i = next
						break
					}
				}
			}
			curves = append(curves, c)
		}
	}
	return curves
}
