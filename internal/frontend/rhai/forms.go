package rhai

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// A class is what a field of a shape holds.
type class uint8

const (
	noClass class = iota
	numberClass
	vec2Class
	vec3Class
	listClass
	treeClass
	axisClass
	planeClass
)

func (c class) String() string {
	return [...]string{"", "a number", "a vec2 or [x, y]", "a vec3 or [x, y, z]", "an array of Trees", "a Tree", `an axis, such as "x"`, `a plane, such as "yz"`}[c]
}

type field struct {
	name      string
	class     class
	otherwise value // nil if it must be given
}

// A shape is one of Fidget's. Its fields decide the forms in which it can be called.
type shape struct {
	name   string
	fields []field
	build  func(m *machine, f fields) tree
}

// fields has a value of the right class for each of a shape's.
type fields []value

func (f fields) tree(i int) tree        { return f[i].(tree) }
func (f fields) number(i int) float64   { return float64(f[i].(float)) }
func (f fields) point(i int) [3]float64 { return f[i].(vector).xyz }

func (s shape) holds(c class) (n int) {
	for _, f := range s.fields {
		if f.class == c {
			n++
		}
	}
	return n
}

func (s shape) names() (names []string) {
	for _, f := range s.fields {
		names = append(names, f.name)
	}
	return names
}

// usage shows each field with its default.
func (s shape) usage() string {
	words := s.names()
	for i, f := range s.fields {
		if f.otherwise != nil {
			words[i] += ": " + spell(f.otherwise)
		}
	}
	return fmt.Sprintf("%s(%s)", s.name, strings.Join(words, ", "))
}

func (s shape) call(m *machine, args []value) value {
	var given fields
	switch n := len(args); {
	case n == 1 && is[*object](args[0]):
		given = s.fromMap(m, args[0].(*object).entries)
	case n == 2 && is[*object](args[1]) && s.holds(treeClass) == 1:
		entries := maps.Clone(args[1].(*object).entries)
		entries[s.fields[0].name] = args[0]
		given = s.fromMap(m, entries)
	case n > 1 && s.holds(listClass) == 1:
		given = fields{m.newArray(args)}
	case n == 2 && s.holds(treeClass) == len(s.fields) && n == len(s.fields):
		given = fields{m.needTree(args[0]), m.needTree(args[1])}
	case n > len(s.fields):
		return nil
	case !slices.ContainsFunc(s.fields, func(f field) bool { return s.holds(f.class) > 1 }):
		given = s.inAnyOrder(m, args)
	case n == len(s.fields):
		given = s.inOrder(m, args)
	default:
		m.fail(fmt.Sprintf("%s needs %s, not %d", s.name, count(len(s.fields), "argument"), n),
			fmt.Sprintf("it is called as %s; only a map can leave any out", s.usage()))
	}
	for i, f := range s.fields {
		given[i] = cmp.Or(given[i], f.otherwise)
		if given[i] == nil {
			m.fail(fmt.Sprintf("%s needs its %q, which is %s", s.name, f.name, f.class), "it is called as "+s.usage())
		}
	}
	return s.build(m, given)
}

func (s shape) fromMap(m *machine, entries map[string]value) fields {
	given, names := make(fields, len(s.fields)), s.names()
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		i := slices.Index(names, key)
		if i < 0 {
			m.fail(fmt.Sprintf("%s has no field %.60q", s.name, key), cmp.Or(diag.DidYouMean(key, slices.Values(names)), "it has "+strings.Join(names, ", ")))
		}
		given[i] = m.coerce(entries[key], s.fields[i])
		if given[i] == nil {
			s.wrongClass(m, s.fields[i], entries[key])
		}
	}
	return given
}

func (s shape) inOrder(m *machine, args []value) fields {
	given := make(fields, len(args))
	for i, f := range s.fields {
		if m.classify(args[i]) != f.class {
			s.wrongClass(m, f, args[i])
		}
		given[i] = m.coerce(args[i], f)
	}
	return given
}

// inAnyOrder is for a shape whose fields are all of different classes.
func (s shape) inAnyOrder(m *machine, args []value) fields {
	given := make(fields, len(s.fields))
	for _, arg := range args {
		c := m.classify(arg)
		i := slices.IndexFunc(s.fields, func(f field) bool {
			return f.class == c || c == vec2Class && f.class == vec3Class || c == axisClass && f.class == planeClass
		})
		if i < 0 {
			m.fail(fmt.Sprintf("%s has no use for %s", s.name, arg.describe()), s.hint(m, arg))
		}
		if given[i] != nil {
			m.report.WarnAt(m.here, fmt.Sprintf("two arguments are taken as the %s of %s, so the first is lost", s.fields[i].name, s.name),
				`arguments are told apart by their types; for an axis, write "x" or axis([1, 1, 0])`)
		}
		given[i] = m.coerce(arg, s.fields[i])
	}
	return given
}

func (s shape) wrongClass(m *machine, f field, v value) {
	m.fail(fmt.Sprintf("the %s of %s is %s, not %s", f.name, s.name, f.class, v.describe()), s.hint(m, v))
}

func (s shape) hint(m *machine, wrong value) string {
	switch c := m.classify(wrong); {
	case c == numberClass && s.name == "scale":
		return "for one factor, use scale_uniform"
	case c == listClass && s.holds(treeClass) > 0 && m.holdsShapes(wrong):
		return "join the array first, as in union([a, b]), or give the other fields in a map"
	case c == listClass && s.holds(listClass) == 0:
		return cmp.Or(m.kindHint(wrong.(*array).items...), "a point is two or three numbers, never Trees; to move by a Tree, use remap")
	}
	return cmp.Or(m.kindHint(wrong), "it is called as "+s.usage())
}

// holdsShapes tells an array that was meant as shapes from one that was meant as a point.
func (m *machine) holdsShapes(v value) bool {
	items := v.(*array).items
	_, allTrees := only[tree](items, len(items))
	return allTrees && m.kindHint(items...) == ""
}

// classify says which field an argument without a name is for.
func (m *machine) classify(v value) class {
	if size := asVector(v).size; size > 0 {
		return vec2Class + class(size-2)
	}
	switch v.(type) {
	case integer, float:
		return numberClass
	case *array:
		return listClass
	case tree:
		return treeClass
	}
	if _, ok := m.asAxis(v); ok {
		return axisClass
	}
	if _, ok := m.asPlane(v); ok {
		return planeClass
	}
	return noClass
}

// coerce gives nil if v cannot be the field's value.
func (m *machine) coerce(v value, f field) (result value) {
	var ok bool
	switch f.class {
	case numberClass:
		var n float64
		n, ok = asNumber(v)
		result = float(n)
	case vec2Class, vec3Class:
		u := asVector(v)
		if ok = u.size == 2 || u.size == 3 && f.class == vec3Class; u.size == 2 {
			u.xyz[2] = asVector(f.otherwise).xyz[2]
		}
		result = u
	case listClass:
		result, ok = v, is[*array](v)
	case treeClass:
		if ok = mayBeTree(v); ok {
			result = m.needTree(v)
		}
	case axisClass:
		result, ok = m.asAxis(v)
	default:
		result, ok = m.asPlane(v)
	}
	if !ok {
		return nil
	}
	return result
}
