package script

import (
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// longestPrinted is in bytes, and is more than is kept of a line.
const longestPrinted = 10_000

// spellingCost is the steps that it costs to write a number.
const spellingCost = 4

// printValues makes one line of its arguments. Printing a number fixes its parameters,
// since the line would be out of date once its slider had moved.
func printValues(in *interpreter, args []value) value {
	var line strings.Builder
	for i, v := range in.needList(args[0]) {
		if i > 0 {
			line.WriteByte(' ')
		}
		if t, ok := v.(text); ok {
			line.WriteString(in.needText(t))
		} else {
			spell(in, &line, v)
		}
	}
	in.report.Print(diag.Printable(line.String()))
	return nothing{}
}

// spell writes a value as a script would, or else says what kind it is.
func spell(in *interpreter, line *strings.Builder, v value) {
	in.budget.Spend(spellingCost)
	switch v := v.(type) {
	case number:
		line.WriteString(strconv.FormatFloat(in.needNumber(v)+0, 'g', 10, 64))
	case boolean:
		line.WriteString(strconv.FormatBool(bool(v)))
	case text:
		line.WriteString(strconv.Quote(in.needText(v)))
	case *list:
		line.WriteByte('[')
		for i := 0; i < len(v.items) && line.Len() < longestPrinted; i++ {
			if i > 0 {
				line.WriteString(", ")
			}
			spell(in, line, v.items[i])
		}
		line.WriteByte(']')
	default:
		line.WriteString("<" + v.describe() + ">")
	}
}
