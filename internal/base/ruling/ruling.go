// Package ruling is TRANSITIONAL: use geom.
package ruling

import "github.com/zeroset3d/zeroset/internal/base/geom"

// TRANSITIONAL: use geom.AxisColors, geom.GridStep and geom.RoundStep.
var AxisColors, GridStep, RoundStep = geom.AxisColors, geom.GridStep, geom.RoundStep

// PixelsApart is TRANSITIONAL: use geom.GridPixels.
const PixelsApart = geom.GridPixels
