package profile

import (
	"cmp"
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A visibility is what is known of a site.
type visibility uint8

const (
	inDoubt  visibility = iota // this round has not yet met one of its shapes
	mayShow                    // it has, in a cell that it may not split
	isHidden                   // a whole round met none
)

// findRedundant fills in the shapes that make no difference to the surface, less those within others.
//
// First it finds all that are pruned away in each cell that may hold some of the surface. That is
// not enough: a trim whose cut is buried has no face, and still takes something away. So each must
// also stay pruned when its field may be anything from what it is to far outside, or for a trim, to far inside.
func (f *Findings) findRedundant(ctx context.Context, program *frontend.Program, t *lineIndex) error {
	marked, err := program.Marked(ctx)
	if err != nil {
		return err
	}
	// The marks of a format that has no shapes are on its solid alone, which may not be all that is seen.
	f.GaveUp = isFlat(f.Box) && len(marked.Curves) < len(program.Curves) || isPainted(program) && !isPainted(marked.Program)
	if f.GaveUp {
		return nil
	}
	h := newRedundancySearch(newSearch(ctx, marked.Program, f.Box), marked)
	hidden, isComplete := h.findHidden()
	h.budget = searchWork
	var named []expr.Span
	for _, m := range hidden {
		switch {
		case isWithinAny(m.span, named):
		case h.changesNothing(m, far):
			named, f.Redundant = append(named, m.span), append(f.Redundant, t.place(m.span))
		case m.onlyTrims && h.changesNothing(m, -far):
			named, f.RedundantTrims = append(named, m.span), append(f.RedundantTrims, t.place(m.span))
		}
	}
	f.GaveUp = !isComplete || h.budget < 0
	return ctx.Err()
}

// isPainted reports whether the solid's colour or material may differ from place to place.
func isPainted(p *frontend.Program) bool {
	return slices.ContainsFunc(p.Graph.Formula(p.Solid.Nodes()[1:]...).Uses()[:expr.Z+1], func(uses int32) bool { return uses > 0 })
}

// far is the field of an empty shape.
const far = 1e18

// A site is a place in the script that made shapes.
type site struct {
	span expr.Span
	visibility
	// onlyTrims says that nothing is done with them but to intersect them with others.
	onlyTrims bool
}

// A redundancySearch finds the sites whose shapes interval pruning drops in every cell.
type redundancySearch struct {
	*search
	sites map[expr.Span]*site
	// siteOf is nil for a node that is not a mark, and needsValue is false for one of which only the sign matters.
	siteOf     []*site
	needsValue []bool
}

func newRedundancySearch(s *search, marked *frontend.Marked) redundancySearch {
	n := s.graph.Len()
	h, doesMore := redundancySearch{s, map[expr.Span]*site{}, make([]*site, n), make([]bool, n)}, make([]bool, n)
	for _, l := range s.layers {
		for i, id := range l.outputs {
			doesMore[id], h.needsValue[id] = true, h.needsValue[id] || i > 0
		}
		for _, step := range slices.Backward(l.instructions) {
			isPlain := step.op == opcode.IntervalHull || step.op == expr.NanFill
			passesSigns := isPlain || step.op == expr.Min || step.op == expr.Max || step.op == expr.Neg
			for _, id := range step.in {
				h.needsValue[id] = h.needsValue[id] || h.needsValue[step.id] || !passesSigns
				doesMore[id] = doesMore[id] || isPlain && doesMore[step.id] || !isPlain && step.op != expr.Max
			}
			if mark, ok := marked.MarkAt(step.id); ok {
				span := marked.Marks[mark].Span
				m := cmp.Or(h.sites[span], &site{span: span, onlyTrims: true})
				h.sites[span], h.siteOf[step.id], m.onlyTrims = m, m, m.onlyTrims && !doesMore[step.id]
			}
		}
	}
	return h
}

// choiceBySign lets a union drop any shape that is outside, and not just those that are further off.
func (h redundancySearch) choiceBySign(s instruction) expr.Choice {
	if c := h.choice(s); c != expr.Undecided || h.needsValue[s.id] {
		return c
	}
	loses := func(id expr.ID) bool {
		r := h.intervals[id]
		return r.NaN == expr.NeverNaN && (s.op == expr.Min && r.Lo > 0 || s.op == expr.Max && r.Hi < 0)
	}
	switch {
	case loses(s.in[1]):
		return expr.OnlyA
	case loses(s.in[0]):
		return expr.OnlyB
	}
	return expr.Undecided
}

// findHidden gives outer places before those within them, and leaves none in doubt.
func (h redundancySearch) findHidden() (hidden []*site, isComplete bool) {
	number := 1
	for ; number <= rounds && h.round(number, h.visit); number++ {
		for _, m := range h.sites {
			if m.visibility == mayShow {
				m.visibility = inDoubt
			} else {
				m.visibility = isHidden
			}
		}
	}
	for _, m := range h.sites {
		if m.visibility == isHidden {
			hidden = append(hidden, m)
		} else {
			m.visibility = mayShow
		}
	}
	slices.SortFunc(hidden, func(a, b *site) int { return outerFirst(a.span, b.span) })
	return hidden, number > rounds
}

// changesNothing reports whether a site stays pruned when its field may be anything up to a replacement.
func (h redundancySearch) changesNothing(m *site, replacement float32) bool {
	h.atMark = func(id expr.ID, r expr.Interval) expr.Interval {
		if h.siteOf[id] == m {
			return expr.Op(opcode.IntervalHull).Range(r, expr.Exactly(replacement))
		}
		return r
	}
	m.visibility = inDoubt
	isPruned := h.round(rounds, h.visit) && m.visibility == inDoubt
	m.visibility = mayShow
	return isPruned
}

func (h redundancySearch) visit(l layer, _ vm.Box, isSmallest bool) (short listing, splits bool) {
	// Inside a flat shape its colour is still seen, so the field is dropped and the search goes on.
	if hasField := len(l.outputs) > l.channels; hasField {
		switch field := h.intervals[l.outputs[0]]; {
		case l.isCurve && field.Holds(0), !l.isCurve && !field.Inside() && !field.Outside():
		case !l.isCurve && field.Inside() && isFlat(h.box):
			l.outputs = l.outputs[1:]
		default:
			return short, false
		}
	}
	short = h.prune(l.listing, func(s instruction) expr.Choice {
		switch m := h.siteOf[s.id]; {
		case m == nil:
			return h.choiceBySign(s)
		case m.visibility != inDoubt:
			return expr.OnlyA
		case isSmallest:
			m.visibility = mayShow
		}
		splits = true
		return expr.Undecided
	})
	return short, splits
}

func outerFirst(a, b expr.Span) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
}
