package render

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm"
)

// These choose between ways that give the same picture. They come from timing the
// benchmark's models; costs are in additions of a compiled loop, as in tape.Profile.
const (
	// Below this cost it is faster to take every sample that intervals leave.
	leastCostForPlanes = 15
	// A plane says little across a crease, so there must be this much work to each selection.
	costPerSelection = 16
	// A tile is marched and not split if its slab is thinner than this many samples.
	thinSlab = 4
	// What each sample costs beyond its arithmetic, in a bundle and in a block.
	bundleOverhead, blockOverhead = 60, 10
	// Handlers, which let a block share values, take this many times as long as a loop.
	handlerSlowness = 3
	// A tape up to this long is not worth shortening for one block's worth of bundles.
	shortTape = 48
)

// planesPay reports whether the tiles from first on should be evaluated with affine
// arithmetic. The largest never are: their tapes are long, and their surfaces far from flat.
func (w *worker) planesPay(t *vm.Tape, first voxelTile) (p tape.Profile, pays bool) {
	if w.affine == nil || first.level == 0 {
		return p, false
	}
	p = tape.Describe(t)
	if w.column.warp != nil {
		p.BlockCost = p.Cost
	}
	costly := p.BlockCost >= leastCostForPlanes && p.Cost >= costPerSelection*p.Selections
	loose := p.Reuses && p.Selections == 0 && !first.isLast()
	return p, costly || loose
}

// evaluatePlanes has ε run from each tile's first sample to its last.
func (w *worker) evaluatePlanes(t *vm.Tape, first voxelTile, l *level) {
	c, in := &w.column, &w.planes
	c.enclose(&in[0].Intervals, &in[1].Intervals, &in[2].Intervals, first)
	for axis, length := range [...]int{first.side(), first.side(), first.layers()} {
		a := &in[axis]
		slope, start := float32(c.grid.step[axis]*float64(length-1)/2), &a.Lo
		if slope < 0 {
			start = &a.Hi
		}
		// The samples were rounded, and so are the centre and the slope.
		farthest := f32.Abs(start[0]) + 12*f32.Abs(slope)
		rounding := farthest*0x1p-21 + 0x1p-60
		for lane, at := range start {
			a.Center[lane], a.Slope[axis][lane], a.Error[lane] = at+slope, slope, rounding
		}
	}
	if c.warp != nil {
		w.affine.Affines(c.warp, in, w.warpedPlanes[:], nil)
		in = &w.warpedPlanes
	}
	w.affine.Affines(t, in, l.planes[:], &l.trace)
}

// drawSlab draws a tile by marching through its slab, or reports that another way is
// cheaper. The smallest tiles may be left as bundles, to fill a batch with their siblings.
func (w *worker) drawSlab(t *vm.Tape, p tape.Profile, l *level, lane int, tile voxelTile) bool {
	s, waiting := newSlab(&l.planes[0], lane, tile), len(w.bundles)
	if !tile.isLast() && !(s.thickness < thinSlab) {
		return false
	}
	switch samples := bundleSize * w.aim(&s, tile); {
	case samples == 0:
	case tile.isLast() && blockIsCheaper(p, samples):
		w.bundles = w.bundles[:waiting]
		return false
	case tile.isLast() && t.Len() <= shortTape:
	default:
		if short := l.trace.Simplify(lane, &l.storage); short != t || !tile.isLast() {
			w.march(short, waiting)
		}
	}
	return true
}

// blockIsCheaper allows for the fifth of their samples that bundles save by stopping at a hit.
func blockIsCheaper(p tape.Profile, samples int) bool {
	return vm.BatchSize*min(p.Cost+blockOverhead, handlerSlowness*p.BlockCost) < samples*(p.Cost+bundleOverhead)*4/5
}

// A slab is where a tile's surface can be, going by the plane that the field lies near.
// Every sample on one side of it is outside, so rays can start at the slab.
type slab struct {
	// The field is at least corner + step·(x, y, layer), counted within the tile.
	corner float64
	step   [3]float64
	// thickness is in samples, along the axis on which the field changes fastest. It is
	// infinite or NaN if the plane says nothing.
	thickness float64
}

func newSlab(planes *vm.Affines, lane int, tile voxelTile) slab {
	x, y, z := float64(planes.Slope[0][lane]), float64(planes.Slope[1][lane]), float64(planes.Slope[2][lane])
	center, across := float64(planes.Center[lane]), 2/float64(tile.side()-1)
	margin := float64(planes.Error[lane]) + (math.Abs(center)+math.Abs(x)+math.Abs(y)+math.Abs(z))*0x1p-40 // for the sums here
	s := slab{corner: center - x - y - z - margin, step: [3]float64{x * across, y * across, z * 2 / float64(tile.layers()-1)}}
	s.thickness = 2 * margin / max(math.Abs(s.step[0]), math.Abs(s.step[1]), math.Abs(s.step[2]))
	return s
}

// aim adds a bundle for each part of a tile that has an open pixel and reaches the slab.
// It returns how many layers they have in all.
func (w *worker) aim(s *slab, tile voxelTile) (layers int) {
	c, n := &w.column, len(w.bundles)
	back := min(tile.front+tile.layers(), c.grid.size[2])
	deep := float64(back - tile.front)
	// A bundle's least bound is at one of its corners. Where the bound does not fall with
	// depth, it is least in front: all the layers are wanted, or none.
	perLayer := 1 / max(-s.step[2], 0x1p-500)
	perX, perY := s.step[0]*perLayer, s.step[1]*perLayer
	corner := s.corner*perLayer + min(perX, 0)*(bundleWidth-1) + min(perY, 0)*(bundleHeight-1)
	for y := tile.y; y < tile.y+tile.side(); y += bundleHeight {
		row := corner + perY*float64(y-tile.y)
		for x := tile.x; x < tile.x+tile.side(); x += bundleWidth {
			b, outside := bundle{x: uint8(x), y: uint8(y), layer: uint16(tile.front), end: uint16(back)}, row+perX*float64(x-tile.x)
			if outside >= deep-1 || c.open(b) == 0 {
				continue
			}
			if outside >= 0 { // not NaN, which leaves every layer in
				b.layer += uint16(int32(outside) + 1)
			}
			w.bundleStorage[n] = b
			n, layers = n+1, layers+int(b.end-b.layer)
		}
	}
	w.bundles = w.bundleStorage[:n]
	return layers
}
