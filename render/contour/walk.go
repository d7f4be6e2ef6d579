package contour

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// tilesAcross is the number of jobs along a side of the root.
	tilesAcross = 16
	// crowdedParts is how much smaller than a cell a square is made while it has several
	// shapes in it, since one of them might not reach its sides.
	crowdedParts = 4
	// mostGates is more than a square is ever left with, unless it is among the smallest.
	mostGates = 8
	// cellVisits is how many squares may be looked at within a cell. An outline can have no end
	// of detail, as sin(1/x) has.
	cellVisits = 2048
	// censusAcross is how finely the length of an outline is estimated.
	censusAcross = 1024
)

var errTooManyColors = errors.New("too many colours")

// A subject is what one walk traces.
type subject struct {
	view
	newEvaluator func() *vm.Evaluator
}

// A tracing is what a walk found.
type tracing struct {
	chords []chord
	// doubts are where intervals allow an outline that was not found, and slivers where one
	// was seen that is too thin to follow.
	doubts, slivers []point
	// tangles are where it had too much detail to follow.
	tangles []point
}

// A walker splits squares until it knows the chords in each.
type walker struct {
	labeller
	ctx context.Context
	tracing
	isCurve bool
	// depths has the memory of each depth. The walk is depth first, so the last square at a
	// depth has finished with it.
	depths [latticeBits + 8]struct {
		traces  []vm.Trace
		tapes   []vm.Tape
		sources []source
	}
	visits   int
	gates    []gate
	frontier [2][]square
	// colors are those that have been met, and total counts the chords of all the walkers.
	colors map[label]bool
	total  *atomic.Int64
}

func (s subject) newWalker(ctx context.Context, l *lattice) *walker {
	w := &walker{ctx: ctx, isCurve: s.sources[0].role == equation, colors: map[label]bool{}}
	w.lattice, w.engine, w.within = l, s.newEvaluator().Engine, l.bounds
	if w.painted = s.painted(); w.isCurve {
		w.within = l.bounds.grown(2 * l.step) // a curve that touches the bounds stays whole
	}
	for i := range w.depths {
		w.depths[i].traces, w.depths[i].tapes = make([]vm.Trace, len(s.sources)), make([]vm.Tape, len(s.sources))
	}
	return w
}

func (s subject) painted() bool { return s.sources[len(s.sources)-1].role == paint }

// walk traces the subject, and adds share to the meter on the way.
func (s subject) walk(ctx context.Context, l *lattice, threads int, meter *parallel.Meter, share float64) (whole tracing, err error) {
	tiles := make([]tracing, tilesAcross*tilesAcross)
	var total atomic.Int64
	err = parallel.Each(ctx, threads, len(tiles), func() func(int) error {
		w := s.newWalker(ctx, l)
		w.total = &total
		return func(i int) error {
			w.tracing = tracing{}
			err := w.tile(s.view, l.root.part(int32(i), tilesAcross))
			tiles[i] = w.tracing
			meter.Add(share / float64(len(tiles)))
			return err
		}
	})
	if err != nil {
		return whole, err
	}
	whole.chords = make([]chord, 0, total.Load())
	for i, t := range tiles {
		whole.chords, whole.doubts = append(whole.chords, t.chords...), append(whole.doubts, t.doubts...)
		whole.slivers, whole.tangles = append(whole.slivers, t.slivers...), append(whole.tangles, t.tangles...)
		tiles[i] = tracing{}
	}
	return whole, nil
}

// tile searches its sides with the whole tapes, as its neighbours do, and so finds the same.
func (w *walker) tile(v view, q square) error {
	return w.eachOpen(v, []square{q}, 0, func(_ int, short view) error {
		var (
			corners [4]node
			labels  [4]label
			s       sides
		)
		for i := range corners {
			corners[i] = square{q.corner, 2 * q.size}.part(int32(i), 2).corner
		}
		w.vote(v, corners[:], labels[:])
		for k := range 2 {
			s[0][k] = w.search(v, corners[2*k], 0, q.size, labels[2*k], labels[2*k+1])
			s[1][k] = w.search(v, corners[k], 1, q.size, labels[k], labels[k+2])
		}
		return w.visit(short, q, &s, 1)
	}, nil)
}

// eachOpen calls f with the view of each square that intervals do not settle, or that
// is wanted anyway.
func (w *walker) eachOpen(v view, squares []square, depth int, f func(i int, short view) error, wanted func(i int) bool) error {
	if err := w.ctx.Err(); err != nil {
		return err
	}
	var boxes [4]box
	for i, q := range squares {
		boxes[i] = w.boxOf(q)
	}
	memory := &w.depths[depth]
	verdicts := w.judge(v, boxes[:len(squares)], memory.traces)
	for i, r := range verdicts[:len(squares)] {
		if r.settled && (wanted == nil || !wanted(i)) {
			continue
		}
		memory.sources = memory.sources[:0]
		for k, s := range v.sources {
			if r.open>>k&1 != 0 {
				s.tape = memory.traces[k].Simplify(i, &memory.tapes[k])
				memory.sources = append(memory.sources, s)
			}
		}
		if err := f(i, view{r.known, memory.sources}); err != nil {
			return err
		}
	}
	return nil
}

func (s *sides) crossings() int {
	return len(s[0][0].crossings) + len(s[0][1].crossings) + len(s[1][0].crossings) + len(s[1][1].crossings)
}

func (w *walker) visit(v view, q square, s *sides, depth int) error {
	if err := w.countColors(s); err != nil {
		return err
	}
	if q.size == w.cell {
		w.visits = 0
	}
	if q.size <= w.cell {
		if w.visits++; w.visits == cellVisits {
			w.tangles = append(w.tangles, w.at(q.corner))
		}
		before := len(w.chords)
		if w.finish(v, q, s) {
			if w.total.Add(int64(len(w.chords)-before)) > MaxPoints {
				return fmt.Errorf("the outline has more than %d million points; use a larger cell, or smaller bounds", MaxPoints/1_000_000)
			}
			return nil
		}
		w.chords = w.chords[:before]
	}
	parts, quarters := w.quarter(v, q, s)
	return w.eachOpen(v, quarters[:], depth,
		func(i int, short view) error { return w.visit(short, quarters[i], &parts[i], depth+1) },
		func(i int) bool { return parts[i].crossings() > 0 })
}

// finish adds the chords of a square, and reports whether they are good enough.
func (w *walker) finish(v view, q square, s *sides) bool {
	spent := w.visits >= cellVisits
	small := spent || q.size <= 2
	switch n := s.crossings(); {
	case n == 0:
		return spent || q.size == 1 || !w.hidesSomething(v, q, s[0][0].first)
	case small:
	case n > mostGates, q.size*crowdedParts > w.cell && slices.ContainsFunc(v.sources, func(s source) bool { return s.tape.CanSimplify() }):
		return false
	}
	w.gates = s.appendGates(w.gates[:0], q)
	chords, junction := appendChords(w.chords, w.gates, q)
	own := chords[len(w.chords):]
	if w.chords = chords; junction {
		return spent || q.size == 1
	}
	return small || w.follows(v, own, q)
}

// quarter searches the two lines through the middle of a square.
func (w *walker) quarter(v view, q square, s *sides) (parts [4]sides, quarters [4]square) {
	for i := range quarters {
		quarters[i] = q.part(int32(i), 2)
	}
	middle := quarters[3].corner
	// lines has, for each axis, the halves of the three lines that run along it.
	var lines [2][3][2]side
	for axis := range 2 {
		for k := range 2 {
			lines[axis][2*k][0], lines[axis][2*k][1] = s[axis][k].split(axis, middle[axis])
		}
	}
	across := w.search(v, quarters[2].corner, 0, q.size, lines[1][0][1].first, lines[1][2][1].first)
	lines[0][1][0], lines[0][1][1] = across.split(0, middle[0])
	for k := range 2 {
		lines[1][1][k] = w.search(v, quarters[1+2*k].corner, 1, q.size/2, lines[0][k][1].first, lines[0][k+1][1].first)
	}
	for i := range parts {
		x, y := i%2, i/2
		parts[i] = sides{{lines[0][y][x], lines[0][y+1][x]}, {lines[1][x][y], lines[1][x+1][y]}}
	}
	return parts, quarters
}

// countColors stops a walk early where the colour is a gradient.
func (w *walker) countColors(s *sides) error {
	if !w.painted {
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

// length estimates that of the outline, from the squares that a coarse walk leaves open.
func (s subject) length(ctx context.Context, l *lattice, threads int) (float64, error) {
	var open atomic.Int64
	smallest := l.root.size / censusAcross
	err := parallel.Each(ctx, threads, tilesAcross*tilesAcross, func() func(int) error {
		w := s.newWalker(ctx, l)
		var count func(v view, squares []square, depth int) error
		count = func(v view, squares []square, depth int) error {
			return w.eachOpen(v, squares, depth, func(i int, short view) error {
				q := squares[i]
				if q.size > smallest {
					return count(short, []square{q.part(0, 2), q.part(1, 2), q.part(2, 2), q.part(3, 2)}, depth+1)
				}
				open.Add(1)
				return nil
			}, nil)
		}
		return func(i int) error { return count(s.view, []square{l.root.part(int32(i), tilesAcross)}, 0) }
	})
	return float64(open.Load()) * float64(smallest) * l.step, err
}
