package script

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const maxListDepth = 100

// A value is what an expression gives.
type value interface {
	// describe says what it is, for a message: "a number".
	describe() string
}

type (
	// A number that was computed from a parameter also has a node, so that the
	// parameter stays a variable of the graph. Otherwise node is 0.
	number struct {
		v    float64
		node expr.ID
	}
	boolean bool
	text    string
	// A field is a node that may have another value at every point.
	field expr.ID
	list  struct {
		items []value
		depth int // of the lists within it
	}
	shape struct{ build.Shape }
	// A gridValue is a picture, or any other grid of numbers.
	gridValue struct{ grid.Source }
	closure   struct {
		*syntax.Function
		scope *scope
	}
	// nothing is what a binding gives, or an if with no branch taken.
	nothing struct{}
)

func (number) describe() string   { return "a number" }
func (boolean) describe() string  { return "a boolean" }
func (text) describe() string     { return "a string" }
func (field) describe() string    { return "a field" }
func (l *list) describe() string  { return fmt.Sprintf("a list of %d", len(l.items)) }
func (shape) describe() string    { return "a shape" }
func (*closure) describe() string { return "a function" }
func (*builtin) describe() string { return "a function" }
func (nothing) describe() string  { return "nothing" }

func (g gridValue) describe() string {
	rows, cols := g.Size()
	return fmt.Sprintf("a grid of %d × %d", rows, cols)
}

func shapeOf(id expr.ID) shape { return shape{build.Shape{Field: id}} }

// plain makes a number that depends on no parameter.
func plain(v float64) number { return number{v: v} }

// smallNumbers are values already. Making a value of a number allocates, and most that scripts spell out are small and whole.
var smallNumbers = func() (all [256]value) {
	for i := range all {
		all[i] = plain(float64(i))
	}
	return all
}()

// literal is for a number as it is written.
func literal(v float64) value {
	if i := uint8(v); math.Float64bits(float64(i)) == math.Float64bits(v) {
		return smallNumbers[i]
	}
	return plain(v)
}

// isZero reports whether v is the number 0, whatever the parameters are.
func isZero(v value) bool { return v == plain(0) }

func isFunction(v value) bool {
	switch v.(type) {
	case *closure, *builtin:
		return true
	}
	return false
}

func (in *interpreter) newList(items []value) *list {
	in.budget.Spend(1 + len(items))
	l := &list{items: items}
	for _, item := range items {
		if inner, ok := item.(*list); ok {
			l.depth = max(l.depth, inner.depth+1)
			in.budget.Charge(1) // for the collector's work on what is kept
		}
	}
	if l.depth >= maxListDepth {
		in.report.Fail(fmt.Sprintf("lists are nested more than %d deep", maxListDepth), "build one flat list with for")
	}
	return l
}

// numbers makes a list of plain numbers.
func (in *interpreter) numbers(values ...float64) *list {
	items := make([]value, len(values))
	for i, v := range values {
		items[i] = plain(v)
	}
	return in.newList(items)
}

// roomFor allocates the items of a new list. Those past a point's three cost an extra step, for their memory.
func (in *interpreter) roomFor(n int) []value {
	in.budget.Spend(max(n-3, 0))
	return make([]value, n)
}

// mapLeaves applies f to v, or to each item of v, however deep its lists go.
func (in *interpreter) mapLeaves(v value, f func(value) value) value {
	l, ok := v.(*list)
	if !ok {
		return f(v)
	}
	items := in.roomFor(len(l.items))
	for i, item := range l.items {
		items[i] = in.mapLeaves(item, f)
	}
	return in.newList(items)
}

// zipLeaves applies f element by element. A single value goes with every item of a list.
func (in *interpreter) zipLeaves(a, b value, f func(a, b value) value) value {
	left, leftIsList := a.(*list)
	right, rightIsList := b.(*list)
	switch {
	case !leftIsList:
		return in.mapLeaves(b, func(b value) value { return f(a, b) })
	case !rightIsList:
		return in.mapLeaves(a, func(a value) value { return f(a, b) })
	case len(left.items) != len(right.items):
		in.report.Fail(fmt.Sprintf("%s cannot be paired with %s", a.describe(), b.describe()), "lists work element by element, so they need the same length")
	}
	items := in.roomFor(len(left.items))
	for i := range items {
		items[i] = in.zipLeaves(left.items[i], right.items[i], f)
	}
	return in.newList(items)
}

// leaves appends what is in v, however deep its lists go.
func (in *interpreter) leaves(all []value, v value) []value {
	l, ok := v.(*list)
	if !ok {
		return append(all, v)
	}
	in.budget.Spend(len(l.items))
	all = slices.Grow(all, len(l.items))
	for _, item := range l.items {
		all = in.leaves(all, item)
	}
	return all
}

func (in *interpreter) wrongKind(v value, wanted string) {
	in.report.Fail(fmt.Sprintf("expected %s, not %s", wanted, v.describe()), kindHint(v, wanted))
}

// node is v as a node of the graph.
func (in *interpreter) node(v value) expr.ID {
	switch v := v.(type) {
	case number:
		if v.node != 0 {
			return v.node
		}
		return in.builder.Const(float32(v.v))
	case field:
		return expr.ID(v)
	case shape:
		return v.Field
	}
	in.wrongKind(v, "a number or a field")
	return 0
}

// needNumber gives v's number for the script itself to use, which fixes any parameter that it came from.
func (in *interpreter) needNumber(v value) float64 {
	n, ok := v.(number)
	if !ok {
		in.wrongKind(v, "a number")
	}
	if n.node != 0 {
		in.env.Params.Fix(n.node)
	}
	return n.v
}

func (in *interpreter) needFinite(v value) float64 {
	n := in.needNumber(v)
	if !(math.Abs(n) <= math.MaxFloat32) {
		in.report.Fail(fmt.Sprintf("expected an ordinary number, not %g", n), notFiniteHint)
	}
	return n
}

func (in *interpreter) needText(v value) string {
	t, ok := v.(text)
	if !ok {
		in.wrongKind(v, "a string")
	}
	in.budget.Spend(len(t) / 8) // whoever needs it goes on to read it
	return string(t)
}

func (in *interpreter) needList(v value) []value {
	l, ok := v.(*list)
	if _, isGrid := v.(gridValue); isGrid {
		in.report.Fail("expected a list, not "+v.describe(), "its size is rows(g) by cols(g), and sample(g, u, v) reads it")
	} else if !ok {
		in.report.Fail("expected a list, not "+v.describe(), "make one with [a, b, c] or range(n)")
	}
	return l.items
}
