package geom

import "math"

// A Box is an axis-aligned bounding box (AABB): the points from Lo to Hi.
type Box struct{ Lo, Hi Vec }

// Around is the box that reaches so far from p along each axis.
func Around(p Vec, reach float64) Box { return Box{p, p}.Grown(reach) }

// Grown moves each face outwards.
func (b Box) Grown(by float64) Box {
	return Box{b.Lo.Sub(Vec{by, by, by}), b.Hi.Add(Vec{by, by, by})}
}

// With is the smallest box that holds b and p.
func (b Box) With(p Vec) Box {
	return Box{Vec{min(b.Lo.X, p.X), min(b.Lo.Y, p.Y), min(b.Lo.Z, p.Z)}, Vec{max(b.Hi.X, p.X), max(b.Hi.Y, p.Y), max(b.Hi.Z, p.Z)}}
}

// Union is the smallest box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Lo.Min(c.Lo), b.Hi.Max(c.Hi)} }

// Gap is the least distance between two boxes, or 0 if they meet.
func (b Box) Gap(c Box) float64 { return b.Lo.Sub(c.Hi).Max(c.Lo.Sub(b.Hi)).Max(Vec{}).Len() }

// Clamp is the point of b that is nearest to p.
func (b Box) Clamp(p Vec) Vec {
	return Vec{min(max(p.X, b.Lo.X), b.Hi.X), min(max(p.Y, b.Lo.Y), b.Hi.Y), min(max(p.Z, b.Lo.Z), b.Hi.Z)}
}

// Surrounds reports whether p is within b, and on none of its faces.
func (b Box) Surrounds(p Vec) bool {
	return b.Lo.X < p.X && p.X < b.Hi.X && b.Lo.Y < p.Y && p.Y < b.Hi.Y && b.Lo.Z < p.Z && p.Z < b.Hi.Z
}

// Holds reports whether all of c is in b.
func (b Box) Holds(c Box) bool {
	return b.Lo.X <= c.Lo.X && b.Lo.Y <= c.Lo.Y && b.Lo.Z <= c.Lo.Z && c.Hi.X <= b.Hi.X && c.Hi.Y <= b.Hi.Y && c.Hi.Z <= b.Hi.Z
}

// Size is the length of each side.
func (b Box) Size() Vec { return b.Hi.Sub(b.Lo) }

// Center is the middle of b.
func (b Box) Center() Vec { return b.Lo.Add(b.Hi).Scale(0.5) }

// Exit is how far a ray from p goes before it leaves b.
func (b Box) Exit(p, direction Vec) float64 {
	far, lo, hi := math.Inf(1), b.Lo.Sub(p).Array(), b.Hi.Sub(p).Array()
	for axis, d := range direction.Array() {
		if d != 0 {
			far = min(far, max(lo[axis]/d, hi[axis]/d))
		}
	}
	return far
}
