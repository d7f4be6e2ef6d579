package mesh

import "math/bits"

// A patch is what is known of one tile of the patch level. It owns the edges and faces that
// start at the lowest corner of each of its cells. Its methods take indices from its own
// corner, which may be one past its cells.
type patch struct {
	tile
	// beside has itself and the patches after it, by bits for x, y and z. Some may be nil.
	beside [8]*patch
	// rows is nil if no edge is crossed and no sample is inside.
	rows  *[patchZ + 1][patchY + 1]row
	edges []crossedEdge

	// surface has a bit for each cell that has a root on an edge. It is nil if none has.
	surface *[patchZ * patchY]uint64
	faces   map[int32]*face
	spans   map[int32]*span
	// These are still to be worked out, in the next round.
	waitingFaces, waitingCells []int32
	// rowStarts says which of the mesh's triangles each row of cells made.
	rowStarts *[patchZ*patchY + 1]uint32
}

// A row has a bit for each sample along x.
type row struct {
	inside uint64
	// crossed says which edges along each axis have roots, and firstEdge where those are listed.
	crossed   [3]uint64
	firstEdge [3]uint32
	// intricate says which cells have a span.
	intricate uint64
}

// A crossedEdge has roots with consecutive numbers, in order along it.
type crossedEdge struct {
	first        uint32
	count        uint8
	startsInside bool
}

func (i index) key() int32 { return int32((i[2]*patchY+i[1])*patchX + i[0]) }

func (i index) keyWith(axis int) int32 { return 3*i.key() + int32(axis) }

func indexOf(key int32) index {
	return index{int(key % patchX), int(key / patchX % patchY), int(key / patchX / patchY)}
}

func (p *patch) global(i index) index {
	return index{p.corner[0] + i[0], p.corner[1] + i[1], p.corner[2] + i[2]}
}

// owner finds the patch that an index is within, if there is one, and the index there.
func (p *patch) owner(x, y, z int) (_ *patch, _, _, _ int) {
	which := 0
	if x == patchX {
		which, x = 1, 0
	}
	if y == patchY {
		which, y = which|2, 0
	}
	if z == patchZ {
		which, z = which|4, 0
	}
	return p.beside[which], x, y, z
}

// edge returns nil for one that never had roots. It takes no index, which Go would keep in memory.
func (p *patch) edge(x, y, z, axis int) *crossedEdge {
	if x == patchX || y == patchY || z == patchZ {
		p, x, y, z = p.owner(x, y, z)
	}
	if p == nil || p.edges == nil {
		return nil
	}
	r, bit := &p.rows[z][y], uint64(1)<<(x&63)
	if r.crossed[axis]&bit == 0 {
		return nil
	}
	return &p.edges[int(r.firstEdge[axis])+bits.OnesCount64(r.crossed[axis]&(bit-1))]
}

func (p *patch) face(i index, axis int) *face {
	if p, i[0], i[1], i[2] = p.owner(i[0], i[1], i[2]); p == nil {
		return nil
	}
	return p.faces[i.keyWith(axis)]
}

// crossedRows has a bit for each edge of a patch's cells that has roots.
type crossedRows [patchZ + 1][patchY + 1][3]uint64

func (c *crossedRows) load(p *patch) {
	*c = crossedRows{}
	for k, owner := range p.beside {
		if owner == nil || owner.edges == nil {
			continue
		}
		x, y0, z0 := k&1*patchX, k>>1&1*patchY, k>>2*patchZ
		for z := range max(patchZ-z0, 1) {
			for y := range max(patchY-y0, 1) {
				for axis, crossed := range &owner.rows[z][y].crossed {
					c[z0+z][y0+y][axis] |= crossed << x & (2<<patchX - 1)
				}
			}
		}
	}
}

// faces has, for each axis, a bit for each face of a row that has a root on an edge. So has cells for each cell.
func (c *crossedRows) faces(y, z int) (faces [3]uint64, cells uint64) {
	const own = 1<<patchX - 1
	here, nextY, nextZ := &c[z][y], &c[z][y+1], &c[z+1][y]
	across := here[1] | nextZ[1] | here[2] | nextY[2]
	faces = [3]uint64{across & own, (here[0] | nextZ[0] | here[2] | here[2]>>1) & own, (here[0] | nextY[0] | here[1] | here[1]>>1) & own}
	return faces, (across | across>>1 | here[0] | nextY[0] | nextZ[0] | c[z+1][y+1][0]) & own
}

// eachSurfaceCell goes in the order of the cells' keys.
func (p *patch) eachSurfaceCell(visit func(x, y, z int)) {
	for row := 0; p.surface != nil && row < patchY*patchZ; row++ {
		for cells := p.surface[row]; cells != 0; cells &= cells - 1 {
			visit(bits.TrailingZeros64(cells), row%patchY, row/patchY)
		}
	}
}

func (p *patch) needRows() {
	if p.rows == nil {
		p.rows = new([patchZ + 1][patchY + 1]row)
	}
}

// insideCorners has a bit for each corner of a cell that is inside.
func (p *patch) insideCorners(x, y, z int) uint8 {
	x &= 63
	return uint8(p.rows[z][y].inside>>x&3 | p.rows[z][y+1].inside>>x&3<<2 | p.rows[z+1][y].inside>>x&3<<4 | p.rows[z+1][y+1].inside>>x&3<<6)
}
