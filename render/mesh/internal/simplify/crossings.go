package simplify

import "github.com/zeroset3d/zeroset/internal/base/geom"

// A tree holds a block's triangles in nested boxes.
type tree struct {
	leaves []leaf
	nodes  []node
}

// A bound is a box, and whether it holds a triangle that has to be checked.
type bound struct {
	lo, hi  [3]float32
	suspect bool
}

type leaf struct {
	bound
	triangle uint32
}

// A node has its leaves, and if they are many two children: the next node, and second.
type node struct {
	bound
	leaves []leaf
	second int
}

func (a *bound) add(b *bound) {
	for axis := range a.lo {
		if b.lo[axis] < a.lo[axis] {
			a.lo[axis] = b.lo[axis]
		}
		if b.hi[axis] > a.hi[axis] {
			a.hi[axis] = b.hi[axis]
		}
	}
	a.suspect = a.suspect || b.suspect
}

func (a *bound) concerns(b *bound) bool {
	return (a.suspect || b.suspect) && a.lo[0] <= b.hi[0] && b.lo[0] <= a.hi[0] &&
		a.lo[1] <= b.hi[1] && b.lo[1] <= a.hi[1] && a.lo[2] <= b.hi[2] && b.lo[2] <= a.hi[2]
}

// crossings finds the pairs that may cross, of which at least one is suspect, and lists
// the one of each that was changed last.
func (b *block) crossings(suspect func(t uint32) bool) (culprits []uint32) {
	tree := &b.tree
	tree.leaves, tree.nodes = tree.leaves[:0], tree.nodes[:0]
	for i := range b.triangles {
		if t := &b.triangles[i]; !t.removed {
			box := bound{b.points[t.corners[0]], b.points[t.corners[0]], suspect(uint32(i))}
			for _, v := range t.corners[1:] {
				box.add(&bound{lo: b.points[v], hi: b.points[v]})
			}
			tree.leaves = append(tree.leaves, leaf{box, uint32(i)})
		}
	}
	tree.grow(tree.leaves)
	tree.pairs(0, 0, func(i, j uint32) {
		if b.triangles[i].step < b.triangles[j].step {
			i, j = j, i
		}
		if s, t := &b.triangles[i], &b.triangles[j]; s.step != 0 && !geom.TrianglesDisjoint(b.points, s.corners, t.corners) {
			culprits = append(culprits, i)
		}
	})
	return culprits
}

func (t *tree) grow(leaves []leaf) bound {
	const fewest = 6
	index := len(t.nodes)
	t.nodes = append(t.nodes, node{leaves: leaves})
	box := leaves[0].bound
	if len(leaves) <= fewest {
		for i := range leaves {
			box.add(&leaves[i].bound)
		}
	} else {
		half := split(leaves)
		box = t.grow(leaves[:half])
		t.nodes[index].second = len(t.nodes)
		second := t.grow(leaves[half:])
		box.add(&second)
	}
	t.nodes[index].bound = box
	return box
}

// split parts the leaves across the axis along which some of their centres are most spread.
func split(leaves []leaf) (half int) {
	var sum, squares [3]float64
	count := 0.0
	for i := 0; i < len(leaves); i += 1 + len(leaves)/16 {
		for axis := range sum {
			center := float64(leaves[i].lo[axis] + leaves[i].hi[axis])
			sum[axis], squares[axis] = sum[axis]+center, squares[axis]+center*center
		}
		count++
	}
	axis := 0
	for other := range sum {
		if squares[other]-sum[other]*sum[other]/count > squares[axis]-sum[axis]*sum[axis]/count {
			axis = other
		}
	}
	middle := float32(sum[axis] / count)
	for i := range leaves {
		if leaves[i].lo[axis]+leaves[i].hi[axis] < middle {
			leaves[i], leaves[half] = leaves[half], leaves[i]
			half++
		}
	}
	if half == 0 || half == len(leaves) {
		return len(leaves) / 2
	}
	return half
}

// pairs calls f once for each two triangles whose boxes meet, one under each node.
func (t *tree) pairs(i, j int, f func(a, b uint32)) {
	switch a, b := &t.nodes[i], &t.nodes[j]; {
	case !a.concerns(&b.bound):
	case i == j && a.second != 0:
		t.pairs(i+1, i+1, f)
		t.pairs(a.second, a.second, f)
		t.pairs(i+1, a.second, f)
	case len(a.leaves) < len(b.leaves):
		t.pairs(j, i, f)
	case a.second != 0:
		t.pairs(i+1, j, f)
		t.pairs(a.second, j, f)
	default:
		for k := range a.leaves {
			own, others := &a.leaves[k], b.leaves
			if i == j {
				others = others[:k]
			} else if !own.concerns(&b.bound) {
				continue
			}
			for l := range others {
				if own.concerns(&others[l].bound) {
					f(own.triangle, others[l].triangle)
				}
			}
		}
	}
}
