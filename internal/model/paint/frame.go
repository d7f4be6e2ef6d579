package paint

import "github.com/zeroset3d/zeroset/internal/base/geom"

// A frame is an orthonormal basis in the plane of a face. The face's longest side runs from the
// origin along x, so the face lies within the rectangle from there to size.
type frame struct {
	origin, x, y, normal geom.Vec
	// corners are in the face's own order. Side k goes from corner k to the next.
	corners    [3]geom.Vec2
	size, apex geom.Vec2
}

func newFrame(c [3]geom.Vec) (f frame) {
	base := 0
	for k := range c {
		if side := c[(k+1)%3].Sub(c[k]); side.Dot(side) > f.x.Dot(f.x) {
			base, f.x = k, side
		}
	}
	f.origin, f.x, f.normal = c[base], f.x.Unit(), geom.Normal(c[0], c[1], c[2]).Unit()
	f.y = f.normal.Cross(f.x)
	for k := range c {
		f.corners[k] = f.project(c[k])
	}
	f.apex = f.corners[(base+2)%3]
	f.size = geom.XY(f.corners[(base+1)%3].X, f.apex.Y)
	return f
}

func (p *painter) frameOf(face uint32) frame {
	return newFrame(cornersOf(p.mesh.Vertices, p.mesh.Triangles[face]))
}

func (f *frame) project(p geom.Vec) geom.Vec2 {
	p = p.Sub(f.origin)
	return geom.XY(p.Dot(f.x), p.Dot(f.y))
}

// beneath is the point in space at a depth below one in the plane.
func (f *frame) beneath(p geom.Vec2, depth float64) geom.Vec {
	return f.origin.AddScaled(f.x, p.X).AddScaled(f.y, p.Y).AddScaled(f.normal, -depth)
}

// top is the greatest y of the face at some x. Beyond its ends, that is below zero.
func (f *frame) top(x float64) float64 {
	if x < f.apex.X {
		return f.apex.Y * x / f.apex.X
	}
	return f.apex.Y * (f.size.X - x) / (f.size.X - f.apex.X)
}

func (f *frame) side(k int) geom.Vec2 { return f.corners[(k+1)%3].Sub(f.corners[k]) }

// clearance is how far p is on the inner side of side k.
func (f *frame) clearance(p geom.Vec2, k int) float64 {
	side := f.side(k)
	return side.Cross(p.Sub(f.corners[k])) / side.Len()
}

// along is the share of the way along side k at which p is nearest to it.
func (f *frame) along(p geom.Vec2, k int) float64 {
	side := f.side(k)
	return min(max(p.Sub(f.corners[k]).Dot(side)/side.Dot(side), 0), 1)
}
