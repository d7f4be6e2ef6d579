package paint

import (
	"slices"

	"github.com/zeroset3d/zeroset/vm"
)

func boxOf(points ...[3]float32) vm.Box {
	b := vm.Box{Lo: points[0], Hi: points[0]}
	for i := range points {
		include(&b, &points[i], &points[i])
	}
	return b
}

// include compares, since the built-in min and max pay for NaN and for the sign of zero.
func include(b *vm.Box, lo, hi *[3]float32) {
	for axis := range lo {
		if lo[axis] < b.Lo[axis] {
			b.Lo[axis] = lo[axis]
		}
		if hi[axis] > b.Hi[axis] {
			b.Hi[axis] = hi[axis]
		}
	}
}

func overlap(a, b *vm.Box) bool {
	return a.Lo[0] <= b.Hi[0] && b.Lo[0] <= a.Hi[0] && a.Lo[1] <= b.Hi[1] && b.Lo[1] <= a.Hi[1] && a.Lo[2] <= b.Hi[2] && b.Lo[2] <= a.Hi[2]
}

// mortonOrder lists the triangles along a Z-order curve, so that a run of them lies close together.
func mortonOrder(vertices [][3]float32, triangles [][3]uint32) []uint32 {
	const bits = 10
	all := boxOf(vertices...)
	scale := (1<<bits - 1) / (3 * max(all.Hi[0]-all.Lo[0], all.Hi[1]-all.Lo[1], all.Hi[2]-all.Lo[2]))
	codes, order := make([]uint32, len(triangles)), make([]uint32, len(triangles))
	for i, t := range triangles {
		order[i] = uint32(i)
		for axis, lo := range all.Lo {
			c := uint32((vertices[t[0]][axis] - lo + (vertices[t[1]][axis] - lo) + (vertices[t[2]][axis] - lo)) * scale)
			c = (c | c<<16) & 0x030000ff
			c = (c | c<<8) & 0x0300f00f
			c = (c | c<<4) & 0x030c30c3
			codes[i] |= (c | c<<2) & 0x09249249 << axis
		}
	}
	// A radix sort.
	sorted := make([]uint32, len(order))
	for shift := 0; shift < 3*bits; shift += bits {
		var starts [1<<bits + 1]uint32
		for _, code := range codes {
			starts[code>>shift%(1<<bits)+1]++
		}
		for digit := range 1 << bits {
			starts[digit+1] += starts[digit]
		}
		for _, i := range order {
			digit := codes[i] >> shift % (1 << bits)
			sorted[starts[digit]] = i
			starts[digit]++
		}
		order, sorted = sorted, order
	}
	return order
}

// bvhBranches is the number of children of a node.
const bvhBranches = 4

// A bvh is a bounding volume hierarchy over triangles in Morton order. The first of its levels has a
// node for each triangle, and the last has just the root.
type bvh struct {
	order  []uint32
	levels [][]bvhNode
}

type bvhNode struct {
	box vm.Box
	// group is the one that all its triangles are in, or else noGroup.
	group uint32
}

const noGroup = ^uint32(0)

// newBVH takes a group for each triangle, or nil.
func newBVH(vertices [][3]float32, triangles [][3]uint32, groups []uint32) *bvh {
	tree := &bvh{order: mortonOrder(vertices, triangles)}
	nodes := make([]bvhNode, len(triangles))
	for at, i := range tree.order {
		t := triangles[i]
		nodes[at] = bvhNode{boxOf(vertices[t[0]], vertices[t[1]], vertices[t[2]]), i}
		if groups != nil {
			nodes[at].group = groups[i]
		}
	}
	for tree.levels = append(tree.levels, nodes); len(nodes) > 1; tree.levels = append(tree.levels, nodes) {
		parents := make([]bvhNode, 0, len(nodes)/bvhBranches+1)
		for children := range slices.Chunk(nodes, bvhBranches) {
			parent := children[0]
			for i := range children {
				if include(&parent.box, &children[i].box.Lo, &children[i].box.Hi); children[i].group != parent.group {
					parent.group = noGroup
				}
			}
			parents = append(parents, parent)
		}
		nodes = parents
	}
	return tree
}

// near appends the triangles of other groups whose boxes meet that of a leaf.
func (tree *bvh) near(found []uint32, leaf *bvhNode) []uint32 {
	return tree.search(found, leaf, len(tree.levels)-1, 0)
}

func (tree *bvh) search(found []uint32, leaf *bvhNode, level, first int) []uint32 {
	nodes := tree.levels[level]
	for i := first; i < min(first+bvhBranches, len(nodes)); i++ {
		switch {
		case nodes[i].group == leaf.group || !overlap(&nodes[i].box, &leaf.box):
		case level == 0:
			found = append(found, tree.order[i])
		default:
			found = tree.search(found, leaf, level-1, i*bvhBranches)
		}
	}
	return found
}
