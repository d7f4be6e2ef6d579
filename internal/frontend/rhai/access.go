package rhai

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A step is [key], .property or .method(…).
type step struct {
	place
	key      node
	property string
	method   *call
}

// A selector is a step that picks a part, with its key evaluated.
type selector struct {
	place
	key        value
	isProperty bool
}

// selector gives a nil key if a jump cut it short.
func (m *machine) selector(s step) selector {
	if s.key == nil {
		return selector{s.place, text(s.property), true}
	}
	return selector{s.place, m.eval(s.key), false}
}

// A location is a variable or a part of one. With no cell, it is a value that is kept nowhere.
type location struct {
	cell       *value
	path       []selector
	isConstant bool
}

func (m *machine) locate(n node) location {
	if r, ok := n.(*reference); ok {
		return location{cell: r.cell(m), isConstant: r.variable != nil && r.variable.isConstant}
	}
	return location{}
}

type postfix struct {
	place
	base  node
	steps syntax.Run[step]
}

func (n *postfix) eval(m *machine) value {
	v, at := m.eval(n.base), m.locate(n.base)
	for s := range n.steps.All {
		if v == nil {
			break
		}
		if s.method != nil {
			v, at = m.callMethod(s.method, v, at), location{}
			continue
		}
		part := m.selector(*s)
		if part.key == nil {
			return nil
		}
		v, at.path = m.get(v, part), append(at.path, part)
	}
	return v
}

type assignment struct {
	place
	target   *reference
	path     []step
	operator string // "+" for +=, and "" for =
	value    node
}

func (n *assignment) eval(m *machine) value {
	v, cell := m.eval(n.value), n.target.cell(m)
	if v == nil {
		return nil
	}
	m.here = n.target.where()
	if cell == nil {
		m.fail(fmt.Sprintf("there is no variable %.60q to change", n.target.name), fmt.Sprintf("declare it: let %.60s = …;", n.target.name))
	}
	hold(v)
	path := make([]selector, len(n.path))
	for i, s := range n.path {
		path[i] = m.selector(s)
		if path[i].key == nil {
			return nil
		}
	}
	*cell = m.update(*cell, path, n.operator == "", func(old value) value {
		m.here = n.where()
		switch {
		case n.operator == "":
			return v
		case n.operator == "+" && is[*array](old):
			return m.grow(old, v)
		}
		return hold(m.operate(n.operator, old, v))
	})
	return unit{}
}

// grow is += on an array.
func (m *machine) grow(old, more value) value {
	a := m.own(old).(*array)
	added := []value{more}
	if other, ok := more.(*array); ok {
		added = other.items
	}
	a.items = append(a.items, m.newArray(added).items...)
	return a
}

// update gives v with the part at path changed. If mayAdd, the path may end in a new key of a map.
func (m *machine) update(v value, path []selector, mayAdd bool, change func(old value) value) value {
	if len(path) == 0 {
		return change(v)
	}
	m.descend()
	defer func() { m.depth-- }()
	v, s := m.own(v), path[0]
	var part value
	if !mayAdd || len(path) > 1 || !is[*object](v) || !is[text](s.key) {
		part = m.get(v, s)
	}
	part = m.update(part, path[1:], mayAdd, change)
	m.here = s.where()
	return m.put(v, s, part)
}

func (m *machine) put(v value, s selector, part value) value {
	switch v := v.(type) {
	case *array:
		if !s.isProperty {
			v.items[m.position(v, s.key)] = part
			return v
		}
	case *object:
		m.spend(mapCost)
		v.entries[m.key(s.key)] = part
		return v
	case vector:
		f, ok := part.(float)
		if !ok {
			m.fail("a vector's component must be set to a float, not "+part.describe(), "write 2.0 for 2, or use to_float")
		}
		v.xyz[v.component(s)] = float64(f)
		return v
	}
	m.fail(fmt.Sprintf("this part of %s cannot be changed", v.describe()), "")
	return nil
}

func (m *machine) get(v value, s selector) value {
	m.here = s.where()
	switch v := v.(type) {
	case *array:
		if !s.isProperty {
			return v.items[m.position(v, s.key)]
		}
	case *object:
		key := m.key(s.key)
		if v.entries[key] == nil {
			m.fail(fmt.Sprintf("the map has no key %.60q", key), cmp.Or(diag.DidYouMean(key, maps.Keys(v.entries)), `test for one with "key" in map`))
		}
		return v.entries[key]
	case vector:
		if i := v.component(s); i >= 0 {
			return float(v.xyz[i])
		}
	}
	if !s.isProperty {
		m.fail(v.describe()+" has no items", "arrays and maps take [ ]; vectors have .x, .y and .z")
	}
	if s.key == text("len") && (is[*array](v) || is[text](v)) {
		return length(m, []value{v})
	}
	m.fail(fmt.Sprintf("%s has no property %.60q", v.describe(), s.key),
		fmt.Sprintf("a vec2 has .x and .y, and a vec3 also .z; to call a function, write .%.60s(…)", s.key))
	return nil
}

// component gives -1 if s picks none.
func (v vector) component(s selector) int {
	if name, _ := s.key.(text); s.isProperty && len(name) == 1 {
		return strings.Index("xyz"[:v.size], string(name))
	}
	return -1
}

func (m *machine) key(v value) string {
	key, ok := v.(text)
	if !ok {
		m.fail("a map's key is a string, not "+v.describe(), `write m.radius or m["radius"]`)
	}
	m.spend(len(key) / textCost)
	return string(key)
}

func (m *machine) position(a *array, v value) int {
	i, ok := v.(integer)
	if !ok {
		m.fail("an array's index is an integer, not "+v.describe(), "make a float one with to_int")
	}
	n := integer(len(a.items))
	if i < -n || i >= n {
		m.fail(fmt.Sprintf("%s has no item %d", a.describe(), i), "items are counted from 0, or back from -1")
	}
	return int((i + n) % n)
}
