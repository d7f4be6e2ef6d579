package render

import (
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
)

// wires are features so thin that centres and corners meet them only here and there, which would draw them dashed.
// From each such place they are followed, pixel by pixel, for as long as a pixel's rays meet something at the same depth.
// The pixels that do are marked as a corner's surprise is.
//
// A round floods each microtile as far as its sides. The next goes on from there, so the result does not depend on the threads.
type wires struct {
	tiles []wireTile
	// active indexes those that have been used, which are the only ones that are not empty.
	active []int
}

type wireTile struct {
	// waiting are to be tried, found were met in this round, and leaving are to be tried by other microtiles.
	waiting, found, leaving []wirePixel
	tried                   [microtileSide]uint16
}

type wirePixel struct {
	image.Point
	depth float32
}

// wireSlack is how many pixels a wire may move in depth from one pixel to the next.
const wireSlack = 2.5

func (r *Renderer) followWires(ctx context.Context) (err error) {
	gb, e, ws := &r.gBuffer, &r.edges, &r.edges.wires
	for _, i := range ws.active {
		t := &ws.tiles[i]
		*t = wireTile{waiting: t.waiting[:0], found: t.found[:0], leaving: t.leaving[:0]}
	}
	ws.tiles, ws.active = resized(ws.tiles, len(e.tiles)), ws.active[:0]
	e.seedWires(gb)
	for err == nil && slices.ContainsFunc(ws.active, func(i int) bool { return len(ws.tiles[i].waiting) > 0 }) {
		err = r.traverse(ctx, &traversal{
			f: e.job.layer.Signs, size: e.grid.pixels(), leafSide: microtileSide, transform: e.job.transform,
			enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
				return e.enclose(boxes, lane, tile, e.wireDepthsIn(tile))
			},
			leaf: func(w *worker, t *vm.Tape, microtile image.Rectangle) { e.flood(w, t, gb, microtile) },
		})
		e.endWireRound(gb)
	}
	return err
}

// seedWires starts beside each thin centre, and each corner that is nearer than its centres.
func (e *edges) seedWires(gb *gBuffer) {
	for i := range e.marks.words {
		word := &e.marks.words[i]
		for left := word[isThin] | word[hasSurprise]; left != 0; left &= left - 1 {
			p := image.Pt(i%e.marks.across*64+bits.TrailingZeros64(left), i/e.marks.across)
			seed := wirePixel{p, gb.depth[gb.index(p)]}
			if slice := int(e.corners[gb.index(p)]) - 1; e.marks.has(p.X, p.Y, hasSurprise) {
				if slice >= e.grid.size[2] {
					continue
				}
				seed.depth = e.grid.coords[2][slice]
			}
			e.spreadFrom(gb, seed, e.await)
		}
	}
}

// spreadFrom gives each neighbour whose centre sees past a wire, unless that is only the fringe of something thick.
func (e *edges) spreadFrom(gb *gBuffer, from wirePixel, add func(wirePixel)) {
	area, behind := gb.around(from.Point), from.depth+wireClearance*float32(e.job.projection.pixel)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if gb.depth[gb.index(image.Pt(x, y))] <= behind && !e.marks.has(x, y, isThin) {
				return
			}
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if p := image.Pt(x, y); gb.depth[gb.index(p)] > behind {
				add(wirePixel{p, from.depth})
			}
		}
	}
}

func (e *edges) wireTileOf(p image.Point) int { return p.Y/microtileSide*e.across + p.X/microtileSide }

// await also counts its microtile as used.
func (e *edges) await(p wirePixel) {
	t := &e.wires.tiles[e.wireTileOf(p.Point)]
	if t.tried == [microtileSide]uint16{} {
		e.wires.active = append(e.wires.active, e.wireTileOf(p.Point))
	}
	t.await(p)
}

func (t *wireTile) await(p wirePixel) {
	if row, bit := &t.tried[p.Y%microtileSide], uint16(1)<<(p.X%microtileSide); *row&bit == 0 {
		*row, t.waiting = *row|bit, append(t.waiting, p)
	}
}

// wireDepthsIn are all that a flood of a tile can reach in this round.
func (e *edges) wireDepthsIn(tile image.Rectangle) depthRange {
	depths, reach := noDepths, (microtileSide+1)*wireSlack*float32(e.job.projection.pixel)
	for y := tile.Min.Y; y < tile.Max.Y; y += microtileSide {
		for x := tile.Min.X; x < tile.Max.X; x += microtileSide {
			for _, p := range e.wires.tiles[e.wireTileOf(image.Pt(x, y))].waiting {
				depths = depths.with(depthRange{p.depth - reach, p.depth + reach})
			}
		}
	}
	return depths
}

// flood leaves the microtile's waiting pixels as they are, since other workers read them.
func (e *edges) flood(w *worker, t *vm.Tape, gb *gBuffer, microtile image.Rectangle) {
	tile, valid, slack := &e.wires.tiles[e.wireTileOf(microtile.Min)], e.wireDepthsIn(microtile), wireSlack*w.camera.pixel
	proj := e.job.projection
	valid = depthRange{max(valid.from, float32(proj.near)), min(valid.to, float32(proj.far))}
	var queue [microtileSide * microtileSide]wirePixel
	own := wireTile{waiting: append(queue[:0], tile.waiting...), tried: tile.tried}
	for done := 0; done < len(own.waiting); {
		var storage [edgesInBatch]edgePixel
		pixels := storage[:min(len(own.waiting)-done, edgesInBatch)]
		for i := range pixels {
			p := own.waiting[done+i]
			pixels[i] = edgePixel{x: int32(p.X), y: int32(p.Y), depthRange: depthRange{max(p.depth-slack, valid.from), min(p.depth+slack, valid.to)}}
		}
		done += len(pixels)
		fill(w.marching.depth[:len(pixels)*raysPerEdge], f32.Inf)
		e.march(w, t, pixels)
		for i := range pixels {
			met := wirePixel{pixels[i].point(), slices.Min(w.marching.depth[i*raysPerEdge:][:raysPerEdge])}
			if met.depth == f32.Inf {
				continue
			}
			tile.found = append(tile.found, met)
			e.spreadFrom(gb, met, func(next wirePixel) {
				if next.In(microtile) {
					own.await(next)
				} else {
					tile.leaving = append(tile.leaving, next)
				}
			})
		}
	}
	tile.tried = own.tried
}

// endWireRound marks what was found, and hands on what has left each microtile.
func (e *edges) endWireRound(gb *gBuffer) {
	for _, i := range e.wires.active {
		e.wires.tiles[i].waiting = e.wires.tiles[i].waiting[:0]
	}
	for _, i := range e.wires.active {
		t := &e.wires.tiles[i]
		for _, p := range t.found {
			slice, _ := slices.BinarySearch(e.grid.coords[2][:e.grid.size[2]-1], p.depth)
			e.corners[gb.index(p.Point)] = uint16(slice + 1)
			e.marks.set(p.X, p.Y, hasSurprise)
		}
		for _, p := range t.leaving {
			e.await(p)
		}
		t.found, t.leaving = t.found[:0], t.leaving[:0]
	}
}
