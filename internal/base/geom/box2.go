package geom

import "math"

// A Box2 is an axis-aligned bounding box in the plane: the points from Lo to Hi.
type Box2 struct{ Lo, Hi Vec2 }

// EmptyBox2 holds no point. Its union with any box is that box.
func EmptyBox2() Box2 {
	inf := math.Inf(1)
	return Box2{Vec2{inf, inf}, Vec2{-inf, -inf}}
}

// Box2Of is the smallest box that holds some points, of which there must be at least one.
func Box2Of(points ...Vec2) Box2 {
	b := Box2{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.With(p)
	}
	return b
}

// With is the smallest box that holds b and p.
func (b Box2) With(p Vec2) Box2 { return b.Union(Box2{p, p}) }

// Union is the smallest box that holds b and c.
func (b Box2) Union(c Box2) Box2 {
	return Box2{Vec2{min(b.Lo.X, c.Lo.X), min(b.Lo.Y, c.Lo.Y)}, Vec2{max(b.Hi.X, c.Hi.X), max(b.Hi.Y, c.Hi.Y)}}
}

// Intersect is what b and c share. If that is nothing, a side of it has a negative length.
func (b Box2) Intersect(c Box2) Box2 {
	return Box2{Vec2{max(b.Lo.X, c.Lo.X), max(b.Lo.Y, c.Lo.Y)}, Vec2{min(b.Hi.X, c.Hi.X), min(b.Hi.Y, c.Hi.Y)}}
}

// Grown moves each edge outwards.
func (b Box2) Grown(by float64) Box2 { return Box2{b.Lo.Sub(Vec2{by, by}), b.Hi.Add(Vec2{by, by})} }

// Moved translates b.
func (b Box2) Moved(by Vec2) Box2 { return Box2{b.Lo.Add(by), b.Hi.Add(by)} }

// Size is the length of each side.
func (b Box2) Size() Vec2 { return b.Hi.Sub(b.Lo) }

// LongSide is the greater of the width and the height.
func (b Box2) LongSide() float64 { return max(b.Hi.X-b.Lo.X, b.Hi.Y-b.Lo.Y) }

// ShortSide is the lesser of the width and the height.
func (b Box2) ShortSide() float64 { return min(b.Hi.X-b.Lo.X, b.Hi.Y-b.Lo.Y) }

// Diagonal is the distance from Lo to Hi.
func (b Box2) Diagonal() float64 { return b.Lo.Dist(b.Hi) }

// Center is the middle of b.
func (b Box2) Center() Vec2 { return b.Lo.Add(b.Hi).Scale(0.5) }

// Clamp is the point of b that is nearest to p.
func (b Box2) Clamp(p Vec2) Vec2 {
	return Vec2{min(max(p.X, b.Lo.X), b.Hi.X), min(max(p.Y, b.Lo.Y), b.Hi.Y)}
}

// Surrounds reports whether p is within b, and on none of its edges.
func (b Box2) Surrounds(p Vec2) bool {
	return b.Lo.X < p.X && p.X < b.Hi.X && b.Lo.Y < p.Y && p.Y < b.Hi.Y
}

// Overlaps reports whether b and c share a point, if only on their edges.
func (b Box2) Overlaps(c Box2) bool {
	return b.Lo.X <= c.Hi.X && c.Lo.X <= b.Hi.X && b.Lo.Y <= c.Hi.Y && c.Lo.Y <= b.Hi.Y
}

// Gap is the least distance between two boxes, or 0 if they meet.
func (b Box2) Gap(c Box2) float64 { return math.Sqrt(b.GapSquared(c)) }

// GapSquared is the square of [Box2.Gap].
func (b Box2) GapSquared(c Box2) float64 {
	// These are the gaps negated: on amd64 min takes fewer instructions than max.
	x, y := min(b.Hi.X-c.Lo.X, c.Hi.X-b.Lo.X, 0), min(b.Hi.Y-c.Lo.Y, c.Hi.Y-b.Lo.Y, 0)
	return float64(x*x) + float64(y*y)
}
