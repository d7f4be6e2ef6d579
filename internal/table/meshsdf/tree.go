package meshsdf

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

const leafSize = 4

// A node is a box round some triangles, turned to lie along them. A box along the axes
// stands off a slanted surface by its own size, so that a search from a few millimetres
// away would open hundreds.
type node struct {
	axes         [3]vector
	middle, half vector // along the axes
	first, count int32  // of the triangles
	children     int32  // the first of two, or 0 in a leaf
}

// along turns a vector into the node's axes.
func (n *node) along(v vector) vector {
	return geom.XYZ(n.axes[0].Dot(v), n.axes[1].Dot(v), n.axes[2].Dot(v))
}

// outOf turns it back.
func (n *node) outOf(v vector) vector {
	return n.axes[0].Scale(v.X).Add(n.axes[1].Scale(v.Y)).Add(n.axes[2].Scale(v.Z))
}

// distance2 is the square of the distance to the box.
func (n *node) distance2(p vector) float64 {
	x := math.Abs(n.axes[0].Dot(p)-n.middle.X) - n.half.X
	y := math.Abs(n.axes[1].Dot(p)-n.middle.Y) - n.half.Y
	z := math.Abs(n.axes[2].Dot(p)-n.middle.Z) - n.half.Z
	x, y, z = x+math.Abs(x), y+math.Abs(y), z+math.Abs(z) // twice max(x, 0), without a branch
	return (x*x + y*y + z*z) / 4
}

// gap is the vector to p from the box, along its axes.
func (n *node) gap(p vector) vector {
	x, y, z := n.axes[0].Dot(p)-n.middle.X, n.axes[1].Dot(p)-n.middle.Y, n.axes[2].Dot(p)-n.middle.Z
	return geom.XYZ(x+min(-min(x, n.half.X), n.half.X), y+min(-min(y, n.half.Y), n.half.Y), z+min(-min(z, n.half.Z), n.half.Z))
}

type tree struct {
	nodes     []node
	triangles []triangle
	sources   []int32 // where each was in the list that the tree was made from
	bounds    box
	size2     float64 // the square of its diagonal
	// rounding is more than the error in any distance near the mesh.
	rounding float64
}

// An item stands for a triangle while they are sorted.
type item struct {
	middle point
	source int32
}

func newTree(triangles []triangle) (*tree, error) {
	t := &tree{bounds: boxAt(triangles[0][0])}
	items := make([]item, len(triangles))
	for i := range triangles {
		b := boxAt(triangles[i][0])
		b.add(&triangles[i][1])
		b.add(&triangles[i][2])
		t.bounds.add(&b.lo)
		t.bounds.add(&b.hi)
		items[i] = item{point{(b.lo[0] + b.hi[0]) / 2, (b.lo[1] + b.hi[1]) / 2, (b.lo[2] + b.hi[2]) / 2}, int32(i)}
	}
	t.size2 = t.bounds.size().Dot(t.bounds.size())
	t.rounding = 1e-12 * (geom.Of(t.bounds.lo).Len() + geom.Of(t.bounds.hi).Len())
	t.nodes = make([]node, 1, 1+len(triangles)*3/4)
	t.triangles, t.sources = make([]triangle, 0, len(items)), make([]int32, 0, len(items))
	t.split(0, items, triangles, 0)

	const perJob = 256
	return t, parallel.Each(context.Background(), 0, (len(t.nodes)+perJob-1)/perJob, func() func(int) error {
		return func(job int) error {
			for i := job * perJob; i < min((job+1)*perJob, len(t.nodes)); i++ {
				t.fit(&t.nodes[i])
			}
			return nil
		}
	})
}

// A grain is what decides how a node is turned.
type grain struct {
	normal, longestEdge vector
	area                float64
}

func (g *grain) add(other grain) {
	g.normal, g.area = g.normal.Add(other.normal), g.area+other.area
	if other.longestEdge.Dot(other.longestEdge) > g.longestEdge.Dot(g.longestEdge) {
		g.longestEdge = other.longestEdge
	}
}

// split makes a node and those below it, all but their sizes.
func (t *tree) split(at int32, items []item, from []triangle, depth int) (g grain) {
	n := node{first: int32(len(t.triangles)), count: int32(len(items))}
	spread := boxAt(items[0].middle)
	for i := range items {
		spread.add(&items[i].middle)
	}
	if len(items) <= leafSize {
		for _, it := range items {
			corners := &from[it.source]
			t.triangles, t.sources = append(t.triangles, *corners), append(t.sources, it.source)
			a, b, c, facing := geom.Of(corners[0]), geom.Of(corners[1]), geom.Of(corners[2]), normal(corners)
			g.add(grain{facing, b.Sub(a), facing.Len()})
			g.add(grain{longestEdge: c.Sub(b)})
			g.add(grain{longestEdge: a.Sub(c)})
		}
	} else {
		const deepest = 48 // below which halving the count keeps the tree shallow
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

// partition divides the items at the middle of the longest side of their box.
func partition(items []item, spread box) (below int) {
	axis := 0
	for k := range 3 {
		if spread.hi[k]-spread.lo[k] > spread.hi[axis]-spread.lo[axis] {
			axis = k
		}
	}
	middle := (spread.lo[axis] + spread.hi[axis]) / 2
	for i := range items {
		if items[i].middle[axis] < middle {
			items[i], items[below] = items[below], items[i]
			below++
		}
	}
	return below
}

// axes follow the surface where it faces one way, and the slivers that CAD programs make.
func (g *grain) axes(spread float64) [3]vector {
	if !(g.normal.Len() > g.area/2) {
		return [3]vector{{X: 1}, {Y: 1}, {Z: 1}}
	}
	up := g.normal.Unit()
	across := up.Cross(g.longestEdge)
	if length := across.Len(); length <= 2*spread || length < g.longestEdge.Len()/2 {
		switch size := up.Abs(); min(size.X, size.Y, size.Z) {
		case size.X:
			across = up.Cross(vector{X: 1})
		case size.Y:
			across = up.Cross(vector{Y: 1})
		default:
			across = up.Cross(vector{Z: 1})
		}
	}
	across = across.Unit()
	return [3]vector{up, across, up.Cross(across)}
}

func (t *tree) fit(n *node) {
	triangles := t.triangles[n.first:][:n.count]
	lo := n.along(geom.Of(triangles[0][0]))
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
	n.middle, n.half = lo.Add(hi).Scale(0.5), hi.Sub(lo).Scale(0.5).Add(geom.XYZ(t.rounding, t.rounding, t.rounding))
}
