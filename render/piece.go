package render

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/tape"
	"github.com/zeroset3d/zeroset/vm"
)

// nearlyOneGrain keeps rounding from making a side of one grain worth splitting.
const nearlyOneGrain = 1.001

// A piece is a box, and a tape that is right inside it.
type piece struct {
	Box
	tape *vm.Tape
}

// axes are those that the tape depends on.
func (p piece) axes() tape.Kind {
	code := tape.Instructions(p.tape)
	return code[len(code)-1].Code.Axes()
}

func (p piece) varies(axis int) bool { return p.axes()>>axis&1 != 0 }

// split cuts p into a power of two of parts, or fewer, by halving over and over the side that
// is the most grains long. It spares the axes along which the tape does not change.
func (p piece) split(parts []Box, grain [3]float64, count int) []Box {
	parts = append(parts, p.Box)
	for size := p.Size(); len(parts) < count; {
		longest, most := -1, nearlyOneGrain
		for axis, side := range size {
			if grains := side / grain[axis]; grains > most && p.varies(axis) {
				longest, most = axis, grains
			}
		}
		if longest < 0 {
			break
		}
		parts, size[longest] = halve(parts, longest), size[longest]/2
	}
	return parts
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

// overlap is what b and other share, if anything.
func (b Box) overlap(other Box) (Box, bool) {
	for axis := range 3 {
		b.Lo[axis], b.Hi[axis] = max(b.Lo[axis], other.Lo[axis]), min(b.Hi[axis], other.Hi[axis])
	}
	return b, b.Lo[0] <= b.Hi[0] && b.Lo[1] <= b.Hi[1] && b.Lo[2] <= b.Hi[2]
}

// setLanes puts each part in a lane, rounded outwards.
func setLanes(boxes *vm.Boxes, parts []Box) {
	for lane := range parts {
		part := &parts[lane]
		for axis := range boxes {
			boxes[axis].Lo[lane], boxes[axis].Hi[lane] = -roundUp(-part.Lo[axis]), roundUp(part.Hi[axis])
		}
	}
}

// roundUp gives v itself, or one of the next two float32 above it.
func roundUp(v float64) float32 {
	if float64(float32(v)) != v {
		v += math.Abs(v)*0x1.01p-24 + math.SmallestNonzeroFloat32
	}
	return float32(v)
}

// levels has memory for each depth of a subdivision.
type levels []*level

func (l *levels) at(depth int) *level {
	if depth == len(*l) {
		*l = append(*l, new(level))
	}
	return (*l)[depth]
}
