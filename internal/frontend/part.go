package frontend

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// restName is the part that holds what is drawn but in no other.
const restName = "rest"

// A Part is the share of a program that the script gave one name. All the parts of a
// program have one Graph.
type Part struct {
	Name string
	*Program
}

// Parts divides what is drawn, in the order of drawing. What the script put in no part
// makes one more, named "rest". The result is nil if nothing that is drawn has a name.
//
// It runs the script again, so that [Compile] does not pay for what only an export needs.
func (p *Program) Parts(ctx context.Context) (parts []Part, err error) {
	if p.saved != nil {
		return p.savedParts(), nil
	}
	if !p.hasParts {
		return nil, nil
	}
	defer catch(&err)
	in := p.rerun.start(ctx)
	in.tracksParts = true
	return in.assembleParts(in.runScript(p.rerun.src)), nil
}

// A rerun is all that a script depended on.
type rerun struct {
	src     Source
	options Options
	read    map[string]Source
	files   []file
}

func (r *rerun) start(ctx context.Context) *interpreter {
	in := newInterpreter(ctx, r.options)
	maps.Copy(in.read, r.read)
	return in
}

// A piece is the share of a shape that is in one part, or in none if the name is "".
// It is not divided further.
type piece struct {
	name string
	shape
}

// pieces has at least one piece, and no two of one name.
func (s shape) pieces() []piece {
	if s.parts == nil {
		return []piece{{shape: s}}
	}
	return *s.parts
}

func (s shape) undivided() shape {
	s.parts = nil
	return s
}

func indexOfPiece(pieces []piece, name string) int {
	return slices.IndexFunc(pieces, func(p piece) bool { return p.name == name })
}

// namePart replaces any names within the shape, as color does its colours.
func namePart(in *interpreter, args []value) value {
	name := in.needPartName(args[1])
	return in.mapLeaves(args[0], func(v value) value {
		s := in.needShape(v)
		if in.tracksParts {
			s.parts = &[]piece{{name, s.undivided()}}
		}
		return s
	})
}

func (in *interpreter) needPartName(v value) string {
	const example = `for example: part(s, "lid"), or part(s, "peg " + i)`
	if _, ok := v.(text); !ok {
		in.fail(in.here, "a part's name is a string, not "+v.describe(), example)
	}
	name := strings.TrimSpace(in.needText(v))
	switch {
	case name == "":
		in.fail(in.here, "a part's name cannot be empty", example)
	case utf8.RuneCountInString(name) > maxPartName:
		in.fail(in.here, fmt.Sprintf("a part's name has at most %d characters", maxPartName), example)
	case strings.ContainsRune(name, utf8.RuneError):
		in.fail(in.here, "a part's name has a letter that could not be read, shown as \ufffd", syntax.EncodingHint)
	case strings.ContainsFunc(name, isUnwritable):
		in.fail(in.here, "a part's name cannot hold line breaks, tabs or other control characters", example)
	}
	if in.partNames[name] = true; len(in.partNames) > maxParts {
		in.fail(in.here, fmt.Sprintf("there are more than %d parts", maxParts), "shapes that are given one name are one part")
	}
	return name
}

// isUnwritable holds for what would end a line of a file, or is not allowed in XML.
func isUnwritable(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

// withParts does the same to a shape and to each of its pieces.
func (in *interpreter) withParts(s shape, change func(shape) shape) shape {
	result := change(s.undivided())
	if s.parts != nil {
		in.spend(len(*s.parts))
		pieces := slices.Clone(*s.parts)
		for i := range pieces {
			pieces[i].shape = change(pieces[i].shape)
		}
		result.parts = &pieces
	}
	return result
}

// joinParts gives the pieces of a union. What a seam adds goes to those of a.
func (in *interpreter) joinParts(a, b shape, how seam) *[]piece {
	if a.parts == nil && b.parts == nil {
		return nil
	}
	pieces, others := slices.Clone(a.pieces()), b.pieces()
	in.spend(len(pieces) * (1 + len(others)/16))
	for i, p := range pieces {
		if how.function != "" && (len(others) > 1 || others[0].name != p.name) {
			pieces[i].field = in.withSeam(p.shape, b, how)
		}
	}
	if len(others) > 1 {
		how = sharp
	}
	for _, other := range others {
		if i := indexOfPiece(pieces, other.name); i >= 0 {
			pieces[i].shape = in.join(pieces[i].shape, other.shape, how)
		} else {
			pieces = append(pieces, other)
		}
	}
	return &pieces
}

// withSeam is a, and what a seam with b adds to it. That reaches as far into b as it does
// along it: cut off at b's surface, it would end in an edge too thin to mesh.
func (in *interpreter) withSeam(a, b shape, how seam) expr.ID {
	fa := in.defined(a)
	return in.operation(expr.Max, in.lowest(fa, in.defined(b), how), in.operation(expr.Sub, fa, in.node(how.size)))
}

// chooseParts gives the pieces of a shape that is a where f is below zero, and b elsewhere.
func (in *interpreter) chooseParts(f expr.ID, a, b shape) *[]piece {
	if a.parts == nil && b.parts == nil {
		return nil
	}
	nowhere := in.graph.Const(far)
	a = in.withParts(a, func(s shape) shape { return shape{field: in.choose(f, s.field, nowhere), color: s.color} })
	b = in.withParts(b, func(s shape) shape { return shape{field: in.choose(f, nowhere, s.field), color: s.color} })
	return in.joinParts(a, b, sharp)
}

func (in *interpreter) assembleParts(drawn []shape) []Part {
	var names []string
	shapesOf, curves := map[string][]shape{}, 0
	for _, s := range drawn {
		for _, p := range s.pieces() {
			if shapesOf[p.name] == nil {
				names = append(names, p.name)
			}
			if p.isEquation { // in the colour that it has in the whole
				p.color = in.curveColor(p.shape, curves)
			}
			shapesOf[p.name] = append(shapesOf[p.name], p.shape)
		}
		if s.isEquation {
			curves++
		}
	}
	if slices.Equal(names, []string{""}) {
		return nil
	}
	parts, drawings := make([]Part, len(names)), make([][]shape, len(names))
	for i, name := range names {
		drawings[i] = shapesOf[name]
	}
	for i, program := range in.assemble(drawings...) {
		parts[i] = Part{names[i], program}
	}
	if i := slices.Index(names, ""); i >= 0 {
		parts[i].Name = restName
		for n := 2; slices.Contains(names, parts[i].Name); n++ {
			parts[i].Name = fmt.Sprint(restName, " ", n)
		}
	}
	return parts
}
