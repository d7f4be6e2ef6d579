package diag

import (
	"fmt"
	"strings"
	"unicode"
)

// A Diagnostic is one problem in a source. The window and the command line show
// the same value.
type Diagnostic struct {
	File string
	// Line and Column count from 1. Column and Length, which stays within the
	// line, count characters.
	Line, Column, Length int
	Warning              bool
	Message              string // what is wrong, in the script's terms
	Hint                 string // what to try, or ""
	// Printed has, for an error, the lines that the script had printed by then.
	Printed []string

	lineText string
}

// Error gives the place, the message, the line with a marker, and the hint:
//
//	cup.zs:4:17: cylinder has no argument "rund"
//	  body = cylinder(40, 90, rund: 2)
//	                          ^^^^
//	hint: did you mean "round"?
func (d *Diagnostic) Error() string {
	const context = 80 // characters shown on each side of a long line's fault
	var text strings.Builder
	fmt.Fprintf(&text, "%s:%d:%d: ", Printable(d.File), d.Line, d.Column)
	if d.Warning {
		text.WriteString("warning: ")
	}
	line := []rune(Printable(d.lineText))
	at := min(max(d.Column-1, 0), len(line))
	from, to := max(at-context, 0), min(at+context, len(line))
	fmt.Fprintf(&text, "%s\n  %s\n  %*s%s", d.Message, string(line[from:to]), at-from, "", strings.Repeat("^", max(1, min(d.Length, to-at))))
	if d.Hint != "" {
		text.WriteString("\nhint: " + d.Hint)
	}
	return text.String()
}

// Printable puts a space for each character that cannot be shown. That keeps tabs from moving
// the marker, and escapes from reaching a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
