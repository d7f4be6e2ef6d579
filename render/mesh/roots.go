package mesh

import (
	"errors"
	"slices"
)

// A scanJob is a node's plane, and perhaps all those under it.
type scanJob struct {
	*node
	extent
	deep bool
}

// listScans adds the new cells under a node to those that have changed, and appends jobs for the node, unless
// it has so few of them that it can be part of another.
func (b *builder) listScans(jobs []scanJob, n *node, e extent) (_ []scanJob, cells int) {
	const batch = 512
	if n.round != b.round || n.isEmpty() {
		return jobs, 0
	}
	if n.cell != nil {
		b.change(n.cell)
		b.hasFalseSlopes = b.hasFalseSlopes || n.cell.hasFalseSlopes
		return jobs, 1
	}
	first := len(jobs)
	for i, half := range e.halves(int(n.axis)) {
		var count int
		jobs, count = b.listScans(jobs, &n.halves[i], half)
		cells += count
	}
	if cells <= batch {
		jobs = jobs[:first]
	}
	return append(jobs, scanJob{n, e, cells <= batch}), cells
}

func (b *builder) change(c *cell) {
	if c.round != b.round && !c.isSplit {
		c.round, b.changed = b.round, append(b.changed, c)
	}
}

func (b *builder) findRoots() error {
	if b.round == firstRound {
		b.changed = make([]*cell, 0, b.budget.cells.Load())
	}
	jobs, _ := b.listScans(nil, &b.tree, b.root())
	if b.hasFalseSlopes { // so less is known between samples too
		const share = 0.6
		for _, c := range b.changed {
			c.tolerance = min(c.tolerance, float32(share*b.tolerance))
		}
	}
	harvests := make([]harvest, len(jobs))
	err := b.each(len(jobs), 0.15, func(w *worker, i int) error {
		s := &w.scanner
		s.round, s.edges, s.vertices, s.normals = b.round, s.edges[:0], s.vertices[:0], s.normals[:0]
		s.scan(jobs[i].node, jobs[i].extent, jobs[i].deep)
		s.flush()
		harvests[i] = harvest{slices.Clone(s.edges), slices.Clone(s.vertices), slices.Clone(s.normals)}
		return nil
	})
	if err != nil {
		return err
	}
	if b.share(harvests); b.round == firstRound && b.isNoise() {
		return errNoise
	}
	return nil
}

// eachCell visits the three or four cells round an edge, once each.
func (e *edge) eachCell(visit func(c *cell)) {
	for k, c := range e.around {
		if (k&1 == 0 || c != e.around[k-1]) && (k&2 == 0 || c != e.around[k-2]) {
			visit(c)
		}
	}
}

// share numbers the new roots, and gives each cell its new edges in place of those that are stale.
func (b *builder) share(harvests []harvest) {
	roots := 0
	for i := range harvests {
		roots += len(harvests[i].vertices)
	}
	b.makeRoom(roots + roots/2)
	for _, h := range harvests {
		for i := range h.edges {
			h.edges[i].first += uint32(len(b.vertices))
			h.edges[i].eachCell(func(c *cell) { c.gained++; b.change(c) })
		}
		b.vertices, b.normals, b.ranks = append(b.vertices, h.vertices...), append(b.normals, h.normals...), b.ranks[:len(b.ranks)+len(h.vertices)]
	}
	for _, c := range b.changed {
		kept := slices.DeleteFunc(c.edges, (*edge).isStale)
		if c.edges = kept; cap(kept)-len(kept) < int(c.gained) {
			c.edges = b.edgeSlab.take(len(kept) + int(c.gained))[:len(kept)]
			copy(c.edges, kept)
		}
		c.gained = 0
	}
	for _, h := range harvests {
		for i := range h.edges {
			h.edges[i].eachCell(func(c *cell) { c.edges = append(c.edges, &h.edges[i]) })
		}
	}
}

// errNoise ends a build that would be far quicker with no cells smaller than tiny, and no worse.
var errNoise = errors.New("mostly noise")

// isNoise reports whether most cells are tiny, and have more roots than any one surface would give them.
func (b *builder) isNoise() bool {
	const fewCells = 2000
	if b.tiny == 1 || len(b.changed) < fewCells || len(b.vertices) < len(b.changed) {
		return false
	}
	tiny := 0
	for _, c := range b.changed {
		if max(c.side(0), c.side(1), c.side(2)) <= b.tiny {
			tiny++
		}
	}
	return 2*tiny > len(b.changed)
}
