package build

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	maxParts    = 1_000
	maxPartName = 200 // characters
	// restName is the part that holds what is drawn but in no other.
	restName = "rest"
)

// PartNameHint shows how a part is named.
const PartNameHint = `for example: part(s, "lid"), or part(s, "peg " + i)`

// A Part is the share of what is drawn that has one name.
type Part struct {
	Name string
	Drawing
}

// A piece is the share of a shape that is in one part, or in none if the name is "".
// It is not divided further.
type piece struct {
	name string
	Shape
}

// pieces has at least one piece, and no two of one name.
func (s Shape) pieces() []piece {
	if s.parts == nil {
		return []piece{{Shape: s}}
	}
	return *s.parts
}

func (s Shape) undivided() Shape {
	s.parts = nil
	return s
}

// DeclarePart checks a part's name, and gives it without space at its ends.
func (b *Builder) DeclarePart(written string) (name string) {
	b.Budget.Spend(len(written) / 8)
	name = strings.TrimSpace(written)
	switch {
	case name == "":
		b.Report.Fail("a part's name cannot be empty", PartNameHint)
	case utf8.RuneCountInString(name) > maxPartName:
		b.Report.Fail(fmt.Sprintf("a part's name has at most %d characters", maxPartName), PartNameHint)
	case strings.ContainsRune(name, utf8.RuneError):
		b.Report.Fail("a part's name has a letter that could not be read, shown as \ufffd", syntax.EncodingHint)
	case strings.ContainsFunc(name, isUnwritable):
		b.Report.Fail("a part's name cannot hold line breaks, tabs or other control characters", PartNameHint)
	}
	if b.partNames == nil {
		b.partNames = map[string]bool{}
	}
	b.partNames[name] = true
	if len(b.partNames) > maxParts {
		b.Report.Fail(fmt.Sprintf("there are more than %d parts", maxParts), "shapes that are given one name are one part")
	}
	return name
}

// isUnwritable holds for what would end a line of a file, or is not allowed in XML.
func isUnwritable(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// HasParts reports whether any part has been declared, whether or not parts are tracked.
func (b *Builder) HasParts() bool { return len(b.partNames) > 0 }

// InPart puts all of a shape in a part that has been declared, in place of any parts that it had.
func (b *Builder) InPart(s Shape, name string) Shape {
	if b.tracking == TrackParts {
		s.parts = &[]piece{{name, s.undivided()}}
	}
	return s
}

// Transform does the same to a shape and to its share of each part.
func (b *Builder) Transform(s Shape, change func(Shape) Shape) Shape {
	result := change(s.undivided())
	if s.parts != nil {
		b.Budget.Spend(len(*s.parts))
		pieces := slices.Clone(*s.parts)
		for i := range pieces {
			pieces[i].Shape = change(pieces[i].Shape)
		}
		result.parts = &pieces
	}
	return result
}

// unionOfParts gives the pieces of a union. What a blend adds goes to those of s.
func (b *Builder) unionOfParts(s, t Shape, blend Blend) *[]piece {
	if s.parts == nil && t.parts == nil {
		return nil
	}
	pieces, others := slices.Clone(s.pieces()), t.pieces()
	b.Budget.Spend(len(pieces) * (1 + len(others)/16))
	for i, p := range pieces {
		if blend != nil && (len(others) > 1 || others[0].name != p.name) {
			pieces[i].Shape = p.WithField(b.withBlend(p.Shape, t, blend))
		}
	}
	if len(others) > 1 {
		blend = nil
	}
	for _, other := range others {
		if i := slices.IndexFunc(pieces, func(p piece) bool { return p.name == other.name }); i >= 0 {
			pieces[i].Shape = b.Union(pieces[i].Shape, other.Shape, blend)
		} else {
			pieces = append(pieces, other)
		}
	}
	return &pieces
}

// withBlend is s, and what a blend with t adds to it. That reaches as far into t as it does
// along it: cut off at t's surface, it would end in an edge too thin to mesh.
func (b *Builder) withBlend(s, t Shape, blend Blend) expr.ID {
	fs := b.defined(s)
	return b.Binary(expr.Max, blend.Min(fs, b.defined(t)), b.Binary(expr.Sub, fs, blend.Size()))
}

// selectParts gives the pieces of a shape that is s where f is below zero, and t elsewhere.
func (b *Builder) selectParts(f expr.ID, s, t Shape) *[]piece {
	if s.parts == nil && t.parts == nil {
		return nil
	}
	nowhere := b.Const(Far)
	s = b.Transform(s, func(s Shape) Shape { return Shape{Field: b.Select(f, s.Field, nowhere), Look: s.Look} })
	t = b.Transform(t, func(t Shape) Shape { return Shape{Field: b.Select(f, nowhere, t.Field), Look: t.Look} })
	return b.unionOfParts(s, t, nil)
}

// AssembleParts is [Builder.Assemble] for each part, in the order of drawing and all in one graph.
// What is in no part makes one more, named "rest". The result is nil if nothing that is drawn has a name.
func (b *Builder) AssembleParts(drawn []Shape) []Part {
	var names []string
	shapesOf, curves := map[string][]Shape{}, 0
	for _, s := range drawn {
		for _, p := range s.pieces() {
			if shapesOf[p.name] == nil {
				names = append(names, p.name)
			}
			if p.IsEquation { // in the colour that it has in the whole
				p.Color = b.curveColor(p.Shape, curves)
			}
			shapesOf[p.name] = append(shapesOf[p.name], p.Shape)
		}
		if s.IsEquation {
			curves++
		}
	}
	if slices.Equal(names, []string{""}) {
		return nil
	}
	all := make([]joined, len(names))
	for i, name := range names {
		all[i] = b.join(shapesOf[name])
	}
	parts, r := make([]Part, len(names)), b.finalResolver()
	for i, name := range names {
		parts[i] = Part{name, r.drawing(all[i])}
	}
	if i := slices.Index(names, ""); i >= 0 {
		parts[i].Name = restName
		for n := 2; slices.Contains(names, parts[i].Name); n++ {
			parts[i].Name = fmt.Sprint(restName, " ", n)
		}
	}
	return parts
}
