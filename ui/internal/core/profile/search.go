package profile

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// A search goes in rounds, each with cells a quarter as wide as the last, so that one hard
	// question cannot take all the effort from the easy ones.
	rounds = 6
	// searchWork is how many instructions a search may evaluate.
	searchWork = 8_000_000
)

// A layer is a field with so many channels of colour and material.
type layer struct {
	listing
	isCurve  bool
	channels int
}

// A search looks at a model in ever smaller cells, by bisection with iterative deepening.
type search struct {
	*evaluator
	ctx    context.Context
	box    vm.Box
	layers []layer
}

func newSearch(ctx context.Context, program *frontend.Program, box vm.Box) *search {
	s := &search{evaluator: newEvaluator(program.Graph, program.Vars()), ctx: ctx, box: box}
	s.budget = searchWork
	add := func(l frontend.Layer, isCurve bool) {
		if ctx.Err() == nil {
			s.layers = append(s.layers, layer{s.list(l.Nodes()...), isCurve, len(l.Nodes()) - 1})
		}
	}
	if !isFlat(box) {
		add(program.Solid, false)
		return s
	}
	if program.Fill != nil {
		add(*program.Fill, false)
	}
	for _, curve := range program.Curves {
		add(curve, true)
	}
	return s
}

func isFlat(box vm.Box) bool { return box.Lo[2] == box.Hi[2] }

// A visitor is called with the intervals set for a cell. It says whether to split that, and gives the
// listing for its halves. The smallest cells of a round are not split.
type visitor func(l layer, cell vm.Box, isSmallest bool) (short listing, splits bool)

// round reports whether it got to its end. The first is 1.
func (s *search) round(number int, visit visitor) bool {
	_, side := longestSide(s.box)
	smallest := side / float32(int(1)<<(2*number))
	var walk func(l layer, cell vm.Box) bool
	walk = func(l layer, cell vm.Box) bool {
		if s.budget < 0 || s.ctx.Err() != nil {
			return false
		}
		axis, side := longestSide(cell)
		lower, upper, middle := cell, cell, cell.Lo[axis]+side/2
		lower.Hi[axis], upper.Lo[axis] = middle, middle
		isSmallest := side <= smallest || lower == cell || upper == cell
		s.evalIntervals(l.listing, cell)
		short, splits := visit(l, cell, isSmallest)
		l.listing = short
		if middle < 0 { // so that what is found is near the origin
			lower, upper = upper, lower
		}
		return !splits || isSmallest || walk(l, lower) && walk(l, upper)
	}
	for _, l := range s.layers {
		if !walk(l, s.box) {
			return false
		}
	}
	return s.ctx.Err() == nil
}

func longestSide(box vm.Box) (axis int, side float32) {
	for i := range 3 {
		if length := box.Hi[i] - box.Lo[i]; length > side {
			axis, side = i, length
		}
	}
	return axis, side
}
