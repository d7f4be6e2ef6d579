package document

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

const reliefCall, meshCall, textCall = "relief(image(%s), width: 80, low: 1, high: 4)", "mesh(%s)", `text("Text", 10, font: %s)`

// readers has a line of script that shows a file, for each extension.
var readers = map[string]string{
	".png": reliefCall, ".jpg": reliefCall, ".jpeg": reliefCall,
	".svg": "svg(%s)",
	".stl": meshCall, ".obj": meshCall,
	".ttf": textCall, ".otf": textCall, ".ttc": textCall,
}

func readerOf(path string) string { return readers[strings.ToLower(filepath.Ext(path))] }

// IsMaterial reports whether a file is of a kind that scripts read.
func IsMaterial(path string) bool { return readerOf(path) != "" }

// AddMaterial makes the script read a file, as one undo step. If the cursor is in the name
// of another of its kind, it takes that one's place. Otherwise it gets a line at the end.
func (d *Document) AddMaterial(path string) {
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(d.pathTo(path)) + `"`
	e := Edit{len(d.text), len(d.text), fmt.Sprintf(readerOf(path), quoted) + "\n"}
	if from, to := d.stringAtCursor(); readerOf(strings.Trim(d.text[from:to], `"'`)) == readerOf(path) {
		e = Edit{from, to, quoted}
	} else if d.text != "" && !strings.HasSuffix(d.text, "\n") {
		e.Text = "\n" + e.Text
	}
	e.Text = clean(e.Text)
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

// stringAtCursor is empty if the cursor touches none.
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
