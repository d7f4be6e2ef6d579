package build

import (
	"cmp"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// Far is the field of a shape where it is undefined or empty. It is finite, and so
// is its square, so that blends stay defined.
const Far = 1e18

// A Shape is a signed field, which is below zero inside, and what goes with it through the
// operations of constructive solid geometry (CSG). Shapes can be compared.
type Shape struct {
	Field expr.ID
	Look
	// IsEquation draws it as a curve in 2D.
	IsEquation bool
	Exactness
	// parts is nil unless parts are tracked, and some of the shape has a name.
	parts *[]piece
}

// A Blend merges two surfaces softly where they meet. A nil Blend leaves a sharp seam.
type Blend interface {
	// Min is the smooth minimum that stands in for min(a, b).
	Min(a, b expr.ID) expr.ID
	// Size is how far the blend reaches along each surface.
	Size() expr.ID
}

// Empty is the shape that holds no point.
func (b *Builder) Empty() Shape { return ExactShape(b.Const(Far)) }

// defined is a shape's field with NaN made outside, so that it disturbs no other shape.
// The optimiser removes this where the field cannot be NaN.
func (b *Builder) defined(s Shape) expr.ID { return b.Binary(expr.NanFill, s.Field, b.Const(Far)) }

func (b *Builder) min(x, y expr.ID, blend Blend) expr.ID {
	if blend == nil {
		return b.Binary(expr.Min, x, y)
	}
	return blend.Min(x, y)
}

func (b *Builder) max(x, y expr.ID, blend Blend) expr.ID {
	if blend == nil {
		return b.Binary(expr.Max, x, y)
	}
	return b.Unary(expr.Neg, blend.Min(b.Unary(expr.Neg, x), b.Unary(expr.Neg, y)))
}

// Union has t's colour where the two overlap, as in painting. Outside both it has that of the nearer.
func (b *Builder) Union(s, t Shape, blend Blend) Shape {
	fs, ft := b.defined(s), b.defined(t)
	showsT := func() expr.ID { return b.Binary(expr.Sub, ft, b.Binary(expr.Max, fs, b.Const(0))) }
	result := Shape{Field: b.min(fs, ft, blend), Look: b.mergeLooks(showsT, t, s, blend), parts: b.unionOfParts(s, t, blend)}
	if blend == nil {
		result.Exactness = b.joined(s, t, result.Field, Outside)
	}
	return result
}

// UnionOf joins any number of shapes.
func (b *Builder) UnionOf(shapes []Shape, blend Blend) Shape {
	if len(shapes) == 0 {
		return b.Empty()
	}
	return Reduce(shapes, func(s, t Shape) Shape {
		b.Budget.Spend(1)
		return b.Union(s, t, blend)
	})
}

// Intersection lets each coloured shape keep its colour on its own surface.
// The parts are those of the first that has any.
func (b *Builder) Intersection(s, t Shape, blend Blend) Shape {
	if s.parts != nil {
		return b.Transform(s, func(s Shape) Shape { return b.Intersection(s, t.undivided(), blend) })
	}
	if t.parts != nil {
		return b.Transform(t, func(t Shape) Shape { return b.Intersection(s, t, blend) })
	}
	fs, ft := b.defined(s), b.defined(t)
	s.Color, t.Color = cmp.Or(s.Color, t.Color), cmp.Or(t.Color, s.Color)
	s.Material, t.Material = cmp.Or(s.Material, t.Material), cmp.Or(t.Material, s.Material)
	showsT := func() expr.ID { return b.Binary(expr.Sub, fs, ft) }
	result := Shape{Field: b.max(fs, ft, blend), Look: b.mergeLooks(showsT, t, s, blend)}
	if blend == nil {
		result.Exactness = b.joined(s, t, result.Field, Inside)
	}
	return result
}

// IntersectionOf is what any number of shapes share. With none, that is all of space.
func (b *Builder) IntersectionOf(shapes []Shape, blend Blend) Shape {
	if len(shapes) == 0 {
		return ExactShape(b.Const(-Far))
	}
	return Reduce(shapes, func(s, t Shape) Shape {
		b.Budget.Spend(1)
		return b.Intersection(s, t, blend)
	})
}

// Difference takes t from s. The cut faces have s's colour.
func (b *Builder) Difference(s, t Shape, blend Blend) Shape {
	return b.Transform(s, func(s Shape) Shape {
		fs, rest := b.defined(s), b.Complement(t)
		result := Shape{Field: b.max(fs, rest.Field, blend), Look: s.Look}
		if blend == nil {
			result.Exactness = b.joined(s, rest, result.Field, Inside)
		}
		return result
	})
}

// Complement is what is outside s.
func (b *Builder) Complement(s Shape) Shape {
	return Shape{Field: b.Unary(expr.Neg, b.defined(s)), Look: s.Look, Exactness: b.inverted(s)}
}

// SelectShape is s where f is below zero, and t elsewhere.
func (b *Builder) SelectShape(f expr.ID, s, t Shape) Shape {
	return Shape{Field: b.Select(f, s.Field, t.Field), Look: b.mergeLooks(func() expr.ID { return f }, s, t, nil), parts: b.selectParts(f, s, t)}
}

// RemapShape is [Builder.Remap] for a shape, with its look and its parts.
func (b *Builder) RemapShape(s Shape, coordinates [3]expr.ID) Shape {
	return b.Transform(s, func(s Shape) Shape {
		s = s.WithField(b.Remap(s.Field, coordinates))
		s.Look = Look{remapped(b, s.Color, coordinates), remapped(b, s.Material, coordinates)}
		return s
	})
}

// Reduce folds one or more values pairwise, so that the tree of operations is balanced.
func Reduce[T any](values []T, op func(a, b T) T) T {
	if len(values) == 1 {
		return values[0]
	}
	half := (len(values) + 1) / 2
	return op(Reduce(values[:half], op), Reduce(values[half:], op))
}
