package diag

import (
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Source is text to compile.
type Source struct {
	// Name is the file's path, or any other word for messages. Its extension picks the
	// format, and "use" looks for files beside it.
	Name string
	Text string
}

// A File is a source whose spans start at Base.
type File struct {
	Source
	Base int32
}

// LibraryBase starts the spans of the built-in library. They are all negative.
const LibraryBase = -1 << 30

// InLibrary reports whether a span is in the built-in library, and so in no [File].
func InLibrary(span expr.Span) bool { return span.Start < 0 }

// ByteOrderMark may start a source, and takes up no column.
const ByteOrderMark = "\ufeff"

// Start is the empty span before the file's first byte.
func (f File) Start() expr.Span { return expr.Span{Start: f.Base, End: f.Base} }

func (f File) diagnose(span expr.Span, message, hint string) *Diagnostic {
	start := min(int(span.Start-f.Base), len(f.Text))
	lineStart := strings.LastIndexByte(f.Text[:start], '\n') + 1
	if lineStart == 0 && start > 0 && strings.HasPrefix(f.Text, ByteOrderMark) {
		lineStart = len(ByteOrderMark)
	}
	line, _, _ := strings.Cut(f.Text[lineStart:], "\n")
	end := min(int(span.End-f.Base), lineStart+len(line))
	return &Diagnostic{
		File: f.Name, Message: message, Hint: hint, lineText: line,
		Line:   1 + strings.Count(f.Text[:start], "\n"),
		Column: 1 + utf8.RuneCountInString(f.Text[lineStart:start]),
		Length: utf8.RuneCountInString(f.Text[start:end]),
	}
}
