package render

import (
	"context"
	"image"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// thinWalls are the walls that are thinner than a slice, which raycast may step over. A survey of a
// few rays finds the microtiles that see one. Every ray of those microtiles is then searched.
type thinWalls struct {
	signs     vm.Func
	proj      *projection
	transform *vm.Tape
	// findings has one for each microtile.
	findings []finding
	across   int
	// depths has, by rows, a point just inside the solid on each ray that was searched and
	// hit. It is infinite for the other rays, and is empty if the picture has no thin walls.
	depths []float32
}

// A finding is how far the survey has got with a microtile.
type finding uint8

const (
	unsuspected finding = iota
	suspected           // it waits for a closer look
	cleared             // that found no wall
	walled
)

const (
	// closeStride is the pixels between the rays of a closer look.
	closeStride = 2
	// A picture of up to this many microtiles is all looked at closely, since its walls have few pixels.
	fewMicrotiles = 64
	// In one of more than this many, they have so many that half as many rays will meet them.
	manyMicrotiles = 2048
)

// find takes one ray in each patch, or in every other. It then looks closely beside each wall that those meet, until it has
// followed them all to their edges. A draft is not surveyed.
func (tw *thinWalls) find(ctx context.Context, r *Renderer, signs vm.Func, proj *projection, style Style) error {
	tw.signs, tw.proj, tw.transform, tw.depths = signs, proj, r.gBuffer.transform, tw.depths[:0]
	if style.Draft {
		return nil
	}
	tw.across = ceilDiv(proj.size.X, microtileSide)
	tw.findings = resized(tw.findings, tw.across*ceilDiv(proj.size.Y, microtileSide))
	clear(tw.findings)
	s := newRaySearch(ctx, proj, proj.grid(proj.sliceCount(style), centres), tw.transform)
	s.gauges = true
	err := r.traverse(ctx, tw.traversal(s.grid, columnSide, func(image.Rectangle) bool { return true },
		func(w *worker, t *vm.Tape, column image.Rectangle) {
			tw.survey(s, w, t, column, w.scattered(column, len(tw.findings) > manyMicrotiles))
		}))
	for err == nil && tw.pickSuspects() {
		before := slices.Clone(tw.findings) // which the workers can read while they write the others
		err = r.traverse(ctx, tw.traversal(s.grid, microtileSide, func(tile image.Rectangle) bool { return tw.holds(before, tile, suspected) },
			func(w *worker, t *vm.Tape, microtile image.Rectangle) {
				tw.survey(s, w, t, microtile, w.lattice(microtile, closeStride))
			}))
	}
	if slices.Contains(tw.findings, walled) {
		tw.depths = resized(tw.depths, proj.size.X*proj.size.Y)
	}
	return err
}

// traversal visits the wanted tiles of one side that may see something. Their tapes are right just round them too.
func (tw *thinWalls) traversal(g *grid, side int, isWanted func(image.Rectangle) bool, leaf func(*worker, *vm.Tape, image.Rectangle)) *traversal {
	return &traversal{
		f: tw.signs, size: tw.proj.size, leafSide: side, transform: tw.transform, isDecided: expr.Interval.Outside, leaf: leaf,
		enclose: func(boxes *vm.Boxes, lane int, tile image.Rectangle) bool {
			return isWanted(tile) && g.encloseColumn(boxes, lane, tw.around(tile))
		},
	}
}

// around is a tile and the pixels within a close stride of it.
func (tw *thinWalls) around(tile image.Rectangle) image.Rectangle {
	return tile.Inset(-closeStride).Intersect(image.Rectangle{Max: tw.proj.size})
}

// holds reports whether some microtile that meets an area has a finding.
func (tw *thinWalls) holds(findings []finding, area image.Rectangle, f finding) bool {
	for y := area.Min.Y / microtileSide; y*microtileSide < area.Max.Y; y++ {
		if slices.Contains(findings[y*tw.across:][area.Min.X/microtileSide:ceilDiv(area.Max.X, microtileSide)], f) {
			return true
		}
	}
	return false
}

// adjoinsWall reports whether a tile has a wall, or is beside one and so may have its last sliver.
func (tw *thinWalls) adjoinsWall(tile image.Rectangle) bool {
	return tw.holds(tw.findings, tw.around(tile), walled)
}

// pickSuspects ends a round of the survey, and reports whether there are microtiles for another.
func (tw *thinWalls) pickSuspects() bool {
	for i, f := range tw.findings {
		microtile := image.Rect(0, 0, microtileSide, microtileSide).Add(image.Pt(i%tw.across, i/tw.across).Mul(microtileSide))
		switch {
		case f == suspected:
			tw.findings[i] = cleared
		case f == unsuspected && (len(tw.findings) <= fewMicrotiles || tw.adjoinsWall(microtile)):
			tw.findings[i] = suspected
		}
	}
	return slices.Contains(tw.findings, suspected)
}

// scattered lists a pixel of each patch of a column. No two share a row, or an x, so that no strip slips between them.
// If it skips every other patch, the columns beside it skip the others.
func (w *worker) scattered(column image.Rectangle, skips bool) []image.Point {
	pixels := w.pixels[:0]
	for i := range patchesWide * patchesWide {
		x, y := i%patchesWide, i/patchesWide
		if p := column.Min.Add(image.Pt(x*patchSide+y, y*patchSide+x)); p.In(column) && (!skips || (x+y+(column.Min.X+column.Min.Y)/columnSide)%2 == 0) {
			pixels = append(pixels, p)
		}
	}
	return pixels
}

// lattice lists the pixels of an area that are a stride apart.
func (w *worker) lattice(area image.Rectangle, stride int) []image.Point {
	pixels := w.pixels[:0]
	for y := area.Min.Y; y < area.Max.Y; y += stride {
		for x := area.Min.X; x < area.Max.X; x += stride {
			pixels = append(pixels, image.Pt(x, y))
		}
	}
	return pixels
}

// survey marks the microtiles in which some pixels of a tile, 64 at most, see a thin wall.
func (tw *thinWalls) survey(s *raySearch, w *worker, t *vm.Tape, tile image.Rectangle, pixels []image.Point) {
	var rays [patchesWide * patchesWide]ray // a copy, since isEdge runs more
	for _, r := range rays[:copy(rays[:], s.run(w, t, tile, pixels))] {
		if f := &tw.findings[r.pixel.Y/microtileSide*tw.across+r.pixel.X/microtileSide]; r.isThin && *f != walled && !tw.isEdge(s, w, t, r) {
			*f = walled
		}
	}
}

// isEdge reports whether a thin ray only clips a sharp edge, as some do along the outline of any box. A ray
// beside it then meets something thick, about as near or nearer.
func (tw *thinWalls) isEdge(s *raySearch, w *worker, t *vm.Tape, thin ray) bool {
	area := tw.around(image.Rect(0, 0, 1, 1).Add(thin.pixel))
	farthest := thin.t + 2*(s.slice+closeStride*float32(tw.proj.pixel))
	return slices.ContainsFunc(s.run(w, t, area, w.lattice(area, closeStride)), func(r ray) bool { return r.hasHit && !r.isThin && r.t < farthest })
}

// search finds the depths, for the rays of a grid.
func (tw *thinWalls) search(ctx context.Context, r *Renderer, g *grid) error {
	if len(tw.depths) == 0 {
		return nil
	}
	for i := range tw.depths {
		tw.depths[i] = f32.Inf
	}
	s := newRaySearch(ctx, tw.proj, g, tw.transform)
	return r.traverse(ctx, tw.traversal(g, microtileSide, tw.adjoinsWall, func(w *worker, t *vm.Tape, microtile image.Rectangle) {
		for _, found := range s.run(w, t, microtile, w.lattice(microtile, 1)) {
			if found.hasHit {
				tw.depths[found.pixel.Y*g.size[0]+found.pixel.X] = found.t
			}
		}
	}))
}

// mended wraps a callback for raycast. It first gives each ray that stepped over a wall a hit at the end of that step.
func (tw *thinWalls) mended(found func(image.Rectangle, *column)) func(image.Rectangle, *column) {
	return func(tile image.Rectangle, c *column) {
		if c != nil && len(tw.depths) > 0 && tw.adjoinsWall(tile) {
			tw.mend(c)
		}
		found(tile, c)
	}
}

func (tw *thinWalls) mend(c *column) {
	for y := range c.bounds.Dy() {
		for x, depth := range tw.depths[(c.bounds.Min.Y+y)*c.grid.size[0]+c.bounds.Min.X:][:c.bounds.Dx()] {
			if depth == f32.Inf {
				continue
			}
			slice, _ := slices.BinarySearch(c.grid.coords[2], depth)
			if hit := &c.hits[y][x]; *hit == 0 || slice < int(*hit) {
				*hit = uint16(slice + 1)
				c.noteHits(x, y, slice, slice+1)
			}
		}
	}
}
