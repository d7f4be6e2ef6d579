package build

import (
	"cmp"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// Sides are those of a shape's surface on which a field is its true distance. On any other, only the sign is right.
type Sides uint8

// The sides.
const (
	Outside Sides = 1 << iota
	Inside
	BothSides = Outside | Inside
)

// Swapped are the sides of the complement.
func (s Sides) Swapped() Sides { return s>>1 | s&Outside<<1 }

// Exactness says how a shape's true distance can be had without finding its boundary. The zero value knows no way.
type Exactness struct {
	// Exact are the sides on which the shape's own field is the distance.
	Exact Sides
	// IsConvex is for a shape that is exact on both sides, and so stays when it grows.
	IsConvex bool
	recipe   *recipe
}

// A recipe makes a shape's distance from those of its operands. It runs only if that is asked for. So a table is
// made of the least shape that needs one, in its own frame, and outlasts any edit of the rest.
type recipe struct {
	make func(Need) (expr.ID, bool)
	// made has 0 for a need that it cannot meet.
	made map[Need]expr.ID
}

// A Need says where a distance must be true, and at what cost.
type Need struct {
	Sides Sides
	// IsCheap does without a distance that takes a mesh.
	IsCheap bool
}

// WithRecipe is e with a way to make the distance on the sides where the field is not exact. That has the results of [Builder.Find].
func (e Exactness) WithRecipe(distance func(Need) (expr.ID, bool)) Exactness {
	if e.Exact != BothSides {
		e.recipe = &recipe{make: distance}
	}
	return e
}

// A Surveyor does what takes more than a look at a field's formula.
type Surveyor interface {
	// Measure is [Builder.Find] for a field of which nothing is known.
	Measure(field expr.ID, need Need) (expr.ID, bool)
	// AreApart is true only if the shapes of two fields do not even touch.
	AreApart(a, b expr.ID) bool
}

// Distance gives a field that has the sign of s's, and is the true distance to its boundary on some sides.
func (b *Builder) Distance(s Shape, sides Sides) expr.ID {
	id, _ := b.Find(s, Need{Sides: sides})
	return id
}

// Find is [Builder.Distance], but is false if the distance has to be cheap and is not. It then gives the shape's own field.
func (b *Builder) Find(s Shape, need Need) (expr.ID, bool) {
	switch {
	case s.Exact&need.Sides == need.Sides:
		return s.Field, true
	case s.recipe == nil:
		return b.Surveyor.Measure(s.Field, need)
	}
	id, isKnown := s.recipe.made[need]
	if !isKnown {
		if made, ok := s.recipe.make(need); ok {
			id = made
		}
		if s.recipe.made == nil {
			s.recipe.made = map[Need]expr.ID{}
		}
		s.recipe.made[need] = id
	}
	return cmp.Or(id, s.Field), id != 0
}

// FindChanged is [Builder.Find] for what a change makes of s, where that takes a true distance to a true distance.
func (b *Builder) FindChanged(s Shape, need Need, change func(Shape) Shape) (expr.ID, bool) {
	id, ok := b.Find(s, need)
	if !ok {
		return 0, false
	}
	return change(Shape{Field: id}).Field, true
}

// WithField is s, with its colour, but with a field of which nothing is known.
func (s Shape) WithField(field expr.ID) Shape {
	s.Field, s.Exactness = field, Exactness{}
	return s
}

// ExactShape is that of a field that is a true distance on both sides.
func ExactShape(field expr.ID) Shape {
	return Shape{Field: field, Exactness: Exactness{Exact: BothSides}}
}

// Keeping changes a shape and its parts in a way that takes a true distance to a true distance, as a move does.
func (b *Builder) Keeping(s Shape, change func(Shape) Shape) Shape {
	return b.Transform(s, func(s Shape) Shape {
		result := change(s)
		result.Exactness = s.Exactness
		if s.Exact != BothSides {
			result.Exactness = s.WithRecipe(func(need Need) (expr.ID, bool) { return b.FindChanged(s, need, change) })
		}
		return result
	})
}

// joined is the exactness of a union, which keeps the outside, or of an intersection, which keeps the inside.
// It keeps both if there is no seam, as round a hole that is clear of the edge.
func (b *Builder) joined(s, t Shape, field expr.ID, kept Sides) Exactness {
	return Exactness{Exact: s.Exact & t.Exact & kept}.WithRecipe(func(need Need) (expr.ID, bool) {
		op, first, second := expr.Min, s, t
		if kept == Inside {
			op, first, second = expr.Max, b.Complement(s), b.Complement(t)
		}
		if need.Sides != kept && !b.Surveyor.AreApart(first.Field, second.Field) {
			return b.Surveyor.Measure(field, need)
		}
		ds, ok := b.Find(s, need)
		if !ok {
			return 0, false
		}
		dt, ok := b.Find(t, need)
		return b.Binary(op, ds, dt), ok
	})
}

// inverted is the exactness of s's complement.
func (b *Builder) inverted(s Shape) Exactness {
	return Exactness{Exact: s.Exact.Swapped()}.WithRecipe(func(need Need) (expr.ID, bool) {
		id, ok := b.Find(s, Need{need.Sides.Swapped(), need.IsCheap})
		return b.Unary(expr.Neg, id), ok
	})
}

// Offset moves the surface out by an amount. That is a number of the sign that the side says, or with [BothSides] any field.
// Parts grow each by itself. Otherwise each keeps its share of the result, since a seam between them is no surface.
func (b *Builder) Offset(s Shape, amount expr.ID, side Sides) Shape {
	moved := func(s Shape) Shape {
		result := s.WithField(b.Binary(expr.Sub, b.Distance(s, side), amount))
		switch {
		case side == Outside && s.IsConvex:
			result.Exactness = s.Exactness
		case side != BothSides:
			result.Exact = side
		}
		return result
	}
	if side == Outside || s.parts == nil || len(*s.parts) == 1 {
		return b.Transform(s, moved)
	}
	whole := moved(s.undivided())
	result := b.Transform(s, func(piece Shape) Shape {
		if side == BothSides {
			piece = piece.WithField(b.Binary(expr.Sub, b.Distance(piece, Outside), b.Binary(expr.Max, amount, b.Const(0))))
		}
		return b.Intersection(piece, Shape{Field: whole.Field, Exactness: whole.Exactness}, nil)
	})
	whole.parts = result.parts
	return whole
}

// A Probe says where in a shape's own space the drawing looks at it.
type Probe struct {
	Place expr.Span
	At    [3]expr.ID
}

type probe struct {
	place expr.Span
	frame [3]expr.ID
}

// Probe gives a field that is the same, and of which each copy is listed in [Drawing.Probes]. The frame is a permutation of the axes.
func (b *Builder) Probe(field expr.ID, frame [3]expr.ID, place expr.Span) expr.ID {
	b.probes = append(b.probes, probe{place, frame})
	return b.placeholder(remap{target: field, coordinates: Axes, probe: int32(len(b.probes))})
}
