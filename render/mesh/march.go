package mesh

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/vm"
)

const patchX, patchY, patchZ = 56, 28, 24

// tiles are sizes in cells. The first is a patch, each has sixteen of the next, and
// the last has one deep block of samples.
var tiles = [...][3]int{{patchX, patchY, patchZ}, {14, 14, 12}, {7, 7, 3}}

const (
	// A vertex is placed by this many bisections of its edge.
	bisections = 10
	// cornerGap is how much of its edge lies between a vertex and a sample, at least.
	// It keeps vertices far enough apart that a slicer does not merge them.
	cornerGap = 1.0 / 512
)

// A patch is the mesh of one tile of the largest size.
type patch struct {
	Mesh
	// onBorder says which vertices another patch may have too.
	onBorder []bool
}

// A crossing is an edge of the grid, from a sample inside to one outside.
type crossing struct {
	vertex          uint32
	axis            int
	inside, outside float32
}

type buffers struct {
	boxes  vm.Boxes
	points vm.Points
	values [1]vm.Values
	block  vm.Block
	// vertexOn is one more than the vertex on each edge of the patch, or 0.
	vertexOn [patchZ + 1][patchY + 1][patchX + 1][3]uint32
}

// A marcher is one goroutine's state.
type marcher struct {
	ctx context.Context
	*grid
	*vm.Evaluator
	*buffers
	levels [len(tiles)]struct {
		ranges  [1]vm.Intervals
		trace   vm.Trace
		storage vm.Tape
	}
	origin    [3]int
	patch     *patch
	crossings []crossing
}

// march meshes the patch at a corner, or returns nil if no surface can be there.
func (m *marcher) march(t *vm.Tape, corner [3]int) *patch {
	m.origin, m.patch = corner, nil
	m.split(0, t, corner, tiles[0])
	return m.patch
}

// split visits the tiles of one level within a parent.
func (m *marcher) split(depth int, t *vm.Tape, corner, parent [3]int) {
	l, size := &m.levels[depth], tiles[depth]
	children := make([][3]int, 0, vm.Lanes)
	for z := corner[2]; z < min(corner[2]+parent[2], m.cells[2]); z += size[2] {
		for y := corner[1]; y < min(corner[1]+parent[1], m.cells[1]); y += size[1] {
			for x := corner[0]; x < min(corner[0]+parent[0], m.cells[0]); x += size[0] {
				var box vm.Box
				for axis, first := range [...]int{x, y, z} {
					box.Lo[axis], box.Hi[axis] = m.coords[axis][first], m.coords[axis][min(first+size[axis], m.cells[axis])]
				}
				m.boxes.Set(len(children), box)
				children = append(children, [3]int{x, y, z})
			}
		}
	}
	m.Intervals(t, &m.boxes, len(children), l.ranges[:], &l.trace)
	for lane, child := range children {
		switch r := l.ranges[0].At(lane); {
		case r.Outside() || r.Inside() && !m.reachesBounds(child, size) || m.ctx.Err() != nil:
		case depth < len(tiles)-1:
			m.split(depth+1, l.trace.Simplify(lane, &l.storage), child, size)
		default:
			m.marchBlock(l.trace.Simplify(lane, &l.storage), child)
		}
	}
}

func (g *grid) reachesBounds(corner, size [3]int) bool {
	for axis, first := range corner {
		if first == 0 || first+size[axis] >= g.cells[axis] {
			return true
		}
	}
	return false
}

// sampleBlock has a byte for each row of samples, with a bit for each that is inside.
func (m *marcher) sampleBlock(t *vm.Tape, corner [3]int) (rows [4][8]uint8) {
	var within [3]uint8
	for axis, first := range corner {
		copy(m.block.Coords[axis][:], m.coords[axis][first:])
		for i := range 8 {
			if first+i > 0 && first+i < m.cells[axis] {
				within[axis] |= 1 << i
			}
		}
	}
	m.Block(t, &m.block, m.values[:])
	for z := range rows {
		for y := range rows[z] {
			rows[z][y] = uint8(m.values[0].Inside[z]>>(8*y)) & within[0] & -(within[1] >> y & (within[2] >> z) & 1)
		}
	}
	return rows
}

func (m *marcher) marchBlock(t *vm.Tape, corner [3]int) {
	rows, size, table := m.sampleBlock(t, corner), tiles[len(tiles)-1], cases()
	m.crossings = m.crossings[:0]
	for z := range size[2] {
		for y := range size[1] {
			for x := range size[0] {
				inside := rows[z][y]>>x&3 | rows[z][y+1]>>x&3<<2 | rows[z+1][y]>>x&3<<4 | rows[z+1][y+1]>>x&3<<6
				for _, edges := range table[inside] {
					var triangle [3]uint32
					for k, e := range edges {
						from := [3]int{corner[0] + x + e.corner&1, corner[1] + y + e.corner>>1&1, corner[2] + z + e.corner>>2}
						triangle[k] = m.vertex(from, e.axis, inside>>e.corner&1 != 0)
					}
					m.patch.Triangles = append(m.patch.Triangles, triangle)
				}
			}
		}
	}
	for start := 0; start < len(m.crossings); start += vm.BatchSize {
		m.place(t, m.crossings[start:min(start+vm.BatchSize, len(m.crossings))])
	}
}

// vertex finds or adds the vertex on the edge that runs from a sample along an axis.
func (m *marcher) vertex(from [3]int, axis int, startsInside bool) uint32 {
	if m.patch == nil {
		m.patch = new(patch)
		clear(m.vertexOn[:])
	}
	x, y, z := from[0]-m.origin[0], from[1]-m.origin[1], from[2]-m.origin[2]
	slot := &m.vertexOn[z][y][x][axis]
	if *slot == 0 {
		c := crossing{uint32(len(m.patch.Vertices)), axis, m.coords[axis][from[axis]], m.coords[axis][from[axis]+1]}
		if !startsInside {
			c.inside, c.outside = c.outside, c.inside
		}
		m.crossings = append(m.crossings, c)
		m.patch.Vertices = append(m.patch.Vertices, [3]float32{m.coords[0][from[0]], m.coords[1][from[1]], m.coords[2][from[2]]})
		m.patch.onBorder = append(m.patch.onBorder, x%patchX == 0 || y%patchY == 0 || z%patchZ == 0)
		*slot = c.vertex + 1
	}
	return *slot - 1
}

// place moves each crossing's vertex along its edge to the surface, or to the bounds
// if the solid goes on to them.
func (m *marcher) place(t *vm.Tape, crossings []crossing) {
	// along is the share of each edge that is known to be inside.
	var along [vm.BatchSize]float32
	for i, c := range crossings {
		v := m.patch.Vertices[c.vertex]
		m.points.Set(i, v[0], v[1], v[2])
	}
	step := float32(0.5)
	for range bisections {
		for i, c := range crossings {
			m.points[c.axis].V[i] = m.clamped(c, along[i]+step)
		}
		m.Batch(t, &m.points, len(crossings), m.values[:])
		for i := range crossings {
			along[i] += step * float32(int32(m.values[0].Inside[i>>6]>>(i&63)&1))
		}
		step /= 2
	}
	for i, c := range crossings {
		at := m.clamped(c, min(max(along[i]+step, cornerGap), 1-cornerGap))
		switch at { // far from the origin, rounding can close the gap
		case c.inside:
			at = math.Nextafter32(at, c.outside)
		case c.outside:
			at = math.Nextafter32(at, c.inside)
		}
		m.patch.Vertices[c.vertex][c.axis] = at + 0 // never -0, which would not weld as bytes
		m.patch.Capped = m.patch.Capped || along[i] > 0.75 && (at == m.bounds.Lo[c.axis] || at == m.bounds.Hi[c.axis])
	}
}

// clamped is the coordinate at a share of the way along an edge, kept within the bounds.
func (g *grid) clamped(c crossing, share float32) float32 {
	switch at := c.inside + float32((c.outside-c.inside)*share); {
	case at < g.bounds.Lo[c.axis]:
		return g.bounds.Lo[c.axis]
	case at > g.bounds.Hi[c.axis]:
		return g.bounds.Hi[c.axis]
	default:
		return at
	}
}
