// Package rays casts many unrelated rays at a triangle mesh.
//
// The tree is an eight-wide BVH of axis-aligned boxes, split by the surface area heuristic (SAH). That of package bvh
// is complete and has oriented boxes, which suits nearest points, but is several times slower for a ray.
//
// Vector kernels have no branches, so a [Batch] is a wavefront: each round tests every ray against one node or one
// leaf, in one call, and then takes each ray's next step from its stack. A node's children are placed by the octant in
// which they lie, so a ray visits them from near to far with no sorting (Ylitie, Karras and Laine 2017).
package rays

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

const width = jobs.Width

// The rows of a node. A link is the word at which a child starts, plus linksNode or linksLeaf.
const (
	rowCenter = 0
	rowHalf   = 3 * width
	rowLink   = 6 * width
	nodeWords = 8 * width

	linksNode, linksLeaf = 1, 2
	// root follows a node that links nothing, which is at the bottom of every stack.
	root = nodeWords
)

// The rows of a leaf: a corner of each triangle, the two sides from it, and its number.
const (
	rowCorner   = 0
	rowFirst    = 3 * width
	rowSecond   = 6 * width
	rowTriangle = 9 * width
	leafWords   = 10 * width
)

// A Tree does not change, and goroutines may share it.
type Tree struct {
	// Order lists the triangles that the tree was made from, so that neighbours in it are near in space.
	// A [Hit] names a triangle by its place here.
	Order         []int32
	nodes, leaves []float32
}

// New takes triangles whose coordinates are from -1 to 1. It fails only if ctx ends.
func New(ctx context.Context, threads int, triangles []geom.Triangle) (*Tree, error) {
	items, all := make([]item, len(triangles)), group{box: noBox}
	for i := range triangles {
		items[i] = item{boxOf(&triangles[i]), int32(i)}
		all.box.add(&items[i].box)
	}
	all.items = items
	t := &Tree{Order: make([]int32, len(items)), nodes: make([]float32, root)}
	var leaves []group
	for level := []group{all}; len(level) > 0; {
		children := make([][width]group, len(level))
		if err := each(ctx, threads, len(level), func(i int) { children[i] = level[i].divide() }); err != nil {
			return nil, err
		}
		first := len(t.nodes)
		t.nodes, level = append(t.nodes, make([]float32, len(level)*nodeWords)...), level[:0]
		for i := range children {
			for slot, child := range &children[i] {
				link := len(leaves)*leafWords + linksLeaf
				if len(child.items) > width {
					link, level = len(t.nodes)+len(level)*nodeWords+linksNode, append(level, child)
				} else if len(child.items) > 0 {
					leaves = append(leaves, child)
				}
				child.put(t.nodes[first+i*nodeWords+slot:], link)
			}
		}
	}
	t.leaves = make([]float32, len(leaves)*leafWords)
	return t, each(ctx, threads, len(leaves), func(i int) { t.fillLeaf(t.leaves[i*leafWords:], &leaves[i], triangles) })
}

// each shares out the numbers below n, a run at a time.
func each(ctx context.Context, threads, n int, work func(i int)) error {
	run := 1 + n/256
	return parallel.Each(ctx, threads, (n+run-1)/run, func() func(int) error {
		return func(job int) error {
			for i := job * run; i < min(n, (job+1)*run); i++ {
				work(i)
			}
			return nil
		}
	})
}

// put writes one lane of a node. No ray meets the box of an empty group, whose sides are below zero.
func (g *group) put(words []float32, link int) {
	for axis := range 3 {
		words[rowHalf+axis*width] = -1
		if lo, hi := g.box.lo[axis], g.box.hi[axis]; len(g.items) > 0 {
			words[rowCenter+axis*width], words[rowHalf+axis*width] = float32(lo+hi)/(2*gridSteps), float32(hi-lo)/(2*gridSteps)
		}
	}
	words[rowLink] = math.Float32frombits(uint32(link))
}

// fillLeaf leaves the spare lanes zero, which is a triangle that no ray meets.
func (t *Tree) fillLeaf(words []float32, g *group, triangles []geom.Triangle) {
	for lane, it := range g.items {
		t.Order[g.first+lane], words[rowTriangle+lane] = it.source, math.Float32frombits(uint32(g.first+lane))
		corners := &triangles[it.source]
		for axis, at := range corners[0] {
			row := words[axis*width+lane:]
			row[rowCorner], row[rowFirst], row[rowSecond] = at, corners[1][axis]-at, corners[2][axis]-at
		}
	}
}
