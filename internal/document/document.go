// Package document is the text being edited: its lines, cursor and history, and
// the file that it belongs to. It knows nothing of any window.
package document

import (
	"io"
	"path/filepath"

	"github.com/zeroset3d/zeroset/internal/files"
	"github.com/zeroset3d/zeroset/vm/lang"
)

// A Document is a buffer and its file.
type Document struct {
	*Buffer
	// Path is empty until it is saved.
	Path  string
	saved string
}

// New makes a document of text that is already kept somewhere.
func New(path, text string) *Document {
	b := NewBuffer(text)
	return &Document{Buffer: b, Path: path, saved: b.Text()}
}

// Open reads a file.
func Open(path string) (*Document, error) {
	src, err := lang.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return New(path, src.Text), nil
}

// Name is the file's name, without its folder.
func (d *Document) Name() string {
	if d.Path == "" {
		return "untitled.zs"
	}
	return filepath.Base(d.Path)
}

// Extensions are those of the files that can be opened.
var Extensions = []string{".zs", ".rhai", ".vm"}

// Extension names the text's format, in lower case. Any other name is a .zs script's.
func (d *Document) Extension() string {
	for _, extension := range Extensions {
		if files.HasExtension(d.Path, extension) {
			return extension
		}
	}
	return ".zs"
}

// Source is the text as it is now, to compile.
func (d *Document) Source() lang.Source {
	if d.Path == "" {
		return lang.Source{Name: d.Name(), Text: d.Text()}
	}
	return lang.Source{Name: d.Path, Text: d.Text()}
}

// Modified reports whether closing the document would lose something.
func (d *Document) Modified() bool { return d.Text() != d.saved }

// ChangedOnDisk reports whether saving would lose what another program has written.
func (d *Document) ChangedOnDisk() bool {
	text, err := files.ReadText(d.Path)
	return err == nil && text != d.saved
}

// SaveAs writes the text, and on success makes path the document's own.
func (d *Document) SaveAs(path string) error {
	text := d.Text()
	err := files.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err == nil {
		d.Path, d.saved = path, text
	}
	return err
}
