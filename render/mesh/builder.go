package mesh

import (
	"context"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
	"github.com/zeroset3d/zeroset/vm"
)

// A builder makes the mesh of one grid. In each of its steps a goroutine writes only to the
// patch that it has, and numbers are given out between steps, so threads cannot change the result.
type builder struct {
	*grid
	ctx     context.Context
	signs   vm.Func
	threads int
	advance func(share float64)

	patches []*patch
	patchAt map[index]*patch
	// plainCells could not be spanned, and have given up their bends and walls.
	plainCells map[index]bool

	vertices [][3]float32
	// normals are zero on creases, and where the field has none.
	normals   [][3]float32
	ranks     []simplify.Rank
	triangles [][3]uint32
	tips      []tip
	shells    *shells

	// doubts are places that the mesh may lack.
	doubts []geom.Vec
	lids   []lid
	capped bool
}

func (b *builder) newProbe() *probe { return newProbe(b.ctx, b.grid, b.signs) }

// wholeProbe is right anywhere, and is for the few points that are asked about after the patches.
func (b *builder) wholeProbe() *probe {
	p := b.newProbe()
	p.tape, p.cut = b.signs.Tape(), true
	return p
}

// build leaves a valid mesh in the builder's vertices and triangles.
func (b *builder) build() error {
	b.findPatches()
	if err := b.findRoots(); err != nil {
		return err
	}
	b.plainCells = map[index]bool{}
	for round, busy := 0, b.patches; len(busy) > 0; round++ {
		if err := b.traceFaces(busy, round == 0); err != nil {
			return err
		}
		failed, err := b.spanCells()
		if err != nil {
			return err
		}
		busy = b.makePlain(failed, round)
	}
	return b.assemble()
}

func (b *builder) findPatches() {
	p, tiles := b.newProbe(), []tile{b.whole(b.signs.Tape())}
	for len(tiles) > 0 && tiles[0].level > patchLevel {
		tiles = p.children(tiles)
	}
	b.patchAt = make(map[index]*patch, len(tiles))
	for _, t := range tiles {
		b.patches = append(b.patches, &patch{tile: t})
		b.patchAt[t.corner] = b.patches[len(b.patches)-1]
	}
	for _, p := range b.patches {
		for k := range p.beside {
			p.beside[k] = b.patchAt[p.global(index{k & 1 * patchX, k >> 1 & 1 * patchY, k >> 2 * patchZ})]
		}
	}
}

// locate finds the patch that a cell is in, if there is one, and its index there.
func (b *builder) locate(cell index) (*patch, index) {
	if min(cell[0], cell[1], cell[2]) < 0 {
		return nil, cell
	}
	local := index{cell[0] % patchX, cell[1] % patchY, cell[2] % patchZ}
	return b.patchAt[index{cell[0] - local[0], cell[1] - local[1], cell[2] - local[2]}], local
}

func (b *builder) findRoots() error {
	harvests := make([]harvest, len(b.patches))
	var roots atomic.Int64
	checkBlock := b.noiseCheck()
	err := parallel.Each(b.ctx, b.threads, len(b.patches), func() func(int) error {
		s := &scanner{lineSearch: lineSearch{probe: b.newProbe()}, checkBlock: checkBlock}
		return func(i int) error {
			harvests[i] = s.scan(b.patches[i])
			if s.refusal != nil {
				return s.refusal
			}
			b.advance(0.7 / float64(len(b.patches)))
			return b.checkCount(int(roots.Add(int64(len(harvests[i].vertices)))), float64(i+1)/float64(len(b.patches)))
		}
	})
	if err != nil {
		return err
	}
	total := int(roots.Load())
	b.vertices, b.normals = make([][3]float32, 0, total+total/6), make([][3]float32, 0, total+total/6)
	for i, p := range b.patches {
		for k := range p.edges {
			p.edges[k].first += uint32(len(b.vertices))
		}
		h := harvests[i]
		b.vertices, b.normals, b.doubts = append(b.vertices, h.vertices...), append(b.normals, h.normals...), append(b.doubts, h.doubts...)
		b.capped, harvests[i] = b.capped || h.capped, harvest{}
	}
	b.ranks = make([]simplify.Rank, total, cap(b.vertices))
	b.release()
	return nil
}

// release gives back what the last step of a large mesh has finished with. Go would wait until the heap had doubled.
func (b *builder) release() {
	const worthwhile = 2_000_000
	if len(b.vertices) > worthwhile {
		debug.FreeOSMemory()
	}
}

func (b *builder) addVertex(at [3]float32, normal geom.Vec, rank simplify.Rank) uint32 {
	b.vertices, b.normals, b.ranks = append(b.vertices, at), append(b.normals, normal.Rounded()), append(b.ranks, rank)
	return uint32(len(b.vertices) - 1)
}

// traceFaces works out all the faces of some patches, or those that are waiting.
func (b *builder) traceFaces(patches []*patch, all bool) error {
	err := parallel.Each(b.ctx, b.threads, len(patches), func() func(int) error {
		t := &tracer{builder: b, bends: bendSearch{lineSearch: lineSearch{probe: b.newProbe()}}}
		return func(i int) error {
			p := patches[i]
			if p.waitingFaces = t.trace(p, distinct(p.waitingFaces)); all {
				b.advance(0.2 / float64(len(patches)))
			}
			return nil
		}
	})
	for _, p := range patches {
		for _, key := range p.waitingFaces {
			if f := p.faces[key]; f != nil {
				b.numberBends(f)
			}
			cell := p.global(indexOf(key / 3))
			for _, cell := range [...]index{cell, cell.moved(int(key%3), -1)} {
				if owner, local := b.locate(cell); owner != nil {
					owner.waitingCells = append(owner.waitingCells, local.key())
				}
			}
		}
		p.waitingFaces = nil
	}
	return err
}

func distinct(keys []int32) []int32 {
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (b *builder) numberBends(f *face) {
	for _, c := range f.chains {
		for i := range c.bends {
			normal, rank := c.bends[i].before, simplify.Curved
			if c.bends[i].isSharp() {
				normal, rank = geom.Vec{}, simplify.Crease
			}
			c.bends[i].vertex = b.addVertex(c.bends[i].at.Rounded(), normal, rank)
		}
	}
}

// spanCells works out the cells that are waiting, and lists those that failed.
func (b *builder) spanCells() ([]index, error) {
	busy := slices.DeleteFunc(slices.Clone(b.patches), func(p *patch) bool { return p.waitingCells == nil })
	failed := make([][]index, len(busy))
	err := parallel.Each(b.ctx, b.threads, len(busy), func() func(int) error {
		s := &spanner{builder: b}
		return func(i int) error {
			p := busy[i]
			if p.needRows(); p.spans == nil {
				p.spans = map[int32]*span{}
			}
			for _, key := range distinct(p.waitingCells) {
				if err := b.ctx.Err(); err != nil {
					return err
				}
				var ok bool
				if p.spans[key], ok = s.span(p, indexOf(key)); !ok {
					failed[i] = append(failed[i], p.global(indexOf(key)))
				}
			}
			p.waitingCells = nil
			return nil
		}
	})
	return slices.Concat(failed...), err
}

// makePlain takes from each of some cells all that a plain cell cannot have, and lists the
// patches with faces that this changes. A plain cell is always valid, so the rounds end. Each
// may make a neighbour fail, so late ones take ever more neighbours at once.
func (b *builder) makePlain(cells []index, round int) (busy []*patch) {
	const patientRounds = 8
	reach := min(max(round-patientRounds, 0), 4)
	wait := func(at index, axis int) {
		if p, local := b.locate(at); p != nil {
			if p.waitingFaces == nil {
				busy = append(busy, p)
			}
			p.waitingFaces = append(p.waitingFaces, local.keyWith(axis))
		}
	}
	for _, center := range cells {
		for k, side := 0, 2*reach+1; k < side*side*side; k++ {
			cell := index{center[0] + k%side - reach, center[1] + k/side%side - reach, center[2] + k/side/side - reach}
			if p, _ := b.locate(cell); p == nil || b.plainCells[cell] {
				continue
			}
			b.plainCells[cell] = true
			for axis := range 3 {
				wait(cell, axis)
				wait(cell.moved(axis, 1), axis)
				u, v := (axis+1)%3, (axis+2)%3
				for _, at := range [...]index{cell, cell.moved(u, 1), cell.moved(v, 1), cell.moved(u, 1).moved(v, 1)} {
					if b.dropWall(at, axis) {
						wait(at, u)
						wait(at, v)
						wait(at.moved(v, -1), u)
						wait(at.moved(u, -1), v)
					}
				}
			}
		}
	}
	return busy
}

// dropWall leaves an edge with one root at most, and reports whether it had more.
func (b *builder) dropWall(at index, axis int) bool {
	p, local := b.locate(at)
	if p == nil {
		return false
	}
	e := p.edge(local[0], local[1], local[2], axis)
	if e == nil || e.count < 2 {
		return false
	}
	last := e.first + uint32(e.count) - 1
	b.doubts = append(b.doubts, geom.Of(b.vertices[last-1]).Add(geom.Of(b.vertices[last])).Scale(0.5))
	e.count %= 2
	return true
}
