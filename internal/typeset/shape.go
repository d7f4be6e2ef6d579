package typeset

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

	"github.com/zeroset3d/zeroset/internal/outline"
)

// A glyph is placed in the font's units.
type glyph struct {
	id font.GID
	at outline.Point
}

type oneFace struct{ face *font.Face }

func (o oneFace) ResolveFace(rune) *font.Face { return o.face }

// snapped rounds to the shaper's precision, so that equal steps between glyphs have equal bits.
func snapped(units float64) float64 { return math.Round(units*64) / 64 }

var noLigatures = []shaping.FontFeature{{Tag: opentype.MustNewTag("liga")}, {Tag: opentype.MustNewTag("clig")}}

// shapeLine places the glyphs of a line from x = 0 to width, and lists the characters that have none.
func (f *Font) shapeLine(line []rune, spacing float64) (glyphs []glyph, width float64, missing []rune) {
	input := shaping.Input{Text: line, RunEnd: len(line), Direction: directionOf(line), Size: fixed.I(int(f.face.Upem()))}
	if spacing != 0 {
		input.FontFeatures = noLigatures
	}
	units := func(v fixed.Int26_6) float64 { return float64(v) / 64 }
	cluster := -1
	for _, run := range leftToRight(f.segmenter.Split(input, oneFace{f.face}), input.Direction) {
		for _, g := range f.shaper.Shape(run).Glyphs {
			if cluster >= 0 && g.ClusterIndex != cluster { // so an accent stays over its letter
				width += snapped(spacing * f.capHeight)
			}
			cluster = g.ClusterIndex
			if g.GlyphID == 0 {
				missing = append(missing, f.lacking(line[cluster:min(cluster+max(g.RuneCount, 1), len(line))]))
			}
			glyphs = append(glyphs, glyph{g.GlyphID, outline.Point{X: width + units(g.XOffset), Y: units(g.YOffset)}})
			width += units(g.XAdvance)
		}
	}
	return glyphs, width, missing
}

// lacking picks the character to blame from a letter with its accents.
func (f *Font) lacking(cluster []rune) rune {
	return cluster[max(0, slices.IndexFunc(cluster, func(r rune) bool {
		id, _ := f.face.NominalGlyph(r)
		return id == 0
	}))]
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

// directionOf is that of the first letter.
func directionOf(line []rune) di.Direction {
	for _, r := range line {
		switch classOf(r) {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

func isRightToLeft(d di.Direction) bool { return d.Progression() == di.TowardTopLeft }

// leftToRight puts runs in the order in which they are seen. A stretch that reads from the
// right is the whole line, or else right-to-left words with the numbers that follow them.
func leftToRight(runs []shaping.Input, base di.Direction) (ordered []shaping.Input) {
	var stretch []shaping.Input // in the order seen, so it grows at the front
	inner := 0                  // how many runs at its front read from the left
	for _, run := range runs {
		switch {
		case isRightToLeft(run.Direction):
			stretch, inner = slices.Insert(stretch, 0, run), 0
			continue
		case isRightToLeft(base):
			stretch, inner = slices.Insert(stretch, inner, run), inner+1
			continue
		}
		if number := run; len(stretch) > 0 {
			if number.RunEnd = endOfNumber(run); number.RunEnd > number.RunStart {
				stretch, inner = slices.Insert(stretch, inner, number), inner+1
				run.RunStart = number.RunEnd
			}
		}
		if run.RunStart < run.RunEnd {
			ordered, stretch, inner = append(append(ordered, stretch...), run), nil, 0
		}
	}
	return append(ordered, stretch...)
}

// endOfNumber gives the end of the number that a run starts with, or else its start.
func endOfNumber(run shaping.Input) int {
	end := run.RunStart
	for i := run.RunStart; i < run.RunEnd; i++ {
		switch classOf(run.Text[i]) {
		case bidi.EN, bidi.AN, bidi.ET:
			end = i + 1
		case bidi.ES, bidi.CS, bidi.NSM:
		default:
			return end
		}
	}
	return end
}
