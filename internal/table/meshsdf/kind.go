package meshsdf

import (
	_ "embed" // for the shader

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// Kind is that of a [Field].
var Kind = &table.Kind{
	Name:  "mesh",
	Forms: []*table.Form{form, wireForm},
	Tag:   3, Sample: meshSample, Shader: shaderText,
}

//go:embed shader.go
var shaderText string

var _ = []interface {
	table.Table
	table.Signed
	table.Solid
	table.Capped
	table.Faceted
	table.Polyhedral
	lookup.Linear
}{(*Field)(nil), sign{}, interior{}, capped{}}

// Cost implements [table.Table].
func (*Field) Cost() float64 { return 400 }

func (sign) Cost() float64 { return 200 }

// Extent is the AABB of the triangles.
func (f *Field) Extent() (geom.Box, bool) { return f.tree.Bounds, !f.isWire }
