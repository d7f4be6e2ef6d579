// Package contour traces a slice of a field, and writes its outlines as SVG or DXF.
//
// The method is marching squares on a quadtree that interval arithmetic prunes, followed by
// fitting lines and circular arcs. It works on labels rather than values. A point's label says
// which regions hold it, or their colour, or the sign of an equation, and an outline runs wherever
// the label changes. So a field need not be a distance, or even continuous.
//
//  1. Subdivide (quadtree.go). A square is ambiguous if intervals cannot show that it has one
//     label throughout. Ambiguous squares are split down to a cell, and then further until
//     straight chords between the crossings on their sides follow the outline (chord.go), and
//     intervals rule out any other outline beyond a thin band along them (face.go, hidden.go, slab.go).
//  2. Find the crossings (crossing.go). A side is searched with intervals too, down to a lattice
//     of about a millionth of the drawing, so lines and slits far thinner than a cell are found.
//  3. Chain the chords into polylines, and give each to one layer (polyline.go, layers.go).
//  4. Restore the corners that chords cut off, where the lines or arcs on each side meet (corner.go).
//  5. Fit lines and arcs (fit.go). They move by at most a third of the way to the next path.
//  6. Undo the last two steps wherever they have made paths cross or touch (contact.go).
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

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// The limits of one drawing.
const (
	MaxRegions = 64
	MaxColors  = 32
)

// maxPoints is the most that a drawing may have as it is traced, before fitting.
const maxPoints = 4_000_000

// ErrEmpty says that no outline was found.
var ErrEmpty = errors.New("there is no outline")

// A Shape is something to trace.
type Shape struct {
	// Name is that of its layer.
	Name string
	// Field is below zero inside a region, where only its sign matters. For a curve its values
	// matter too, since they tell a zero from a jump or a pole.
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

// A tracer gathers the polylines of a figure.
type tracer struct {
	*lattice
	ctx     context.Context
	threads int
	meter   parallel.Meter
	// share is that of the whole work which one walk takes.
	share     float64
	drawing   Drawing
	polylines []polyline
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
	if len(t.polylines) == 0 {
		if places := t.drawing.Unsettled; len(places) > 0 {
			return nil, fmt.Errorf("%w, unless near (%.4g, %.4g) there is one too small or thin to trace", ErrEmpty, places[0][0], places[0][1])
		}
		return nil, ErrEmpty
	}
	if err := t.addPaths(s); err != nil {
		return nil, err
	}
	t.meter.Add(1)
	return &t.drawing, nil
}

// regionsOf gives each region one bit of the label.
func regionsOf(shapes []Shape) walkInput {
	s := walkInput{field: shapes[0].Field}
	for i, shape := range shapes {
		s.sources = append(s.sources, labelSource{shape.Field.Tape(), roleRegion, 1 << i})
	}
	return s
}

func curveOf(shape Shape) walkInput {
	return walkInput{classifier{sources: []labelSource{{shape.Field.Tape(), roleEquation, below}}}, shape.Field}
}

// walk finds some chords. If they are too many, it gives each cell the budget of one grain, and
// tries again. The cells that overrun it bring a warning.
func (t *tracer) walk(s walkInput) (walkResult, error) {
	found, err := s.walk(t.ctx, t.lattice, t.threads, &t.meter, t.share)
	if errors.Is(err, errTooManyPoints) && t.grain < t.cell {
		coarse := *t.lattice
		coarse.grain = coarse.cell
		return s.walk(t.ctx, &coarse, t.threads, &t.meter, 0)
	}
	return found, err
}

// checkSize refuses a cell that would make too many points.
func (t *tracer) checkSize(f Figure, cell float64) error {
	if t.root.size/t.cell <= estimateAcross {
		return nil
	}
	var inputs []walkInput
	if len(f.Regions) > 0 {
		inputs = append(inputs, regionsOf(f.Regions))
	}
	for _, c := range f.Curves {
		inputs = append(inputs, curveOf(c))
	}
	total := 0.0
	for _, s := range inputs {
		length, err := s.outlineLength(t.ctx, t.lattice, t.threads)
		if err != nil {
			return err
		}
		total += length
	}
	if total/(float64(t.cell)*t.step) > maxPoints/2 { // the other half is for corners and bends
		return fmt.Errorf("a cell of %g mm makes too many points, more than about %d million; a cell of %.2g mm would do",
			cell, maxPoints/2_000_000, 8.5*total/maxPoints)
	}
	return nil
}

// addPaths fits lines and arcs to the polylines, and puts the paths in their layers from the inside out.
func (t *tracer) addPaths(s render.Sampling) error {
	bvh := newSegmentBVH(t.polylines)
	paths, sizes := make([]Path, len(t.polylines)), make([]float64, len(t.polylines))
	fit := func(i int, frozen zone) Path { return newFitter(t.ctx, t.lattice, bvh, i, frozen).path(s.Tolerance) }
	err := parallel.Each(t.ctx, t.threads, len(paths), func() func(int) error {
		return func(i int) error {
			paths[i] = fit(i, zone{})
			sizes[i] = geom.Box2Of(t.polylines[i].points...).Diagonal()
			t.meter.Add((1 - walkShare) / float64(len(paths)))
			return nil
		}
	})
	if err != nil {
		return err
	}
	if err := t.keepApart(paths, fit); err != nil {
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
		layer := t.polylines[i].layer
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

// page is the bounds, with any side that is within a cell of the paths moved onto them. Bounds that
// were found from the model have that much slack.
func page(paths []Path, s render.Sampling) render.Box {
	drawn := paths[0].arc(0).bounds()
	for _, p := range paths {
		for i := range p.arcCount() {
			drawn = drawn.Union(p.arc(i).bounds())
		}
	}
	b := s.Bounds
	for axis, extent := range [...][2]float64{{drawn.Lo.X, drawn.Hi.X}, {drawn.Lo.Y, drawn.Hi.Y}} {
		if lo, hi := extent[0], extent[1]; lo < hi && lo-b.Lo[axis] < s.Cell && b.Hi[axis]-hi < s.Cell {
			b.Lo[axis], b.Hi[axis] = lo, hi
		}
	}
	return b
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B) }
