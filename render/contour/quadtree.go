package contour

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// tilesAcross is the number of jobs along a side of the root.
	tilesAcross = 16
	// A square with more than mostCrossings on its sides is split, unless it is among the smallest.
	mostCrossings = 8
	// grainVisits is how many squares may be looked at within a grain. An outline can have no end
	// of detail, as sin(1/x) has.
	grainVisits = 2048
	// estimateAcross is the number of squares along a side when an outline's length is estimated.
	estimateAcross = 1024
	// A walk that has found so many chords waits for a pilot, which looks into one cell in pilotEvery.
	chordsBeforePilot, pilotEvery = 50_000, 61
)

var (
	errTooManyColors = errors.New("too many colours")
	errTooManyPoints = fmt.Errorf("the outline has more than %d million points; use a larger cell, or smaller bounds", maxPoints/1_000_000)
)

// A walkInput is what one walk of the quadtree traces: all the regions, or one equation.
type walkInput struct {
	classifier
	// field is any of the functions, for its back end.
	field vm.Func
}

// A walkResult is what a walk found.
type walkResult struct {
	chords []chord
	// unresolved are places where intervals allow an outline that was not found, and slivers are
	// places where one was seen that is too thin to follow.
	unresolved, slivers []geom.Vec2
	// overBudget are the grains that had too much detail to follow.
	overBudget []geom.Vec2
}

// A walker is one goroutine's descent of the quadtree. It splits squares until it knows the
// chords in each.
type walker struct {
	labeller
	ctx context.Context
	walkResult
	isCurve bool
	affine  *bounds.AffineEvaluator
	level   bounds.Level
	// depths has the memory of each depth. The walk is depth first, so the last square at a
	// depth has finished with it.
	depths [latticeBits + 8]pruner
	// lineDepths is the same for the search of a side.
	lineDepths [latticeBits/4 + 4]pruner
	// visits counts the squares within the current grain.
	visits int
	// border, faces and frontier are reused from square to square.
	border   []borderCrossing
	faces    []face
	frontier [2][]patch
	// colors are those that have been met, and total counts the chords of all the walkers.
	colors map[label]bool
	total  *atomic.Int64
	// isTooMany says, of a total, whether the walk should end.
	isTooMany func(total int64) bool
}

func (s walkInput) newWalker(ctx context.Context, l *lattice) *walker {
	w := &walker{ctx: ctx, isCurve: s.sources[0].role == roleEquation, colors: map[label]bool{}}
	w.affine = bounds.NewAffineEvaluator(s.field)
	w.lattice, w.engine, w.within = l, w.affine.Engine, l.bounds
	w.hasColor = s.hasColor()
	if w.isCurve {
		w.within = l.bounds.Grown(2 * l.step) // a curve that touches the bounds stays whole
	}
	for i := range w.depths {
		w.depths[i] = newPruner(s.classifier)
	}
	for i := range w.lineDepths {
		w.lineDepths[i] = newPruner(s.classifier)
	}
	return w
}

func (s walkInput) hasColor() bool { return s.sources[len(s.sources)-1].role == roleColor }

// walk finds the chords of the whole quadtree, and adds share to the meter on the way. If a pilot shows
// that there would be far too many, it does not wait to find them all.
func (s walkInput) walk(ctx context.Context, l *lattice, threads int, meter *parallel.Meter, share float64) (walkResult, error) {
	const margin = 1.25
	isHopeless := sync.OnceValue(func() bool {
		isTooMany := func(total int64) bool { return total*pilotEvery > margin*maxPoints }
		_, err := s.walkTiles(ctx, l, threads, true, isTooMany, func(float64) {})
		return errors.Is(err, errTooManyPoints)
	})
	isTooMany := func(total int64) bool { return total > maxPoints || total > chordsBeforePilot && isHopeless() }
	return s.walkTiles(ctx, l, threads, false, isTooMany, func(done float64) { meter.Add(share * done) })
}

// walkTiles makes a job of each tile.
func (s walkInput) walkTiles(ctx context.Context, l *lattice, threads int, isPilot bool, isTooMany func(int64) bool, advance func(float64)) (whole walkResult, err error) {
	tiles := make([]walkResult, tilesAcross*tilesAcross)
	var total atomic.Int64
	err = parallel.Each(ctx, threads, len(tiles), func() func(int) error {
		w := s.newWalker(ctx, l)
		w.total, w.isTooMany = &total, isTooMany
		descend := w.tile
		if isPilot {
			descend = w.pilot
		}
		return func(i int) error {
			w.walkResult = walkResult{}
			err := descend(s.classifier, l.root.part(int32(i), tilesAcross), 0)
			tiles[i] = w.walkResult
			advance(1 / float64(len(tiles)))
			return err
		}
	})
	if err != nil {
		return whole, err
	}
	whole.chords = make([]chord, 0, total.Load())
	for i, t := range tiles {
		whole.chords, whole.unresolved = append(whole.chords, t.chords...), append(whole.unresolved, t.unresolved...)
		whole.slivers, whole.overBudget = append(whole.slivers, t.slivers...), append(whole.overBudget, t.overBudget...)
		tiles[i] = walkResult{}
	}
	return whole, nil
}

// tile walks one job's square. It searches the sides with unpruned tapes, as the neighbouring
// tiles do, so that both find the same crossings.
func (w *walker) tile(v classifier, q square, depth int) error {
	return w.eachAmbiguous(v, []square{q}, depth, func(_ int, pruned classifier) error {
		var (
			corners [4]node
			labels  [4]label
			s       sides
		)
		for i := range corners {
			corners[i] = square{q.corner, 2 * q.size}.part(int32(i), 2).corner
		}
		w.labelNodes(v, corners[:], labels[:])
		for k := range 2 {
			s[0][k] = w.search(v, corners[2*k], 0, q.size, labels[2*k], labels[2*k+1])
			s[1][k] = w.search(v, corners[k], 1, q.size, labels[k], labels[k+2])
		}
		return w.visit(pruned, q, &s, depth+1)
	})
}

// pilot walks a few of a square's cells, and searches no side on the way down to them.
func (w *walker) pilot(v classifier, q square, depth int) error {
	if q.size > w.cell {
		quarters := []square{q.part(0, 2), q.part(1, 2), q.part(2, 2), q.part(3, 2)}
		return w.eachAmbiguous(v, quarters, depth, func(i int, pruned classifier) error { return w.pilot(pruned, quarters[i], depth+1) })
	}
	// The cells are a lattice that is turned, so it meets every row and column alike.
	const stagger = 23
	if ((q.corner[0]-w.root.corner[0])/w.cell+stagger*((q.corner[1]-w.root.corner[1])/w.cell))%pilotEvery != 0 {
		return nil
	}
	return w.tile(v, q, depth)
}

// labelSquares evaluates intervals over up to four squares, and keeps their traces at a depth.
func (w *walker) labelSquares(v classifier, squares []square, depth int) [vm.Lanes]boxLabel {
	var boxes [4]geom.Box2
	for i, q := range squares {
		boxes[i] = w.boxOf(q)
	}
	return w.labelBoxes(v, boxes[:len(squares)], w.depths[depth].traces)
}

// eachAmbiguous calls f for each square that is ambiguous, with tapes that are pruned for that square.
func (w *walker) eachAmbiguous(v classifier, squares []square, depth int, f func(i int, pruned classifier) error) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	boxLabels := w.labelSquares(v, squares, depth)
	for i, r := range boxLabels[:len(squares)] {
		if r.settled {
			continue
		}
		if err := f(i, w.depths[depth].prune(v, i, r)); err != nil {
			return err
		}
	}
	return nil
}

func (s *sides) crossings() int {
	return len(s[0][0].crossings) + len(s[0][1].crossings) + len(s[1][0].crossings) + len(s[1][1].crossings)
}

// visit makes a leaf of a square whose sides have been searched, or else descends into its quarters.
func (w *walker) visit(v classifier, q square, s *sides, depth int) error {
	if err := w.countColors(s); err != nil {
		return err
	}
	if q.size >= w.grain {
		w.visits = 0
	}
	if q.size <= w.cell {
		w.visits++
		if w.visits == grainVisits {
			w.overBudget = append(w.overBudget, w.at(q.corner))
		}
		before := len(w.chords)
		if w.tryLeaf(v, q, s) {
			if w.isTooMany(w.total.Add(int64(len(w.chords) - before))) {
				return errTooManyPoints
			}
			return nil
		}
		w.chords = w.chords[:before]
	}
	if err := w.ctx.Err(); err != nil {
		return err
	}
	quarters := [...]square{q.part(0, 2), q.part(1, 2), q.part(2, 2), q.part(3, 2)}
	boxLabels := w.labelSquares(v, quarters[:], depth)
	parts := w.quarter(v, &quarters, boxLabels[:len(quarters)], s)
	for i := range quarters {
		if boxLabels[i].settled && parts[i].crossings() == 0 {
			continue
		}
		if err := w.visit(w.depths[depth].prune(v, i, boxLabels[i]), quarters[i], &parts[i], depth+1); err != nil {
			return err
		}
	}
	return nil
}

// tryLeaf adds the chords of a square, and reports whether they are good enough for it to be a leaf.
func (w *walker) tryLeaf(v classifier, q square, s *sides) bool {
	spent := w.visits >= grainVisits
	small := spent || q.size <= 2
	switch n := s.crossings(); {
	case n == 0:
		return spent || q.size == 1 || !w.hidesDetail(v, q, nil, s[0][0].first)
	case small:
	case n > mostCrossings:
		return false
	}
	w.border = s.appendBorder(w.border[:0], q)
	chords, junction := appendChords(w.chords, w.border, q)
	own := chords[len(w.chords):]
	w.chords = chords
	if junction {
		return spent || q.size == 1
	}
	return small || w.chordsFit(v, own, q) && (len(own) == 1 && w.slabFollows(v, q, own[0]) || !w.hidesDetail(v, q, own, 0))
}

// quarter gives the sides of a square's quarters. They inherit their outer sides, so only the two lines
// through the middle are searched, and of those only the halves that lie between two ambiguous quarters.
func (w *walker) quarter(v classifier, quarters *[4]square, known []boxLabel, s *sides) (parts [4]sides) {
	middle := quarters[3].corner
	// lines has, for each axis, the halves of the three lines that run along it.
	var lines [2][3][2]side
	for axis := range 2 {
		for k := range 2 {
			lines[axis][2*k][0], lines[axis][2*k][1] = s[axis][k].split(axis, middle[axis])
		}
	}
	// The half lines have quarters a and b on their two sides. Each starts at the corner of b.
	between := func(a, b, axis int, first, last label) side {
		if first == last && (known[a].settled || known[b].settled) {
			return side{first: first}
		}
		return w.search(v, quarters[b].corner, axis, quarters[b].size, first, last)
	}
	var center [1]label
	if i := slices.IndexFunc(known, func(r boxLabel) bool { return r.settled }); i >= 0 {
		center[0] = known[i].known
	} else {
		w.labelNodes(v, []node{middle}, center[:])
	}
	lines[0][1] = [2]side{between(0, 2, 0, lines[1][0][1].first, center[0]), between(1, 3, 0, center[0], lines[1][2][1].first)}
	lines[1][1] = [2]side{between(0, 1, 1, lines[0][0][1].first, center[0]), between(2, 3, 1, center[0], lines[0][2][1].first)}
	for i := range parts {
		x, y := i%2, i/2
		parts[i] = sides{{lines[0][y][x], lines[0][y+1][x]}, {lines[1][x][y], lines[1][x+1][y]}}
	}
	return parts
}

// countColors stops a walk early where colours blend, and so are too many for a layer each.
func (w *walker) countColors(s *sides) error {
	if !w.hasColor {
		return nil
	}
	for _, line := range [...]side{s[0][0], s[1][0]} {
		for _, c := range line.crossings {
			w.colors[c.to] = true
		}
	}
	if len(w.colors) > MaxColors+1 {
		return errTooManyColors
	}
	return nil
}

// outlineLength estimates the outline's length by box counting: from the squares that a coarse
// walk leaves ambiguous.
func (s walkInput) outlineLength(ctx context.Context, l *lattice, threads int) (float64, error) {
	var ambiguous atomic.Int64
	smallest := l.root.size / estimateAcross
	err := parallel.Each(ctx, threads, tilesAcross*tilesAcross, func() func(int) error {
		w := s.newWalker(ctx, l)
		var count func(v classifier, squares []square, depth int) error
		count = func(v classifier, squares []square, depth int) error {
			return w.eachAmbiguous(v, squares, depth, func(i int, pruned classifier) error {
				q := squares[i]
				if q.size > smallest {
					return count(pruned, []square{q.part(0, 2), q.part(1, 2), q.part(2, 2), q.part(3, 2)}, depth+1)
				}
				ambiguous.Add(1)
				return nil
			})
		}
		return func(i int) error { return count(s.classifier, []square{l.root.part(int32(i), tilesAcross)}, 0) }
	})
	return float64(ambiguous.Load()) * float64(smallest) * l.step, err
}
