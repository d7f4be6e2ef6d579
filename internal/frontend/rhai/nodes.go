package rhai

import (
	"fmt"
	"iter"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A node is a statement or an expression. Only [machine.eval] calls its eval.
type node interface {
	where() span
	eval(m *machine) value
}

type place span

func (p place) where() span { return span(p) }

type literal struct {
	place
	v value
}

func (n *literal) eval(*machine) value { return n.v }

type arrayLiteral struct {
	place
	items syntax.Run[node]
}

func (n *arrayLiteral) eval(m *machine) value {
	items := m.evalAll(&n.items)
	if items == nil {
		return nil
	}
	return m.newArray(items)
}

type mapLiteral struct {
	place
	keys   []string
	values syntax.Run[node]
}

func (n *mapLiteral) eval(m *machine) value {
	values := m.evalAll(&n.values)
	if values == nil {
		return nil
	}
	m.spend(mapCost * (1 + len(values)))
	o := &object{entries: make(map[string]value, len(values))}
	for i, v := range values {
		o.entries[n.keys[i]] = hold(v)
	}
	return o
}

type prefix struct {
	place
	operator string
	operand  node
}

func (n *prefix) eval(m *machine) value {
	v := m.eval(n.operand)
	m.here = n.where()
	if v == nil {
		return nil
	}
	return m.sign(n.operator, v)
}

// A chain applies its operations in turn, from the left.
type chain struct {
	place
	first node
	rest  syntax.Run[operation]
}

// An operation is kept small, since a script may have millions.
type operation struct {
	operator operator
	start    int32 // of the operator
	operand  node
}

func (o *operation) where() span {
	return span{Start: o.start, End: o.start + int32(len(o.operator.text()))}
}

func (n *chain) eval(m *machine) value {
	left := m.eval(n.first)
	for o := range n.rest.All {
		operator, here := o.operator.text(), o.where()
		m.here = here
		if left == nil {
			return nil
		}
		if m.settles(operator, left) {
			continue
		}
		right := m.eval(o.operand)
		m.here = here
		if right == nil {
			return nil
		}
		left = m.operate(operator, left, right)
	}
	return left
}

// A block gives the value of its last statement, even one with a semicolon.
type block struct {
	place
	statements []node
}

func (n *block) eval(m *machine) value {
	var result value = unit{}
	for _, statement := range n.statements {
		m.here = statement.where()
		result = m.eval(statement)
		if result == nil {
			break
		}
	}
	return result
}

type declaration struct {
	place
	name  string
	slot  int
	value node
}

func (n *declaration) eval(m *machine) value {
	v := m.eval(n.value)
	if v == nil {
		return nil
	}
	m.frame.cells[n.slot] = new(hold(v))
	return unit{}
}

type conditional struct {
	place
	branches  []branch
	otherwise node // may be nil
}

type branch struct{ condition, body node }

func (n *conditional) eval(m *machine) value {
	for _, b := range n.branches {
		switch m.test(b.condition) {
		case nil:
			return nil
		case boolean(true):
			return m.eval(b.body)
		}
	}
	if n.otherwise == nil {
		return unit{}
	}
	return m.eval(n.otherwise)
}

// test is eval for what must be a boolean.
func (m *machine) test(condition node) value {
	v := m.eval(condition)
	m.here = condition.where()
	if v != nil {
		m.needBoolean(v)
	}
	return v
}

type jump struct {
	place
	keyword string
	result  node
}

func (n *jump) eval(m *machine) value {
	if result := m.eval(n.result); result != nil {
		m.jump.keyword, m.jump.result = n.keyword, result
	}
	return nil
}

// iterate runs a loop's body once. If that ends the loop, result is the loop's.
func (m *machine) iterate(body node) (result value, ended bool) {
	switch {
	case m.eval(body) != nil || m.jump.keyword == "continue":
		return nil, false
	case m.jump.keyword == "break":
		return m.jump.result, true
	}
	return nil, true
}

type whileLoop struct {
	place
	condition, body node
}

func (n *whileLoop) eval(m *machine) value {
	for {
		switch m.test(n.condition) {
		case nil:
			return nil
		case boolean(false):
			return unit{}
		}
		if result, ended := m.iterate(n.body); ended {
			return result
		}
	}
}

type forLoop struct {
	place
	item, counter int // slots
	over, body    node
}

func (n *forLoop) eval(m *machine) value {
	over := m.eval(n.over)
	m.here = n.over.where()
	if over == nil {
		return nil
	}
	// All rounds share these cells, as closures can tell.
	item, counter, rounds := new(value), new(value), integer(0)
	m.frame.cells[n.item], m.frame.cells[n.counter] = item, counter
	for v := range m.items(over) {
		*item, *counter, m.here = hold(v), rounds, n.where()
		if result, ended := m.iterate(n.body); ended {
			return result
		}
		rounds++
	}
	return unit{}
}

func (m *machine) items(over value) iter.Seq[value] {
	switch over := hold(over).(type) {
	case *array:
		return over.all()
	case intRange:
		return over.all()
	case stepped[integer]:
		return over.all()
	case stepped[float]:
		return over.all()
	}
	m.fail(fmt.Sprintf("for needs a range or an array, not %s", over.describe()), "write it like this: for i in 0..10 { … }")
	return nil
}
