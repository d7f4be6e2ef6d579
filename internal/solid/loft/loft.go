// Package loft plans a solid that turns from one 2D shape into another.
//
// A loft is a blend of the two ends' true distances. That follows the outlines only where they are alike,
// so the ends are first taken apart into layers that correspond, and the two ends of a layer are brought
// to one centre and one size:
//
//	outlines ─▶ by depth: outer loops, holes, islands ─▶ loops that both ends have, and the rest ─▶ a fit
//
// All of it is worked out from the ends' boundaries, and so depends only on the two solids.
package loft

import (
	"context"
	"errors"
	"slices"

	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Layer is one blend of two regions. The loft is its layers, painted in order.
type Layer struct {
	// Tables are the distances to the regions.
	Tables [2]expr.Table
	// Fans give the same distance as a formula, for a region that has any.
	Fans [2][]Fan
	Fit  Fit
	// Erases takes it away from the layers before it.
	Erases bool
}

// Plan gives the layers between the flat solids of a formula's two outputs. There are none if either is empty or endless.
func Plan(ctx context.Context, s boundary.Solid) (layers []Layer, err error) {
	var ends [2]region
	for i := range ends {
		if ends[i], err = trace(ctx, s.With(s.Outputs[i])); errors.Is(err, boundary.ErrEndless) {
			return nil, nil
		} else if err != nil || len(ends[i].loops) == 0 {
			return nil, err
		}
	}
	// Holes that only one end has have nothing to turn into, so they stay in the layer round them, and close up.
	last := min(ends[0].deepest(), ends[1].deepest())
	for depth := range last + 1 {
		level := ends
		for i, end := range ends {
			level[i] = end.with(func(l *loop) bool { return min(l.depth, last) == depth })
		}
		parts, err := split(level)
		if err != nil {
			return nil, err
		}
		for _, p := range parts {
			layers = append(layers, Layer{[2]expr.Table{p[0].table, p[1].table}, [2][]Fan{p[0].fans(), p[1].fans()}, fit(p), depth%2 == 1})
		}
	}
	return layers, ctx.Err()
}

// split parts the loops that both ends have from the rest, if each has some of both kinds and none is inside another.
// It measures the regions that it gives.
func split(level [2]region) ([][2]region, error) {
	if err := measure(&level); err != nil {
		return nil, err
	}
	var same, rest [2]region
	for i, end := range level {
		same[i] = end.with(func(l *loop) bool { return len(l.sharedWith(level[1-i])) == len(l.samples) })
		rest[i] = end.with(func(l *loop) bool { return !slices.Contains(same[i].loops, l) })
		if len(same[i].loops) == 0 || len(rest[i].loops) == 0 || end.isNested() {
			return [][2]region{level}, nil
		}
	}
	err := errors.Join(measure(&same), measure(&rest))
	return [][2]region{rest, same}, err
}
