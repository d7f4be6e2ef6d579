package tape

import (
	"slices"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Template is a tape whose variables have no values yet.
type Template struct {
	code    []Instr
	outputs int
	vars    []varUse
	tables  []expr.Table
	labels  []int32
}

type varUse struct{ position, index int }

// A ref is a position in a tape, shifted left by 4, and its Kind.
type ref uint32

var inputRefs = [First]ref{ref(Immediate), 1<<4 | 1, 2<<4 | 2, 3<<4 | 4}

// instr makes an instruction, and gives the Kind of its result.
func instr(op expr.Op, a, b ref, imm float32) (Instr, ref) {
	return Instr{Encode(op, Kind(a&15), Kind(b&15)), uint32(a >> 4), uint32(b >> 4), imm}, (a | b) & ref(AllAxes)
}

// Lower turns a formula with at least one output into code. It goes depth
// first, and into the taller operand first, so that few values are live at once, much as Sethi-Ullman order does.
func Lower(f expr.Formula) *Template {
	t, _ := lower(f)
	return t
}

// lower also says where each node went.
func lower(f expr.Formula) (*Template, []ref) {
	g := f.Graph
	t := &Template{code: make([]Instr, First, First+g.Len()+len(f.Outputs)), outputs: len(f.Outputs)}
	height := heights(g)
	refs := make([]ref, g.Len()) // 0 until the node is lowered
	copy(refs, inputRefs[1:])
	emit := func(op expr.Op, a, b ref, imm float32) ref {
		in, kind := instr(op, a, b, imm)
		t.code = append(t.code, in)
		return ref(len(t.code)-1)<<4 | kind
	}

	todo := slices.Clone(f.Outputs)
	slices.Reverse(todo)
	for len(todo) > 0 {
		id := todo[len(todo)-1]
		switch n := g.Node(id); {
		case refs[id] != 0:
			todo = todo[:len(todo)-1]
		case n.Op == expr.Const:
			refs[id] = emit(expr.Const, inputRefs[0], inputRefs[0], n.Value())
		case n.Op == expr.Var:
			t.vars = append(t.vars, varUse{len(t.code), n.Index()})
			refs[id] = emit(expr.Const, inputRefs[0], inputRefs[0], 0)
		case n.Op == expr.Lookup:
			table, at := g.Arguments(n)
			if i := slices.IndexFunc(at[:], func(id expr.ID) bool { return refs[id] == 0 }); i >= 0 {
				todo = append(todo, at[i])
				break
			}
			refs[id] = emit(expr.Lookup, emit(expr.Argument, refs[at[0]], refs[at[1]], 0), refs[at[2]], t.number(table))
		default:
			a, b, imm := operands(g, n, refs)
			switch {
			case a == 0 && (b != 0 || height[n.A] >= height[n.B]):
				todo = append(todo, n.A)
			case b == 0:
				todo = append(todo, n.B)
			default:
				refs[id] = emit(n.Op, a, b, imm)
			}
		}
	}
	for _, id := range f.Outputs {
		emit(Output, refs[id], refs[id], 0)
	}
	t.code[len(t.code)-1].Code += Encode(Return-Output, 0, 0)
	return t, refs
}

// number gives a table's place in the template.
func (t *Template) number(table expr.Table) float32 {
	if !slices.Contains(t.tables, table) {
		t.tables = append(t.tables, table)
	}
	return float32(slices.Index(t.tables, table))
}

// TakesImmediate reports whether one operand of op may be the instruction's own
// number. A selection cannot, since pruning would leave no instruction to hold it.
func TakesImmediate(op expr.Op) bool {
	return op < opcode.Count && op != expr.Argument && op != expr.Lookup && op.Arity() == 2 && !IsSelection(op)
}

func operands(g *expr.Graph, n expr.Node, refs []ref) (a, b ref, imm float32) {
	if TakesImmediate(n.Op) {
		if v, ok := g.Constant(n.B); ok && f32.IsFinite(v) {
			return refs[n.A], inputRefs[0], v
		}
		if v, ok := g.Constant(n.A); ok && f32.IsFinite(v) {
			return inputRefs[0], refs[n.B], v
		}
	}
	return refs[n.A], refs[n.B], 0
}

func heights(g *expr.Graph) []int32 {
	height := make([]int32, g.Len())
	for id := range height {
		if n := g.Node(expr.ID(id)); !n.IsLeaf() {
			height[id] = 1 + max(height[n.A], height[n.B])
		}
	}
	return height
}

// Vars is the number of values that [Template.Bind] needs.
func (t *Template) Vars() int {
	count := 0
	for _, v := range t.vars {
		count = max(count, v.index+1)
	}
	for _, data := range t.tables {
		if varying, ok := data.(table.Varying); ok && len(varying.Vars()) > 0 {
			count = max(count, slices.Max(varying.Vars())+1)
		}
	}
	return count
}

var lineages atomic.Uint64

// Bind returns the tape with the variables set. What depends on them alone is
// computed here, once, and not again for every tile.
func (t *Template) Bind(values []float32) *Tape {
	bound := &Tape{code: t.code, outputs: t.outputs, labels: t.labels, lineage: lineages.Add(1)}
	for _, data := range t.tables {
		bound.tables = append(bound.tables, table.Bind(data, values))
	}
	if len(t.vars) > 0 {
		bound.code = slices.Clone(t.code)
		for _, v := range t.vars {
			bound.code[v.position].Imm = values[v.index]
		}
		bound.foldConstants()
	}
	for _, in := range bound.code[First:] {
		bound.ops |= 1 << in.Code.Op()
	}
	return bound
}

func (t *Tape) foldConstants() {
	code := t.code
	set := func(i int, value float32) { code[i], _ = instr(expr.Const, inputRefs[0], inputRefs[0], value) }
	for i := First; i < len(code)-t.outputs; i++ {
		switch in := code[i]; {
		case in.Code.Axes() != 0, in.Code.Op() == expr.Const, in.Code.Op() == expr.Argument:
		case in.Code.Op() == expr.Lookup:
			table, at := Arguments(t, i)
			set(i, lookup.Value(table, [3]float32{code[at[0]].Imm, code[at[1]].Imm, code[at[2]].Imm}))
			set(i-1, 0)
		default:
			code[0].Imm = in.Imm
			set(i, in.Code.Op().Eval(code[in.A].Imm, code[in.B].Imm))
		}
	}
}
