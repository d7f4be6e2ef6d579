// Package boundary finds a solid's real boundary: a mesh, or in 2D lines and arcs.
//
// A field has zeros that are no surface, such as the ghost of a flush cut, and its slope may be anything.
// A boundary has neither fault, so whatever is made from it depends only on the solid.
package boundary

import (
	"context"
	"errors"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/specialize"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// ErrEndless says that a solid needs a window.
var ErrEndless = errors.New("the shape is endless, or cannot be shown to end")

// A Solid is where the first output of a formula is below zero. The formula has no variables.
type Solid struct {
	expr.Formula
	Backend func(expr.Formula) vm.Func
	// Window, if not nil, holds all of the solid that matters.
	Window *bounds.Box
}

// Derived is what has been made from a solid.
type Derived struct {
	// Tables are signed distance fields. The result is their union, which is empty if there are none.
	Tables []expr.Table
	// Polygon, if it is not nil, is in it too. It has so few corners that a formula is quicker than a table.
	Polygon []geom.Vec2
	// Carved are in that union too.
	Carved []Carved
	// IsInverse says that the result is all that is outside that union.
	IsInverse bool
	// Size counts the triangles or arcs that were made, for the script's budget.
	Size     int
	Warnings []string
}

// Carved is a table's solid, less all that is within a radius of a spine. That is a table with no inside.
type Carved struct {
	Table, Spine expr.Table
	Radius       float64
}

// Add joins another result to d.
func (d *Derived) Add(other Derived) {
	d.Tables, d.Carved, d.Size = append(d.Tables, other.Tables...), append(d.Carved, other.Carved...), d.Size+other.Size
}

// With is another solid, whose field is in the same graph.
func (s Solid) With(outputs ...expr.ID) Solid {
	s.Formula = s.Graph.Formula(outputs...)
	return s
}

// IsFlat reports that no output depends on z.
func (s Solid) IsFlat() bool { return s.Uses()[expr.Z] == 0 }

// Values compiles all the outputs.
func (s Solid) Values() vm.Func { return s.Backend(opt.New().Optimize(s.Formula)) }

// Signs compiles a quicker function that has only the signs of the first output.
func (s Solid) Signs() vm.Func {
	return s.Backend(specialize.Signs(specialize.Blends(opt.New().Optimize(s.With(s.Outputs[0]).Formula))))
}

// Bounds gives a box that holds the solid, or false if that is empty. A flat solid's is at z = 0.
// With [ErrEndless] it gives a box that reaches the edge of the world.
func (s Solid) Bounds(ctx context.Context) (box bounds.Box, found bool, err error) {
	const w = bounds.World
	within := bounds.Box{Lo: [3]float64{-w, -w, -w}, Hi: [3]float64{w, w, w}}
	if s.IsFlat() {
		within.Lo[2], within.Hi[2] = 0, 0
	}
	box, found, err = bounds.Find(ctx, s.Signs(), within, bounds.Quick)
	if err == nil && found && bounds.MaxAbs(box) == w {
		if cases, ok := bounds.SplitTapersAndTwists(opt.New().Optimize(s.With(s.Outputs[0]).Formula), nil); ok {
			box, found, err = bounds.Find(ctx, s.Backend(specialize.Signs(cases)), box, bounds.Thorough)
		}
	}
	switch {
	case err != nil || !found || bounds.MaxAbs(box) < w:
		return box, found, err
	case s.Window == nil:
		return box, true, ErrEndless
	}
	window := *s.Window
	if s.IsFlat() {
		window.Lo[2], window.Hi[2] = 0, 0
	}
	box, found = bounds.Overlap(box, window)
	return box, found, nil
}

// Whole is [Solid.Bounds] for a job that needs all of a solid, so that no window will do. An endless one gets the error that is given.
func (s Solid) Whole(ctx context.Context, ifEndless error) (box bounds.Box, found bool, err error) {
	s.Window = nil
	if box, found, err = s.Bounds(ctx); errors.Is(err, ErrEndless) {
		err = ifEndless
	}
	return box, found && err == nil, err
}

// Mesh gives the boundary within a box. It has no triangles if the solid is empty.
func (s Solid) Mesh(ctx context.Context, box bounds.Box, tolerance float64) (*mesh.Mesh, error) {
	sampling := render.Sampling{Bounds: box, Cell: bounds.DefaultCell(box), Tolerance: tolerance, Coarsened: func(float64) {}}
	m, err := mesh.Build(ctx, s.Signs(), sampling)
	if errors.Is(err, mesh.ErrEmpty) {
		return m, nil
	}
	return m, err
}

// Outline gives the boundary of a flat solid within a box. Each path has the solid on its left.
func (s Solid) Outline(ctx context.Context, box bounds.Box, tolerance float64) ([]contour.Path, error) {
	return Paths(ctx, s.Signs(), render.Sampling{Bounds: box, Cell: bounds.DefaultCell(box), Tolerance: tolerance})
}

// Tolerance is how closely a boundary in a box is followed. An export adds an error of its own, so this is only a share of that.
func Tolerance(box bounds.Box) float64 { return bounds.DefaultTolerance(box) / 4 }

// Triangles lists those of a mesh by their corners.
func Triangles(m *mesh.Mesh) []geom.Triangle {
	triangles := make([]geom.Triangle, len(m.Triangles))
	for i, t := range m.Triangles {
		triangles[i] = geom.Triangle{m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]}
	}
	return triangles
}

// Grown adds a margin at each face of a box. A flat one stays flat.
func Grown(box bounds.Box, margin float64) bounds.Box {
	for axis, side := range box.Size() {
		if side > 0 || axis < 2 {
			box.Lo[axis], box.Hi[axis] = math.Max(box.Lo[axis]-margin, -bounds.World), math.Min(box.Hi[axis]+margin, bounds.World)
		}
	}
	return box
}
