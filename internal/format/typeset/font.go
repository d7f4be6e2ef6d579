// Package typeset sets text in a font, and gives its outline.
//
// Each line is split into runs by script and direction, and shaped by go-text's port of HarfBuzz,
// which chooses and places the glyphs (shape.go). The runs are put in visual order (direction.go).
// Then glyphs that touch are united, and all are arranged as one table (set.go).
//
// Lengths are in cap heights: those of a capital letter. A font keeps the outline of each glyph that
// it has drawn, so setting a text again with one letter changed costs little more than shaping it.
package typeset

import (
	"bytes"
	"errors"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// A Font is one weight and style of a typeface. Goroutines may share one.
type Font struct {
	Name      string
	capHeight float64 // in the font's units

	mu        sync.Mutex // guards the rest, since even a face keeps caches
	face      *font.Face
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	outlines  map[string]*pathsdf.Outline
}

// DefaultFont names a font that is built in.
const DefaultFont = "Noto Sans"

var builtIn = map[string]func() *Font{
	DefaultFont:           embedded("Regular"),
	DefaultFont + " Bold": embedded("Bold"),
}

func embedded(style string) func() *Font {
	return sync.OnceValue(func() *Font { return trustedFont(bundled.Font(style)) })
}

// trustedFont ignores errors, and so is only for the bundled fonts, which tests have read.
func trustedFont(data []byte) *Font {
	file, _ := Parse(data)
	f, _ := file.Font(Member{})
	return f
}

// BuiltIn gives a font that needs no file, or nil.
func BuiltIn(name string) *Font {
	for known, get := range builtIn {
		if key := nameKey(name); key == nameKey(known) || key == nameKey(known+" Regular") {
			return get()
		}
	}
	return nil
}

var (
	errDamaged    = errors.New("it is damaged, or is not a TrueType or OpenType font")
	errNoOutlines = errors.New("it has no outlines: it is damaged, or its letters are pictures")
)

// recovering turns a panic into an error, since go-text may panic on a damaged font.
func recovering(work func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	return work()
}

// A File has one font or several. Goroutines may share one.
type File struct {
	loaders []*opentype.Loader
	mu      sync.Mutex
	fonts   map[Member]*Font
}

// A Member picks a font from a file. The zero Member is its first.
type Member struct {
	index int
	// instance counts the named styles of a variable font from 1.
	instance int
}

// Parse reads a .ttf, .otf or .ttc file, and checks its first font.
func Parse(data []byte) (*File, error) {
	file := &File{fonts: map[Member]*Font{}}
	err := recovering(func() (err error) {
		file.loaders, err = newLoaders(bytes.NewReader(data), int64(len(data)))
		return err
	})
	if err != nil {
		return nil, errDamaged
	}
	_, err = file.Font(Member{})
	return file, err
}

// Font gives one of the file's fonts.
func (file *File) Font(m Member) (f *Font, err error) {
	file.mu.Lock()
	defer file.mu.Unlock()
	if known := file.fonts[m]; known != nil {
		return known, nil
	}
	err = recovering(func() (err error) {
		f, err = newFont(file.loaders[m.index], m.instance)
		return err
	})
	if err == nil {
		file.fonts[m] = f
	}
	return f, err
}

func newFont(loader *opentype.Loader, instance int) (*Font, error) {
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, errDamaged
	}
	style := stylesOf(loader)[instance]
	f := &Font{Name: style.names[0], face: font.NewFace(parsed), outlines: map[string]*pathsdf.Outline{}}
	f.face.SetVariations(style.variations)
	if _, ok := f.segments(0); !ok {
		return nil, errNoOutlines
	}
	// The H is what a ruler measures, and the height that a font states is often missing or wrong.
	if h, ok := f.face.NominalGlyph('H'); ok {
		extents, _ := f.face.GlyphExtents(h)
		f.capHeight = float64(extents.YBearing)
	}
	if em := float64(f.face.Upem()); f.capHeight < em/4 {
		f.capHeight = 0.7 * em
	}
	return f, nil
}

// segments is not ok for a glyph that is only a picture, or that cannot be read.
func (f *Font) segments(id font.GID) (segments []font.Segment, ok bool) {
	switch data := f.face.GlyphData(id).(type) {
	case font.GlyphOutline:
		return data.Segments, true
	case font.GlyphSVG:
		return data.Outline.Segments, true
	case font.GlyphBitmap:
		if data.Outline != nil {
			return data.Outline.Segments, true
		}
	}
	return nil, false
}
