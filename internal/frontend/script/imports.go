package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// importBuiltins read pictures, drawings and meshes.
func importBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"_image": takes("path", importPicture),
		"_svg":   takes("path keepsSize", importDrawing),
		"_mesh":  takes("path", importMesh),
	}
}

func importPicture(in *interpreter, args []value) value {
	g := in.env.Files.Data(load.Picture, in.needText(args[0])).Picture
	in.env.Grids.CountCells(g)
	return gridValue{g}
}

// importDrawing gives [shape, low, high]: the drawing where its file has it, and its corners.
func importDrawing(in *interpreter, args []value) value {
	path := in.needText(args[0])
	d := in.env.Files.Data(load.Drawing, path).Drawing
	lo, hi := d.Outline.Bounds()
	warnings, hint := slices.Clip(d.Warnings), ""
	if d.InPoints && args[1] == boolean(true) {
		warnings = append(warnings, "the size is in Illustrator's pixels, so it comes out at three quarters of what it was there")
		hint = fmt.Sprintf("for the size that it had, give width: %.5g", (hi.X-lo.X)*96/72)
	}
	if len(warnings) > 0 {
		in.report.WarnAt(in.report.Origin(), fmt.Sprintf("in %.200s, %s", path, strings.Join(warnings, "; ")), hint)
	}
	outline := shape{build.ExactShape(in.builder.Lookup(d.Outline, expr.X, expr.Y, in.builder.Const(0)))}
	return in.newList([]value{outline, in.numbers(lo.X, lo.Y), in.numbers(hi.X, hi.Y)})
}

func importMesh(in *interpreter, args []value) value {
	var bodies []build.Shape
	for _, sdf := range in.env.Files.Data(load.Mesh, in.needText(args[0])).Bodies {
		bodies = append(bodies, build.ExactShape(in.builder.Lookup(sdf, expr.X, expr.Y, expr.Z)))
	}
	return shape{in.builder.UnionOf(bodies, nil)}
}
