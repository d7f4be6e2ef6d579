package document

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// AddDataFile makes the script read a picture, drawing, mesh or font, as one undo step. If the cursor is in
// the name of another file of that kind, the new one replaces it. Otherwise a line is added at the end.
// It does nothing if [load.KindOf] does not know the file.
func (d *Document) AddDataFile(path string) {
	kind := load.KindOf(path)
	if kind == nil {
		return
	}
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(d.pathTo(path)) + `"`
	e := Edit{len(d.text), len(d.text), fmt.Sprintf(kind.Line, quoted) + "\n"}
	if from, to := d.stringAtCursor(); load.KindOf(strings.Trim(d.text[from:to], `"'`)) == kind {
		e = Edit{from, to, quoted}
	} else if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		e.Text = "\n" + e.Text
	}
	e.Text = normalize(e.Text)
	d.Rewrite(e, e.From+len(e.Text), e.From+len(e.Text))
}

// pathTo is relative for a file in or below the document's folder, since the two will be
// moved together.
func (d *Document) pathTo(path string) string {
	if relative, err := filepath.Rel(filepath.Dir(d.Path), path); d.Path != "" && err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// stringAtCursor gives the span of the string literal that the cursor touches, or an empty span.
func (b *Buffer) stringAtCursor() (from, to int) {
	line := b.LineOf(b.cursor)
	for _, t := range syntax.Tokens(b.Line(line)) {
		from, to := b.StartOf(line)+int(t.Span.Start), b.StartOf(line)+int(t.Span.End)
		if t.Kind == syntax.String && from <= b.cursor && b.cursor <= to {
			return from, to
		}
	}
	return 0, 0
}
