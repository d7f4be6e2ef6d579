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

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/kinds"
	"github.com/zeroset3d/zeroset/internal/table/shader"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxInlineWords is the most data that is written into the source in a dialect that has buffers.
// Drivers keep a constant array in 64 kB, and some give each word 16 bytes.
const MaxInlineWords = 4096

// readerText is the entry to one kind of table. It does what package lookup does on the CPU: it
// passes NaN on, and clamps the arguments. A model's source has only the kinds that it reads.
const readerText = `
// %[1]sTable gives a table's value, and its slopes by a, b and c.
func %[1]sTable(words []float32, table int32, a, b, c float32) f32.Dual {
	if f32.IsNaN(a) || f32.IsNaN(b) || f32.IsNaN(c) {
		return f32.Fixed(f32.NaN())
	}
	s := %[1]sSample(words, table, shader.Vector{shader.WithinReach(a), shader.WithinReach(b), shader.WithinReach(c)})
	return f32.Dual{s.Value, s.Dx, s.Dy, s.Dz}
}

func dual_%[1]sTable(words []float32, table int32, a, b, c f32.Dual) f32.Dual {
	return f32.Chain3(%[1]sTable(words, table, a.Value, b.Value, c.Value), a, b, c)
}
`

// sampleHead starts the function NAMESample, as [table.Kind] has it.
const sampleHead = "\nfunc %sSample(words []float32, table int32, p shader.Vector) shader.Sample"

// vectorNames are what generated source calls the methods of a shader.Vector.
var vectorNames = map[string]string{"Add": "plus", "Sub": "minus", "Scale": "times", "Dot": "inner", "Cross": "outer", "Abs": "sizes"}

// addTables checks each kind's shader as a package of its own, so that their names cannot clash.
// Then it makes a reader for each, and one called any, which goes by the tag.
func (l *library) addTables() {
	l.shader = l.check("shader", []*ast.File{l.parse("shader/shader.go", shader.Source)})
	l.aliases = map[types.Object]types.Object{l.shader.Scope().Lookup("Sqrt"): l.helper("root")}

	text, byTag := "package readers\nimport (\"f32\"; \"shader\")\n", ""
	for i, kind := range kinds.All {
		text += fmt.Sprintf(sampleHead+readerText, kind.Name) // with no body: it is an alias
		sample := fmt.Sprintf("return %sSample(words, table, p)", kind.Name)
		if i < len(kinds.All)-1 {
			sample = fmt.Sprintf("if words[table] == %d { %s }", kind.Tag, sample)
		}
		byTag += sample + "\n"
	}
	text += fmt.Sprintf(sampleHead+" {\n%[2]s}\n"+readerText, "any", byTag)
	l.readers = l.check("readers", []*ast.File{l.parse("readers.go", text)})

	for _, kind := range kinds.All {
		own, name := l.check(kind.Name, []*ast.File{l.parse(kind.Name+"/shader.go", kind.Shader)}), kind.Name+"Sample"
		if own.Scope().Lookup(name) == nil {
			panic("BUG: the shader of a kind of table has no function " + name)
		}
		l.aliases[l.readers.Scope().Lookup(name)] = own.Scope().Lookup(name)
	}
}

// A store is the packed tables of a formula, end to end.
type store struct {
	words []float32
	start map[expr.Table]int
}

func storeOf(ctx context.Context, formulas ...expr.Formula) (store, error) {
	s := store{start: map[expr.Table]int{}}
	for _, f := range formulas {
		for _, t := range f.Tables() {
			if err := cmp.Or(s.add(t), ctx.Err()); err != nil {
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
	words, err := table.Pack(t)
	s.start[t], s.words = len(s.words), append(s.words, words...)
	if len(s.words) > table.MaxWords {
		return fmt.Errorf("the model's tables are too large for a shader: together they take more than %d numbers", table.MaxWords)
	}
	return err
}

// finite spells a word. Only the bounds in a header are ever infinite.
func (u *unit) finite(word float32) phrase {
	return u.number(min(max(word, -math.MaxFloat32), math.MaxFloat32))
}

// lookUp reads a table at floats or at duals. Either way the result is a Dual.
func (u *unit) lookUp(s store, t expr.Table, ofDuals bool, at []phrase) phrase {
	name := kinds.Tagged(int(s.words[s.start[t]+shader.Tag])).Name + "Table"
	if ofDuals {
		name = "dual_" + name
	}
	return u.apply(u.readers.Scope().Lookup(name), append([]phrase{atom(strconv.Itoa(s.start[t]))}, at...)...)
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
