package profile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Place is a piece of a script, within one line.
type Place struct {
	// File is empty for the script itself, and else the path of one that it uses.
	File string
	// Line counts from 1, and is 0 for no place.
	Line int
	// Span is in bytes of that file, and Text is what to show for it.
	Span expr.Span
	Text string
}

// A lineIndex finds the lines of a program's files, which are numbered straight through.
type lineIndex struct {
	files []textFile
	// starts are in the numbering of the graph's spans.
	starts []int32
}

type textFile struct {
	frontend.Source
	base      int32
	firstLine int
}

func newLineIndex(program *frontend.Program) *lineIndex {
	t, start := new(lineIndex), int32(0)
	for _, src := range program.Sources() {
		t.files = append(t.files, textFile{src, start, len(t.starts)})
		for line := range strings.SplitSeq(src.Text, "\n") {
			t.starts = append(t.starts, start)
			start += int32(len(line)) + 1
		}
	}
	return t
}

// lineOf is the line in which a span starts.
func (t *lineIndex) lineOf(span expr.Span) int {
	after, _ := slices.BinarySearch(t.starts, span.Start+1)
	return max(after-1, 0)
}

// place is as much of a span as lies in its first line, less the space round it.
func (t *lineIndex) place(span expr.Span) Place {
	line, i := t.lineOf(span), len(t.files)-1
	for t.files[i].firstLine > line {
		i--
	}
	f := t.files[i]
	from := min(max(int(span.Start-f.base), 0), len(f.Text))
	piece, _, _ := strings.Cut(f.Text[from:min(max(int(span.End-f.base), from), len(f.Text))], "\n")
	const space = " \t\r\ufeff"
	from += len(piece) - len(strings.TrimLeft(piece, space))
	piece = strings.Trim(piece, space)
	p := Place{Line: line - f.firstLine + 1, Span: expr.Span{Start: int32(from), End: int32(from + len(piece))}, Text: piece}
	if i > 0 {
		p.File = f.Name
	}
	return p
}

// inContext has the text of the whole line, if the span is only an operator.
func (t *lineIndex) inContext(span expr.Span) Place {
	p := t.place(span)
	if !strings.ContainsFunc(p.Text, unicode.IsLetter) {
		p.Text = t.wholeLine(t.lineOf(span)).Text
	}
	return p
}

func (t *lineIndex) wholeLine(line int) Place {
	const beyond = 1<<31 - 1
	return t.place(expr.Span{Start: t.starts[line], End: beyond})
}
