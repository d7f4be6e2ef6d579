package meshsdf

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// leafSize is the most triangles that a leaf has.
const leafSize = 4

// A node of the BVH is an OBB round some triangles, turned to lie along them. An AABB stands off a slanted
// surface by its own size, so that a search from a few millimetres away would open hundreds.
type node struct {
	axes             [3]geom.Vec
	center, halfSize geom.Vec // along the axes
	first, count     int32    // of the triangles
	children         int32    // the first of two, or 0 in a leaf
}

// toLocal turns a vector into the node's axes.
func (n *node) toLocal(v geom.Vec) geom.Vec {
	return geom.XYZ(n.axes[0].Dot(v), n.axes[1].Dot(v), n.axes[2].Dot(v))
}

// toWorld turns a vector back from the node's axes.
func (n *node) toWorld(v geom.Vec) geom.Vec {
	return n.axes[0].Scale(v.X).Add(n.axes[1].Scale(v.Y)).Add(n.axes[2].Scale(v.Z))
}

// distance2 is the square of the distance to the box.
func (n *node) distance2(p geom.Vec) float64 {
	x := math.Abs(n.axes[0].Dot(p)-n.center.X) - n.halfSize.X
	y := math.Abs(n.axes[1].Dot(p)-n.center.Y) - n.halfSize.Y
	z := math.Abs(n.axes[2].Dot(p)-n.center.Z) - n.halfSize.Z
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z) // twice max(x, 0), without a branch
	return (x*x + y*y + z*z) / 4
}

// offset is the vector to p from the nearest point of the box, in the node's axes.
func (n *node) offset(p geom.Vec) geom.Vec {
	x, y, z := n.axes[0].Dot(p)-n.center.X, n.axes[1].Dot(p)-n.center.Y, n.axes[2].Dot(p)-n.center.Z
	return geom.XYZ(x+min(-min(x, n.halfSize.X), n.halfSize.X), y+min(-min(y, n.halfSize.Y), n.halfSize.Y), z+min(-min(z, n.halfSize.Z), n.halfSize.Z))
}

// A bvh is a bounding volume hierarchy. Its root is node 0, and the triangles under any node are together.
type bvh struct {
	nodes     []node
	triangles []triangle
	sources   []int32 // where each was in the list that the BVH was made from
	bounds    aabb
	diagonal2 float64 // the square of its diagonal
	// rounding is more than the error in any distance near the mesh.
	rounding float64
}

// A primitive stands for a triangle while they are sorted: the centre of its AABB, and its index.
type primitive struct {
	center point
	source int32
}

// newBVH builds top down, splitting at the spatial median. The axes of the OBBs are chosen on the way back
// up, and their sizes are then fitted in parallel.
func newBVH(triangles []triangle) (*bvh, error) {
	t := &bvh{bounds: aabbAt(triangles[0][0])}
	items := make([]primitive, len(triangles))
	for i := range triangles {
		b := aabbAt(triangles[i][0])
		b.add(&triangles[i][1])
		b.add(&triangles[i][2])
		t.bounds.add(&b.lo)
		t.bounds.add(&b.hi)
		items[i] = primitive{point{(b.lo[0] + b.hi[0]) / 2, (b.lo[1] + b.hi[1]) / 2, (b.lo[2] + b.hi[2]) / 2}, int32(i)}
	}
	t.diagonal2 = t.bounds.size().Dot(t.bounds.size())
	t.rounding = 1e-12 * (geom.Of(t.bounds.lo).Len() + geom.Of(t.bounds.hi).Len())
	t.nodes = make([]node, 1, 1+len(triangles)*3/4)
	t.triangles, t.sources = make([]triangle, 0, len(items)), make([]int32, 0, len(items))
	t.split(0, items, triangles, 0)

	const perJob = 256
	return t, parallel.Each(context.Background(), 0, (len(t.nodes)+perJob-1)/perJob, func() func(int) error {
		return func(job int) error {
			for i := job * perJob; i < min((job+1)*perJob, len(t.nodes)); i++ {
				t.fitOBB(&t.nodes[i])
			}
			return nil
		}
	})
}

// An orientation sums up a node's triangles, to choose the axes of its OBB: their area-weighted normal,
// their longest edge and their area.
type orientation struct {
	normal, longestEdge geom.Vec
	area                float64
}

func (g *orientation) add(other orientation) {
	g.normal, g.area = g.normal.Add(other.normal), g.area+other.area
	if other.longestEdge.Dot(other.longestEdge) > g.longestEdge.Dot(g.longestEdge) {
		g.longestEdge = other.longestEdge
	}
}

// split makes a node and those below it, with their axes but not yet their sizes.
func (t *bvh) split(at int32, items []primitive, from []triangle, depth int) (g orientation) {
	n := node{first: int32(len(t.triangles)), count: int32(len(items))}
	spread := aabbAt(items[0].center)
	for i := range items {
		spread.add(&items[i].center)
	}
	if len(items) <= leafSize {
		for _, it := range items {
			corners := &from[it.source]
			t.triangles, t.sources = append(t.triangles, *corners), append(t.sources, it.source)
			a, b, c, facing := geom.Of(corners[0]), geom.Of(corners[1]), geom.Of(corners[2]), normal(corners)
			g.add(orientation{facing, b.Sub(a), facing.Len()})
			g.add(orientation{longestEdge: c.Sub(b)})
			g.add(orientation{longestEdge: a.Sub(c)})
		}
	} else {
		const deepest = 48 // below this, halving the count keeps the tree shallow
		middle := partition(items, spread)
		if middle == 0 || middle == len(items) || depth > deepest {
			middle = len(items) / 2
		}
		n.children, t.nodes = int32(len(t.nodes)), append(t.nodes, node{}, node{})
		g = t.split(n.children, items[:middle], from, depth+1)
		g.add(t.split(n.children+1, items[middle:], from, depth+1))
	}
	n.axes = g.axes(spread.size().Len())
	t.nodes[at] = n
	return g
}

// partition divides the primitives at the middle of the longest side of the box round their centres.
func partition(items []primitive, spread aabb) (below int) {
	axis := 0
	for k := range 3 {
		if spread.hi[k]-spread.lo[k] > spread.hi[axis]-spread.lo[axis] {
			axis = k
		}
	}
	middle := (spread.lo[axis] + spread.hi[axis]) / 2
	for i := range items {
		if items[i].center[axis] < middle {
			items[i], items[below] = items[below], items[i]
			below++
		}
	}
	return below
}

// axes puts the first axis along the normal if the triangles mostly face one way, and else keeps x, y and z.
// The other two follow the longest edge if it is that of a sliver, as CAD programs make, and else stay near
// the world's. The spread is the diagonal of the box round the centres.
func (g *orientation) axes(spread float64) [3]geom.Vec {
	if !(g.normal.Len() > g.area/2) {
		return [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	}
	up := g.normal.Unit()
	across := up.Cross(g.longestEdge)
	if length := across.Len(); length <= 2*spread || length < g.longestEdge.Len()/2 {
		switch size := up.Abs(); min(size.X, size.Y, size.Z) {
		case size.X:
			across = up.Cross(geom.Vec{X: 1})
		case size.Y:
			across = up.Cross(geom.Vec{Y: 1})
		default:
			across = up.Cross(geom.Vec{Z: 1})
		}
	}
	across = across.Unit()
	return [3]geom.Vec{up, across, up.Cross(across)}
}

// fitOBB finds the centre and the size of a node, along its axes.
func (t *bvh) fitOBB(n *node) {
	triangles := t.triangles[n.first:][:n.count]
	lo := n.toLocal(geom.Of(triangles[0][0]))
	hi := lo
	stretch := func(lo, hi, v float64) (float64, float64) {
		if v < lo {
			return v, hi
		} else if v > hi {
			return lo, v
		}
		return lo, hi
	}
	for i := range triangles {
		for k := range 3 {
			p := geom.Of(triangles[i][k])
			lo.X, hi.X = stretch(lo.X, hi.X, n.axes[0].Dot(p))
			lo.Y, hi.Y = stretch(lo.Y, hi.Y, n.axes[1].Dot(p))
			lo.Z, hi.Z = stretch(lo.Z, hi.Z, n.axes[2].Dot(p))
		}
	}
	n.center, n.halfSize = lo.Add(hi).Scale(0.5), hi.Sub(lo).Scale(0.5).Add(geom.XYZ(t.rounding, t.rounding, t.rounding))
}
