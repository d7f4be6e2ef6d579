package params

import (
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// ViewEdit makes a script state a view, or reports that the script cannot be parsed. It replaces the last statement
// of one. Otherwise it adds a line at the end, or before the script gives the name view another meaning.
func ViewEdit(text string, v studio.View, dimension int) (document.Edit, bool) {
	statements, _, err := syntax.Parse(text, 0)
	if err != nil {
		return document.Edit{}, false
	}
	statement := viewStatement(v, dimension)
	edit := document.Edit{From: len(text), To: len(text), Text: statement + "\n"}
	if !strings.HasSuffix(text, "\n") {
		edit.Text = "\n" + edit.Text
	}
	for _, s := range statements {
		from, to := int(s.Where().Start), int(s.Where().End)
		switch {
		case isCallOfView(s):
			edit = document.Edit{From: from, To: to, Text: statement}
		case bindsView(s) && edit.From == len(text):
			return document.Edit{From: from, To: from, Text: statement + "\n"}, true
		case bindsView(s):
			return edit, true
		}
	}
	return edit, true
}

func isCallOfView(statement syntax.Node) bool {
	call, ok := statement.(*syntax.Postfix)
	if !ok {
		return false
	}
	name, ok := call.Base.(*syntax.Ident)
	return ok && name.Name == "view"
}

func bindsView(statement syntax.Node) bool {
	switch s := statement.(type) {
	case *syntax.Binding:
		return s.Name.Name == "view"
	case *syntax.Parameter:
		return s.Name.Name == "view"
	}
	return false
}

// viewStatement rounds to less than a pixel of any screen.
func viewStatement(v studio.View, dimension int) string {
	rounded := func(value float64, decimals int) string {
		text := strconv.FormatFloat(value, 'f', decimals, 64)
		number, _ := strconv.ParseFloat(text, 64)
		return strconv.FormatFloat(number+0, 'f', -1, 64) // with no zeros at its end, and no sign on zero
	}
	length := func(mm float64) string { return rounded(mm, max(3-int(math.Floor(math.Log10(v.Size))), 0)) }
	var arguments, target []string
	for _, coordinate := range v.Target[:dimension] {
		target = append(target, length(coordinate))
	}
	if dimension == 3 {
		arguments = append(arguments, "azimuth: "+rounded(v.Azimuth, 2), "elevation: "+rounded(v.Elevation, 2))
	}
	arguments = append(arguments, "target: ["+strings.Join(target, ", ")+"]", "size: "+length(v.Size))
	if v.Distance != 0 {
		arguments = append(arguments, "distance: "+length(v.Distance))
	}
	if v.Ortho {
		arguments = append(arguments, "ortho: true")
	}
	if v.Lighting != studio.Studio {
		arguments = append(arguments, "lighting: "+strconv.Quote(v.Lighting.String()))
	}
	return "view(" + strings.Join(arguments, ", ") + ")"
}
