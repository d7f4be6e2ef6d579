package mesh

import (
	"slices"
	"sync"
)

// A cell's corners are numbered by bits: 1 for x, 2 for y and 4 for z. A cubeEdge runs
// from a corner along an axis.
type cubeEdge struct{ corner, axis int }

func between(a, b int) cubeEdge { return cubeEdge{a & b, (a ^ b) >> 1} }

// midpoint is in a cell two units wide.
func (e cubeEdge) midpoint() (p [3]int) {
	for axis := range p {
		p[axis] = 2 * (e.corner >> axis & 1)
	}
	p[e.axis] = 1
	return p
}

// sharesFace reports whether a line from e to f would lie in a face of the cell.
func (e cubeEdge) sharesFace(f cubeEdge) bool {
	p, q := e.midpoint(), f.midpoint()
	return p[0] == q[0] && p[0] != 1 || p[1] == q[1] && p[1] != 1 || p[2] == q[2] && p[2] != 1
}

// cases has the triangles for each set of corners that are inside. They are derived
// here and not typed in. Where a face has two opposite corners inside, they are
// joined, which both cells that share it agree on; and no triangle has a side in a
// face but for the outline there. So cells meet only along those outlines.
var cases = sync.OnceValue(func() *[256][][3]cubeEdge {
	var all [256][][3]cubeEdge
	for inside := range all {
		for _, loop := range outlines(inside) {
			triangles, _ := spanPlain(loop)
			all[inside] = append(all[inside], triangles...)
		}
	}
	return &all
})

// outlines are the loops in which the surface meets the cell's faces, each
// anticlockwise as seen from outside the solid.
func outlines(inside int) (loops [][]cubeEdge) {
	next, starts := map[cubeEdge]cubeEdge{}, []cubeEdge(nil)
	for face := range 6 {
		axis, high := face/2, face%2
		u, v := 1<<((axis+1)%3), 1<<((axis+2)%3)
		if high == 0 {
			u, v = v, u
		}
		ring := [4]int{0, u, u | v, v} // anticlockwise, from outside the cell
		corner := func(i int) int { return ring[i%4] | high<<axis }
		isIn := func(i int) bool { return inside>>corner(i)&1 != 0 }
		for i := range ring {
			if !isIn(i) || isIn(i+1) {
				continue
			}
			j := i + 1 // cut off this run of outside corners
			for !isIn(j + 1) {
				j++
			}
			from := between(corner(j), corner(j+1))
			next[from], starts = between(corner(i), corner(i+1)), append(starts, from)
		}
	}
	for _, e := range starts {
		var loop []cubeEdge
		for to, ok := next[e]; ok; to, ok = next[e] {
			delete(next, e)
			loop, e = append(loop, e), to
		}
		if loop != nil {
			loops = append(loops, loop)
		}
	}
	return loops
}

// spanPlain triangulates a loop so as to enclose the most, which makes the solid in the
// cell as near convex as it can be, and so keeps triangles from crossing. It returns
// nil if every way needs a chord in a face.
func spanPlain(loop []cubeEdge) (best [][3]cubeEdge, bestVolume int) {
	first, last := loop[0], loop[len(loop)-1]
	for apex := 1; apex < len(loop)-1; apex++ {
		triangles := [][3]cubeEdge{{first, loop[apex], last}}
		volume, possible := determinant(first.midpoint(), loop[apex].midpoint(), last.midpoint()), true
		for _, side := range [][]cubeEdge{loop[:apex+1], loop[apex:]} {
			if len(side) > 2 {
				more, enclosed := spanPlain(side)
				possible = possible && more != nil && !side[0].sharesFace(side[len(side)-1])
				triangles, volume = slices.Concat(triangles, more), volume+enclosed
			}
		}
		if possible && (best == nil || volume > bestVolume) {
			best, bestVolume = triangles, volume
		}
	}
	return best, bestVolume
}

func determinant(a, b, c [3]int) int {
	return a[0]*(b[1]*c[2]-b[2]*c[1]) - a[1]*(b[0]*c[2]-b[2]*c[0]) + a[2]*(b[0]*c[1]-b[1]*c[0])
}

// plain takes a unit cell's triangles from the table of marching cubes. Its edges have one root
// at most, and its chains are straight, so that always serves.
func (s *spanner) plain(c *cell) [][3]uint32 {
	var roots [8][3]*edge
	start, inside := 0, 0
	for _, e := range c.edges {
		x, corner := e.extent(), 0
		for axis := range 3 {
			corner |= int(x.lo[axis]-c.lo[axis]) << axis
		}
		if roots[corner][e.axis], start, inside = e, corner, 0; e.startsInside {
			inside = 1 << corner
		}
	}
	for away := 1; away < 8; away++ { // each corner is on the side of the last, unless a root is between
		axis := [...]int{0, 0, 1, 0, 2, 0, 1, 0}[away]
		corner := start ^ away
		side := inside >> (corner ^ 1<<axis) & 1
		if roots[corner&^(1<<axis)][axis] != nil {
			side ^= 1
		}
		inside |= side << corner
	}
	triangles := s.triangleSlab.take(len(cases()[inside]))
	for i, edges := range cases()[inside] {
		for k, e := range edges {
			triangles[i][k] = roots[e.corner][e.axis].first
		}
	}
	return triangles
}
