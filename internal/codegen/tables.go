package codegen

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/table/gpubuffer"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxInlineWords is the most data that is written into the source in a dialect that has buffers.
// Drivers keep a constant array in 64 kB, and some give each word 16 bytes.
const MaxInlineWords = 4096

// tableKinds are the kinds in package packed, from 1. Each has a function KINDSample there.
var tableKinds = []string{1: "grid", "outline", "mesh"}

// A reader follows the rules of package lookup for one kind of table, so that the others are left out.
const reader = `
// %[1]sTable gives a table's value, and its slopes by a, b and c.
func %[1]sTable(words []float32, table int32, a, b, c float32) f32.Dual {
	if f32.IsNaN(a) || f32.IsNaN(b) || f32.IsNaN(c) {
		return f32.Fixed(f32.NaN())
	}
	s := %[2]s
	return f32.Dual{s.value, s.dx, s.dy, s.dz}
}

func dual_%[1]sTable(words []float32, table int32, a, b, c f32.Dual) f32.Dual {
	return f32.Chain3(%[1]sTable(words, table, a.Value, b.Value, c.Value), a, b, c)
}
`

const readersHead = `package packed

import "f32"

func abs(a float32) float32
func sqrt(a float32) float32

func withinReach(a float32) float32 { return min(max(a, -tableReach), tableReach) }
`

func (l *library) addTables() {
	text := readersHead + fmt.Sprintf(reader, "any", "lookup(words, table, a, b, c)")
	for _, kind := range tableKinds[1:] {
		text += fmt.Sprintf(reader, kind, kind+"Sample(words, table, vector{withinReach(a), withinReach(b), withinReach(c)})")
	}
	l.tables = l.check("packed", []*ast.File{l.parse("lookup.go", gpubuffer.Source), l.parse("readers.go", text)})
	l.aliases = map[types.Object]types.Object{
		l.tables.Scope().Lookup("abs"):  l.helper("Abs"),
		l.tables.Scope().Lookup("sqrt"): l.helper("root"),
	}
}

// A store is the tables of a formula, end to end.
type store struct {
	words []float32
	start map[expr.Table]int
}

func storeOf(ctx context.Context, formulas ...expr.Formula) (store, error) {
	s := store{start: map[expr.Table]int{}}
	for _, f := range formulas {
		for _, table := range f.Tables() {
			if err := cmp.Or(s.add(table), ctx.Err()); err != nil {
				return s, err
			}
		}
	}
	return s, nil
}

func (s *store) add(t expr.Table) error {
	if _, ok := s.start[t]; ok {
		return nil
	}
	table, err := gpubuffer.Pack(t)
	if s.start[t], s.words = len(s.words), append(s.words, table.Words...); len(s.words) > gpubuffer.MaxWords {
		return fmt.Errorf("the model's tables are too large for a shader: together they take more than %d numbers", gpubuffer.MaxWords)
	}
	return err
}

// finite spells a word. Only the bounds in a header are ever infinite.
func (u *unit) finite(word float32) phrase {
	return u.number(min(max(word, -math.MaxFloat32), math.MaxFloat32))
}

// lookUp reads a table at floats or at duals. Either way the result is a Dual.
func (u *unit) lookUp(s store, t expr.Table, ofDuals bool, at []phrase) phrase {
	name := tableKinds[int(s.words[s.start[t]+gpubuffer.Kind])] + "Table"
	if ofDuals {
		name = "dual_" + name
	}
	return u.apply(u.tables.Scope().Lookup(name), append([]phrase{atom(strconv.Itoa(s.start[t]))}, at...)...)
}

// declareWords makes the words readable, and reports whether the caller has to supply them.
// It stops short if ctx ends.
func (u *unit) declareWords(ctx context.Context, words []float32) (inBuffer bool) {
	if len(words) == 0 {
		return false
	}
	name := u.global("data")
	if len(words) > MaxInlineWords && u.buffer != "" {
		fetch := u.global("word")
		u.add(fmt.Sprintf("// The model's tables are %d floats, which come separately.\n"+u.buffer, len(words), name))
		u.add(fmt.Sprintf("%s {\n%sreturn %s;\n}", u.signature(u.scalars["float32"], fetch, []string{u.typed(u.scalars["int"], "i")}), indent, fmt.Sprintf(u.fetch, name)))
		u.word = func(i phrase) phrase { return call(fetch, i) }
		return true
	}
	var numbers strings.Builder
	for i, word := range words {
		switch {
		case ctx.Err() != nil:
			return false
		case i == 0:
			numbers.WriteString("\n" + indent)
		case i%8 == 0:
			numbers.WriteString(",\n" + indent)
		default:
			numbers.WriteString(", ")
		}
		numbers.WriteString(u.finite(word).text)
	}
	u.add(fmt.Sprintf("// The model's tables.\n"+u.array, name, len(words), numbers.String()+"\n"))
	u.word = func(i phrase) phrase { return atom(name + "[" + i.text + "]") }
	return false
}
