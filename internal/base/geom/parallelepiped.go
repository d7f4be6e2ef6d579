package geom

import "math"

// A Parallelepiped is the points within Margin of its centre plus a share, from -1 to 1, of each axis.
type Parallelepiped struct {
	Center Vec
	Axes   [3]Vec
	Margin float64
}

// ParallelepipedOf is a box as one.
func ParallelepipedOf(b Box) Parallelepiped {
	half := b.Size().Scale(0.5)
	return Parallelepiped{Center: b.Center(), Axes: [3]Vec{{X: half.X}, {Y: half.Y}, {Z: half.Z}}}
}

// Reach is how far it goes from its centre along a direction of length 1.
func (p *Parallelepiped) Reach(direction Vec) float64 {
	return Vec{direction.Dot(p.Axes[0]), direction.Dot(p.Axes[1]), direction.Dot(p.Axes[2])}.Norm1() + p.Margin
}

// Radius is at least the distance from its centre to any of its points.
func (p *Parallelepiped) Radius() float64 {
	a, b, c := p.Axes[0], p.Axes[1], p.Axes[2]
	return math.Sqrt(a.Dot(a)+b.Dot(b)+c.Dot(c)+2*Vec{a.Dot(b), b.Dot(c), c.Dot(a)}.Norm1()) + p.Margin
}
