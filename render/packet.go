package render

import (
	"math"
	"unsafe"

	"github.com/zeroset3d/zeroset/vm"
)

const (
	packetWidth, packetHeight = 4, 2
	packetSize                = packetWidth * packetHeight
	// packetBits are those of a patch's first packet.
	packetBits = 0x0f0f
)

// A packet is the rays of 4×2 pixels, which march together from slice up to end, one SIMD vector at a
// step. Single rays would take fewer samples, but Go would spend longer on each than the JIT does.
type packet struct {
	x, y       uint8 // within the column
	slice, end uint16
}

func (c *column) patch(pk packet) (done *uint64, shift uint8) {
	return &c.done[pk.y/patchSide%patchesWide][pk.x/patchSide%patchesWide], pk.y%patchSide*patchSide + pk.x%patchSide
}

// unhitPixels has the packetBits of the pixels that have no hit.
func (c *column) unhitPixels(pk packet) uint64 {
	done, shift := c.patch(pk)
	return ^*done >> (shift & 63) & packetBits
}

// march samples along the worker's packets from the first on, until each is hit all over or ends.
func (w *worker) march(t *vm.Tape, first int) {
	for len(w.packets) > first {
		w.packets = w.packets[:first+w.step(t, w.packets[first:])]
	}
}

// step samples one slice of each packet. It returns how many go on, having moved those to the start.
func (w *worker) step(t *vm.Tape, packets []packet) (left int) {
	c := &w.column
	xs, ys, zs := c.grid.coords[0][c.bounds.Min.X:], c.grid.coords[1][c.bounds.Min.Y:], c.grid.coords[2]
	for i, pk := range packets {
		at := uint8(i * packetSize)
		x, y, z := w.vector(0, at), w.vector(1, at), w.vector(2, at)
		across := *(*[2]uint64)(unsafe.Pointer((*[packetWidth]float32)(xs[pk.x:])))
		upper, lower, depth := twice(ys[pk.y]), twice(ys[pk.y+1]), twice(zs[pk.slice])
		x[0], x[1], x[2], x[3] = across[0], across[1], across[0], across[1]
		y[0], y[1], y[2], y[3] = upper, upper, lower, lower
		z[0], z[1], z[2], z[3] = depth, depth, depth, depth
	}
	n := len(packets) * packetSize
	w.Batch(t, w.transformed(c.transform, n), n, w.values[:])
	for i, pk := range packets {
		signs, open := w.values[0].Inside[i/8%4]>>(i%8*8), c.unhitPixels(pk)
		if fresh := open & (signs&15 | signs>>4<<patchSide); fresh != 0 {
			done, shift := c.patch(pk)
			*done |= fresh << (shift & 63)
			*c.fourHits(int(pk.x), int(pk.y)) |= spreadBits[fresh&15] * uint64(pk.slice+1)
			*c.fourHits(int(pk.x), int(pk.y+1)) |= spreadBits[fresh>>patchSide&15] * uint64(pk.slice+1)
			c.noteHits(int(pk.x), int(pk.y), int(pk.slice), int(pk.slice)+1)
			open ^= fresh
		}
		pk.slice++
		packets[left] = pk
		left -= (int(pk.slice) - int(pk.end)) & -int(open) >> 63 // both below zero, without a branch to mispredict
	}
	return left
}

// vector is eight coordinates of the worker's points, in pairs, which halves the stores.
func (w *worker) vector(axis int, first uint8) *[packetSize / 2]uint64 {
	return (*[packetSize / 2]uint64)(unsafe.Pointer(&w.points[axis].V[first]))
}

func twice(v float32) uint64 { return uint64(math.Float32bits(v)) * (1<<32 + 1) }
