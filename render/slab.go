package render

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/affine"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm"
)

// These choose between ways that give the same picture. They come from timing the
// benchmark's models; costs are in additions of a compiled loop, as in tape.Profile.
const (
	// Below this cost it is faster to take every sample that intervals leave.
	leastCostForAffine = 15
	// An affine form is loose across a crease, so the tape must have this much arithmetic for each min or max.
	costPerSelection = 16
	// A tile is marched and not split if its slab is thinner than this many samples.
	thinSlab = 4
	// What each sample costs beyond its arithmetic, in a packet and in a block.
	packetOverhead, blockOverhead = 60, 10
	// Handlers, which let a block share values, take this many times as long as a loop.
	handlerSlowness = 3
	// A tape up to this long is not worth shortening for one block's worth of packets.
	shortTape = 48
)

// affinePays reports whether the tiles from first on should be evaluated with affine
// arithmetic. The largest never are: their tapes are long, and their surfaces far from flat.
func (w *worker) affinePays(t *vm.Tape, first voxelTile) (p tape.Profile, pays bool) {
	if w.affineEngine == nil || first.level == 0 {
		return p, false
	}
	if w.described != tape.Identify(t) { // a tape that nothing shortens serves tile after tile
		w.described, w.profile = tape.Identify(t), tape.Describe(t)
	}
	p = w.profile
	if w.column.transform != nil {
		p.BlockCost = p.Cost
	}
	costly := p.BlockCost >= leastCostForAffine && p.Cost >= costPerSelection*p.Selections
	loose := p.Reuses && p.Selections == 0 && !first.isLast()
	return p, costly || loose
}

// evaluateAffine evaluates sixteen tiles in affine arithmetic. Each noise symbol ε runs from -1 at a
// tile's first sample along one axis to 1 at its last.
func (w *worker) evaluateAffine(t *vm.Tape, first voxelTile, l *level) {
	c, in := &w.column, &w.affineInputs
	c.enclose(&in[0].Intervals, &in[1].Intervals, &in[2].Intervals, first)
	for axis, length := range [...]int{first.side(), first.side(), first.slices()} {
		a := &in[axis]
		derivative, start := float32(c.grid.step[axis]*float64(length-1)/2), &a.Lo
		if derivative < 0 {
			start = &a.Hi
		}
		// The samples were rounded, and so are the centre and the derivative.
		farthest := f32.Abs(start[0]) + 12*f32.Abs(derivative)
		rounding := farthest*0x1p-21 + 0x1p-60
		for lane, at := range start {
			a.Center[lane], a.Gradient[axis][lane], a.Error[lane] = at+derivative, derivative, rounding
		}
	}
	if c.transform != nil {
		w.affineEngine.Affines(c.transform, in, w.modelAffine[:], nil)
		in = &w.modelAffine
	}
	w.affineEngine.Affines(t, in, l.affine[:], &l.trace)
}

// drawSlab draws a tile by marching through its slab, or reports that another way is
// cheaper. The smallest tiles may be left as packets, to fill a batch with their siblings.
func (w *worker) drawSlab(t *vm.Tape, p tape.Profile, l *level, lane int, tile voxelTile) bool {
	if isUseless(&l.affine[0], lane) {
		return false
	}
	s, waiting := newSlab(&l.affine[0], lane, tile), len(w.packets)
	if !tile.isLast() && !(s.thickness < thinSlab) {
		return false
	}
	switch samples := packetSize * w.startPackets(&s, tile); {
	case samples == 0:
	case tile.isLast() && blockIsCheaper(p, samples):
		w.packets = w.packets[:waiting]
		return false
	case tile.isLast() && t.Len() <= shortTape:
	default:
		if short := l.trace.Simplify(lane, &l.storage); short != t || !tile.isLast() {
			w.march(short, waiting)
		}
	}
	return true
}

// isUseless reports whether an affine form's error is so great that its slab holds all of its tile.
func isUseless(forms *affine.Forms, lane int) bool {
	highest := forms.Center[lane] + f32.Abs(forms.Gradient[0][lane]) + f32.Abs(forms.Gradient[1][lane]) + f32.Abs(forms.Gradient[2][lane])
	return !(highest > forms.Error[lane])
}

// blockIsCheaper allows for the fifth of their samples that packets save by stopping at a hit.
func blockIsCheaper(p tape.Profile, samples int) bool {
	return vm.BatchSize*min(p.Cost+blockOverhead, handlerSlowness*p.BlockCost) < samples*(p.Cost+packetOverhead)*4/5
}

// A slab is the space between two parallel planes that holds a tile's surface, by the tile's affine
// form. Every sample on one side of it is outside, so rays can start at the slab.
type slab struct {
	// The field is at least corner + step·(x, y, slice), counted within the tile.
	corner float64
	step   [3]float64
	// thickness is in samples, along the axis on which the field changes fastest. It is
	// infinite or NaN if the affine form is unbounded.
	thickness float64
}

func newSlab(forms *affine.Forms, lane int, tile voxelTile) slab {
	x, y, z := float64(forms.Gradient[0][lane]), float64(forms.Gradient[1][lane]), float64(forms.Gradient[2][lane])
	center, across := float64(forms.Center[lane]), 2/float64(tile.side()-1)
	margin := float64(forms.Error[lane]) + (math.Abs(center)+math.Abs(x)+math.Abs(y)+math.Abs(z))*0x1p-40 // for the sums here
	s := slab{corner: center - x - y - z - margin, step: [3]float64{x * across, y * across, z * 2 / float64(tile.slices()-1)}}
	s.thickness = 2 * margin / max(math.Abs(s.step[0]), math.Abs(s.step[1]), math.Abs(s.step[2]))
	return s
}

// startPackets adds a packet for each part of a tile that has an open pixel and reaches the slab.
// It returns how many slices they have in all.
func (w *worker) startPackets(s *slab, tile voxelTile) (slices int) {
	c, n := &w.column, len(w.packets)
	back := min(tile.front+tile.slices(), c.grid.size[2])
	deep := float64(back - tile.front)
	// A packet's least bound is at one of its corners. Where the bound does not fall with
	// depth, it is least in front: all the slices are wanted, or none.
	perSlice := 1 / max(-s.step[2], 0x1p-500)
	perX, perY := s.step[0]*perSlice, s.step[1]*perSlice
	corner := s.corner*perSlice + min(perX, 0)*(packetWidth-1) + min(perY, 0)*(packetHeight-1)
	for y := tile.y; y < tile.y+tile.side(); y += packetHeight {
		row := corner + perY*float64(y-tile.y)
		for x := tile.x; x < tile.x+tile.side(); x += packetWidth {
			pk, outside := packet{x: uint8(x), y: uint8(y), slice: uint16(tile.front), end: uint16(back)}, row+perX*float64(x-tile.x)
			if outside >= deep-1 || c.unhitPixels(pk) == 0 {
				continue
			}
			if outside >= 0 { // not NaN, which leaves every slice in
				pk.slice += uint16(int32(outside) + 1)
			}
			w.packetStorage[n] = pk
			n, slices = n+1, slices+int(pk.end-pk.slice)
		}
	}
	w.packets = w.packetStorage[:n]
	return slices
}
