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
	// works has bit 1<<sides for those that it can give.
	works uint8
	make  func(Sides) expr.ID
	made  map[Sides]expr.ID
}

// WithRecipe is e with a way to make the distance on one side, or with [BothSides] on either or both.
func (e Exactness) WithRecipe(sides Sides, distance func(Sides) expr.ID) Exactness {
	switch {
	case e.Exact&sides == sides:
		e.recipe = nil
	case sides == BothSides:
		e.recipe = &recipe{works: 1<<Outside | 1<<Inside | 1<<BothSides, make: distance}
	default:
		e.recipe = &recipe{works: 1 << sides, make: distance}
	}
	return e
}

// Distance gives a field that has the sign of s's, and is the true distance to its boundary on some sides.
func (b *Builder) Distance(s Shape, sides Sides) expr.ID {
	r := s.recipe
	switch {
	case s.Exact&sides == sides:
		return s.Field
	case r == nil || r.works&(1<<sides) == 0:
		return b.Measure(s.Field)
	}
	id, ok := r.made[sides]
	if !ok {
		if id = r.make(sides); r.made == nil {
			r.made = map[Sides]expr.ID{}
		}
		r.made[sides] = id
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
			result.Exactness = s.WithRecipe(BothSides, func(sides Sides) expr.ID { return change(Shape{Field: b.Distance(s, sides)}).Field })
		}
		return result
	})
}

// joined is the exactness of a union, which keeps the outside, or of an intersection, which keeps the inside.
func (b *Builder) joined(s, t Shape, kept Sides, op expr.Op) Exactness {
	e := Exactness{Exact: s.Exact & t.Exact & kept}
	if e.Exact != 0 {
		return e
	}
	return e.WithRecipe(kept, func(Sides) expr.ID { return b.Binary(op, b.Distance(s, kept), b.Distance(t, kept)) })
}

// inverted is the exactness of s's complement.
func (b *Builder) inverted(s Shape) Exactness {
	e := Exactness{Exact: s.Exact.Swapped()}
	if e.Exact == BothSides {
		return e
	}
	return e.WithRecipe(BothSides, func(sides Sides) expr.ID { return b.Unary(expr.Neg, b.Distance(s, sides.Swapped())) })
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
