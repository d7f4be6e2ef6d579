package rhai

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A value is what an expression gives.
type value interface {
	// describe says what it is, for a message: "an integer".
	describe() string
}

type (
	unit    struct{}
	boolean bool
	integer int64
	float   float64
	char    rune
	text    string
	// A tree is Fidget's word for a field.
	tree expr.ID

	// Arrays and maps are values, not references. They are copied only when they are
	// changed, and then only if they have ever had more than one holder.
	array struct {
		items   []value
		holders int
	}
	object struct {
		entries map[string]value
		holders int
	}

	// An intRange is from..to or from..=to.
	intRange struct {
		from, to    integer
		includesEnd bool
	}
	// A stepped is range(from, to, step).
	stepped[T number] struct{ from, to, step T }
)

type number interface {
	integer | float
	value
}

const treeX, treeY, treeZ = tree(expr.X), tree(expr.Y), tree(expr.Z)

func (unit) describe() string       { return "()" }
func (boolean) describe() string    { return "a boolean" }
func (integer) describe() string    { return "an integer" }
func (float) describe() string      { return "a float" }
func (char) describe() string       { return "a character" }
func (text) describe() string       { return "a string" }
func (tree) describe() string       { return "a Tree" }
func (a *array) describe() string   { return fmt.Sprintf("an array of %d", len(a.items)) }
func (*object) describe() string    { return "a map" }
func (intRange) describe() string   { return "a range" }
func (stepped[T]) describe() string { return "a range" }

// describeAll gives "a Tree, a float and a map".
func describeAll(values ...value) string {
	if len(values) == 0 || len(values) > 8 {
		return count(len(values), "argument")
	}
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = v.describe()
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return words[0]
}

func is[T value](v value) bool {
	_, ok := v.(T)
	return ok
}

func asNumber(v value) (float64, bool) {
	if n, ok := v.(integer); ok {
		return float64(n), true
	}
	f, ok := v.(float)
	return float64(f), ok
}

// hold notes that v is now kept in one more place.
func hold(v value) value {
	switch v := v.(type) {
	case *array:
		v.holders++
	case *object:
		v.holders++
	}
	return v
}

// mapCost is the steps that an entry of a map counts as, for its memory.
const mapCost = 8

func (m *machine) newArray(items []value) *array {
	m.spend(mapCost + len(items)) // an array takes about as much memory as an entry of a map
	for _, item := range items {
		hold(item)
	}
	return &array{items: items}
}

// own gives what the holder of v may change, in the place of v.
func (m *machine) own(v value) value {
	switch v := v.(type) {
	case *array:
		if v.holders > 1 {
			return hold(m.newArray(slices.Clone(v.items)))
		}
	case *object:
		if v.holders > 1 {
			m.spend(mapCost * len(v.entries))
			for _, entry := range v.entries {
				hold(entry)
			}
			return hold(&object{entries: maps.Clone(v.entries)})
		}
	}
	return v
}

func (a *array) all() iter.Seq[value] { return slices.Values(a.items) }

func (r intRange) has(n integer) bool { return r.from <= n && (n < r.to || r.includesEnd && n == r.to) }

func (r intRange) all() iter.Seq[value] {
	return func(yield func(value) bool) {
		for n := r.from; r.has(n) && yield(n); {
			n++
		}
	}
}

func (r stepped[T]) all() iter.Seq[value] {
	return func(yield func(value) bool) {
		// The test against the start ends a range that overflows.
		for n := r.from; (r.step > 0 && r.from <= n && n < r.to || r.step < 0 && r.from >= n && n > r.to) && yield(n); {
			n += r.step
		}
	}
}

func (m *machine) needBoolean(v value) boolean {
	b, ok := v.(boolean)
	switch {
	case is[tree](v):
		m.fail("expected a boolean, not a Tree", treesVary)
	case !ok:
		m.fail("expected a boolean, not "+v.describe(), "compare it, as in n > 0")
	}
	return b
}

const treesVary = "a Tree has another value at every point: use min, max, compare, and, or or not"

// kindHint explains the usual reasons why one of some values is of the wrong kind.
func (m *machine) kindHint(values ...value) string {
	for _, v := range values {
		switch v := v.(type) {
		case unit:
			return "() is what a let gives, or an if without else: a function gives its last statement"
		case plane:
			return `a plane is not a shape; for the shape, write plane(#{ axis: "z", offset: 0.5 })`
		case tree:
			if _, isConstant := m.builder.Graph.Constant(expr.ID(v)); isConstant {
				return "maths on an integer gives a Tree, as do square and ceil: for a number, write sqrt(2.0), a * a or ceiling(a)"
			}
		}
	}
	return ""
}
