package bounds

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm"
)

// nearlyOneLeaf keeps rounding from making a side of one leaf's size worth splitting.
const nearlyOneLeaf = 1.001

// A Piece is a box, and a tape that has been pruned for it, and so is valid only inside it.
type Piece struct {
	Box
	Tape *vm.Tape
}

// Axes are those that the tape depends on.
func (p Piece) Axes() tape.Kind {
	code := tape.Instructions(p.Tape)
	return code[len(code)-1].Code.Axes()
}

func (p Piece) varies(axis int) bool { return p.Axes()>>axis&1 != 0 }

// Split appends up to count parts of p, a power of two. It halves over and over the side that
// is the most leaves long, and spares the axes that the tape does not depend on.
func (p Piece) Split(parts []Box, leafSize [3]float64, count int) []Box {
	return SplitAlong(p.Axes(), p.Box, parts, leafSize, count)
}

// SplitAlong is [Piece.Split] for any axes.
func SplitAlong(axes tape.Kind, box Box, parts []Box, leafSize [3]float64, count int) []Box {
	parts = append(parts, box)
	for size := box.Size(); len(parts) < count; {
		longest, most := -1, nearlyOneLeaf
		for axis, side := range size {
			if leaves := side / leafSize[axis]; leaves > most && axes>>axis&1 != 0 {
				longest, most = axis, leaves
			}
		}
		if longest < 0 {
			break
		}
		parts, size[longest] = halve(parts, longest), size[longest]/2
	}
	return parts
}

// Halvings is how many it takes for Split to bring p down to the size of a leaf.
func (p Piece) Halvings(leafSize [3]float64) (n int) {
	for axis, side := range p.Size() {
		if leaves := side / leafSize[axis] / nearlyOneLeaf; leaves > 1 && p.varies(axis) {
			n += math.Ilogb(leaves) + 1
		}
	}
	return n
}

// halve cuts each box in two along an axis.
func halve(boxes []Box, axis int) []Box {
	n := len(boxes)
	boxes = append(boxes, boxes...)
	for i := range n {
		middle := (boxes[i].Lo[axis] + boxes[i].Hi[axis]) / 2
		boxes[i].Hi[axis], boxes[n+i].Lo[axis] = middle, middle
	}
	return boxes
}

// SetLanes puts each part in a lane, rounded outwards.
func SetLanes(boxes *vm.Boxes, parts []Box) {
	for lane := range parts {
		part := &parts[lane]
		for axis := range boxes {
			boxes[axis].Lo[lane], boxes[axis].Hi[lane] = -RoundUp(-part.Lo[axis]), RoundUp(part.Hi[axis])
		}
	}
}

// RoundUp gives v itself, or one of the next two float32 above it.
func RoundUp(v float64) float32 {
	if float64(float32(v)) != v {
		v += math.Abs(v)*0x1.01p-24 + math.SmallestNonzeroFloat32
	}
	return float32(v)
}

// A Level is scratch memory for the sixteen parts at one depth of a subdivision: their
// intervals or affine forms, their trace, and the pruned tape of the one being visited.
type Level struct {
	Intervals [1]vm.Intervals
	Affines   [1]affine.Forms
	Trace     vm.Trace
	Storage   vm.Tape
}

// Levels has memory for each depth of a subdivision.
type Levels []*Level

// At makes a level when it is first needed.
func (l *Levels) At(depth int) *Level {
	if depth == len(*l) {
		*l = append(*l, new(Level))
	}
	return (*l)[depth]
}

// PassCost is about what it takes to find a tape's intervals over sixteen boxes, in instructions.
func PassCost(t *vm.Tape) int {
	const overhead, lookup = 100, 1_000
	cost := t.Len() + overhead
	for at := tape.NextLookup(t, 0); at != 0; at = tape.NextLookup(t, at) {
		cost += lookup
	}
	return cost
}
