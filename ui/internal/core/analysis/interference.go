package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/collide"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// Work is in instructions. The pairs share allWork, but each has at least leastWork.
	allWork, leastWork = 400_000_000, 100_000
	// Of the pairs whose boxes meet, those past mostChecked are left undecided. The overlaps past
	// mostPainted are not shown, or the picture would crawl.
	mostChecked, mostPainted = 20_000, 1_000
)

// An Interference says which of a model's parts collide. It is found in a broad phase, which pairs
// the parts whose bounding boxes meet, and a narrow phase, which gives each pair to package collide.
type Interference struct {
	Names []string
	// Depth is that of the least overlap that is sure to count, in millimetres.
	Depth float64
	// Any pair that is not among the Collisions, or the Undecided, is proved clear.
	Collisions, Undecided []Pair
	// Markings are the parts of a 2D model that lie wholly on others. They are in no pair.
	Markings []int
	// Overlap is below zero where parts collide, and is nil if none do.
	Overlap vm.Func

	// size is the model's longest side.
	size float64
}

// Spot is a view of a collision, in which both the overlap and its surroundings can be seen.
func (f *Interference) Spot(collision int) render.Ball {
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
	inside            vm.Func
	box               render.Box
	exists, isMarking bool
	// These are as [model.Assembly.SignConstraints] gives them.
	below, notBelow map[expr.ID]bool
}

// wasCutBy reports whether p subtracts a field that other lies within, which proves them clear.
func (p part) wasCutBy(other part) bool {
	for field := range p.notBelow {
		if other.below[field] {
			return true
		}
	}
	return false
}

type interferenceCheck struct {
	Interference
	assembly *model.Assembly
	parts    []part
}

// depthFor is 0.01 mm, unless that is much for so small a model, or is lost in the rounding of
// so large a one.
func depthFor(box render.Box) float64 {
	coarsest, finest := math.Floor(math.Log10(longestSide(box)/200)), math.Ceil(math.Log10(bounds.MaxAbs(box)/50_000))
	return math.Pow10(int(max(min(-2, coarsest), finest, -30)))
}

func checkInterference(ctx context.Context, m *model.Model, shown render.Box, threads int) (*Interference, error) {
	assembly, err := m.Assembly(ctx)
	if err != nil {
		return nil, err
	}
	c := &interferenceCheck{Interference: Interference{Names: assembly.Names, Depth: depthFor(shown), size: longestSide(shown)}, assembly: assembly}
	if len(c.Names) < 2 {
		return new(c.Interference), nil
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
		case c.parts[pair.Parts[0]].isMarking || c.parts[pair.Parts[1]].isMarking:
		case pair.Verdict == collide.Colliding:
			c.Collisions = append(c.Collisions, pair)
		default:
			c.Undecided = append(c.Undecided, pair)
		}
	}
	if err := c.compileOverlap(); err != nil {
		return nil, err
	}
	return new(c.Interference), nil
}

func (p Pair) has(part int) bool { return p.Parts[0] == part || p.Parts[1] == part }

// locate compiles each part, and finds its bounding box.
func (c *interferenceCheck) locate(ctx context.Context, dimension int) (err error) {
	var world render.Box
	for axis := range dimension {
		world.Lo[axis], world.Hi[axis] = -bounds.World, bounds.World
	}
	c.parts = make([]part, len(c.Names))
	for i := range c.parts {
		p := &c.parts[i]
		p.below, p.notBelow = c.assembly.SignConstraints(i)
		p.inside, err = c.assembly.Inside(i)
		if err != nil {
			return err
		}
		p.box, p.exists, err = render.FindBounds(ctx, p.inside, world, render.Quick)
		if err != nil {
			return err
		}
	}
	return nil
}

// checkPairs leaves out those that are clear. Each is tried briefly, and the rest of the work
// goes to those that need it.
func (c *interferenceCheck) checkPairs(ctx context.Context, threads int) (pairs []Pair, err error) {
	for i, a := range c.parts {
		for j := i + 1; j < len(c.parts) && a.exists; j++ {
			b := c.parts[j]
			if within, meet := bounds.Overlap(a.box, b.box); meet && b.exists && !a.wasCutBy(b) && !b.wasCutBy(a) {
				pairs = append(pairs, Pair{Parts: [2]int{i, j}, within: within})
			}
		}
	}
	for round := range 2 {
		var open []*Pair
		for i := range pairs[:min(len(pairs), mostChecked)] {
			if pairs[i].Verdict == collide.Undecided {
				open = append(open, &pairs[i])
			}
		}
		work := leastWork
		if round > 0 {
			work = shareOfWork(len(open))
		}
		err = parallel.Each(ctx, threads, len(open), func() func(int) error {
			return func(job int) (err error) {
				p := open[job]
				question := collide.Query{Within: p.within, Depth: c.Depth, Work: work}
				p.Result, err = collide.Check(ctx, c.parts[p.Parts[0]].inside, c.parts[p.Parts[1]].inside, question)
				return err
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return p.Verdict == collide.Clear }), nil
}

func shareOfWork(among int) int { return max(allWork/max(among, 1), leastWork) }

// findMarkings looks for parts of which nothing is outside those that they overlap. It starts
// with the last, since that is drawn on top.
func (c *interferenceCheck) findMarkings(ctx context.Context, pairs []Pair) error {
	for i, p := range slices.Backward(c.parts) {
		var under []int
		for _, pair := range pairs {
			if other := pair.Parts[0] + pair.Parts[1] - i; pair.has(i) && !c.parts[other].isMarking {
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
		overhang, err := collide.Check(ctx, p.inside, outside, collide.Query{Within: p.box, Depth: c.Depth, Work: shareOfWork(len(c.parts))})
		if err != nil {
			return err
		}
		if overhang.Verdict == collide.Clear {
			c.Markings, c.parts[i].isMarking = slices.Insert(c.Markings, 0, i), true
		}
	}
	return nil
}

func (c *interferenceCheck) compileOverlap() (err error) {
	var pairs [][2]int
	for _, pair := range c.Collisions[:min(len(c.Collisions), mostPainted)] {
		pairs = append(pairs, pair.Parts)
	}
	if pairs != nil {
		c.Overlap, err = c.assembly.Shared(pairs)
	}
	return err
}
