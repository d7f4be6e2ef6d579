package pathsdf

import (
	"cmp"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// An Outline is the signed distance from x and y to a boundary, and is negative inside. It ignores z.
type Outline struct {
	instances []instance
	// nodes is a BVH over the instances, depth first.
	nodes []bvhNode
	// stride is the mean size of an instance.
	stride float64
	// coarsest is the greatest step of any figure's grid.
	coarsest float64
	// These are made when they are first needed: the atlas for signs, and the bins for distances.
	atlas func() *atlas
	bins  func() *bins
}

// far is the distance to an empty outline.
const far = 1e18

// An instance is a figure that has been moved.
type instance struct {
	*figure
	at geom.Vec2
	// padded is its box, a little too large for rounding.
	padded geom.Box2
}

func (p instance) box() geom.Box2 { return p.bounds.Moved(p.at) }

// A bvhNode is a leaf with one instance, or has two children: the node after it, and right.
type bvhNode struct {
	box      geom.Box2 // a little too large, for rounding
	depth    float64   // no point is further inside
	instance int32
	right    int32 // 0 in a leaf
}

// A Placed is an outline that has been moved.
type Placed struct {
	Outline *Outline
	At      geom.Vec2
}

// Arrange gives the union of outlines that do not touch. It does no work on their curves.
func Arrange(all []Placed) *Outline {
	instances := make([]instance, 0, len(all))
	for _, placed := range all {
		for _, p := range placed.Outline.instances {
			instances = append(instances, instance{figure: p.figure, at: p.at.Add(placed.At)})
		}
	}
	return arranged(instances)
}

func arranged(instances []instance) *Outline {
	o := &Outline{instances: instances, nodes: make([]bvhNode, 0, 2*len(instances))}
	o.atlas, o.bins = sync.OnceValue(o.newAtlas), sync.OnceValue(o.newBins)
	for i, p := range instances {
		instances[i].padded = p.box().Grown(p.unit)
		o.stride += p.size() / float64(len(instances))
		o.coarsest = max(o.coarsest, p.unit)
	}
	if len(instances) > 0 {
		o.buildBVH(0, len(instances))
	}
	return o
}

// buildBVH sorts some instances along the longer side of their box, and splits them at the median.
func (o *Outline) buildBVH(from, to int) {
	g := bvhNode{box: geom.EmptyBox2(), instance: int32(from)}
	for _, p := range o.instances[from:to] {
		g.box = g.box.Union(p.padded)
		g.depth = max(g.depth, p.bounds.ShortSide()/2+p.unit)
	}
	self := len(o.nodes)
	o.nodes = append(o.nodes, g)
	if to-from == 1 {
		return
	}
	axis := geom.XY(0, 1)
	if g.box.Hi.X-g.box.Lo.X == g.box.LongSide() {
		axis = geom.XY(1, 0)
	}
	slices.SortFunc(o.instances[from:to], func(a, b instance) int {
		return cmp.Compare(a.origin.Add(a.at).Dot(axis), b.origin.Add(b.at).Dot(axis))
	})
	o.buildBVH(from, (from+to)/2)
	o.nodes[self].right = int32(len(o.nodes))
	o.buildBVH((from+to)/2, to)
}

func (o *Outline) boxes() []geom.Box2 {
	boxes := make([]geom.Box2, len(o.instances))
	for i := range boxes {
		boxes[i] = o.instances[i].padded
	}
	return boxes
}

// IsEmpty says whether nothing is inside.
func (o *Outline) IsEmpty() bool { return len(o.instances) == 0 }

// Arcs counts the lines and arcs of the boundary.
func (o *Outline) Arcs() (n int) {
	for _, p := range o.instances {
		n += len(p.arcs)
	}
	return n
}

// Bounds gives the corners of the least box round the inside. Both are zero if it is empty.
func (o *Outline) Bounds() (lo, hi geom.Vec2) {
	if o.IsEmpty() {
		return lo, hi
	}
	all := geom.EmptyBox2()
	for _, p := range o.instances {
		all = all.Union(p.box())
	}
	return all.Lo, all.Hi
}

// nearerFirst gives the children of a node, and the squares of their distances from b.
func (o *Outline) nearerFirst(g int32, b *geom.Box2) (halves [2]int32, gaps [2]float64) {
	first, second := g+1, o.nodes[g].right
	toFirst, toSecond := o.nodes[first].box.GapSquared(*b), o.nodes[second].box.GapSquared(*b)
	if toSecond < toFirst {
		return [2]int32{second, first}, [2]float64{toSecond, toFirst}
	}
	return [2]int32{first, second}, [2]float64{toFirst, toSecond}
}

// appendOver lists the instances under node i whose boxes meet b, until the list is full.
func (o *Outline) appendOver(list []int32, i int32, b *geom.Box2) []int32 {
	switch g := &o.nodes[i]; {
	case len(list) == cap(list) || !g.box.Overlaps(*b):
		return list
	case g.right == 0:
		return append(list, g.instance)
	default:
		return o.appendOver(o.appendOver(list, i+1, b), g.right, b)
	}
}
