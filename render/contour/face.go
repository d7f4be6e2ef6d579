package contour

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A halfPlane is the side of a line that its unit normal points to.
type halfPlane struct {
	normal geom.Vec2
	offset float64
}

func leftOf(c chord) halfPlane {
	normal := c.to.at.Sub(c.from.at).Unit().Perp()
	return halfPlane{normal, normal.Dot(c.from.at)}
}

func (h halfPlane) opposite() halfPlane { return halfPlane{h.normal.Scale(-1), -h.offset} }

// depth is how far within the half-plane p is.
func (h halfPlane) depth(p geom.Vec2) float64 { return h.normal.Dot(p) - h.offset }

// clip gives the bounds of what a box has at some depth or more, if it has anything.
func (h halfPlane) clip(b geom.Box2, depth float64) (geom.Box2, bool) {
	deepest := b.Hi
	if math.Signbit(h.normal.X) {
		deepest.X = b.Lo.X
	}
	if math.Signbit(h.normal.Y) {
		deepest.Y = b.Lo.Y
	}
	spare := h.depth(deepest) - depth
	if !(spare > 0) {
		return b, false
	}
	return b.Intersect(geom.Box2Of(deepest, deepest.Sub(geom.XY(spare/h.normal.X, spare/h.normal.Y)))), true
}

// A face is one of the convex pieces that chords cut their square into. It has a half-plane for
// each chord, and should have one label throughout.
type face struct {
	label  label
	planes [mostCrossings / 2]halfPlane
	count  int
}

// appendFaces lists the faces on each side of some chords, which do not cross.
func appendFaces(faces []face, chords []chord) []face {
	for i, c := range chords {
		f := face{label: c.left, count: len(chords)}
		for k, other := range chords {
			if f.planes[k] = leftOf(other); k != i && f.planes[k].depth(c.from.at.Lerp(c.to.at, 0.5)) < 0 {
				f.planes[k] = f.planes[k].opposite()
			}
		}
		right := f
		right.label, right.planes[i] = c.right, f.planes[i].opposite()
		for _, f := range [...]face{f, right} {
			if !slices.Contains(faces, f) {
				faces = append(faces, f)
			}
		}
	}
	return faces
}

// clip shrinks a box towards what it has of the face, less a band along each chord.
func (f *face) clip(b geom.Box2, band float64) (clipped geom.Box2, ok bool) {
	for _, h := range f.planes[:f.count] {
		if b, ok = h.clip(b, band); !ok {
			return b, false
		}
	}
	return b, true
}

// holds reports whether p is in the face, and outside a band along each chord.
func (f *face) holds(p geom.Vec2, band float64) bool {
	return !slices.ContainsFunc(f.planes[:f.count], func(h halfPlane) bool { return h.depth(p) < band })
}
