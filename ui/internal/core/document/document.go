// Package document is the text being edited: its lines, cursor and history, and
// the file that it belongs to. It knows nothing of any window.
package document

import (
	"path/filepath"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

// A Document is a buffer and its file. Only [Open], [Read] and [Save.Write] touch the disk,
// and they can do so on another goroutine than the one that edits.
type Document struct {
	*Buffer
	// Path is absolute, or empty until it is saved.
	Path string
	// File is what the file was last known to hold, or else the text that it started with.
	File Contents
	// Missing says that the file has been deleted since.
	Missing bool
}

// Contents are what a file holds.
type Contents struct {
	Text string
	files.Encoding
}

// New makes a document of a text that counts as saved, such as an example.
func New(path, text string) *Document {
	b := NewBuffer(text)
	return &Document{Buffer: b, Path: files.Absolute(path), File: Contents{Text: b.Text()}}
}

// Read reads a file.
func Read(path string) (c Contents, err error) {
	c.Text, c.Encoding, err = files.ReadEncoded(path)
	return c, err
}

// Open makes a document of a file.
func Open(path string) (*Document, error) {
	contents, err := Read(path)
	if err != nil {
		return nil, err
	}
	d := New(path, contents.Text)
	d.File = contents
	return d, nil
}

// Name is the file's name, without its folder.
func (d *Document) Name() string {
	if d.Path == "" {
		return "untitled.zs"
	}
	return filepath.Base(d.Path)
}

// Format is the format that the text is compiled as, which follows from the file's extension.
func (d *Document) Format() *frontend.Format { return frontend.FormatOf(d.Path) }

// Source is the text as it is now, to compile.
func (d *Document) Source() frontend.Source {
	if d.Path == "" {
		return frontend.Source{Name: d.Name(), Text: d.Text()}
	}
	return frontend.Source{Name: d.Path, Text: d.Text()}
}

// Modified reports whether closing the document would lose something.
func (d *Document) Modified() bool { return d.Missing || d.Text() != d.File.Text }
