package codegen

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// width is how long an expression may grow before a part of it is given a name.
const width = 76

// A body is the statements of a function that evaluates a formula. A node that is used once is
// written where it is used, as a person would, and the others become variables.
type body struct {
	*unit
	formula   expr.Formula
	store     store
	uses      []int32
	intervals []expr.Interval
	// arguments names the variables of the graph.
	arguments map[int]string
	names     namespace
	terms     []term
	lines     []string
	named     int
}

// A term is a node that has been written.
type term struct {
	phrase
	// isDual is for a node that depends on the point, in a function that gives the gradient.
	isDual bool
	// isOpen says that the phrase is more than a name or a number.
	isOpen bool
}

// body writes the statements that evaluate f. It is empty if ctx ends.
func (u *unit) body(ctx context.Context, f expr.Formula, s store, arguments map[int]string, taken namespace, ofDuals bool) string {
	b := &body{unit: u, formula: f, store: s, uses: f.Uses(), intervals: intervalsOf(f.Graph), arguments: arguments, names: maps.Clone(taken), terms: make([]term, f.Graph.Len())}
	for id, uses := range b.uses {
		switch n := f.Graph.Node(expr.ID(id)); {
		case ctx.Err() != nil:
			return ""
		case uses == 0 || n.Op == expr.Data || n.Op == expr.Argument:
		case n.IsLeaf():
			b.terms[id] = b.leaf(n, ofDuals)
		default:
			b.terms[id] = b.operation(n)
			if uses > 1 {
				b.name(expr.ID(id))
			}
		}
	}
	result := b.operand(f.Outputs[0], ofDuals)
	if len(f.Outputs) == 3 { // a colour
		result = call("vec3", result, b.operand(f.Outputs[1], false), b.operand(f.Outputs[2], false))
	}
	b.lines = append(b.lines, "return "+result.text)
	return indent + strings.Join(slices.Concat(b.unused(), b.lines), ";\n"+indent) + ";"
}

// intervalsOf bounds each node, whatever the point and the arguments. Unlike [expr.Graph.Ranges], it lets
// those be infinite or NaN, as a caller of generated code may.
func intervalsOf(g *expr.Graph) []expr.Interval {
	intervals := make([]expr.Interval, g.Len())
	for id := range intervals {
		switch n := g.Node(expr.ID(id)); {
		case n.Op == expr.Const:
			intervals[id] = expr.Exactly(n.Value())
		case n.IsLeaf():
			intervals[id] = expr.Interval{Lo: -f32.Inf, Hi: f32.Inf, NaN: expr.MaybeNaN}
		default:
			intervals[id] = n.Op.Range(intervals[n.A], intervals[n.B])
		}
	}
	return intervals
}

// unused keeps C's compilers from warning of the arguments that the formula does not read.
func (b *body) unused() (lines []string) {
	if b.family != familyC && b.family != familyCPP {
		return nil
	}
	idle := maps.Clone(b.arguments)
	for id, uses := range b.uses {
		if n := b.formula.Graph.Node(expr.ID(id)); n.Op == expr.Axis && uses == 0 {
			lines = append(lines, "(void)"+axes[n.Index()])
		} else if n.Op == expr.Var && uses > 0 {
			delete(idle, n.Index())
		}
	}
	for _, index := range slices.Sorted(maps.Keys(idle)) {
		lines = append(lines, "(void)"+idle[index])
	}
	return lines
}

var axes = []string{"x", "y", "z"}

func (b *body) leaf(n expr.Node, ofDuals bool) term {
	switch {
	case n.Op == expr.Const:
		return term{phrase: b.float(n.Value())}
	case n.Op == expr.Var:
		return term{phrase: atom(b.arguments[n.Index()])}
	case !ofDuals:
		return term{phrase: atom(axes[n.Index()])}
	}
	parts := []phrase{atom(axes[n.Index()]), b.number(0), b.number(0), b.number(0)}
	parts[1+n.Index()] = b.number(1)
	return b.declare("p"+axes[n.Index()], term{phrase: b.construct(b.dual(), parts...), isDual: true})
}

func (b *body) declare(wanted string, t term) term {
	name, typeName := b.names.unique(localName(wanted, b.prefix)), b.scalars["float32"]
	if t.isDual {
		typeName = b.dual()
	}
	b.lines = append(b.lines, b.local(typeName, name, t.phrase, false))
	return term{phrase: atom(name), isDual: t.isDual}
}

// name puts a node in a variable, if it is not in one.
func (b *body) name(id expr.ID) {
	if b.terms[id].isOpen {
		b.named++
		b.terms[id] = b.declare("t"+strconv.Itoa(b.named), b.terms[id])
	}
}

func (b *body) operand(id expr.ID, asDual bool) phrase {
	if t := b.terms[id]; asDual && !t.isDual {
		return b.apply(b.helper("Fixed"), t.phrase)
	}
	return b.terms[id].phrase
}

// operation writes n, naming its longest operands until it fits on a line.
func (b *body) operation(n expr.Node) term {
	operands := []expr.ID{n.A, n.B}
	var table expr.Table
	if n.Op == expr.Lookup {
		var at [3]expr.ID
		table, at = b.formula.Graph.Arguments(n)
		operands = at[:]
		// Lookups may share the nodes that hold their first two arguments.
		if second := b.formula.Graph.Node(n.A); b.uses[n.A] > 1 || b.uses[second.A] > 1 {
			b.name(at[0])
			b.name(at[1])
		}
	} else if _, isNumber := b.formula.Graph.Constant(n.A); isNumber && n.Op == expr.Add { // x + 3 reads better than 3 + x
		slices.Reverse(operands)
	}
	isDual := slices.ContainsFunc(operands, func(id expr.ID) bool { return b.terms[id].isDual })
	if table == nil && !isDual {
		for i, id := range operands {
			if repeats(n.Op, i) {
				b.name(id)
			}
		}
	}
	return b.fitted(operands, isDual, func(given []phrase) phrase {
		switch {
		case table != nil && isDual:
			return b.lookUp(b.store, table, true, given)
		case table != nil:
			return atom(b.lookUp(b.store, table, false, given).text + "." + b.field(b.helper("Dual").Type(), "Value"))
		case isDual:
			return b.differentiate(n.Op, given[0], given[1])
		case n.Op == expr.Sqrt && b.intervals[n.A].Lo >= 0 && b.builtin(b.helper("Sqrt")) == "": // it needs no guard
			return b.apply(b.helper("root"), given[0])
		}
		return b.value(n.Op, given[0], given[1])
	})
}

// fitted puts the longest operand in a variable until what write gives is short enough.
func (b *body) fitted(operands []expr.ID, isDual bool, write func([]phrase) phrase) term {
	given := make([]phrase, len(operands))
	for {
		longest := expr.ID(-1)
		for i, id := range operands {
			given[i] = b.operand(id, isDual)
			if t := b.terms[id]; t.isOpen && (longest < 0 || len(t.text) > len(b.terms[longest].text)) {
				longest = id
			}
		}
		if p := write(given); len(p.text) <= width || longest < 0 {
			return term{phrase: p, isDual: isDual, isOpen: true}
		}
		b.name(longest)
	}
}
