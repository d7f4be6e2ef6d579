package build

import "github.com/zeroset3d/zeroset/vm/expr"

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
	make func(Sides) expr.ID
	made [BothSides]expr.ID // from Outside on, and 0 until then
}

// WithRecipe is e with a way to make the distance on the sides where the field is not exact.
func (e Exactness) WithRecipe(distance func(Sides) expr.ID) Exactness {
	if e.Exact != BothSides {
		e.recipe = &recipe{make: distance}
	}
	return e
}

// A Surveyor does what takes more than a look at a field's formula.
type Surveyor interface {
	// Measure gives the true distance for a field of which nothing is known. If it is to be frugal, it may give up.
	Measure(field expr.ID, isFrugal bool) (expr.ID, bool)
	// AreApart is true only if the shapes of two fields do not even touch.
	AreApart(a, b expr.ID) bool
}

// Distance gives a field that has the sign of s's, and is the true distance to its boundary on some sides.
func (b *Builder) Distance(s Shape, sides Sides) expr.ID {
	switch {
	case s.Exact&sides == sides || b.effort == givenUp:
		return s.Field
	case s.recipe == nil:
		return b.Measure(s.Field)
	}
	made := &s.recipe.made[sides-Outside]
	if *made == 0 {
		id := s.recipe.make(sides)
		if b.effort == givenUp {
			return s.Field
		}
		*made = id
	}
	return *made
}

// An effort says how hard distances are being looked for.
type effort uint8

const (
	thorough effort = iota
	frugal
	givenUp
)

// FrugalDistance is [Builder.Distance], but gives up on a shape that is slow to mesh. It then gives the shape's own field.
func (b *Builder) FrugalDistance(s Shape, sides Sides) (id expr.ID, isTrue bool) {
	b.effort = frugal
	id = b.Distance(s, sides)
	isTrue, b.effort = b.effort == frugal, thorough
	return id, isTrue
}

// Measure is [Builder.Distance] for a field of which nothing is known.
func (b *Builder) Measure(field expr.ID) expr.ID {
	id, ok := b.Surveyor.Measure(field, b.effort != thorough)
	if !ok {
		b.effort = givenUp
		return field
	}
	return id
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
			result.Exactness = s.WithRecipe(func(sides Sides) expr.ID { return change(Shape{Field: b.Distance(s, sides)}).Field })
		}
		return result
	})
}

// joined is the exactness of a union, which keeps the outside, or of an intersection, which keeps the inside.
// It keeps both if there is no seam, as round a hole that is clear of the edge.
func (b *Builder) joined(s, t Shape, field expr.ID, kept Sides) Exactness {
	return Exactness{Exact: s.Exact & t.Exact & kept}.WithRecipe(func(sides Sides) expr.ID {
		op, first, second := expr.Min, s, t
		if kept == Inside {
			op, first, second = expr.Max, b.Complement(s), b.Complement(t)
		}
		if sides != kept && !b.Surveyor.AreApart(first.Field, second.Field) {
			return b.Measure(field)
		}
		return b.Binary(op, b.Distance(s, sides), b.Distance(t, sides))
	})
}

// inverted is the exactness of s's complement.
func (b *Builder) inverted(s Shape) Exactness {
	return Exactness{Exact: s.Exact.Swapped()}.WithRecipe(func(sides Sides) expr.ID { return b.Unary(expr.Neg, b.Distance(s, sides.Swapped())) })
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
