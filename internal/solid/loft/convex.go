package loft

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Fan is a piece of a convex outline, with the supporting lines that touch it. It is an arc; or with no
// radius, a corner; or with no angle either, a line. The signed distance to the outline is the most that a
// point is beyond any supporting line.
type Fan struct {
	Center geom.Vec2
	Radius float64
	// The outward normals run from Facing - Half to Facing + Half, in radians. Half is at most a right angle.
	Facing, Half float64
}

// fans is nil unless the region is convex, and has few enough pieces that a formula is quicker than its table.
func (r region) fans() (fans []Fan) {
	const mostVertices, leastTurn = 24, 1e-3
	if len(r.loops) != 1 || len(r.loops[0].path.Vertices) > mostVertices {
		return nil
	}
	l := r.loops[0]
	side, vertices := float64(1-2*(l.depth%2)), l.path.Vertices // a hole runs clockwise
	pieces := make([]Fan, len(vertices))
	for i, v := range vertices {
		next := vertices[(i+1)%len(vertices)]
		from, chord := geom.XY(v.X, v.Y), geom.XY(next.X-v.X, next.Y-v.Y)
		normal := chord.Perp().Unit().Scale(-side)
		f := Fan{Center: from, Facing: math.Atan2(normal.Y, normal.X), Half: 2 * math.Atan(side*v.Bulge)}
		if f.Half < 0 || f.Half > 0 && f.Half < leastTurn { // the second has a centre too far away for float32
			return nil
		} else if f.Half > 0 {
			f.Radius = chord.Len() / 2 / math.Sin(f.Half)
			f.Center = from.Add(chord.Scale(0.5)).Sub(normal.Scale(f.Radius * math.Cos(f.Half)))
		}
		pieces[i] = f
	}
	for i, f := range pieces {
		before := pieces[(i+len(pieces)-1)%len(pieces)]
		arriving, leaving := before.Facing+side*before.Half, f.Facing-side*f.Half
		if turn := math.Remainder(side*(leaving-arriving), 2*math.Pi); turn > leastTurn {
			fans = append(fans, Fan{Center: geom.XY(vertices[i].X, vertices[i].Y), Facing: arriving + side*turn/2, Half: turn / 2})
		}
		if f.Half > math.Pi/2+leastTurn {
			f.Half /= 2
			f.Facing -= f.Half
			fans = append(fans, f)
			f.Facing += 2 * f.Half
		}
		fans = append(fans, f)
	}
	if slices.ContainsFunc(fans, func(f Fan) bool { return f.cuts(l.corners, r.tolerance/2) }) {
		return nil
	}
	return fans
}

// cuts reports whether any of the points is more than the tolerance beyond one of the supporting lines.
func (f Fan) cuts(points []geom.Vec2, tolerance float64) bool {
	return slices.ContainsFunc(points, func(p geom.Vec2) bool {
		q := p.Sub(f.Center)
		outside := max(math.Abs(math.Remainder(math.Atan2(q.Y, q.X)-f.Facing, 2*math.Pi))-f.Half, 0)
		return q.Len()*math.Cos(outside)-f.Radius > tolerance
	})
}
