package typeset

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// Tolerance is how closely curves are followed.
const Tolerance = 2e-4

// A Style says how to lay a text out.
type Style struct {
	// Align is the share of each line that is left of x = 0: 0 for left, to 1 for right.
	Align float64
	// Spacing is added between letters.
	Spacing float64
	// Leading is from one baseline to the next.
	Leading float64
}

// A Text is the outline of some text. Its y = 0 is midway between the top of its first line's capitals
// and its last baseline.
type Text struct {
	Outline *pathsdf.Outline
	// Missing has each character that the font lacks. They are drawn as the font's .notdef glyph.
	Missing []rune
}

var plainSpace = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\x1c", "\n", "\x1d", "\n", "\x1e", "\n",
	"\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\t", "    ")

// Set shapes a text and draws it. It calls pause between glyphs, and that may panic to stop it.
func (f *Font) Set(text string, style Style, pause func()) (Text, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var glyphs []glyph
	var missing []rune
	if err := recovering(func() error { glyphs, missing = f.layOut(text, style); return nil }); err != nil {
		return Text{}, err
	}
	var inked []inkedGlyph
	for _, g := range glyphs {
		pause()
		alone, err := f.draw([]glyph{g})
		if err != nil {
			return Text{}, err
		}
		if !alone.Outline.IsEmpty() {
			inked = append(inked, newInked(g, alone))
		}
	}
	left, right := math.Inf(1), math.Inf(-1)
	for _, g := range inked {
		left, right = min(left, g.Lo.X), max(right, g.Hi.X)
	}
	var all []pathsdf.Placed
	for _, group := range touchingGroups(inked) {
		pause()
		placed, err := f.draw(group)
		if err != nil {
			return Text{}, err
		}
		placed.At.X -= left + style.Align*(right-left) // it is the ink that is aligned, without the margins of letters
		all = append(all, placed)
	}
	return Text{pathsdf.Arrange(all), missing}, nil
}

func (f *Font) layOut(text string, style Style) (all []glyph, missing []rune) {
	lines := strings.Split(plainSpace.Replace(strings.TrimRightFunc(text, unicode.IsSpace)), "\n")
	leading := snapped(style.Leading * f.capHeight)
	baseline := (float64(len(lines)-1)*leading - f.capHeight) / 2
	for _, line := range lines {
		glyphs, width, lacking := f.shapeLine([]rune(strings.TrimRight(line, " ")), style.Spacing)
		for _, g := range glyphs {
			all = append(all, glyph{g.id, geom.Vec2{X: g.at.X - style.Align*width, Y: g.at.Y + baseline}})
		}
		missing, baseline = append(missing, lacking...), baseline-leading
	}
	seen := map[rune]bool{}
	return all, slices.DeleteFunc(missing, func(r rune) (again bool) {
		again, seen[r] = seen[r], true
		return again
	})
}

// maxOutlines is how many a font keeps. Past that it starts afresh.
const maxOutlines = 4096

// draw gives the union of some glyphs. It is cached by their ids and their places relative to the first.
func (f *Font) draw(glyphs []glyph) (placed pathsdf.Placed, err error) {
	origin := glyphs[0].at
	key := make([]byte, 0, 64)
	for _, g := range glyphs {
		for _, bits := range [...]uint64{uint64(g.id), math.Float64bits(g.at.X - origin.X), math.Float64bits(g.at.Y - origin.Y)} {
			key = binary.LittleEndian.AppendUint64(key, bits)
		}
	}
	placed = pathsdf.Placed{Outline: f.outlines[string(key)], At: geom.Vec2{X: origin.X / f.capHeight, Y: origin.Y / f.capHeight}}
	if placed.Outline != nil {
		return placed, nil
	}
	regions := make([]pathsdf.Region, len(glyphs))
	err = recovering(func() (err error) {
		for i, g := range glyphs {
			if regions[i].Path, err = f.path(glyph{g.id, g.at.Sub(origin)}); err != nil {
				break
			}
		}
		return err
	})
	if err != nil {
		return placed, err
	}
	if placed.Outline, err = pathsdf.NewWithin(regions, Tolerance); err != nil {
		return placed, err
	}
	if len(f.outlines) >= maxOutlines {
		clear(f.outlines)
	}
	f.outlines[string(key)] = placed.Outline
	return placed, nil
}

func (f *Font) path(g glyph) (path pathsdf.Path, err error) {
	segments, ok := f.segments(g.id)
	if !ok {
		return path, errNoOutlines
	}
	for _, s := range segments {
		var p [3]geom.Vec2
		for i, arg := range s.Args {
			p[i] = geom.Vec2{X: (float64(arg.X) + g.at.X) / f.capHeight, Y: (float64(arg.Y) + g.at.Y) / f.capHeight}
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.MoveTo(p[0])
		case opentype.SegmentOpLineTo:
			path.LineTo(p[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(p[0], p[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
	return path, nil
}

// An inkedGlyph is one that draws something, with the box round that.
type inkedGlyph struct {
	glyph
	geom.Box2
}

func newInked(g glyph, alone pathsdf.Placed) inkedGlyph {
	lo, hi := alone.Outline.Bounds()
	return inkedGlyph{g, geom.Box2{Lo: lo, Hi: hi}.Moved(alone.At)}
}

// touchingGroups puts together the glyphs whose boxes meet, since only they can overlap. It finds
// the pairs by sweep and prune along x.
func touchingGroups(glyphs []inkedGlyph) (groups [][]glyph) {
	const margin = 5 * Tolerance
	slices.SortStableFunc(glyphs, func(a, b inkedGlyph) int { return cmp.Compare(a.Lo.X, b.Lo.X) })
	sets := geom.NewUnionFind[int](len(glyphs))
	// place has each set's place among the groups, at its root. Saved graphs keep that order.
	place := slices.Clone(sets)
	for i, g := range glyphs {
		for j := i + 1; j < len(glyphs) && glyphs[j].Lo.X <= g.Hi.X+margin; j++ {
			if glyphs[j].Lo.Y <= g.Hi.Y+margin && g.Lo.Y <= glyphs[j].Hi.Y+margin {
				own := place[sets.Find(i)]
				sets.Union(i, j)
				place[sets.Find(i)] = own
			}
		}
	}
	groups = make([][]glyph, len(glyphs))
	for i, g := range glyphs {
		own := place[sets.Find(i)]
		groups[own] = append(groups[own], g.glyph)
	}
	return slices.DeleteFunc(groups, func(group []glyph) bool { return group == nil })
}
