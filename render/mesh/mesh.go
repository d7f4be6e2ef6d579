// Package mesh turns a field into triangles that are within a tolerance of its surface, both ways.
// They are closed, manifold, consistently oriented and free of crossings, in their float32
// coordinates, and they keep edges and corners sharp.
//
// The method is cubical marching squares on a k-d tree. A box is halved until Taylor models show
// that it holds only a few gentle sheets of surface, and so hides nothing. Its sides are halved one
// at a time, so the cells along a prism are as long as the prism.
//
// The mesh is then built up by dimension, so that neighbours agree on all that they share:
//
//	edges    roots, where the surface crosses: two for a wall thinner than a cell
//	faces    chains from root to root, with a bend where they sag or a crease passes through
//	cells    triangles that span the loops of chains, with a point for each corner
//
// A cell's triangles stay within it, so only they can cross each other. They are checked for that,
// and against the field, and get more points where they sag. A cell that still fails is halved, and its
// neighbours are spanned again. The smallest cells take their triangles from a table in which none cross,
// so the rounds end with a valid mesh. From then on vertices are removed or moved only where it stays so.
//
// Signs alone decide what is inside, so the field need not be a distance.
//
// Calls share nothing, so goroutines may mesh one function at the same time.
package mesh

import (
	"context"
	"errors"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// ErrEmpty says that nothing was found inside.
var ErrEmpty = errors.New("nothing is inside the model")

var errTorn = errors.New("internal error: the field's samples disagree with its intervals")

// A Mesh is triangles, anticlockwise as seen from outside.
type Mesh struct {
	Vertices  [][3]float32
	Triangles [][3]uint32
	// Tolerance is the one that it was made to, or 0 if it is not simplified.
	Tolerance float64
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

// Build meshes the solid in which signs is below zero. It refuses too fine a sampling with a
// [*TooFineError], unless it may coarsen that. With [ErrEmpty] it returns a mesh too, which may have unsettled places.
func Build(ctx context.Context, signs vm.Func, s render.Sampling) (*Mesh, error) {
	p, err := newPlan(ctx, signs, s)
	if err != nil {
		return nil, err
	}
	return p.build(ctx)
}

// build starts again, with a changed plan, whenever a builder shows that it must.
func (p *plan) build(ctx context.Context) (*Mesh, error) {
	s := p.asked
	meter := &parallel.Meter{Report: s.Progress}
	for told := s.Tolerance; ; {
		if p.Tolerance != told {
			told = p.Tolerance
			s.Coarsened(told)
		}
		b := &builder{lattice: p.lattice, ctx: ctx, signs: p.signs, threads: s.Threads, advance: meter.Add, budget: p.newBudget(ctx)}
		switch err := b.build(); {
		case errors.Is(err, errOverBudget):
			atLeast := 0.0
			if b.budget.fits() { // the survey was wrong
				atLeast = float64(2 * overdraft * b.budget.limit)
			}
			if err := p.fit(ctx, atLeast); err != nil {
				return nil, err
			}
			continue
		case errors.Is(err, errTorn) && !p.lattice.isWary:
			p.lattice.isWary = true
			continue
		case errors.Is(err, errNoise):
			p.isNoise = true
			p.lattice.giveUpTips()
			continue
		case err != nil:
			return nil, err
		}
		m, err := b.finish(b.assemble())
		if err == nil && len(m.Pieces) == 0 {
			return &Mesh{Unsettled: m.Unsettled}, ErrEmpty
		}
		if err == nil {
			meter.Add(1)
		}
		return m, err
	}
}
