package mesh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// A CellError refuses a cell as too small.
type CellError struct {
	// Cell is what was asked for, and Smallest is about the least that would do, in millimetres.
	Cell, Smallest float64
	makes          string
}

func (e *CellError) Error() string {
	return fmt.Sprintf("a cell of %g mm makes %s; a cell of %.2g mm would do", e.Cell, e.makes, 1.05*e.Smallest) // rounded, that is no less
}

func tooMany(cell, triangles float64) *CellError {
	const margin = 1.15 // for the error of the estimate
	return &CellError{cell, margin * cell * math.Sqrt(triangles/MaxTriangles),
		fmt.Sprintf("about %.0f million triangles before simplifying, and memory is kept for %d million", triangles/1e6, MaxTriangles/1_000_000)}
}

// trianglesPerRoot is from Euler's formula: a closed mesh has about two triangles for each vertex.
const trianglesPerRoot = 2

// countTriangles estimates how many a grid has before simplifying, from a random sample of the
// tiles of each size.
func countTriangles(ctx context.Context, signs vm.Func, g *grid) float64 {
	const fewestTiles, mostTiles, enoughRoots, costlySamples = 6, 400, 300_000, 2_000_000
	p, random := newProbe(ctx, g, signs), rand.New(rand.NewPCG(1, 1))
	tiles, weight := []tile{g.whole(signs.Tape())}, 1.0
	for len(tiles) > 0 && tiles[0].level > 0 {
		if len(tiles) > mostTiles {
			random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
			tiles, weight = tiles[:mostTiles], weight*float64(len(tiles))/mostTiles
		}
		tiles = p.children(tiles)
	}
	s, roots, scanned := &scanner{lineSearch: lineSearch{probe: p}}, 0, 0
	stride := 1 + len(tiles)/mostTiles
	chosen := random.Perm((len(tiles) + stride - 1) / stride)
	estimateFrom := func(sampled int) float64 {
		return trianglesPerRoot * float64(roots) * weight * float64(len(tiles)) / float64(max(sampled, 1))
	}
	for _, i := range chosen {
		// Noise is slow to scan. So stop if there would be too many even were the other tiles empty.
		isHopeless := p.sampleCount > costlySamples && estimateFrom(len(chosen)) > MaxTriangles
		if (roots > enoughRoots || isHopeless) && scanned >= fewestTiles || ctx.Err() != nil {
			break
		}
		roots, scanned = roots+len(s.scan(&patch{tile: tiles[i*stride]}).vertices), scanned+1
	}
	return estimateFrom(scanned)
}

// affordableGrid refuses a cell whose mesh would not fit in memory, with one whose mesh would.
func affordableGrid(ctx context.Context, signs vm.Func, s render.Sampling) (*grid, error) {
	if err := bounds.CheckSigns(signs); err != nil {
		return nil, err
	}
	g, err := newGrid(s)
	if tooFine, ok := errors.AsType[*CellError](err); ok {
		s.Cell = 1.01 * tooFine.Smallest
		_, next := affordableGrid(ctx, signs, s)
		if worse, ok := errors.AsType[*CellError](next); ok {
			tooFine.Smallest = worse.Smallest
		}
	}
	if err != nil || g.isModest() {
		return g, err
	}
	if triangles := countTriangles(ctx, signs, g); triangles > MaxTriangles {
		return nil, tooMany(s.Cell, triangles)
	}
	return g, ctx.Err()
}

// isModest reports whether only noise would give g too many triangles, so that no estimate is made beforehand.
func (g *grid) isModest() bool { return g.cells[0]*g.cells[1]*g.cells[2] < MaxTriangles/2 }

// noiseCheck gives a function that is told how many roots each block has, and that refuses a modest
// grid whose estimate is too high. The estimate is made once a few dense blocks have been seen:
// ones with so many roots that a mesh of nothing else would not fit. Every mesh that is too
// large has them, and ordinary ones have none, so they pay nothing.
func (b *builder) noiseCheck() func(roots int) error {
	const enoughToTell = 10_000
	if !b.isModest() {
		return nil // affordableGrid has made the estimate
	}
	block := tileSizes[0]
	blocks := len(b.patches) * (patchX / block[0]) * (patchY / block[1]) * (patchZ / block[2])
	refusal := sync.OnceValue(func() error {
		if triangles := countTriangles(b.ctx, b.signs, b.grid); triangles > MaxTriangles {
			return tooMany(b.cell, triangles)
		}
		return nil
	})
	var denseRoots atomic.Int64
	return func(roots int) error {
		if trianglesPerRoot*roots*blocks > MaxTriangles && denseRoots.Add(int64(roots)) > enoughToTell {
			return refusal()
		}
		return nil
	}
}

// checkCount is told the roots of some share of the patches. It catches whatever the estimate has
// missed, before memory runs out.
func (b *builder) checkCount(roots int, share float64) error {
	if triangles := trianglesPerRoot * roots; triangles > MaxTriangles+MaxTriangles/4 {
		return tooMany(b.cell, float64(triangles)/share)
	}
	return nil
}

// A Forecast is what [Build] would make.
type Forecast struct {
	// Triangles is roughly how many.
	Triangles int
	// Tolerance is the one that was asked for, unless that has to be coarsened.
	Tolerance float64
}

// Estimate takes a small share of the time of [Build], and gives the same refusals.
func Estimate(ctx context.Context, signs vm.Func, s render.Sampling) (Forecast, error) {
	triangles, err := estimate(ctx, signs, s)
	return Forecast{triangles, s.Tolerance}, err
}

func estimate(ctx context.Context, signs vm.Func, s render.Sampling) (int, error) {
	g, err := affordableGrid(ctx, signs, s)
	if err != nil {
		return 0, err
	}
	whole := countTriangles(ctx, signs, g)
	if s.Tolerance == 0 || whole == 0 {
		return int(whole), ctx.Err()
	}
	// What simplifying leaves depends on the tolerance and hardly on the cell. So a coarse mesh is
	// simplified twice over, and the trend is followed: it is level for planes, and steepest for a ball.
	const draftTriangles = 50_000
	shrink := max(whole/draftTriangles, 1)
	draft := render.Sampling{Bounds: s.Bounds, Cell: g.cell * math.Sqrt(shrink), Threads: s.Threads}
	tolerance := max(s.Tolerance, draft.Cell/32)
	count := func(tolerance float64) (float64, error) {
		draft.Tolerance = tolerance
		m, err := build(ctx, signs, draft, 0)
		if err != nil {
			return 0, err
		}
		return float64(len(m.Triangles)), nil
	}
	left, err := count(tolerance)
	// A draft that hardly simplifies has detail as fine as its cells, and the real mesh shows more of that.
	if crowding := min(left/draftTriangles, 1); crowding > 2.0/3 || left == 0 || tolerance == s.Tolerance || err != nil {
		return int(min(whole, left*math.Pow(max(math.Sqrt(shrink), tolerance/s.Tolerance), min(max(3*crowding-1, 0), 1)))), err
	}
	fewer, err := count(3 * tolerance)
	trend := min(max(math.Log(left/fewer)/math.Log(3), 0), 1)
	return int(min(whole, left*math.Pow(tolerance/s.Tolerance, trend))), err
}
