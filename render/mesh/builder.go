package mesh

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
	"github.com/zeroset3d/zeroset/vm"
)

const firstRound = 1

// A builder makes the mesh of one lattice. In each of its steps a goroutine writes only to the
// nodes or cells that it has, and numbers are given out between steps, so threads cannot change the result.
type builder struct {
	*lattice
	ctx     context.Context
	signs   vm.Func
	threads int
	advance func(share float64)
	budget  *budget

	workers []*worker
	fields  fieldSet
	tree    node
	round   uint16
	// givenUp says that there are too many faults to mend them all.
	givenUp bool
	// changed are the cells that this round has to span.
	changed  []*cell
	edgeSlab slab[*edge]

	vertices [][3]float32
	// normals are zero on creases, and where the field has none.
	normals [][3]float32
	ranks   []simplify.Rank
}

// A worker is one goroutine's memory, for all of the steps.
type worker struct {
	*probe
	grower  grower
	scanner scanner
	tracer  tracer
	spanner spanner
}

func (b *builder) newWorker() *worker {
	p := newProbe(b.ctx, b.lattice, b.signs)
	w := &worker{probe: p}
	w.grower.probe, w.grower.fields, w.scanner.probe = p, &b.fields, p
	w.tracer.builder, w.tracer.bends.probe, w.spanner.builder, w.spanner.probe = b, p, b, p
	return w
}

// each shares some jobs among the workers. In the first round they are a share of all the work.
func (b *builder) each(jobs int, share float64, do func(w *worker, job int) error) error {
	threads := max(min(parallel.Threads(b.threads), jobs), 1)
	for len(b.workers) < threads {
		b.workers = append(b.workers, b.newWorker())
	}
	idle := make(chan *worker, threads)
	for _, w := range b.workers[:threads] {
		idle <- w
	}
	return parallel.Each(b.ctx, threads, jobs, func() func(int) error {
		w := <-idle
		return func(job int) error {
			if b.round == firstRound {
				defer b.advance(share / float64(jobs))
			}
			return do(w, job)
		}
	})
}

// inBatches is each, for the cells that have changed.
func (b *builder) inBatches(share float64, do func(w *worker, cells []*cell) error) error {
	const batch = 192
	return b.each((len(b.changed)+batch-1)/batch, share, func(w *worker, job int) error {
		return do(w, b.changed[job*batch:min((job+1)*batch, len(b.changed))])
	})
}

// tornAt is for signs that contradict what was proved of them, which would leave a hole.
func tornAt(p geom.Vec) error {
	return fmt.Errorf("%w near (%.6g, %.6g, %.6g)", errTorn, p.X, p.Y, p.Z)
}

// build grows the tree, and spans its cells. Each round splits those that were at fault in the last.
func (b *builder) build() error {
	buds := []bud{{node: &b.tree, extent: b.root(), tape: b.signs.Tape(), split: -1}}
	for b.round = firstRound; len(buds) > 0; {
		for _, step := range [...]func() error{func() error { return b.grow(buds) }, b.findRoots, b.traceFaces, b.spanCells, b.checkExtremes} {
			if err := step(); err != nil {
				return err
			}
		}
		b.round++
		buds = b.splitFaulty()
	}
	return nil
}

// grow gives each bud a quota, so that the work is shared however unevenly it lies.
func (b *builder) grow(buds []bud) error {
	const fewest, mostQuota = 32, 4096
	for quota, share := 16, 0.02; len(buds) > 0; quota, share = min(4*quota, mostQuota), share*0.9 {
		if len(buds) < fewest && b.round == firstRound {
			quota = min(quota, 64)
		}
		putOff := make([][]bud, len(buds))
		err := b.each(len(buds), share, func(w *worker, i int) error {
			g := &w.grower
			g.round, g.quota, g.putOff, g.made, g.spend = b.round, quota, nil, 0, b.spend
			g.grow(&buds[i], 0)
			putOff[i] = g.putOff
			return cmp.Or(g.err, b.spend(g.made))
		})
		if err != nil {
			return err
		}
		buds = slices.Concat(putOff...)
	}
	return nil
}

func (b *builder) makeRoom(vertices int) {
	b.vertices, b.normals, b.ranks = slices.Grow(b.vertices, vertices), slices.Grow(b.normals, vertices), slices.Grow(b.ranks, vertices)
}

func (b *builder) addVertex(at, normal [3]float32, rank simplify.Rank) uint32 {
	b.vertices, b.normals, b.ranks = append(b.vertices, at), append(b.normals, normal), append(b.ranks, rank)
	return uint32(len(b.vertices) - 1)
}

func (b *builder) traceFaces() error {
	if err := b.inBatches(0.1, func(w *worker, cells []*cell) error { return w.tracer.trace(cells) }); err != nil {
		return err
	}
	for _, c := range b.changed {
		for i := range c.chains {
			if chain := &c.chains[i]; len(chain.bends) > 0 && chain.upper.round == b.round {
				b.numberBends(chain.bends)
			}
		}
	}
	return nil
}

func (b *builder) numberBends(bends []bend) {
	for i := range bends {
		normal, rank := bends[i].before, simplify.Curved
		if bends[i].isSharp() {
			normal, rank = geom.Vec{}, simplify.Crease
		}
		bends[i].vertex = b.addVertex(bends[i].at.Rounded(), normal.Rounded(), rank)
	}
}

func (b *builder) spanCells() error {
	return b.inBatches(0.15, func(w *worker, cells []*cell) error {
		for _, c := range cells {
			if err := w.spanner.span(c); err != nil {
				return err
			}
		}
		return nil
	})
}

// splitFaulty makes a bud of each cell that is to be split, and starts the next round's list of
// changed cells with their neighbours. Once the budget is spent, only those with no triangles are split.
func (b *builder) splitFaulty() (buds []bud) {
	const fewFaults = 2000
	faulty := slices.DeleteFunc(b.changed, func(c *cell) bool { return c.span.split < 0 })
	isTiny := func(c *cell) bool { return c.side(int(c.span.split)) <= b.tiny }
	tiny := 0
	for _, c := range faulty {
		if isTiny(c) {
			tiny++
		}
	}
	// So many faults that are smaller than the tolerance are noise, and not tips.
	b.givenUp = b.givenUp || tiny > fewFaults+int(b.budget.cells.Load()/8)
	faulty = slices.DeleteFunc(faulty, func(c *cell) bool { return c.span.fault != unspanned && (b.budget.isSpent() || b.givenUp && isTiny(c)) })
	b.changed = nil
	for _, c := range faulty {
		c.isSplit = true
		buds = append(buds, bud{node: b.tree.mark(c, b.round), extent: c.extent, tape: c.tape, split: int(c.span.split), inRegion: true, isBlind: c.isBlind, isIntricate: c.isIntricate, isClear: !c.cut,
			shunsPolyhedra: c.shunsPolyhedra || c.polyhedron != nil && len(c.polyhedron.numbers) <= fewFacets})
	}
	for _, c := range faulty {
		for _, e := range c.edges {
			e.eachCell(b.change)
		}
		c.edges, c.chains, c.span = nil, nil, span{}
	}
	return buds
}
