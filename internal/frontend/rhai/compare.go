package rhai

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// compare gives nil for values of one kind that has no order.
func (m *machine) compare(operator string, a, b value) value {
	if is[tree](a) || is[tree](b) {
		m.fail("a Tree cannot be compared", cmp.Or(m.kindHint(a, b), "for the shape where a < b, write a - b; for -1, 0 or 1, write compare(a, b)"))
	}
	// order is below, at or above zero, or NaN if they are unlike.
	order := math.NaN()
	x, aIsNumber := asNumber(a)
	y, bIsNumber := asNumber(b)
	switch {
	case is[integer](a) && is[integer](b):
		order = float64(cmp.Compare(a.(integer), b.(integer)))
	case aIsNumber && bIsNumber:
		order = floatOrder(x, y)
		if math.IsNaN(order) {
			return boolean(false) // even for !=
		}
	case (is[text](a) || is[char](a)) && (is[text](b) || is[char](b)), is[boolean](a) && is[boolean](b):
		order = float64(strings.Compare(m.show(a), m.show(b)))
	case (is[vector](a) || is[axis](a) || is[plane](a)) && a.describe() == b.describe():
		return nil
	case operator != "==" && operator != "!=":
		if is[*array](a) && is[*array](b) || is[*object](a) && is[*object](b) {
			return nil
		}
	case m.alike(a, b):
		order = 0
	}
	switch operator {
	case "==":
		return boolean(order == 0)
	case "!=":
		return boolean(order != 0)
	case "<":
		return boolean(order < 0)
	case "<=":
		return boolean(order <= 0)
	case ">":
		return boolean(order > 0)
	}
	return boolean(order >= 0)
}

// floatOrder takes floats that differ only by a rounding as equal.
func floatOrder(a, b float64) float64 {
	difference := a - b
	if a*b != 0 {
		difference /= max(math.Abs(a), math.Abs(b))
	}
	if math.Abs(difference) <= 0x1p-52 {
		return 0
	}
	return difference
}

func (m *machine) equal(a, b value) bool {
	m.descend()
	defer func() { m.depth-- }()
	return m.operate("==", a, b) == boolean(true)
}

// alike is == for what has no order.
func (m *machine) alike(a, b value) bool {
	switch {
	case is[*array](a) && is[*array](b):
		return slices.EqualFunc(a.(*array).items, b.(*array).items, m.equal)
	case is[*object](a) && is[*object](b):
		return maps.EqualFunc(a.(*object).entries, b.(*object).entries, m.equal)
	}
	return a == b
}

// contains gives nil if whole cannot hold such a part.
func (m *machine) contains(whole, part value) value {
	switch whole := whole.(type) {
	case *array:
		return boolean(slices.ContainsFunc(whole.items, func(item value) bool { return m.equal(item, part) }))
	case *object:
		return boolean(whole.entries[m.key(part)] != nil)
	case text:
		if is[text](part) || is[char](part) {
			return boolean(strings.Contains(m.show(whole), m.show(part)))
		}
	case intRange:
		if n, ok := part.(integer); ok {
			return boolean(whole.has(n))
		}
	}
	return nil
}
