package render

import (
	"math"
	"unsafe"

	"github.com/zeroset3d/zeroset/vm"
)

const (
	bundleWidth, bundleHeight = 4, 2
	bundleSize                = bundleWidth * bundleHeight
	// bundleBits are those of a patch's first bundle.
	bundleBits = 0x0f0f
)

// A bundle is the rays of 4×2 pixels, which go through the layers together, from one up
// to end. That is one vector. Rays on their own would take fewer samples, but Go would
// spend longer on each than the JIT does.
type bundle struct {
	x, y       uint8 // within the column
	layer, end uint16
}

func (c *column) patch(b bundle) (done *uint64, shift uint8) {
	return &c.done[b.y/patchSide%patchesWide][b.x/patchSide%patchesWide], b.y%patchSide*patchSide + b.x%patchSide
}

// open has the bundleBits of the pixels that have no hit.
func (c *column) open(b bundle) uint64 {
	done, shift := c.patch(b)
	return ^*done >> (shift & 63) & bundleBits
}

// march samples along the worker's bundles from the first on, until each is hit all over or ends.
func (w *worker) march(t *vm.Tape, first int) {
	for len(w.bundles) > first {
		w.bundles = w.bundles[:first+w.step(t, w.bundles[first:])]
	}
}

// step samples one layer of each bundle. It returns how many go on, having moved those to the start.
func (w *worker) step(t *vm.Tape, bundles []bundle) (left int) {
	c := &w.column
	xs, ys, zs := c.grid.coords[0][c.bounds.Min.X:], c.grid.coords[1][c.bounds.Min.Y:], c.grid.coords[2]
	for i, b := range bundles {
		at := uint8(i * bundleSize)
		x, y, z := w.vector(0, at), w.vector(1, at), w.vector(2, at)
		across := *(*[2]uint64)(unsafe.Pointer((*[bundleWidth]float32)(xs[b.x:])))
		upper, lower, depth := twice(ys[b.y]), twice(ys[b.y+1]), twice(zs[b.layer])
		x[0], x[1], x[2], x[3] = across[0], across[1], across[0], across[1]
		y[0], y[1], y[2], y[3] = upper, upper, lower, lower
		z[0], z[1], z[2], z[3] = depth, depth, depth, depth
	}
	n := len(bundles) * bundleSize
	w.Batch(t, w.warped(c.warp, n), n, w.values[:])
	for i, b := range bundles {
		signs, open := w.values[0].Inside[i/8%4]>>(i%8*8), c.open(b)
		if fresh := open & (signs&15 | signs>>4<<patchSide); fresh != 0 {
			done, shift := c.patch(b)
			*done |= fresh << (shift & 63)
			*c.fourHits(int(b.x), int(b.y)) |= fours[fresh&15] * uint64(b.layer+1)
			*c.fourHits(int(b.x), int(b.y+1)) |= fours[fresh>>patchSide&15] * uint64(b.layer+1)
			c.sees(int(b.x), int(b.y), int(b.layer), int(b.layer)+1)
			open ^= fresh
		}
		b.layer++
		bundles[left] = b
		left -= (int(b.layer) - int(b.end)) & -int(open) >> 63 // both below zero, without a branch to mispredict
	}
	return left
}

// vector is eight coordinates of the worker's points, in pairs, which halves the stores.
func (w *worker) vector(axis int, first uint8) *[bundleSize / 2]uint64 {
	return (*[bundleSize / 2]uint64)(unsafe.Pointer(&w.points[axis].V[first]))
}

func twice(v float32) uint64 { return uint64(math.Float32bits(v)) * (1<<32 + 1) }
