// Package bvh is the bounding volume hierarchy (BVH) of triangles. It serves nearest points, inside tests and rays.
//
// The tree is complete and eight wide, so it needs no links. Box i of level 0 is a leaf, and holds the triangles
// from 8i. Box i of a higher level holds the boxes from 8i of the level below. The eight boxes of a block, and the
// eight triangles of a leaf, are stored field by field, so that one vector kernel tests them all.
//
//	sort.go     puts the triangles in order
//	build.go    fits an oriented box (OBB) to each node
//	kernels.go  has the arithmetic
//	descend.go  walks the tree, for any kernel
//	nearest.go  finds the nearest triangle to a point or a box, and the candidates for a box
//	ray.go      casts rays, and finds winding numbers
//	batch.go    splits many points into groups that have few candidates
//	group.go    measures a group, eight points against each candidate
//	scattered.go measures the points that are in no group
//	shadows.go  finds a group's winding numbers
//
// A distance is the least that one float32 kernel gives over all the triangles, and of equals the first triangle is
// taken. A search passes over only what rounding could not make the least. Winding numbers are exact. So no result
// depends on how it was found.
package bvh

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// Width is the number of children that a node has.
const Width = jobs.Width

// The fields of a box, in rows of [Width] words. Its third axis is the normal of its triangles, if they share one.
const (
	rowOrigin = 0 * Width
	rowAxes   = 3 * Width
	rowHalves = 12 * Width
	// BlockWords is the size of eight boxes.
	BlockWords = 15 * Width
)

// A triangle's frame starts as a box does. Its origin is a corner, its first axis lies along the longest side, and
// its third is the normal. Then come the length of that side, and the direction in the plane and the length of each
// of the others: from the origin, and from the far end.
const (
	rowBase    = 12 * Width
	rowRising  = 13 * Width
	rowFalling = 16 * Width
	leafWords  = 19 * Width
)

// nowhere is each coordinate of the boxes and frames that fill up the last of a level. Its square is finite.
const nowhere = 1e18

// A Tree does not change, and goroutines may share it.
type Tree struct {
	// Triangles are in the order of the leaves, and Sources says where each was in the list that the tree was made from.
	Triangles []geom.Triangle
	Sources   []int32
	Bounds    geom.Box
	// Levels go up from the leaves, to one that is a single block.
	Levels []Level
	Blocks []float32
	frames []float32

	// serial is different for each tree.
	serial uint64
	// rounding is more than the error of float64 in any distance near the mesh.
	rounding float64
	// longest is the length of the longest side of any triangle.
	longest float64
	// crowdedRadius is that of a ball on the surface that usually has too many triangles for one list.
	crowdedRadius float64
}

// A Level says where its boxes are.
type Level struct{ FirstBlock, Boxes int }

// Doubt is more than rounding can do to a distance.
func (t *Tree) Doubt(distance float64) float64 { return 0x1p-21*(distance+t.longest) + t.rounding }

// An OBB is an oriented box.
type OBB struct {
	Center geom.Vec
	Axes   [3]geom.Vec
	Half   geom.Vec
}

// Box gives one of a level's.
func (t *Tree) Box(level, i int) OBB {
	words := t.boxWords(level, i)
	return OBB{
		vecAt(words, rowOrigin),
		[3]geom.Vec{vecAt(words, rowAxes), vecAt(words, rowAxes+3*Width), vecAt(words, rowAxes+6*Width)},
		vecAt(words, rowHalves),
	}
}

// FirstTriangle is that of a box.
func FirstTriangle(level, i int) int32 { return int32(i) << (3 * (level + 1)) }

// Thickness is half that of a box, along its third axis.
func (t *Tree) Thickness(level, i int) float64 {
	return float64(t.boxWords(level, i)[rowHalves+2*Width])
}

func (t *Tree) boxWords(level, i int) []float32 {
	return t.Blocks[(t.Levels[level].FirstBlock+i/Width)*BlockWords+i%Width:]
}

func frameAt(triangle int32) uint32 { return uint32(triangle)/Width*leafWords + uint32(triangle)%Width }

// Normal is a triangle's, of length 1. For one with no area it is any that is square to its sides.
func (t *Tree) Normal(triangle int32) geom.Vec {
	return vecAt(t.frames[frameAt(triangle):], rowAxes+6*Width)
}

func vecAt(words []float32, row int) geom.Vec {
	return geom.XYZ(float64(words[row]), float64(words[row+Width]), float64(words[row+2*Width]))
}

func putVec(words []float32, row int, v geom.Vec) {
	words[row], words[row+Width], words[row+2*Width] = float32(v.X), float32(v.Y), float32(v.Z)
}

// Offset is the vector to p from the nearest point of a triangle, in float64. The barycentric coordinates of p say
// whether that is in the face, or on which edges it may be.
func (t *Tree) Offset(triangle int32, p geom.Vec) geom.Vec {
	corners := &t.Triangles[triangle]
	a := geom.Of(corners[0])
	ab, ac, ap := geom.Of(corners[1]).Sub(a), geom.Of(corners[2]).Sub(a), p.Sub(a)
	n := ab.Cross(ac)
	// b and c are barycentric coordinates, times n·n. The nearest point is on an edge that p is beyond.
	m, area2 := ap.Cross(n), n.Dot(n)
	b, c := -m.Dot(ac), m.Dot(ab)
	switch {
	case b > 0 && c > 0 && b+c < area2:
		return n.Scale(n.Dot(ap) / area2)
	case b > 0 && c > 0:
		return offsetFromSegment(ac.Sub(ab), ap.Sub(ab))
	case b > 0 && b+c < area2:
		return offsetFromSegment(ab, ap)
	case c > 0 && b+c < area2:
		return offsetFromSegment(ac, ap)
	case b > 0:
		return shortest(offsetFromSegment(ab, ap), offsetFromSegment(ac.Sub(ab), ap.Sub(ab)))
	case c > 0:
		return shortest(offsetFromSegment(ac, ap), offsetFromSegment(ac.Sub(ab), ap.Sub(ab)))
	}
	return shortest(offsetFromSegment(ab, ap), offsetFromSegment(ac, ap))
}

// offsetFromSegment is the same for a segment. Its end and p are both relative to its start.
func offsetFromSegment(end, p geom.Vec) geom.Vec {
	along, length2 := end.Dot(p), end.Dot(end)
	if along <= 0 {
		return p
	} else if along >= length2 {
		return p.Sub(end)
	}
	return p.Sub(end.Scale(along / length2))
}

func shortest(a, b geom.Vec) geom.Vec {
	if b.Dot(b) < a.Dot(a) {
		return b
	}
	return a
}
