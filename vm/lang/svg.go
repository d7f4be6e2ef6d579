package lang

import (
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/svgfile"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type drawingCache = fileCache[svgfile.Drawing]

var drawingFiles = fileKind[svgfile.Drawing]{
	extensions: []string{".svg"},
	maxBytes:   svgfile.MaxBytes,
	decode:     func(data []byte, _ string) (svgfile.Drawing, error) { return svgfile.Read(data) },
	hint:       "save the drawing as a plain SVG, with its text converted to paths",
}

// svgBuiltins has _svg, which gives [shape, low, high]: the drawing where its file has it, and its corners.
func svgBuiltins() map[string]*builtin {
	return map[string]*builtin{"_svg": takes("path", func(in *interpreter, args []value) value {
		path := in.needText(args[0])
		d := drawingFiles.load(in, &in.cache.drawings, path)
		if len(d.Warnings) > 0 {
			in.warn(in.blame(in.here), fmt.Sprintf("in %.200s, %s", path, strings.Join(d.Warnings, "; ")), "")
		}
		lo, hi := d.Outline.Bounds()
		return in.newList([]value{
			shape{field: in.lookup(d.Outline, expr.X, expr.Y, in.graph.Const(0))},
			in.newList([]value{plain(lo.X), plain(lo.Y)}),
			in.newList([]value{plain(hi.X), plain(hi.Y)}),
		})
	})}
}
