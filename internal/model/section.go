package model

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Cutter cuts a solid open, for a section view. The plane is in variables, so moving it compiles nothing.
type Cutter struct {
	solid BoundedSolid
	cut   render.Layer
	field vm.Func
	vars  []float32
}

// NewCutter takes the solid as bounded by the model's own extent.
func (m *Model) NewCutter(ctx context.Context, solid BoundedSolid) (*Cutter, error) {
	f := m.field.Clone()
	if solid.Endless {
		f = m.within(solid.Box)
	}
	g, first := f.Graph, len(m.vars)
	g.Inherit(g, expr.X) // so that no line of the script is blamed for the plane
	halfSpace := g.Var(first + 3)
	for axis := range expr.Z + 1 {
		halfSpace = g.Binary(expr.Add, halfSpace, g.Binary(expr.Mul, axis, g.Var(first+int(axis))))
	}
	withPlane := *m
	withPlane.vars = slices.Concat(m.vars, make([]float32, 4))
	cut, err := withPlane.compileLike(ctx, g.Formula(g.Binary(expr.Max, f.Outputs[0], halfSpace)))
	return &Cutter{solid, cut, m.Solid.Field, m.vars}, err
}

// Cut gives what a plane leaves of the solid, and the section to draw that with.
func (c *Cutter) Cut(plane render.Plane, face render.Face) (BoundedSolid, *render.Section) {
	var terms [4]float32
	terms[plane.Axis], terms[3] = float32(plane.Outward()), float32(-plane.Outward()*plane.At)
	left, vars := c.solid, slices.Concat(c.vars, terms[:])
	left.Layer = rebound(c.cut, vars)
	whole := c.solid.Layer
	whole.Field = c.field // the model's own, even if the solid is clipped
	return left, &render.Section{Plane: plane, Face: face, Whole: whole, Bounds: c.solid.Box}
}
