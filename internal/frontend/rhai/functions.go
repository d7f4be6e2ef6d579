package rhai

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"
)

// otherFunctions are Rhai's own, for arrays, maps, strings and closures.
func otherFunctions() map[string]builtin {
	return map[string]builtin{
		"len":       {usage: "len(array), or of a map or a string", run: length},
		"is_empty":  {usage: "is_empty(array), or of a map or a string", run: isEmpty},
		"contains":  {usage: "array.contains(item)", run: contains},
		"keys":      {usage: "map.keys()", run: keys},
		"push":      {usage: "array.push(item)", run: push, changes: true},
		"pop":       {usage: "array.pop()", run: pop, changes: true},
		"map":       {usage: "array.map(|item| …)", run: mapItems},
		"filter":    {usage: "array.filter(|item| …)", run: filterItems},
		"reduce":    {usage: "array.reduce(|sum, item| …, first)", run: reduceItems},
		"call":      {usage: "closure.call(arguments…)", run: callClosure},
		"to_string": {usage: "to_string(value)", run: toString},
		"print":     {usage: "print(value): join several with +", run: printLine},
	}
}

func length(m *machine, args []value) value {
	if len(args) != 1 {
		return nil
	}
	switch v := args[0].(type) {
	case *array:
		return integer(len(v.items))
	case *object:
		return integer(len(v.entries))
	case text:
		return integer(utf8.RuneCountInString(m.show(v)))
	}
	return nil
}

func isEmpty(m *machine, args []value) value {
	if n := length(m, args); n != nil {
		return boolean(n == integer(0))
	}
	return nil
}

func contains(m *machine, args []value) value {
	if len(args) != 2 {
		return nil
	}
	return m.contains(args[0], args[1])
}

func (m *machine) sortedKeys(o *object) []string {
	m.spend(mapCost * len(o.entries))
	return slices.Sorted(maps.Keys(o.entries))
}

func keys(m *machine, args []value) value {
	o, ok := only[*object](args, 1)
	if !ok {
		return nil
	}
	var items []value
	for _, key := range m.sortedKeys(o[0]) {
		items = append(items, text(key))
	}
	return m.newArray(items)
}

func push(_ *machine, args []value) value {
	a, ok := args[0].(*array)
	if !ok || len(args) != 2 {
		return nil
	}
	a.items = append(a.items, args[1])
	return unit{}
}

func pop(_ *machine, args []value) value {
	a, ok := args[0].(*array)
	if !ok || len(args) != 1 {
		return nil
	}
	if len(a.items) == 0 {
		return unit{}
	}
	last := a.items[len(a.items)-1]
	a.items = a.items[:len(a.items)-1]
	return last
}

func callClosure(m *machine, args []value) value {
	if len(args) == 0 || !is[*closure](args[0]) {
		return nil
	}
	return m.apply(args[0].(*closure), args[1:], 0)
}

// apply calls c, which may leave out the last of args if optional is 1.
func (m *machine) apply(c *closure, args []value, optional int) value {
	for n := len(args) - optional; n <= len(args); n++ {
		if f := m.taking(c, n); f != nil {
			return m.invoke(f, args[:n], c.cells, nil)
		}
	}
	m.fail(fmt.Sprintf("this function cannot be called with %s", count(len(args)-optional, "argument")), "give it as many parameters, as in |a, b| a + b")
	return nil
}

// itemsAndClosure reads the first two arguments of map, filter and reduce.
func itemsAndClosure(args []value) (items []value, c *closure, ok bool) {
	if len(args) < 2 || !is[*array](args[0]) || !is[*closure](args[1]) {
		return nil, nil, false
	}
	return slices.Clone(args[0].(*array).items), args[1].(*closure), true
}

func mapItems(m *machine, args []value) value {
	items, c, ok := itemsAndClosure(args)
	if !ok || len(args) != 2 {
		return nil
	}
	for i, item := range items {
		items[i] = m.apply(c, []value{item, integer(i)}, 1)
	}
	return m.newArray(items)
}

func filterItems(m *machine, args []value) value {
	items, c, ok := itemsAndClosure(args)
	if !ok || len(args) != 2 {
		return nil
	}
	var kept []value
	for i, item := range items {
		if m.apply(c, []value{item, integer(i)}, 1) == boolean(true) {
			kept = append(kept, item)
		}
	}
	return m.newArray(kept)
}

func reduceItems(m *machine, args []value) value {
	items, c, ok := itemsAndClosure(args)
	if !ok || len(args) > 3 {
		return nil
	}
	var result value = unit{}
	if len(args) == 3 {
		result = args[2]
	}
	for i, item := range items {
		result = m.apply(c, []value{result, item, integer(i)}, 1)
	}
	return result
}

func toString(m *machine, args []value) value {
	if len(args) != 1 {
		return nil
	}
	return text(m.show(args[0]))
}

func printLine(m *machine, args []value) value {
	if len(args) != 1 {
		return nil
	}
	m.report.Print(m.show(args[0]))
	return unit{}
}
