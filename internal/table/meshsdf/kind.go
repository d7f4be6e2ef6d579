package meshsdf

import (
	_ "embed" // for the shader

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// Kind is that of a [Field], and of its sides.
var Kind = &table.Kind{
	Name:  "mesh",
	Forms: []*table.Form{form},
	Tag:   3, Sample: meshSample, Shader: shaderText,
}

//go:embed shader.go
var shaderText string

var _ = []table.Table{(*Field)(nil), side{}}

// Cost implements [table.Table].
func (*Field) Cost() float64 { return 3800 }

func (side) Cost() float64 { return 1000 }

// Extent is the AABB of the triangles.
func (f *Field) Extent() (geom.Box, bool) {
	return geom.Box{Lo: geom.Of(f.bounds.lo), Hi: geom.Of(f.bounds.hi)}, true
}

func (side) Extent() (geom.Box, bool) { return geom.Box{}, false }
