package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/eval/taylor"
	"github.com/zeroset3d/zeroset/vm"
)

// Some fields defeat Taylor models all over their surface: one with no gradient there, say, or a fractal.
// Their cells would all be tiny. So a region that has some tiny cells is surveyed, and if it would
// have very many, and samples show nothing so fine, then it is blind: only samples count there.
const (
	// regionCells is the side of a region.
	regionCells = 16
	// So many tiny cells call for a survey.
	tinyBeforeSurvey = 8
	// It is blind if they would cover this share of a square as wide as itself. Along a curve there are far fewer.
	blindShare = 0.15
)

// A bud is a node that has yet to be examined.
type bud struct {
	*node
	extent
	tape *vm.Tape
	// split, if it is not -1, is an axis to halve it along, whatever the evidence.
	split                          int
	inRegion, isBlind, isIntricate bool
	// isChaotic says that its samples are noise, even in the smallest cells.
	isChaotic bool
	// shunsPolyhedra says that a larger cell failed as one, with few facets.
	shunsPolyhedra bool
	// isClear says that the solid does not reach the bounds there.
	isClear bool
	// isCrowded says that it has all the surfaces of a crowded box, whose other half is empty. It is split likewise, unexamined.
	isCrowded bool
	// models come from a larger box. They may hold all of its surface, and may come from one larger still.
	models                   []taylor.Model
	isComplete, isSecondhand bool
}

// A grower makes nodes into cells, or halves them until they can be.
type grower struct {
	examiner
	fields *fieldSet
	round  uint16
	levels []*level
	nodes  slab[[2]node]
	cells  slab[cell]

	// Once it has examined its quota, it puts the rest off, so that others can share them.
	quota  int
	putOff []bud
	// made counts the cells that have not yet been paid for.
	made  int
	spend func(cells int) error
	err   error

	region      bud
	tinyCells   int
	turnedBlind bool

	lastTape  tape.Identity
	lastField *field
}

// An outcome is what becomes of a bud. If it is not empty, it is a cell unless there is an axis to split.
type outcome struct {
	finding
	axis int
}

// decide leaves in a level the intervals of the halves, if there are to be any.
func (g *grower) decide(b *bud, level *level) outcome {
	o := g.judge(b, level)
	if !o.isEmpty && o.axis >= 0 && b.tape.CanSimplify() {
		g.traceHalves(b, &o, level)
	}
	return o
}

// traceHalves also tries a large box's longest other axis, and takes that if it parts off a half that is empty
// or plain. Otherwise the underside of a plate would be cut as finely as the letters on it.
func (g *grower) traceHalves(b *bud, o *outcome, level *level) {
	const largeCells, mostSlender, plainSteps = 2, 4, 8
	others := g.half
	others.Set(o.axis, 0)
	axes := []int{o.axis, largest(others)}
	if b.split >= 0 || b.side(o.axis) < g.inUnits(largeCells*g.cell) || b.side(axes[1]) < b.side(o.axis)/mostSlender {
		axes = axes[:1]
	}
	for i, axis := range axes {
		for side, e := range b.extent.halves(axis) {
			g.setBox(2*i+side, g.lattice.box(&e).Grown(g.reach()))
		}
	}
	g.Intervals(b.tape, &g.boxes, 2*len(axes), level.Intervals[:], &level.Trace)
	isPlain := func(lane int) bool {
		return level.Intervals[0].At(lane).Outside() || level.Trace.Simplify(lane, &level.Storage).Len() <= min(b.tape.Len()/3, plainSteps)
	}
	if level.firstLane = 0; len(axes) > 1 && (isPlain(2) || isPlain(3)) && !isPlain(0) && !isPlain(1) {
		o.axis, level.firstLane = axes[1], 2
	}
}

func (g *grower) judge(b *bud, level *level) outcome {
	if b.isChaotic = b.isChaotic || g.tiny == 1 && b.isBlockSized() && g.sampleBlock(b).isNoisy(); b.isChaotic {
		return g.decideInChaos(b)
	}
	if b.isCrowded {
		g.enter(b)
		o := outcome{finding: g.knowingNothing(b), axis: b.split}
		g.models, o.isComplete, o.isInherited, o.isCrowded = append(g.models[:0], b.models...), b.isComplete, true, true
		return o
	}
	o := outcome{finding: g.examine(b, &level.pruned), axis: b.split}
	o.isBlind = b.isBlind
	if o.isEmpty || o.axis >= 0 {
		return o
	}
	isDefeated := b.isBlind || g.givenUp != 0
	if o.isSampled = o.polyhedron == nil && (isDefeated || o.hasOpaque); o.isSampled && o.blame == (geom.Vec{}) {
		o.blame = g.judgeParts(b, isDefeated)
	}
	switch {
	case o.blame != geom.Vec{}:
		o.axis = largest(o.blame)
	case g.whole:
		o.axis = b.mostBlamed(g.half, g.inUnits(g.cell))
	}
	if g.givenUp != 0 {
		o.regularity = regularity{}
	}
	o.isTiny = o.axis < 0 && !b.isBlind && g.givenUp != 0 && g.open.Norm1() < 3
	return o
}

func (e *extent) isBlockSized() bool { return max(e.side(0), e.side(1), e.side(2)) == 8 }

// decideInChaos halves a bud down to the smallest cells, without the cost of models, which could show nothing there.
func (g *grower) decideInChaos(b *bud) outcome {
	g.enter(b)
	g.models, g.sheets = g.models[:0], g.sheets[:0]
	f := g.knowingNothing(b)
	axis := b.mostBlamed(g.half, 1)
	f.isTiny = axis < 0
	return outcome{f, axis}
}

// mostBlamed picks among the sides that are longer than a floor, or gives -1.
func (e *extent) mostBlamed(blame geom.Vec, floor int32) int {
	// A side with next to no blame is not worth halving once the others are tiny.
	axis, most := -1, blame.At(largest(blame))/64
	for k, share := range blame.Array() {
		if share > most && e.side(k) > floor {
			axis, most = k, share
		}
	}
	return axis
}

// A level is the memory for one bud and its halves.
type level struct {
	bounds.Level
	// firstLane has the lower half, and the next the upper.
	firstLane int
	pruned    vm.Tape
	models    [2][]taylor.Model
	halves    [2]bud
}

// halve visits those halves of the bud that was last examined which its models and intervals cannot
// clear. Their tapes and models are in the level's memory.
func (g *grower) halve(b *bud, o *outcome, level *level, visit func(half *bud, high bool)) {
	prunes := b.tape.CanSimplify()
	var isEmpty [2]bool
	for side, e := range b.extent.halves(o.axis) {
		half, box := &level.halves[side], g.lattice.box(&e).Grown(2*g.gap)
		if level.models[side] = level.models[side][:0]; !o.hasOpaque {
			level.models[side] = g.bequeath(level.models[side], box, o.axis)
		}
		*half = bud{}
		half.extent, half.tape, half.split = e, b.tape, -1
		half.inRegion, half.isBlind, half.isIntricate, half.isChaotic = b.inRegion, b.isBlind, o.isIntricate, b.isChaotic
		half.shunsPolyhedra, half.isClear = b.shunsPolyhedra, !o.cut || g.bounds.Holds(box)
		half.models, half.isComplete, half.isSecondhand = level.models[side], o.isComplete, o.isInherited
		r := level.Intervals[0].At(level.firstLane + side)
		isEmpty[side] = o.isComplete && len(half.models) == 0 && half.isClear || prunes && (r.Outside() || r.Inside() && half.isClear)
	}
	for side := range level.halves {
		if isEmpty[side] {
			continue
		}
		half := &level.halves[side]
		if o.isCrowded && isEmpty[1-side] && half.side(o.axis) > g.tiny {
			half.isCrowded, half.split = true, o.axis
		}
		if prunes {
			half.tape = level.Trace.Simplify(level.firstLane+side, &level.Storage)
		}
		visit(half, side == 1)
	}
}

// bequeath appends the examiner's models that may be zero in a half of its box.
func (g *grower) bequeath(models []taylor.Model, half geom.Box, axis int) []taylor.Model {
	lo, hi, scale := half.Lo.At(axis), half.Hi.At(axis), g.perHalf.At(axis)
	for i := range g.models {
		models = append(models, g.models[i])
		m := &models[len(models)-1]
		m.Restrict(axis, ((lo+hi)/2-g.box.Center().At(axis))*scale, (hi-lo)/2*scale)
		if lo, hi := m.Range(); lo > 0 || hi < 0 {
			models = models[:len(models)-1]
		}
	}
	return models
}

func (g *grower) grow(b *bud, depth int) {
	const betweenChecks = 1024
	if g.quota--; g.quota%betweenChecks == 0 && g.err == nil {
		g.err = g.ctx.Err()
	}
	if g.made >= betweenChecks && g.err == nil { // a region is not put off, however much it holds
		g.made, g.err = 0, g.spend(g.made)
	}
	if g.turnedBlind || g.err != nil {
		return
	}
	if g.quota < 0 && !b.inRegion {
		b.tape, b.models = tape.Clone(b.tape), slices.Clone(b.models)
		g.putOff = append(g.putOff, *b)
		return
	}
	*b.node = node{round: g.round}
	if depth == len(g.levels) {
		g.levels = append(g.levels, new(level))
	}
	switch o := g.decide(b, g.levels[depth]); {
	case o.isEmpty:
	case o.axis < 0:
		g.makeCell(b, &o)
	case g.startsRegion(b):
		b.inRegion = true
		g.region, g.tinyCells = *b, 0
		if g.divide(b, &o, depth); g.turnedBlind {
			g.turnedBlind, b.isBlind = false, true
			g.grow(b, depth+1)
		}
	default:
		g.divide(b, &o, depth)
	}
}

func (g *grower) startsRegion(b *bud) bool {
	axes := bounds.Piece{Tape: b.tape}.Axes()
	return !b.inRegion && !b.isChaotic && b.mostBlamed(along(axes), g.inUnits(regionCells*g.cell)) < 0
}

func (g *grower) divide(b *bud, o *outcome, depth int) {
	n := b.node
	n.halves, n.axis, n.at = &g.nodes.take(1)[0], uint8(o.axis), b.middle(o.axis)
	g.halve(b, o, g.levels[depth], func(half *bud, high bool) {
		half.node = n.toward(high)
		g.grow(half, depth+1)
	})
}

func (g *grower) makeCell(b *bud, o *outcome) {
	if id := tape.Identify(b.tape); id != g.lastTape || g.lastField.cut != o.cut {
		g.lastTape, g.lastField = id, g.fields.of(b.tape, o.cut)
	}
	b.cell = &g.cells.take(1)[0]
	*b.cell = cell{extent: b.extent, field: g.lastField, verdict: o.verdict}
	if g.made++; o.isTiny && b.inRegion && g.round == firstRound {
		if g.tinyCells++; g.tinyCells == tinyBeforeSurvey {
			g.turnedBlind = g.isBlindRegion(g.region)
		}
	}
}

func (g *grower) isBlindRegion(region bud) bool {
	const beam = 12
	across := float64(g.inUnits(regionCells*g.cell/2) / g.tiny)
	return !g.sampleBlock(&region).isNoisy() && g.survey(region, beam).tiny > blindShare*across*across
}
