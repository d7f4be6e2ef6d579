// Package mesh turns a field into triangles that are closed, manifold, consistently oriented
// and free of crossings, in their float32 coordinates, and that keep edges and corners sharp.
//
// The method is marching cubes on a uniform grid, extended for sharp features in the manner of
// cubical marching squares: it works from Hermite data (each crossing with its normal), finds
// creases on the cells' faces, and places corners by least squares (a QEF). Interval arithmetic
// skips the tiles that hold no surface. The result is then decimated by half-edge collapse.
//
// The mesh is built up by dimension, so that neighbours agree on all that they share:
//
//	edges of the grid    roots, where the surface crosses: two for a wall thinner than a cell
//	faces                chains from root to root, with a bend where a crease passes through
//	cells                triangles that span the loops of chains, with a point for each corner
//
// A cell's triangles stay within it, so only they can cross each other. Most cells are plain and
// take theirs from a table in which none do. The rest are checked, and one that fails is made
// plain. From then on the mesh is valid, and tips are drawn out and vertices removed only where
// it stays so.
//
// Signs alone decide what is inside, so the field need not be a distance. Values and gradients
// only say where to look.
//
// Calls share nothing, so goroutines may mesh one function at the same time.
package mesh

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// MaxTriangles is the most that a mesh may have before it is simplified.
const MaxTriangles = 50_000_000

// maxCells is the most cells along a side of the grid.
const maxCells = 16_384

const (
	// The grid is refined so many times, while it has fewer triangles than the larger of
	// cheapTriangles and costlyGrowth times what it began with.
	refinements    = 5
	cheapTriangles = 1_000_000
	costlyGrowth   = 2
)

// ErrEmpty says that nothing was found inside.
var ErrEmpty = errors.New("nothing is inside the model")

// A Mesh is triangles, anticlockwise as seen from outside.
type Mesh struct {
	Vertices  [][3]float32
	Triangles [][3]uint32
	// Capped says that the bounds cut the solid, and that flat caps close it there.
	Capped bool
	// Pieces are the separate solids, the largest first.
	Pieces []Piece
	// Unsettled has a box round each place where the model has detail too fine for the mesh.
	Unsettled []render.Box
}

// A Piece is a solid that is joined to no other. Its volume includes its cavities.
type Piece struct {
	Bounds render.Box
	Volume float64
	// Vertices are those of its outer surface. They are listed only if the mesh has other pieces.
	Vertices []uint32
}

// Build meshes the solid in which signs is below zero. It refuses too small a cell with a
// [*CellError]. With [ErrEmpty] it returns a mesh too, which may have unsettled places.
func Build(ctx context.Context, signs vm.Func, s render.Sampling) (*Mesh, error) {
	m, err := build(ctx, signs, s, refinements)
	if err == nil && len(m.Pieces) == 0 {
		return &Mesh{Unsettled: m.Unsettled}, ErrEmpty
	}
	return m, err
}

func build(ctx context.Context, signs vm.Func, s render.Sampling, refinements int) (*Mesh, error) {
	g, err := affordableGrid(ctx, signs, s)
	if err != nil {
		return nil, err
	}
	// Each round takes a share of the progress that is left, since another may follow.
	meter, left, share := &parallel.Meter{Report: s.Progress}, 1.0, 0.3
	if s.Tolerance == 0 {
		share = 0.8
	}
	for round, budget := 0, 0; ; round++ {
		step := left * share
		b := &builder{grid: g, ctx: ctx, signs: signs, threads: s.Threads, advance: func(done float64) { meter.Add(done * step) }}
		unsettled, err := b.draft()
		if err != nil {
			return nil, err
		}
		left, budget = left-step, cmp.Or(budget, min(max(cheapTriangles, costlyGrowth*len(b.triangles)), MaxTriangles))
		// A mesh with two triangles for every cell of a cube is noise, which no grid will settle.
		side := slices.Max(g.cells[:])
		if len(unsettled) > 0 && round < refinements && len(b.triangles) < 2*side*side*side {
			if g = g.refined(unsettled); g != nil && countTriangles(ctx, signs, g) <= float64(budget) {
				continue
			}
		}
		b.advance = func(done float64) { meter.Add(done * left) }
		m, err := b.finish(s.Tolerance)
		if err == nil {
			m.Unsettled = gather(unsettled, b.cell)
			meter.Add(1)
		}
		return m, err
	}
}

// draft makes the whole mesh, and lists the places that it does not do justice to.
func (b *builder) draft() (unsettled []geom.Vec, err error) {
	if err := b.build(); err != nil {
		return nil, err
	}
	b.shells = findShells(b.vertices, b.triangles)
	b.shells.dropSpecks(b.gap)
	f := &finder{b, map[[2]int][]uint32{}, map[uint32]float32{}}
	f.drawOutTips()
	return f.lost(), b.ctx.Err()
}

func (b *builder) finish(tolerance float64) (m *Mesh, err error) {
	if slices.ContainsFunc(b.shells.all, func(s shell) bool { return s.dropped && s.triangles > 0 }) {
		b.triangles = slices.DeleteFunc(b.triangles, func(t [3]uint32) bool { return b.shells.of(t[0]).dropped })
	}
	if b.shells = nil; tolerance > 0 && len(b.triangles) > 0 {
		if err := b.simplify(tolerance); err != nil {
			return nil, err
		}
	}
	b.patches, b.patchAt, b.normals = nil, nil, nil
	b.release()
	m = &Mesh{Vertices: compact(b.vertices, b.triangles), Triangles: b.triangles, Capped: b.capped}
	if len(m.Triangles) < cap(m.Triangles)/2 {
		m.Vertices, m.Triangles = slices.Clone(m.Vertices), slices.Clone(m.Triangles)
	}
	m.Pieces = findShells(m.Vertices, m.Triangles).pieces()
	return m, b.ctx.Err()
}

// gather puts places that are close together in one box, and keeps the boxes few.
func gather(places []geom.Vec, cell float64) (boxes []render.Box) {
	const mostBoxes, closeCells = 8, 8
	var groups []geom.Box
	for _, p := range places {
		distance := func(b geom.Box) float64 { return b.Clamp(p).Sub(p).Len() }
		nearest := 0
		for i := range groups {
			if distance(groups[i]) < distance(groups[nearest]) {
				nearest = i
			}
		}
		if len(groups) == 0 || len(groups) < mostBoxes && distance(groups[nearest]) > closeCells*cell {
			groups = append(groups, geom.Around(p, 0))
		} else {
			groups[nearest] = groups[nearest].With(p)
		}
	}
	for _, g := range groups {
		boxes = append(boxes, toBox(g))
	}
	return boxes
}
