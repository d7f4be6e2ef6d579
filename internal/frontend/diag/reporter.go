// Package diag words the errors and warnings of every source format.
//
// A [Reporter] knows the files of one compile, and which operation is being done. An error does
// not return: it panics with a value that [Catch] turns back into an error at the top of the
// compile. So the readers need no error results.
package diag

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Reporter collects the messages of one compile. The zero Reporter is ready for its first file.
type Reporter struct {
	// Here is the operation being done. It may be in the library.
	Here expr.Span
	// Call is the innermost call that the user wrote, which answers for what the library does.
	Call CallSite

	files    []File
	warnings []*Diagnostic
	warned   map[expr.Span]bool
	printed  []string
}

// A CallSite is a call as it was written.
type CallSite struct {
	Name string
	Span expr.Span
}

// AddFile gives a source the spans that follow those of the last, after a gap of one byte.
func (r *Reporter) AddFile(src Source) File {
	f := File{Source: src}
	if n := len(r.files); n > 0 {
		f.Base = r.files[n-1].Base + int32(len(r.files[n-1].Text)) + 1
	}
	r.files = append(r.files, f)
	return f
}

// Files lists those that have been added, in order.
func (r *Reporter) Files() []File { return r.files }

// FileAt is the file that holds a span, which is not in the library.
func (r *Reporter) FileAt(span expr.Span) File {
	i := len(r.files) - 1
	for r.files[i].Base > span.Start {
		i--
	}
	return r.files[i]
}

// Origin is the place in the user's own text that the current operation comes from.
func (r *Reporter) Origin() expr.Span { return r.originOf(r.Here) }

func (r *Reporter) originOf(span expr.Span) expr.Span {
	if InLibrary(span) {
		return r.Call.Span
	}
	return span
}

func (r *Reporter) diagnose(span expr.Span, message, hint string) *Diagnostic {
	if InLibrary(span) && !strings.HasPrefix(message, r.Call.Name) {
		message = r.Call.Name + ": " + message
	}
	span = r.originOf(span)
	// The message and the hint may quote the script, or a file that it reads.
	return r.FileAt(span).diagnose(span, Printable(message), Printable(hint))
}

// Fail stops the compile with an error at the current operation.
func (r *Reporter) Fail(message, hint string) { r.FailAt(r.Here, message, hint) }

// FailAt stops the compile with an error. If the file is not text at all, the error says that instead.
func (r *Reporter) FailAt(span expr.Span, message, hint string) {
	f := r.FileAt(r.originOf(span))
	if kind, ok := files.Recognize(f.Text); ok {
		r.Refuse(f, "this cannot be read: it is "+kind.What, cmp.Or(kind.Hint, "a model is plain text, such as sphere(10)"))
	}
	r.stop(r.diagnose(span, message, hint))
}

// Refuse stops the compile with an error about a whole file.
func (r *Reporter) Refuse(f File, message, hint string) { r.stop(r.diagnose(f.Start(), message, hint)) }

func (r *Reporter) stop(d *Diagnostic) {
	d.Printed = r.printed
	Stop(d)
}

// Warn adds a warning at the current operation.
func (r *Reporter) Warn(message, hint string) { r.WarnAt(r.Here, message, hint) }

// WarnAt adds a warning, unless that place has one, or there are too many.
func (r *Reporter) WarnAt(span expr.Span, message, hint string) {
	const maxWarnings = 20
	if r.warned[span] || len(r.warnings) == maxWarnings {
		return
	}
	if r.warned == nil {
		r.warned = map[expr.Span]bool{}
	}
	r.warned[span] = true
	d := r.diagnose(span, message, hint)
	d.Warning = true
	r.warnings = append(r.warnings, d)
}

// Warnings lists those so far.
func (r *Reporter) Warnings() []*Diagnostic { return r.warnings }

// Print keeps a line for whoever runs the script.
func (r *Reporter) Print(line string) {
	const maxLines, maxCharacters = 1_000, 2_000
	switch n := len(r.printed); {
	case n < maxLines:
		r.printed = append(r.printed, fmt.Sprintf("%.*s", maxCharacters, line))
	case n == maxLines:
		r.printed = append(r.printed, fmt.Sprintf("… (only the first %d lines are kept)", maxLines))
	}
}

// Printed lists the lines so far.
func (r *Reporter) Printed() []string { return r.printed }

type stopped struct{ err error }

// Stop ends the compile with err, unless that is nil.
func Stop(err error) {
	if err != nil {
		panic(stopped{err})
	}
}

// Catch is deferred at the top of a compile, and takes the error of [Stop].
func Catch(err *error) {
	if r := recover(); r != nil {
		s, ours := r.(stopped)
		if !ours {
			panic(r)
		}
		*err = s.err
	}
}
