package mesh

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// A mesh whose tolerance may be coarsened has about usualCells at most. Any other is refused above mostCells.
	usualCells, mostCells = 1_000_000, 12_000_000
	// Most meshes have fewer cells than this, and so never wait for an estimate.
	cellsBeforeSurvey = 10_000
	// A mesh with so few is built in a moment, which is the best estimate of it.
	quickCells = 12_000
	// Splitting cells that are at fault may take their number to so many times the limit.
	overdraft = 2
	// If this share of the cells is tiny, the field is noise.
	noiseShare = 0.25
)

// A TooFineError refuses a sampling.
type TooFineError struct {
	// Coarser is about how many times as large its tolerance and its cell have to be.
	Coarser float64
	asked   render.Sampling
	reason  string
}

func (e *TooFineError) Error() string {
	describe := func(factor float64, digits int) string {
		cell, tolerance := fmt.Sprintf("a cell of %.*g mm", digits, factor*e.asked.Cell), fmt.Sprintf("a tolerance of %.*g mm", digits, factor*e.asked.Tolerance)
		switch {
		case e.asked.Tolerance == 0:
			return cell
		case e.asked.Cell > 2*e.Coarser*e.asked.Tolerance: // it can stay
			return tolerance
		}
		return cell + " with " + tolerance
	}
	return describe(1, 3) + " " + e.reason + "; " + describe(1.05*e.Coarser, 2) + " would do" // rounded, that is no less
}

// errOverBudget ends a build that has too many cells.
var errOverBudget = errors.New("over budget")

// A budget counts a builder's cells.
type budget struct {
	limit int64
	cells atomic.Int64
	// fits says whether the survey expects them to.
	fits func() bool
}

func limitOf(s render.Sampling) int64 {
	if s.Coarsened != nil {
		return usualCells
	}
	return mostCells
}

func (b *budget) isSpent() bool { return b.cells.Load() > overdraft*b.limit }

// spend counts new cells. Whether it refuses depends only on how many there are in the end.
func (b *builder) spend(cells int) error {
	total := b.budget.cells.Add(int64(cells))
	if b.round == firstRound && (total > cellsBeforeSurvey && !b.budget.fits() || b.budget.isSpent()) {
		return errOverBudget
	}
	return nil
}

// A plan is a sampling that has a lattice.
type plan struct {
	render.Sampling
	// It is so many times as coarse as what was asked for.
	asked   render.Sampling
	factor  float64
	signs   vm.Func
	lattice *lattice
	isNoise bool
	// census is nil until it has been taken.
	census *census
}

func newPlan(ctx context.Context, signs vm.Func, s render.Sampling) (*plan, error) {
	if err := bounds.CheckSigns(signs); err != nil {
		return nil, err
	}
	p := &plan{Sampling: s, asked: s, signs: signs}
	err := p.coarsen(1)
	if tooFine, ok := errors.AsType[*TooFineError](err); ok {
		if p.Coarsened = nil; p.coarsen(tooFine.Coarser) == nil { // the advice must suit the budget too
			if worse, ok := errors.AsType[*TooFineError](p.fit(ctx, 0)); ok {
				tooFine.Coarser = worse.Coarser
			}
		}
	}
	return p, err
}

func (p *plan) coarsen(factor float64) (err error) {
	if p.factor, p.Tolerance, p.Cell = factor, factor*p.asked.Tolerance, factor*p.asked.Cell; p.Tolerance != 0 && factor > 1 {
		p.Cell = min(p.Cell, max(p.asked.Cell, 4*p.Tolerance)) // it follows only once the tolerance has caught up
	}
	if p.lattice, err = newLattice(p.Sampling); err == nil && p.isNoise {
		p.lattice.giveUpTips()
	}
	p.census = nil
	return err
}

func (p *plan) count(ctx context.Context, beam int) census {
	g := &grower{examiner: examiner{probe: newProbe(ctx, p.lattice, p.signs)}}
	return g.survey(bud{extent: p.lattice.root(), tape: p.signs.Tape(), split: -1}, beam)
}

func (p *plan) survey(ctx context.Context) *census {
	const beam = 160
	if p.census == nil {
		p.census = new(p.count(ctx, beam))
	}
	return p.census
}

func (p *plan) newBudget(ctx context.Context) *budget {
	limit := limitOf(p.Sampling)
	return &budget{limit: limit, fits: sync.OnceValue(func() bool {
		const glance, leeway = 16, 6
		return p.census == nil && leeway*p.count(ctx, glance).cells < float64(limit) || p.survey(ctx).cells <= float64(limit)
	})}
}

// fit finds the finest tolerance that the budget allows, and takes that or refuses. There are at least
// so many cells, whatever a survey says.
func (p *plan) fit(ctx context.Context, atLeast float64) error {
	const closeEnough, longestStep = 1.1, 16
	limit := float64(limitOf(p.Sampling))
	first := max(p.survey(ctx).cells, atLeast)
	// Factors are tried until one fits, and then by bisection. The count falls with the first power of the
	// tolerance on a smooth surface, and with the third in noise.
	tooFine, enough := p.factor, math.Inf(1)
	for cells := first; first > limit && ctx.Err() == nil; cells = p.survey(ctx).cells {
		next := p.factor * min(max(math.Sqrt(cells/limit), closeEnough), longestStep)
		if cells > limit {
			tooFine, p.isNoise = p.factor, p.census.tiny > noiseShare*p.census.cells
		} else {
			enough = p.factor
		}
		if enough == p.factor && (enough <= 1.001*closeEnough*tooFine || atLeast > 0) {
			break
		}
		if enough <= closeEnough*tooFine { // it is surveyed again, and may not fit now that it is known to be noise or not
			next, enough = enough, math.Inf(1)
		} else if !math.IsInf(enough, 1) {
			next = math.Sqrt(tooFine * enough)
		}
		if err := p.coarsen(next); err != nil {
			return err
		}
	}
	if first > limit && p.Coarsened == nil && ctx.Err() == nil {
		reason := fmt.Sprintf("needs about %.0f million cells, and memory is kept for %d million", first/1e6, mostCells/1_000_000)
		return &TooFineError{closeEnough * p.factor, p.asked, reason}
	}
	return ctx.Err()
}

// A Forecast is what [Build] would make.
type Forecast struct {
	// Triangles is roughly how many.
	Triangles int
	// Tolerance is the one that was asked for, unless that has to be coarsened.
	Tolerance float64
}

// Estimate gives the refusals of [Build]. It builds a small mesh, and for a large one goes by a sample of its cells.
func Estimate(ctx context.Context, signs vm.Func, s render.Sampling) (Forecast, error) {
	p, err := newPlan(ctx, signs, s)
	if err == nil {
		err = p.fit(ctx, 0)
	}
	if err != nil {
		return Forecast{}, err
	}
	census := p.survey(ctx)
	if census.cells > quickCells || p.Tolerance != s.Tolerance {
		return Forecast{int(census.triangles), p.Tolerance}, nil
	}
	s.Progress, s.Coarsened = nil, nil
	m, err := Build(ctx, signs, s)
	if errors.Is(err, ErrEmpty) {
		return Forecast{0, p.Tolerance}, nil
	} else if err != nil {
		return Forecast{}, err
	}
	return Forecast{len(m.Triangles), p.Tolerance}, nil
}
