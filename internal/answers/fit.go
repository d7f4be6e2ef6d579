package answers

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/bounds"
	"github.com/zeroset3d/zeroset/internal/collide"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// Work is in instructions. The pairs share allWork, but each has at least leastWork.
const allWork, leastWork = 400_000_000, 100_000

// A Fit says how a model's parts lie among each other.
type Fit struct {
	Names []string
	// Depth is that of the least overlap that is sure to count, in millimetres.
	Depth float64
	// Any pair that is not among the Collisions, or the Undecided, is proved clear.
	Collisions, Undecided []Pair
	// Markings are the parts of a 2D model that lie wholly on others. They are in no pair.
	Markings []int
	// Culprits is below zero on the parts that collide, and Overlap where they do. Both are nil
	// if none does.
	Culprits, Overlap vm.Func

	// size is the model's longest side.
	size float64
}

// Spot is a view of a collision, in which both the overlap and its surroundings can be seen.
func (f *Fit) Spot(collision int) render.Ball {
	c := f.Collisions[collision]
	return render.Ball{Center: c.At, Radius: min(max(20*c.Scale, f.size/12), f.size/2)}
}

// A Pair is two parts, by their places in the names.
type Pair struct {
	Parts [2]int
	collide.Result
	// within holds all that the two share.
	within render.Box
}

// A part is compiled, and has been found to be within a box.
type part struct {
	inside vm.Func
	box    render.Box
	exists bool
}

type fitCheck struct {
	Fit
	assembly *model.Assembly
	parts    []part
}

// depthFor is 0.01 mm, unless that is much for so small a model, or is lost in the rounding of
// so large a one.
func depthFor(box render.Box) float64 {
	coarsest, finest := math.Floor(math.Log10(longestSide(box)/200)), math.Ceil(math.Log10(box.Farthest()/50_000))
	return math.Pow10(int(max(min(-2, coarsest), finest, -30)))
}

func checkFit(ctx context.Context, m *model.Model, shown render.Box, threads int) (*Fit, error) {
	assembly, err := m.Assembly(ctx)
	if err != nil {
		return nil, err
	}
	c := &fitCheck{Fit: Fit{Names: assembly.Names, Depth: depthFor(shown), size: longestSide(shown)}, assembly: assembly}
	if len(c.Names) < 2 {
		return new(c.Fit), nil
	}
	if err := c.locate(ctx, m.Dimension); err != nil {
		return nil, err
	}
	pairs, err := c.checkPairs(ctx, threads)
	if err == nil && m.Dimension == 2 {
		err = c.findMarkings(ctx, pairs)
	}
	if err != nil {
		return nil, err
	}
	for _, pair := range pairs {
		switch {
		case slices.ContainsFunc(c.Markings, pair.has):
		case pair.Verdict == collide.Colliding:
			c.Collisions = append(c.Collisions, pair)
		default:
			c.Undecided = append(c.Undecided, pair)
		}
	}
	if err := c.compileTints(); err != nil {
		return nil, err
	}
	return new(c.Fit), nil
}

func (p Pair) has(part int) bool { return p.Parts[0] == part || p.Parts[1] == part }

func (c *fitCheck) locate(ctx context.Context, dimension int) (err error) {
	var world render.Box
	for axis := range dimension {
		world.Lo[axis], world.Hi[axis] = -bounds.World, bounds.World
	}
	c.parts = make([]part, len(c.Names))
	for i := range c.parts {
		p := &c.parts[i]
		if p.inside, err = c.assembly.Inside(i); err != nil {
			return err
		}
		if p.box, p.exists, err = render.FindBounds(ctx, p.inside, world, render.Quick); err != nil {
			return err
		}
	}
	return nil
}

// checkPairs leaves out those that are clear.
func (c *fitCheck) checkPairs(ctx context.Context, threads int) (pairs []Pair, err error) {
	for i, a := range c.parts {
		for j := i + 1; j < len(c.parts) && a.exists; j++ {
			if within, meet := bounds.Overlap(a.box, c.parts[j].box); meet && c.parts[j].exists {
				pairs = append(pairs, Pair{Parts: [2]int{i, j}, within: within})
			}
		}
	}
	err = parallel.Each(ctx, threads, len(pairs), func() func(int) error {
		return func(job int) (err error) {
			pair := &pairs[job]
			pair.Result, err = c.check(ctx, c.parts[pair.Parts[0]].inside, c.parts[pair.Parts[1]].inside, pair.within, len(pairs))
			return err
		}
	})
	return slices.DeleteFunc(pairs, func(p Pair) bool { return p.Verdict == collide.Clear }), err
}

// check is one of so many that share the work.
func (c *fitCheck) check(ctx context.Context, a, b vm.Func, within render.Box, among int) (collide.Result, error) {
	return collide.Check(ctx, a, b, collide.Question{Within: within, Depth: c.Depth, Work: max(allWork/among, leastWork)})
}

// findMarkings looks for parts of which nothing is outside those that they overlap. It starts
// with the last, since that is drawn on top.
func (c *fitCheck) findMarkings(ctx context.Context, pairs []Pair) error {
	for i, p := range slices.Backward(c.parts) {
		var under []int
		for _, pair := range pairs {
			if other := pair.Parts[0] + pair.Parts[1] - i; pair.has(i) && !slices.Contains(c.Markings, other) {
				under = append(under, other)
			}
		}
		if under == nil {
			continue
		}
		outside, err := c.assembly.Outside(under)
		if err != nil {
			return err
		}
		overhang, err := c.check(ctx, p.inside, outside, p.box, len(c.parts))
		if err != nil {
			return err
		}
		if overhang.Verdict == collide.Clear {
			c.Markings = slices.Insert(c.Markings, 0, i)
		}
	}
	return nil
}

func (c *fitCheck) compileTints() (err error) {
	if c.Collisions == nil {
		return nil
	}
	var pairs [][2]int
	var culprits []int
	for _, pair := range c.Collisions {
		pairs, culprits = append(pairs, pair.Parts), append(culprits, pair.Parts[:]...)
	}
	slices.Sort(culprits)
	// A point that is drawn may be a little outside the part whose surface it shows.
	if c.Culprits, err = c.assembly.Near(slices.Compact(culprits), c.size/1000); err == nil {
		c.Overlap, err = c.assembly.Shared(pairs)
	}
	return err
}
