package hull

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Parts have many coplanar points, on which predicates in floating point contradict each other. So points
// are snapped to a grid, on which an orientation is exact in 64 bits. The triangles get the points as they were.
const (
	gridSteps = 1 << 20
	// A point that is fewer steps than this above a face is on it, but for snapping.
	leastHeight = 2
)

type point [3]int64

func (p point) sub(q point) point { return point{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }
func (p point) dot(q point) int64 { return p[0]*q[0] + p[1]*q[1] + p[2]*q[2] }

func (p point) cross(q point) point {
	return point{p[1]*q[2] - p[2]*q[1], p[2]*q[0] - p[0]*q[2], p[0]*q[1] - p[1]*q[0]}
}

func (p point) length() float64 { return geom.XYZ(float64(p[0]), float64(p[1]), float64(p[2])).Len() }

// A face runs anticlockwise, as seen from outside.
type face struct {
	corners [3]int32
	// neighbours[i] is across the edge that starts at corner i.
	neighbours [3]*face
	normal     point
	// outside is the conflict list: the points above this face that no other has been given.
	outside   []int32
	isRemoved bool
}

type builder struct {
	points []point
	faces  []*face
}

// quickhull gives no triangles for points that are all in one plane.
func quickhull(ctx context.Context, vertices [][3]float32) (triangles []geom.Triangle, err error) {
	if len(vertices) < 4 {
		return nil, nil
	}
	b := builder{points: snapped(vertices)}
	b.start()
	for done := 0; done != len(b.faces); done++ { // each point adds faces
		if f := b.faces[done]; !f.isRemoved && len(f.outside) > 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			b.add(f, slices.MaxFunc(f.outside, func(p, q int32) int { return cmp.Compare(b.height(f, p), b.height(f, q)) }))
		}
	}
	for _, f := range b.faces {
		if !f.isRemoved {
			triangles = append(triangles, geom.Triangle{vertices[f.corners[0]], vertices[f.corners[1]], vertices[f.corners[2]]})
		}
	}
	return triangles, nil
}

// snapped stretches each axis over the whole grid, which changes no orientation, and keeps a thin plate from collapsing.
func snapped(vertices [][3]float32) []point {
	box := geom.Around(geom.Of(vertices[0]), 0)
	for _, v := range vertices {
		box = box.With(geom.Of(v))
	}
	points := make([]point, len(vertices))
	for i, v := range vertices {
		for axis, side := range box.Size().Array() {
			if side > 0 {
				points[i][axis] = int64(math.Round((float64(v[axis]) - box.Lo.At(axis)) / side * gridSteps))
			}
		}
	}
	return points
}

// height has the sign of the point's side of the face, exactly.
func (b *builder) height(f *face, p int32) int64 {
	return f.normal.dot(b.points[p].sub(b.points[f.corners[0]]))
}

func (b *builder) newFace(p, q, r int32) *face {
	origin := b.points[p]
	f := &face{corners: [3]int32{p, q, r}, normal: b.points[q].sub(origin).cross(b.points[r].sub(origin))}
	b.faces = append(b.faces, f)
	return f
}

// start makes a large tetrahedron, or no faces if there is none.
func (b *builder) start() {
	all := make([]int32, len(b.points))
	for i := range all {
		all[i] = int32(i)
	}
	furthest := func(by func(point) float64) int32 {
		return slices.MaxFunc(all, func(p, q int32) int { return cmp.Compare(by(b.points[p]), by(b.points[q])) })
	}
	p := furthest(point.length)
	origin := b.points[p]
	q := furthest(func(v point) float64 { return v.sub(origin).length() })
	r := furthest(func(v point) float64 { return v.sub(origin).cross(b.points[q].sub(origin)).length() })
	front, back := b.newFace(p, q, r), b.newFace(p, r, q)
	front.neighbours, back.neighbours = [3]*face{back, back, back}, [3]*face{front, front, front}
	apex := furthest(func(v point) float64 { return math.Abs(float64(front.normal.dot(v.sub(origin)))) })
	switch height := b.height(front, apex); {
	case height == 0:
		b.faces = nil
		return
	case height < 0:
		front = back
	}
	b.add(front, apex)
	b.assign(all, slices.DeleteFunc(slices.Clone(b.faces), func(f *face) bool { return f.isRemoved }))
}

// add removes the faces that a point sees, of which first is one, and joins the point to the horizon that they leave.
func (b *builder) add(first *face, apex int32) {
	var orphans []int32
	cone, startingAt := len(b.faces), map[int32]*face{}
	first.isRemoved = true
	for seen := []*face{first}; len(seen) > 0; seen = seen[1:] {
		f := seen[0]
		orphans, f.outside = append(orphans, f.outside...), nil
		for i, beyond := range f.neighbours {
			switch from, to := f.corners[i], f.corners[(i+1)%3]; {
			case beyond.isRemoved:
			case b.height(beyond, apex) > 0:
				beyond.isRemoved, seen = true, append(seen, beyond)
			default:
				side := b.newFace(from, to, apex)
				side.neighbours[0], beyond.neighbours[slices.Index(beyond.corners[:], to)], startingAt[from] = beyond, side, side
			}
		}
	}
	for _, side := range b.faces[cone:] {
		next := startingAt[side.corners[1]]
		side.neighbours[1], next.neighbours[2] = next, side
	}
	b.assign(orphans, b.faces[cone:])
}

// assign gives each point to the first face that it is above. The others are inside.
func (b *builder) assign(points []int32, faces []*face) {
	for _, f := range faces {
		least := int64(leastHeight * f.normal.length())
		points = slices.DeleteFunc(points, func(p int32) bool {
			isAbove := b.height(f, p) > least
			if isAbove {
				f.outside = append(f.outside, p)
			}
			return isAbove
		})
	}
}
