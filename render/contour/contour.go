// Package contour traces a slice of a field, and writes its outlines as SVG or DXF.
//
// Every point has a label: the regions that hold it, their colour, or the sign of an
// equation. Only labels are used, so a field need not be a distance, or even continuous.
//
//	walk     splits squares that intervals do not settle, down to a cell. It searches their
//	         sides with intervals too, on a lattice about a millionth of the drawing, so it
//	         meets lines and slits far thinner than a cell. A square is split further
//	         until straight chords between those crossings follow the outline.
//	strands  chains the chords, and gives each to one layer.
//	sharpen  puts a vertex where the lines or arcs on each side of a corner meet.
//	runs     replaces chords with lines and arcs. They move by at most a third of the way
//	         to the next path, so that none cross.
//
// Calls share nothing, so goroutines may trace one figure at the same time.
package contour

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// The limits of one drawing.
const (
	MaxPoints  = 4_000_000 // as traced, before fitting
	MaxRegions = 64
	MaxColors  = 32
)

// ErrEmpty says that no outline was found.
var ErrEmpty = errors.New("there is no outline")

// A Shape is something to trace.
type Shape struct {
	// Name is that of its layer.
	Name string
	// Field may keep only the signs of a region, but not of a curve.
	Field vm.Func
	// Color has three outputs from 0 to 1, or is nil for black.
	Color vm.Func
}

// A Figure is all that goes in one drawing.
type Figure struct {
	// Regions are where their fields are below zero. Each has a layer with its outline, less
	// any stretch that an earlier one has. A lone region without a name has a layer for each
	// colour instead, and a line between two colours goes to the smaller patch.
	Regions []Shape
	// Curves are where their fields pass through zero.
	Curves []Shape
}

// A tracer gathers the strands of a figure.
type tracer struct {
	*lattice
	ctx     context.Context
	threads int
	meter   parallel.Meter
	// share is that of the whole work which one walk takes.
	share   float64
	drawing Drawing
	strands []strand
}

// walkShare is how much of the work comes before fitting.
const walkShare = 0.8

// Trace draws the figure where it meets the plane at the bottom of the bounds.
func Trace(ctx context.Context, f Figure, s render.Sampling) (*Drawing, error) {
	if len(f.Regions) > MaxRegions {
		return nil, fmt.Errorf("a drawing can have %d regions, not %d", MaxRegions, len(f.Regions))
	}
	l, err := newLattice(s)
	if err != nil {
		return nil, err
	}
	t := &tracer{lattice: l, ctx: ctx, threads: s.Threads, meter: parallel.Meter{Report: s.Progress}}
	t.share = walkShare / float64(min(len(f.Regions), 1)+len(f.Curves))
	if err := t.checkSize(f, s.Cell); err != nil {
		return nil, err
	}
	if len(f.Regions) > 0 {
		if err := t.addRegions(f.Regions); err != nil {
			return nil, err
		}
	}
	for i, c := range f.Curves {
		c.Name = cmp.Or(c.Name, fmt.Sprint("curve ", i+1))
		if err := t.addCurve(c); err != nil {
			return nil, err
		}
	}
	if doubts := t.drawing.Unsettled; len(t.strands) == 0 && len(doubts) > 0 {
		return nil, fmt.Errorf("%w, unless near (%.4g, %.4g) there is one too small or thin to trace", ErrEmpty, doubts[0][0], doubts[0][1])
	} else if len(t.strands) == 0 {
		return nil, ErrEmpty
	}
	if err := t.addPaths(s); err != nil {
		return nil, err
	}
	t.meter.Add(1)
	return &t.drawing, nil
}

func regionsOf(shapes []Shape) subject {
	s := subject{newEvaluator: shapes[0].Field.NewEvaluator}
	for i, shape := range shapes {
		s.sources = append(s.sources, source{shape.Field.Tape(), region, 1 << i})
	}
	return s
}

func curveOf(shape Shape) subject {
	return subject{view{sources: []source{{shape.Field.Tape(), equation, below}}}, shape.Field.NewEvaluator}
}

// checkSize refuses a cell that would make too many points.
func (t *tracer) checkSize(f Figure, cell float64) error {
	if t.root.size/t.cell <= censusAcross {
		return nil
	}
	var subjects []subject
	if len(f.Regions) > 0 {
		subjects = append(subjects, regionsOf(f.Regions))
	}
	for _, c := range f.Curves {
		subjects = append(subjects, curveOf(c))
	}
	total := 0.0
	for _, s := range subjects {
		length, err := s.length(t.ctx, t.lattice, t.threads)
		if err != nil {
			return err
		}
		total += length
	}
	if total/(float64(t.cell)*t.step) > MaxPoints/2 { // the other half is for corners and bends
		return fmt.Errorf("a cell of %g mm makes too many points, more than about %d million; a cell of %.2g mm would do",
			cell, MaxPoints/2_000_000, 8.5*total/MaxPoints)
	}
	return nil
}

// addPaths fits the strands, and puts them in their layers from the inside out.
func (t *tracer) addPaths(s render.Sampling) error {
	near := newIndex(t.strands)
	paths, sizes := make([]Path, len(t.strands)), make([]float64, len(t.strands))
	err := parallel.Each(t.ctx, t.threads, len(paths), func() func(int) error {
		return func(i int) error {
			paths[i], sizes[i] = newFitter(t.ctx, t.lattice, near, i).path(s.Tolerance), boxOf(t.strands[i].points...).diagonal()
			t.meter.Add((1 - walkShare) / float64(len(paths)))
			return nil
		}
	})
	if err != nil {
		return err
	}
	// A path is smaller than any that goes round it, and a layer comes where its largest does.
	order := make([]int, len(paths))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	var layers []Layer
	place := map[int]int{}
	for _, i := range order {
		layer := t.strands[i].layer
		if _, ok := place[layer]; !ok {
			place[layer], layers = len(layers), append(layers, t.drawing.Layers[layer])
		}
		layers[place[layer]].Paths = append(layers[place[layer]].Paths, paths[i])
	}
	slices.Reverse(layers)
	for _, l := range layers {
		slices.Reverse(l.Paths)
	}
	t.drawing.Layers, t.drawing.Page = layers, page(paths, s)
	t.drawing.decimals = max(int(math.Ceil(-math.Log10(t.step/4))), 1)
	return nil
}

// page leaves out the slack of bounds that were found from the model.
func page(paths []Path, s render.Sampling) render.Box {
	drawn := paths[0].piece(0).box()
	for _, p := range paths {
		for i := range p.pieces() {
			drawn = drawn.with(p.piece(i).box())
		}
	}
	b := s.Bounds
	for axis, span := range [...][2]float64{{drawn.lo.x, drawn.hi.x}, {drawn.lo.y, drawn.hi.y}} {
		if lo, hi := span[0], span[1]; lo < hi && lo-b.Lo[axis] < s.Cell && b.Hi[axis]-hi < s.Cell {
			b.Lo[axis], b.Hi[axis] = lo, hi
		}
	}
	return b
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B) }
