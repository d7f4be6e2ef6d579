package frontend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/format/svg"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type drawingCache = fileCache[svg.Drawing]

var drawingFiles = fileKind[svg.Drawing]{
	extensions: load.Drawing.Extensions,
	maxBytes:   load.Drawing.MaxBytes,
	decode:     func(data []byte, _ string) (svg.Drawing, error) { return svg.Read(data) },
	hint:       "save the drawing as a plain SVG, with its text converted to paths",
}

// svgBuiltins has _svg, which gives [shape, low, high]: the drawing where its file has it, and its corners.
func svgBuiltins() map[string]*builtin {
	return map[string]*builtin{"_svg": takes("path keepsSize", func(in *interpreter, args []value) value {
		path := in.needText(args[0])
		d := drawingFiles.load(in, &in.cache.drawings, path)
		lo, hi := d.Outline.Bounds()
		warnings, hint := slices.Clip(d.Warnings), ""
		if d.InPoints && args[1] == boolean(true) {
			warnings = append(warnings, "the size is in Illustrator's pixels, so it comes out at three quarters of what it was there")
			hint = fmt.Sprintf("for the size that it had, give width: %.5g", (hi.X-lo.X)*96/72)
		}
		if len(warnings) > 0 {
			in.warn(in.blame(in.here), fmt.Sprintf("in %.200s, %s", path, strings.Join(warnings, "; ")), hint)
		}
		return in.newList([]value{
			shape{field: in.lookup(d.Outline, expr.X, expr.Y, in.graph.Const(0))},
			in.newList([]value{plain(lo.X), plain(lo.Y)}),
			in.newList([]value{plain(hi.X), plain(hi.Y)}),
		})
	})}
}
