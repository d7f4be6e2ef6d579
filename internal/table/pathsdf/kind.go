package pathsdf

import (
	_ "embed" // for the shader
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// Kind is that of an [Outline].
var Kind = &table.Kind{
	Name:  "outline",
	Forms: []*table.Form{form},
	Tag:   2, Sample: outlineSample, Shader: shaderText,
}

//go:embed shader.go
var shaderText string

var (
	_ table.Table   = (*Outline)(nil)
	_ table.Signed  = (*Outline)(nil)
	_ table.Solid   = (*Outline)(nil)
	_ lookup.Linear = (*Outline)(nil)
)

// Cost implements [table.Table].
func (*Outline) Cost() float64 { return 700 }

func (signTable) Cost() float64 { return 150 }

// Extent is [Outline.Bounds], and endless along z.
func (o *Outline) Extent() (geom.Box, bool) {
	lo, hi := o.Bounds()
	return geom.Box{Lo: geom.XYZ(lo.X, lo.Y, math.Inf(-1)), Hi: geom.XYZ(hi.X, hi.Y, math.Inf(1))}, !o.IsEmpty()
}
