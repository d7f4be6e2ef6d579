package simplify

// A tree is a bounding volume hierarchy. A node is split only when a search needs its children.
type tree struct {
	leaves []leaf
	nodes  []node
}

// A gridPoint is a point rounded down to a fine grid. Boxes that meet still do, and integers are compared without a branch.
type gridPoint [3]int32

// A bound is a box, and what is known of all that it holds.
type bound struct {
	lo, hi gridPoint
	// Nothing crosses within one chart, unless that is none.
	chart uint32
	// suspect says that something has to be checked.
	suspect bool
}

type leaf struct {
	bound
	item uint32
}

// A node has a run of the leaves. Once it is split, its children are the node at child and the next.
type node struct {
	bound
	first, count, child uint32
}

// enclose sets the box.
func (a *bound) enclose(p, q, r *gridPoint) {
	for axis := range a.lo {
		a.lo[axis], a.hi[axis] = min(p[axis], q[axis], r[axis]), max(p[axis], q[axis], r[axis])
	}
}

func (a *bound) concerns(b *bound) bool {
	return (a.suspect || b.suspect) && (a.chart != b.chart || a.chart == none) && a.lo[0] <= b.hi[0] && b.lo[0] <= a.hi[0] &&
		a.lo[1] <= b.hi[1] && b.lo[1] <= a.hi[1] && a.lo[2] <= b.hi[2] && b.lo[2] <= a.hi[2]
}

// search visits the items of each two leaves that concern each other, once.
func (t *tree) search(visit func(a, b uint32)) {
	if t.nodes = t.nodes[:0]; len(t.leaves) > 0 {
		t.addNode(0, uint32(len(t.leaves)))
		t.pairs(0, 0, visit)
	}
}

func (t *tree) leavesOf(n *node) []leaf { return t.leaves[n.first:][:n.count] }

func (t *tree) addNode(first, count uint32) {
	leaves := t.leaves[first:][:count]
	lo, hi, chart, suspect := leaves[0].lo, leaves[0].hi, leaves[0].chart, false
	x0, y0, z0, x1, y1, z1 := lo[0], lo[1], lo[2], hi[0], hi[1], hi[2]
	for i := range leaves {
		l := &leaves[i]
		x0, y0, z0, x1, y1, z1 = min(x0, l.lo[0]), min(y0, l.lo[1]), min(z0, l.lo[2]), max(x1, l.hi[0]), max(y1, l.hi[1]), max(z1, l.hi[2])
		if l.chart != chart {
			chart = none
		}
		if l.suspect {
			suspect = true
		}
	}
	t.nodes = append(t.nodes, node{bound{gridPoint{x0, y0, z0}, gridPoint{x1, y1, z1}, chart, suspect}, first, count, 0})
}

func (t *tree) children(i uint32) (_, _ uint32) {
	if n := t.nodes[i]; n.child == 0 {
		half := uint32(split(t.leavesOf(&n)))
		t.nodes[i].child = uint32(len(t.nodes))
		t.addNode(n.first, half)
		t.addNode(n.first+half, n.count-half)
	}
	return t.nodes[i].child, t.nodes[i].child + 1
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
	middle := int32(sum[axis] / count)
	for i := range leaves {
		isLow := leaves[i].lo[axis]+leaves[i].hi[axis] < middle
		if leaves[i], leaves[half] = leaves[half], leaves[i]; isLow {
			half++
		}
	}
	if half == 0 || half == len(leaves) {
		return len(leaves) / 2
	}
	return half
}

// pairs is search, with one leaf under each of two nodes.
func (t *tree) pairs(i, j uint32, visit func(a, b uint32)) {
	const fewest = 8
	switch a, b := &t.nodes[i], &t.nodes[j]; {
	case !a.concerns(&b.bound):
	case a.count < b.count:
		t.pairs(j, i, visit)
	case a.count <= fewest:
		owns := t.leavesOf(a)
		for k := range owns {
			own, others := &owns[k], t.leavesOf(b)
			if i == j {
				others = others[:k]
			} else if !own.concerns(&b.bound) {
				continue
			}
			for l := range others {
				if own.concerns(&others[l].bound) {
					visit(own.item, others[l].item)
				}
			}
		}
	case i == j:
		first, second := t.children(i)
		t.pairs(first, first, visit)
		t.pairs(second, second, visit)
		t.pairs(first, second, visit)
	default:
		first, second := t.children(i)
		t.pairs(first, j, visit)
		t.pairs(second, j, visit)
	}
}
