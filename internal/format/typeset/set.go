package typeset

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font/opentype"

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

// A Text has y = 0 midway between the top of its first line's capitals and its last baseline.
type Text struct {
	Outline *pathsdf.Outline
	// Missing has each character that the font lacks. They are drawn as the font's sign for that.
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
	if err := surviving(func() error { glyphs, missing = f.layOut(text, style); return nil }); err != nil {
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
		left, right = min(left, g.lo.X), max(right, g.hi.X)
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
			all = append(all, glyph{g.id, pathsdf.Point{X: g.at.X - style.Align*width, Y: g.at.Y + baseline}})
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

// draw gives the union of some glyphs.
func (f *Font) draw(glyphs []glyph) (placed pathsdf.Placed, err error) {
	origin := glyphs[0].at
	key := make([]byte, 0, 64)
	for _, g := range glyphs {
		for _, bits := range [...]uint64{uint64(g.id), math.Float64bits(g.at.X - origin.X), math.Float64bits(g.at.Y - origin.Y)} {
			key = binary.LittleEndian.AppendUint64(key, bits)
		}
	}
	placed = pathsdf.Placed{Outline: f.outlines[string(key)], At: pathsdf.Point{X: origin.X / f.capHeight, Y: origin.Y / f.capHeight}}
	if placed.Outline != nil {
		return placed, nil
	}
	regions := make([]pathsdf.Region, len(glyphs))
	err = surviving(func() (err error) {
		for i, g := range glyphs {
			if regions[i].Path, err = f.path(glyph{g.id, pathsdf.Point{X: g.at.X - origin.X, Y: g.at.Y - origin.Y}}); err != nil {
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
		var p [3]pathsdf.Point
		for i, arg := range s.Args {
			p[i] = pathsdf.Point{X: (float64(arg.X) + g.at.X) / f.capHeight, Y: (float64(arg.Y) + g.at.Y) / f.capHeight}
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

type inkedGlyph struct {
	glyph
	lo, hi pathsdf.Point
}

func newInked(g glyph, alone pathsdf.Placed) inkedGlyph {
	lo, hi := alone.Outline.Bounds()
	moved := func(p pathsdf.Point) pathsdf.Point { return pathsdf.Point{X: p.X + alone.At.X, Y: p.Y + alone.At.Y} }
	return inkedGlyph{g, moved(lo), moved(hi)}
}

// touchingGroups puts together the glyphs whose boxes meet, since only they can overlap.
func touchingGroups(glyphs []inkedGlyph) (groups [][]glyph) {
	const margin = 5 * Tolerance
	slices.SortStableFunc(glyphs, func(a, b inkedGlyph) int { return cmp.Compare(a.lo.X, b.lo.X) })
	leaders := make([]int, len(glyphs))
	leaderOf := func(i int) int {
		for leaders[i] != i {
			i, leaders[i] = leaders[i], leaders[leaders[i]]
		}
		return i
	}
	for i := range leaders {
		leaders[i] = i
	}
	for i, g := range glyphs {
		for j := i + 1; j < len(glyphs) && glyphs[j].lo.X <= g.hi.X+margin; j++ {
			if glyphs[j].lo.Y <= g.hi.Y+margin && g.lo.Y <= glyphs[j].hi.Y+margin {
				leaders[leaderOf(j)] = leaderOf(i)
			}
		}
	}
	groups = make([][]glyph, len(glyphs))
	for i, g := range glyphs {
		groups[leaderOf(i)] = append(groups[leaderOf(i)], g.glyph)
	}
	return slices.DeleteFunc(groups, func(group []glyph) bool { return group == nil })
}
