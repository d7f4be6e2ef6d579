package frontend

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/zeroset3d/zeroset/vm/expr"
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
	fmt.Fprintf(&text, "%s:%d:%d: ", strings.Map(printable, d.File), d.Line, d.Column)
	if d.Warning {
		text.WriteString("warning: ")
	}
	line := []rune(strings.Map(printable, d.lineText))
	at := min(max(d.Column-1, 0), len(line))
	from, to := max(at-context, 0), min(at+context, len(line))
	fmt.Fprintf(&text, "%s\n  %s\n  %*s%s", d.Message, string(line[from:to]), at-from, "", strings.Repeat("^", max(1, min(d.Length, to-at))))
	if d.Hint != "" {
		text.WriteString("\nhint: " + d.Hint)
	}
	return text.String()
}

// printable keeps tabs from moving the marker, and escapes from reaching a terminal.
func printable(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return ' '
}

// A file is a source whose spans start at base.
type file struct {
	Source
	base int32
}

func (f file) diagnose(span expr.Span, message, hint string) *Diagnostic {
	start := min(int(span.Start-f.base), len(f.Text))
	lineStart := strings.LastIndexByte(f.Text[:start], '\n') + 1
	if lineStart == 0 && start > 0 && strings.HasPrefix(f.Text, byteOrderMark) {
		lineStart = len(byteOrderMark)
	}
	line, _, _ := strings.Cut(f.Text[lineStart:], "\n")
	end := min(int(span.End-f.base), lineStart+len(line))
	return &Diagnostic{
		File: f.Name, Message: message, Hint: hint, lineText: line,
		Line:   1 + strings.Count(f.Text[:start], "\n"),
		Column: 1 + utf8.RuneCountInString(f.Text[lineStart:start]),
		Length: utf8.RuneCountInString(f.Text[start:end]),
	}
}

const byteOrderMark = "\ufeff"

// libraryBase starts the spans of the library. They are all negative.
const libraryBase = -1 << 30

// blame moves a place inside the library to the user's call.
func (in *interpreter) blame(span expr.Span) expr.Span {
	if span.Start < 0 {
		return in.site.span
	}
	return span
}

func (in *interpreter) diagnose(span expr.Span, message, hint string) *Diagnostic {
	if span.Start < 0 && !strings.HasPrefix(message, in.site.name) {
		message = in.site.name + ": " + message
	}
	span = in.blame(span)
	// These may quote the script, or a file that it reads.
	return in.fileAt(span).diagnose(span, strings.Map(printable, message), strings.Map(printable, hint))
}

func (in *interpreter) fileAt(span expr.Span) file {
	i := len(in.files) - 1
	for in.files[i].base > span.Start {
		i--
	}
	return in.files[i]
}

func (in *interpreter) fail(span expr.Span, message, hint string) {
	in.checkIsText(in.fileAt(in.blame(span)))
	in.stopAt(span, message, hint)
}

func (in *interpreter) stopAt(span expr.Span, message, hint string) {
	d := in.diagnose(span, message, hint)
	d.Printed = in.printed
	panic(stop{d})
}

func (in *interpreter) warn(span expr.Span, message, hint string) {
	const maxWarnings = 20
	if !in.warned[span] && len(in.warnings) < maxWarnings {
		in.warned[span] = true
		d := in.diagnose(span, message, hint)
		d.Warning = true
		in.warnings = append(in.warnings, d)
	}
}

// print keeps a line for whoever runs the script.
func (in *interpreter) print(line string) {
	const maxLines, maxCharacters = 1_000, 2_000
	switch n := len(in.printed); {
	case n < maxLines:
		in.printed = append(in.printed, fmt.Sprintf("%.*s", maxCharacters, line))
	case n == maxLines:
		in.printed = append(in.printed, fmt.Sprintf("… (only the first %d lines are kept)", maxLines))
	}
}

// didYouMean suggests the nearest of names, if it is near.
func didYouMean(typed string, names iter.Seq[string]) (hint string) {
	const longest = 100 // the distance takes time in proportion to both lengths
	best := min((utf8.RuneCountInString(typed)+1)/3, 3) + 1
	for _, name := range slices.Sorted(names) {
		if len(typed) > longest || len(name) > longest {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name)); distance < best {
			best, hint = distance, fmt.Sprintf("did you mean %q?", name)
		}
	}
	return hint
}
