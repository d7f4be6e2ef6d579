package profile

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A NaN is an operation that gave one at a point, from operands that were numbers.
type NaN struct {
	Place
	Op    expr.Op
	A, B  float32
	Point [3]float32
}

// findNaNs gives a NaN for each place that it catches making one in a box, in the order of the text.
// One in the branch of an if that is not taken does not count. Doubtful are the places that it
// neither caught nor cleared.
func findNaNs(ctx context.Context, program *frontend.Program, t *lineIndex, box vm.Box) (found []NaN, doubtful []Place, err error) {
	b := &nanSearch{
		search: newSearch(ctx, program, box), text: t, caught: map[expr.Span]NaN{},
		spans: make([]expr.Span, program.Graph.Len()), isTainted: make([]bool, program.Graph.Len()), isRead: make([]bool, program.Graph.Len()),
	}
	for _, l := range b.layers {
		b.learn(l.listing)
	}
	var doubts map[expr.Span]bool
	for number := 1; number <= rounds; number++ {
		b.doubts = map[expr.Span]bool{}
		if !b.round(number, b.visit) {
			break
		}
		doubts = b.doubts
		if len(doubts) == 0 {
			break
		}
	}
	if doubts == nil {
		doubts = b.everySuspect()
	}
	for _, nan := range b.caught {
		found = append(found, nan)
	}
	for span := range doubts {
		if _, isCaught := b.caught[span]; !isCaught {
			doubtful = append(doubtful, t.place(span))
		}
	}
	slices.SortFunc(found, func(a, b NaN) int { return inOrder(a.Place, b.Place) })
	slices.SortFunc(doubtful, inOrder)
	return found, doubtful, ctx.Err()
}

func inOrder(a, b Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), outerFirst(a.Span, b.Span))
}

// A nanSearch subdivides the cells in which an interval admits a NaN, and tries a point in each. An
// instruction is a suspect until it is caught making a NaN there, or its interval clears it.
type nanSearch struct {
	*search
	text   *lineIndex
	caught map[expr.Span]NaN
	// doubts are the places that this round could not clear.
	doubts map[expr.Span]bool

	// These have an element for each node. isTainted says that it, or something that it reads, is
	// a suspect in the last cell; isRead, that it is taken as a number and not only as bits to hash.
	spans             []expr.Span
	isTainted, isRead []bool
}

func (b *nanSearch) learn(l listing) {
	for _, id := range l.outputs {
		b.isRead[id] = true
	}
	for _, s := range l.instructions {
		if spans := b.graph.Spans(s.id); len(spans) > 0 {
			b.spans[s.id] = spans[0]
		}
		if s.op != expr.Rand && s.op != expr.Mix {
			b.isRead[s.in[0]], b.isRead[s.in[1]], b.isRead[s.in[2]] = true, true, true
		}
	}
}

// isSuspect reports whether an instruction, whose place is not yet caught, may make a NaN in the last cell.
func (b *nanSearch) isSuspect(s instruction) bool {
	if b.intervals[s.id].NaN == expr.NeverNaN || s.op == expr.Lookup || s.op == expr.Mix && !b.isRead[s.id] {
		return false
	}
	var in [2]expr.Interval
	for i := range in {
		in[i] = b.intervals[s.in[i]]
		if !b.graph.Node(s.in[i]).IsLeaf() {
			if in[i].NaN == expr.AlwaysNaN {
				return false
			}
			in[i].NaN = expr.NeverNaN
		}
	}
	_, isCaught := b.caught[b.spans[s.id]]
	return !isCaught && s.intervalOf(in[0], in[1]).NaN != expr.NeverNaN
}

func (b *nanSearch) everySuspect() map[expr.Span]bool {
	suspects := map[expr.Span]bool{}
	for _, l := range b.layers {
		b.evalIntervals(l.listing, b.box)
		for _, s := range l.instructions {
			if b.isSuspect(s) {
				suspects[b.spans[s.id]] = true
			}
		}
	}
	return suspects
}

func (b *nanSearch) visit(l layer, cell vm.Box, isSmallest bool) (short listing, splits bool) {
	for _, s := range l.instructions {
		b.isTainted[s.id] = b.isTainted[s.in[0]] || b.isTainted[s.in[1]] || b.isTainted[s.in[2]] || b.isSuspect(s)
	}
	var suspects []expr.ID
	short = b.prune(l.listing, func(s instruction) expr.Choice {
		// A shape that loses a union may do so because it is undefined.
		c := b.choice(s)
		if c == expr.OnlyB && b.isTainted[s.in[0]] || c == expr.OnlyA && b.isTainted[s.in[1]] && !isGuard(s.op) {
			c = expr.Undecided
		}
		if b.isSuspect(s) {
			suspects, c = append(suspects, s.id), expr.Undecided
		}
		return c
	})
	if suspects != nil {
		b.try(short, [3]float32{roundest(cell.Lo[0], cell.Hi[0]), roundest(cell.Lo[1], cell.Hi[1]), roundest(cell.Lo[2], cell.Hi[2])})
	}
	for _, id := range suspects {
		if _, isCaught := b.caught[b.spans[id]]; !isCaught {
			splits = true
			if isSmallest {
				b.doubts[b.spans[id]] = true
			}
		}
	}
	return short, splits
}

// isGuard reports whether an op's first operand decides if its second is looked at.
func isGuard(op expr.Op) bool { return op == expr.And || op == expr.Or }

// try catches what makes a NaN at a point.
func (b *nanSearch) try(l listing, point [3]float32) {
	b.evalPoint(l, point)
	passesNaN := func(id expr.ID) bool { return f32.IsNaN(b.values[id]) && !b.graph.Node(id).IsLeaf() }
	b.prune(l, func(s instruction) expr.Choice {
		x, y := b.values[s.in[0]], b.values[s.in[1]]
		if isGuard(s.op) && (x == 0) == (s.op == expr.And) {
			return expr.OnlyA
		}
		if f32.IsNaN(b.values[s.id]) && !slices.ContainsFunc(s.in[:], passesNaN) && b.isSuspect(s) {
			b.caught[b.spans[s.id]] = NaN{b.text.inContext(b.spans[s.id]), s.op, x, y, point}
		}
		return expr.Undecided
	})
}

// roundest is the number with the fewest digits from lo to hi, and of those the nearest to zero.
// It reads well, and it is where 0 / 0 happens.
func roundest(lo, hi float32) float32 {
	switch {
	case lo <= 0 && hi >= 0:
		return 0
	case hi < 0:
		return -roundest(-hi, -lo)
	}
	for power := int(math.Log10(float64(hi))); float32(math.Pow10(power)) > 0; power-- {
		if v := float32(math.Ceil(float64(lo)/math.Pow10(power)) * math.Pow10(power)); lo <= v && v <= hi {
			return v
		}
	}
	return lo
}
