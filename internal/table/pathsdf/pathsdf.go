// Package pathsdf gives the signed distance field (SDF) of filled paths, as a table.
//
//	Bézier curves ─▶ arcs ─▶ chords on a grid ─▶ those on the boundary ─▶ arcs again: a figure
//	└───────── flatten.go ─────────────────┘   clip.go, paint.go         quadtree.go
//
// Each curve is fitted with biarcs: circular arcs that share their tangents. So it stays smooth, and has a
// distance in closed form. Overlaps are resolved on chords of those arcs, by snap rounding in integers and
// by winding numbers, which leaves no edge inside. The sign is the parity of a ray's crossings, and never a
// guess from the nearest edge. A [Polygon] skips the fitting and the welding.
//
// An [Outline] is a BVH over instances of figures: [Arrange] sets outlines side by side without copying them,
// so the letters of a text share all that is worked out for a figure. A point goes one of two ways:
//
//	distance   bins ─▶ the nearest instances ─▶ a quadtree of the arcs that can be nearest     eval.go
//	sign       atlas ─▶ one instance ─▶ a pixel of its raster ─▶ a quadtree of crossing arcs   sign.go
//
// Most signs end at the pixel. Quadtrees grow where they are looked at, and share a cap on memory (cache.go).
// No result depends on what has been grown, or on the other points of a batch.
//
// A batch finds its pixels in vector code (kernel.go). Distances are scalar float64, which keeps round numbers exact:
// a leaf has at most four arcs as a rule, and finding it costs more than measuring them.
package pathsdf

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// The limits of [New].
const (
	maxCoordinate = 1e9
	maxEdges      = 2_000_000
	maxCrossings  = 500_000
	// Work is counted in boxes compared, and baseWork is about a second's worth.
	baseWork, workPerEdge = 80_000_000, 460
)

// weldingGap is in tolerances. Two copies of a curve that are cut up differently lie within it.
const weldingGap = 3

// finestPerTolerance is half the side of the smallest cell of a quadtree, in tolerances.
const finestPerTolerance = 16

var errTangled = errors.New("too many of its lines lie over one another")

// New gives the SDF of the regions, painted in order. Its tolerance is a 100,000th of their
// width or height, whichever is greater.
func New(regions []Region) (*Outline, error) {
	extent, err := extentOf(regions)
	if err != nil {
		return nil, err
	}
	return NewWithin(regions, extent.LongSide()/100_000)
}

// NewWithin is [New] with another tolerance, down to a millionth. Curves are followed within
// the tolerance, and places where they meet within five times that. Cracks and hairs that
// are thinner than three times it may vanish.
func NewWithin(regions []Region, tolerance float64) (*Outline, error) {
	extent, err := extentOf(regions)
	if err != nil {
		return nil, err
	}
	f, tolerance := newFigure(extent, tolerance)
	if f == nil {
		return &Outline{}, nil
	}

	t := flattener{tolerance: tolerance, room: maxEdges}
	traced := make([][]edge, len(regions))
	for i := range regions {
		for c := range regions[i].Path.closed {
			for k, p := range c.points {
				c.points[k] = f.onGrid(p)
			}
			t.follow(c)
		}
		t.endLines()
		traced[i], t.edges = t.edges, nil
	}
	if t.room < 0 {
		return nil, fmt.Errorf("it is too detailed: following its curves takes more than %d straight lines", maxEdges)
	}

	c := clipper{allowance: workPerEdge * (maxEdges - t.room)}
	edges := c.welded(c.painted(regions, traced), weldingGap*tolerance)
	if err := c.failure(); err != nil {
		return nil, err
	}
	return f.outline(edges), nil
}

// newFigure has a grid for an extent, but no arcs yet. It is nil if the extent is all but a point.
// It also gives the tolerance, brought within its limits, in steps of the grid.
func newFigure(extent geom.Box2, tolerance float64) (f *figure, steps float64) {
	const smallest = 1e-9
	size := extent.LongSide()
	if size < smallest {
		return nil, 0
	}
	f = &figure{scale: math.Ldexp(1, gridBits-1-math.Ilogb(size))}
	f.unit = 1 / f.scale
	// An origin on the grid keeps round numbers exact.
	f.origin = geom.XY(math.Round(extent.Center().X*f.scale), math.Round(extent.Center().Y*f.scale)).Scale(f.unit)
	steps = min(max(tolerance, size/1_000_000), size/100) * f.scale
	f.finest = finestPerTolerance * steps
	return f, steps
}

// outline has the figure alone, once its boundary is known.
func (f *figure) outline(boundary []edge) *Outline {
	f.arcs = joinArcs(boundary)
	if len(f.arcs) == 0 {
		return &Outline{}
	}
	return arranged([]instance{{figure: f.finished()}})
}

// finished completes a figure that has its arcs, and returns it.
func (f *figure) finished() *figure {
	f.raster = sync.OnceValue(f.rasterize)
	f.bounds = geom.EmptyBox2()
	for i := range f.arcs {
		b := f.arcs[i].bounds()
		f.bounds = f.bounds.Union(geom.Box2{Lo: b.Lo.Scale(f.unit), Hi: b.Hi.Scale(f.unit)}.Moved(f.origin))
	}
	return f
}

func extentOf(regions []Region) (geom.Box2, error) {
	extent := geom.EmptyBox2()
	for i := range regions {
		for c := range regions[i].Path.closed {
			for _, p := range c.points {
				if err := checkReach(p); err != nil {
					return extent, err
				}
				extent = extent.With(p)
			}
		}
	}
	return extent, nil
}

func checkReach(p geom.Vec2) error {
	if !(math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate) {
		return fmt.Errorf("it has a point at %g, %g, which is not within %g of the origin", p.X, p.Y, maxCoordinate)
	}
	return nil
}
