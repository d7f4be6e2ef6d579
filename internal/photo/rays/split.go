package rays

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// gridSteps is how many steps of a box make a length of 1. Integers have a min and a max that need no branch.
const gridSteps = 1 << 19

type box struct{ lo, hi [3]int32 }

var noBox = box{[3]int32{math.MaxInt32, math.MaxInt32, math.MaxInt32}, [3]int32{math.MinInt32, math.MinInt32, math.MinInt32}}

// boxOf is larger than the triangle by at least a step, which is more than rounding moves a ray by.
func boxOf(t *geom.Triangle) (b box) {
	for axis := range 3 {
		p, q, r := int32(t[0][axis]*gridSteps), int32(t[1][axis]*gridSteps), int32(t[2][axis]*gridSteps)
		b.lo[axis], b.hi[axis] = min(p, q, r)-2, max(p, q, r)+2
	}
	return b
}

func (b *box) add(c *box) {
	b.lo[0], b.lo[1], b.lo[2] = min(b.lo[0], c.lo[0]), min(b.lo[1], c.lo[1]), min(b.lo[2], c.lo[2])
	b.hi[0], b.hi[1], b.hi[2] = max(b.hi[0], c.hi[0]), max(b.hi[1], c.hi[1]), max(b.hi[2], c.hi[2])
}

func (b *box) area() int64 {
	x, y, z := int64(b.hi[0]-b.lo[0]), int64(b.hi[1]-b.lo[1]), int64(b.hi[2]-b.lo[2])
	return x*y + y*z + z*x
}

// middle is twice the centre.
func (b *box) middle(axis int) int32 { return b.lo[axis] + b.hi[axis] }

type item struct {
	box
	source int32
}

// A group is a run of the items, from the one at first.
type group struct {
	box          box
	items        []item
	first, depth int
}

// divide splits the largest piece until there is one for each slot of a node.
func (g *group) divide() (slots [width]group) {
	pieces := append(make([]group, 0, width), *g)
	for len(pieces) < width {
		largest := -1
		for i := range pieces {
			if len(pieces[i].items) > width && (largest < 0 || pieces[i].box.area() > pieces[largest].box.area()) {
				largest = i
			}
		}
		if largest < 0 {
			break
		}
		low, high := pieces[largest].split()
		pieces[largest], pieces = low, append(pieces, high)
	}
	// Slot s is the first for rays that go down along the axes of its set bits. Greedily, each gets the piece farthest that way.
	var toward [width][width]int32
	for i := range pieces {
		for slot := range width {
			for axis := range 3 {
				toward[i][slot] += (pieces[i].box.middle(axis) - g.box.middle(axis)) * int32(slot>>axis&1*2-1)
			}
		}
	}
	var isPlaced, isTaken [width]bool
	for range pieces {
		best, piece, place := int32(math.MinInt32), 0, 0
		for i := range pieces {
			for slot := 0; slot < width && !isPlaced[i]; slot++ {
				if toward[i][slot] > best && !isTaken[slot] {
					best, piece, place = toward[i][slot], i, slot
				}
			}
		}
		slots[place], isPlaced[piece], isTaken[place] = pieces[piece], true, true
	}
	return slots
}

// split makes two groups, neither of them empty.
func (g *group) split() (low, high group) {
	cut := 0
	if g.depth < maxDepth/2 { // from there on, halving keeps within the stack
		axis, at := g.bestPlane()
		for i := range g.items {
			it := g.items[i]
			g.items[i], g.items[cut] = g.items[cut], it
			cut += int(uint32(it.middle(axis)-at) >> 31)
		}
	}
	if cut == 0 || cut == len(g.items) {
		cut = len(g.items) / 2
	}
	return g.part(0, cut), g.part(cut, len(g.items))
}

func (g *group) part(from, to int) group {
	p := group{noBox, g.items[from:to], g.first + from, g.depth + 1}
	for i := range p.items {
		p.box.add(&p.items[i].box)
	}
	return p
}

// bestPlane is binned SAH, on a sample of a large group. It counts leaves, since a full one costs no more than any other.
func (g *group) bestPlane() (bestAxis int, at int32) {
	const bins, sample = 12, 256
	step, least := 1+len(g.items)/sample, math.Inf(1)
	for axis := range 3 {
		lo, hi := int32(math.MaxInt32), int32(math.MinInt32)
		for i := 0; i < len(g.items); i += step {
			lo, hi = min(lo, g.items[i].middle(axis)), max(hi, g.items[i].middle(axis))
		}
		var boxes [bins]box
		var counts [bins]int
		for i := range boxes {
			boxes[i] = noBox
		}
		side := (hi-lo)/bins + 1
		for i := 0; i < len(g.items); i += step {
			bin := (g.items[i].middle(axis) - lo) / side
			boxes[bin].add(&g.items[i].box)
			counts[bin] += step
		}
		cost := func(b *box, n int) float64 { return float64(b.area()) * float64((n+width-1)/width) }
		var below [bins]float64 // the cost of the bins before each
		swept, n := noBox, 0
		for bin := range bins - 1 {
			swept.add(&boxes[bin])
			n += counts[bin]
			below[bin+1] = cost(&swept, n)
		}
		swept, n = noBox, 0
		for bin := bins - 1; bin > 0; bin-- {
			swept.add(&boxes[bin])
			n += counts[bin]
			if total := below[bin] + cost(&swept, n); counts[bin] > 0 && total < least {
				least, bestAxis, at = total, axis, lo+int32(bin)*side
			}
		}
	}
	return bestAxis, at
}
