package build

import "github.com/zeroset3d/zeroset/vm/expr"

// A Beader gives what a fillet or a chamfer adds where two shapes meet, or false if that is nothing.
type Beader func(s, t Shape) (Shape, bool)

// A beaded shape also remembers itself without its beads. A later ball rolls on that, so that fillets are
// mitred where they meet, whatever their order.
type beaded struct{ sharp, whole Shape }

func reduceBeaded(shapes []Shape, join func(s, t beaded) beaded) Shape {
	all := make([]beaded, len(shapes))
	for i, s := range shapes {
		all[i] = beaded{s.undivided(), s}
	}
	return Reduce(all, join).whole
}

// BeadedUnion joins one or more shapes, with a bead in each seam. That has the colour of the nearer, and belongs to the earlier part.
func (b *Builder) BeadedUnion(shapes []Shape, beader Beader) Shape {
	return reduceBeaded(shapes, func(s, t beaded) beaded {
		sharp := b.Union(s.sharp, t.sharp, nil)
		if bead, ok := beader(s.sharp, t.sharp); ok {
			s.whole = b.WithBead(s.whole, s.whole, bead)
		}
		whole := b.Union(s.whole, t.whole, nil)
		whole.Look = sharp.Look
		return beaded{sharp, whole}
	})
}

// WithBead adds a bead to a shape, in its colours. Of several parts, each point goes to the one that is nearest in the
// original, which is the shape before any beads were cut from it.
func (b *Builder) WithBead(s, original, bead Shape) Shape {
	const overlap = 0.01          // so that the nearest part is below zero, and not at it
	shares := []Shape{bead, bead} // of the whole, and of a lone part
	if pieces := original.pieces(); len(pieces) > 1 {
		distances := make([]expr.ID, len(pieces))
		for i, p := range pieces {
			distances[i] = b.Distance(p.Shape, Outside)
		}
		least := Reduce(distances, func(x, y expr.ID) expr.ID { return b.Binary(expr.Min, x, y) })
		shares = shares[:1]
		for _, d := range distances {
			further := b.Binary(expr.Sub, b.Binary(expr.Sub, d, least), b.Const(overlap))
			shares = append(shares, Shape{Field: b.Binary(expr.Max, bead.Field, further)})
		}
	}
	return b.Transform(s, func(piece Shape) Shape {
		share := shares[0]
		share.Look, shares = piece.Look, shares[1:]
		return b.Union(piece, share, nil)
	})
}

// BeadedIntersection is what one or more shapes share, less a bead along each edge where two cross.
func (b *Builder) BeadedIntersection(shapes []Shape, beader Beader) Shape {
	return reduceBeaded(shapes, func(s, t beaded) beaded {
		result := beaded{b.Intersection(s.sharp, t.sharp, nil), b.Intersection(s.whole, t.whole, nil)}
		if bead, ok := beader(b.Complement(s.sharp), b.Complement(t.sharp)); ok {
			result.whole = b.Difference(result.whole, bead, nil)
		}
		return result
	})
}

// BeadedDifference takes t from s, and a bead from each edge of the cut.
func (b *Builder) BeadedDifference(s, t Shape, beader Beader) Shape {
	result := b.Difference(s, t, nil)
	if bead, ok := beader(b.Complement(s), t); ok {
		return b.Difference(result, bead, nil)
	}
	return result
}
