package grid

import (
	_ "embed" // for the shader

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// Kind is that of every grid, whether it holds its cells or computes them.
var Kind = &table.Kind{
	Name:  "grid",
	Forms: []*table.Form{cellsForm, zerosForm, fitForm, mapForm},
	Tag:   1, Sample: gridSample, Shader: shaderText,
}

//go:embed shader.go
var shaderText string

var _ = []table.Table{(*Grid)(nil), (*derived)(nil), (*bound)(nil)}

// lookupCost does not depend on the grid's size.
const lookupCost = 300

// Cost implements [table.Table].
func (*Grid) Cost() float64 { return lookupCost }

func (*bound) Cost() float64 { return lookupCost }

// Extent is not known: a grid's values go on beyond its edges.
func (*Grid) Extent() (geom.Box, bool) { return geom.Box{}, false }

func (*bound) Extent() (geom.Box, bool) { return geom.Box{}, false }
