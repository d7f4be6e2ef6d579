package rhai

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A function is a fn, a closure or the whole script. Its first slots are its params.
type function struct {
	params   []string
	slots    int
	captures []capture
	body     *block
}

// A capture shares a variable between a closure and the function round it, by its slot in each.
type capture struct{ outer, inner int }

// A closure is a function with the cells of its captures, or else just the name of a fn.
type closure struct {
	function *function
	cells    []*value
	name     string
}

func (*closure) describe() string { return "a function" }

type closureLiteral struct {
	place
	function *function
}

func (n *closureLiteral) eval(m *machine) value {
	m.spend(len(n.function.captures))
	c := &closure{function: n.function}
	for _, captured := range n.function.captures {
		c.cells = append(c.cells, m.frame.cells[captured.outer])
	}
	return c
}

// taking gives c's function if it has so many parameters, and otherwise nil.
func (m *machine) taking(c *closure, params int) *function {
	if c.function != nil && len(c.function.params) == params {
		return c.function
	}
	return m.functions[signature{c.name, params}]
}

func (m *machine) invoke(f *function, args []value, captured []*value, this *value) value {
	m.spend(f.slots / 4)
	outer, here := m.frame, m.here
	m.frame = frame{make([]*value, f.slots), this}
	for i, arg := range args {
		m.frame.cells[i] = new(hold(arg))
	}
	for i, c := range f.captures {
		m.frame.cells[c.inner] = captured[i]
	}
	m.calls++
	result := m.eval(f.body)
	m.calls--
	m.frame, m.here = outer, here
	if result == nil {
		return m.jump.result
	}
	return result
}

type call struct {
	place
	name    string
	args    syntax.Run[node]
	inSight *variable
}

func (n *call) eval(m *machine) value {
	args := m.evalAll(&n.args)
	m.here = n.where()
	if args == nil {
		return nil
	}
	if f := m.functions[signature{n.name, len(args)}]; f != nil {
		return m.invoke(f, args, nil, nil)
	}
	var first location
	if len(args) > 0 {
		first = m.locate(*n.args.First())
	}
	return m.callBuiltin(n, args, first)
}

// callMethod is receiver.name(args). A fn gets the receiver as this, and a builtin as its first argument.
func (m *machine) callMethod(n *call, receiver value, at location) value {
	args := m.evalAll(&n.args)
	m.here = n.where()
	if args == nil {
		return nil
	}
	f := m.functions[signature{n.name, len(args)}]
	if f == nil {
		return m.callBuiltin(n, slices.Insert(args, 0, receiver), at)
	}
	return m.change(receiver, at, args, func(this *value) value { return m.invoke(f, args, nil, this) })
}

// change calls what may change the value v, and keeps the change where v is.
func (m *machine) change(v value, at location, args []value, call func(*value) value) (result value) {
	for _, arg := range args {
		hold(arg) // first, in case it is v or has v in it
	}
	if at.cell == nil || at.isConstant {
		return call(new(hold(v)))
	}
	here := m.here
	*at.cell = m.update(*at.cell, at.path, false, func(v value) value {
		m.here = here
		result = call(&v)
		return v
	})
	return result
}

// A builtin is a function that scripts are given.
type builtin struct {
	// usage shows its forms.
	usage string
	// run gives nil if it has no form for such arguments.
	run func(m *machine, args []value) value
	// changes says that its first argument is an array that it changes.
	changes bool
}

// builtins has, for each name, what to try in order.
var builtins = map[string][]builtin{}

func init() {
	for _, group := range []map[string]builtin{numberFunctions(), pairFunctions(), vectorFunctions(), treeFunctions(), shapeFunctions(), otherFunctions()} {
		for name, b := range group {
			builtins[name] = append(builtins[name], b)
		}
	}
}

func isBuiltin(name string) bool { return builtins[name] != nil }

func (m *machine) callBuiltin(n *call, args []value, first location) value {
	for _, b := range builtins[n.name] {
		var result value
		switch {
		case !b.changes:
			result = b.run(m, args)
		case first.isConstant:
			m.fail(n.name+" cannot change a constant", "declare it with let")
		case len(args) > 0 && is[*array](args[0]):
			result = m.change(args[0], first, args[1:], func(a *value) value {
				*a = m.own(*a)
				args[0] = *a
				return b.run(m, args)
			})
		}
		if result != nil {
			return result
		}
	}
	m.badCall(n, args)
	return nil
}

func (m *machine) defines(name string) bool {
	m.spend(len(m.functions))
	for s := range m.functions {
		if s.name == name {
			return true
		}
	}
	return false
}

// otherNames are what other tools, or Fidget in the past, call things.
var otherNames = map[string]string{
	"cube": "box", "rect": "rectangle", "translate": "move", "mirror": "reflect", "extrude": "extrude_z", "revolve": "revolve_y",
	"loft": "loft_z", "repeat": "repeat_x", "remap_xyz": "remap", "log10": "log", "fract": "fraction",
}

func (m *machine) badCall(n *call, args []value) {
	if f := m.functions[signature{n.name, len(args)}]; f != nil {
		m.fail(fmt.Sprintf("the fn %.60s cannot be called after a point", n.name),
			fmt.Sprintf("write %.60s(%.200s); after a point, a fn gets that value as this", n.name, strings.Join(f.params, ", ")))
	}
	var usages []string
	names := slices.Collect(maps.Keys(builtins))
	for s, f := range m.functions {
		names = append(names, s.name)
		if s.name == n.name {
			usages = append(usages, fmt.Sprintf("%.60s(%.200s)", s.name, strings.Join(f.params, ", ")))
		}
	}
	slices.Sort(usages)
	for _, b := range builtins[n.name] {
		usages = append(usages, b.usage)
	}
	if usages != nil {
		m.fail(fmt.Sprintf("%.60s cannot take %s", n.name, describeAll(args...)), cmp.Or(m.kindHint(args...), "it is called as "+strings.Join(usages, ", or ")))
	}
	hint := diag.DidYouMean(n.name, slices.Values(names))
	switch {
	case slices.Contains(n.inSight.namesInSight(), n.name):
		hint = fmt.Sprintf("%.60s is a variable: call a closure as %.60[1]s.call(…), or multiply with *", n.name)
	case n.name == "pow":
		hint = powers
	case otherNames[n.name] != "":
		hint = fmt.Sprintf("did you mean %q?", otherNames[n.name])
	}
	m.fail(fmt.Sprintf("unknown function %.60q", n.name), cmp.Or(hint, "define it with fn; only part of Rhai's own library is built in"))
}
