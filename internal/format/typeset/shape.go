package typeset

import (
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A glyph is one of the font's shapes, with its place in font units.
type glyph struct {
	id font.GID
	at geom.Vec2
}

type oneFace struct{ face *font.Face }

func (o oneFace) ResolveFace(rune) *font.Face { return o.face }

// snapped rounds to the shaper's precision, so that equal steps between glyphs have equal bits.
func snapped(units float64) float64 { return math.Round(units*64) / 64 }

var noLigatures = []shaping.FontFeature{{Tag: opentype.MustNewTag("liga")}, {Tag: opentype.MustNewTag("clig")}}

// shapeLine places the glyphs of a line from x = 0 to width, and lists the characters that have none.
func (f *Font) shapeLine(line []rune, spacing float64) (glyphs []glyph, width float64, missing []rune) {
	base := directionOf(line)
	input := shaping.Input{Text: withBracketsDirected(line, base), RunEnd: len(line), Direction: base, Size: fixed.I(int(f.face.Upem()))}
	if spacing != 0 {
		input.FontFeatures = noLigatures
	}
	units := func(v fixed.Int26_6) float64 { return float64(v) / 64 }
	cluster := -1
	for _, run := range leftToRight(f.segmenter.Split(input, oneFace{f.face}), base) {
		run.Text = line
		for _, g := range f.shaper.Shape(run).Glyphs {
			if cluster >= 0 && g.ClusterIndex != cluster { // so an accent stays over its letter
				width += snapped(spacing * f.capHeight)
			}
			cluster = g.ClusterIndex
			if g.GlyphID == 0 {
				missing = append(missing, f.lacking(line[cluster:min(cluster+max(g.RuneCount, 1), len(line))]))
			}
			glyphs = append(glyphs, glyph{g.GlyphID, geom.Vec2{X: width + units(g.XOffset), Y: units(g.YOffset)}})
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
