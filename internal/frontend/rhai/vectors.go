package rhai

import (
	"fmt"
	"math"
	"strings"
)

type (
	// A vector is a vec2, whose z is 0, or a vec3.
	vector struct {
		size int
		xyz  [3]float64
	}
	// An axis has length 1.
	axis  [3]float64
	plane struct {
		normal axis
		offset float64
	}
)

var axisX, axisY, axisZ = axis{1, 0, 0}, axis{0, 1, 0}, axis{0, 0, 1}

func (v vector) describe() string { return fmt.Sprint("a vec", v.size) }
func (axis) describe() string     { return "an axis" }
func (plane) describe() string    { return "a plane" }

// asVector also takes an array of two or three numbers. Its size is 0 if v is neither.
func asVector(v value) vector {
	if a, ok := v.(*array); ok {
		return vectorOf(a.items)
	}
	result, _ := v.(vector)
	return result
}

func vectorOf(items []value) vector {
	if len(items) != 2 && len(items) != 3 {
		return vector{}
	}
	v := vector{size: len(items)}
	for i, item := range items {
		var ok bool
		if v.xyz[i], ok = asNumber(item); !ok {
			return vector{}
		}
	}
	return v
}

// combine works on each component of two vectors of one size, or of a vector and a number.
// For other values it gives nil.
func combine(a, b value, f func(a, b float64) float64) value {
	widen := func(v, other value) vector {
		if n, ok := asNumber(v); ok {
			like, _ := other.(vector)
			return vector{like.size, [3]float64{n, n, n}}
		}
		result, _ := v.(vector)
		return result
	}
	p, q := widen(a, b), widen(b, a)
	if p.size == 0 || p.size != q.size {
		return nil
	}
	result := vector{size: p.size}
	for i := range p.size {
		result.xyz[i] = f(p.xyz[i], q.xyz[i])
	}
	return result
}

var (
	namedAxes   = map[string]axis{"x": axisX, "y": axisY, "z": axisZ, "X": axisX, "Y": axisY, "Z": axisZ}
	namedPlanes = map[text]axis{"yz": axisX, "zx": axisY, "xy": axisZ, "YZ": axisX, "ZX": axisY, "XY": axisZ}
)

func (m *machine) asAxis(v value) (result axis, ok bool) {
	switch v := v.(type) {
	case axis:
		return v, true
	case text, char:
		result, ok = namedAxes[m.show(v)]
		return result, ok
	case tree:
		if ok = v <= treeZ; ok {
			result[v] = 1
		}
		return result, ok
	}
	u := asVector(v)
	if u.size == 0 {
		return result, false
	}
	length := math.Hypot(math.Hypot(u.xyz[0], u.xyz[1]), u.xyz[2])
	if !(1e-8 <= length && length <= 1e8) {
		m.fail(fmt.Sprintf("an axis cannot be %g long", length), "give a direction, such as [0, 1, 1], with a length from 1e-8 to 1e8")
	}
	return axis{u.xyz[0] / length, u.xyz[1] / length, u.xyz[2] / length}, true
}

func (m *machine) asPlane(v value) (plane, bool) {
	if p, ok := v.(plane); ok {
		return p, true
	}
	normal, ok := m.asAxis(v)
	if name, isText := v.(text); !ok && isText {
		normal, ok = namedPlanes[name]
	}
	return plane{normal: normal}, ok
}

func vectorFunctions() map[string]builtin {
	all := map[string]builtin{
		"vec2":  {usage: "vec2(a, b) or vec2([a, b]), with numbers", run: newVector(2)},
		"vec3":  {usage: "vec3(a, b, c) or vec3([a, b, c]), with numbers", run: newVector(3)},
		"axis":  {usage: `axis("x") or axis([1, 1, 0])`, run: newAxis},
		"plane": {usage: `plane("yz") or plane(axis, float)`, run: newPlane},
	}
	// Unlike those of trees, these pass over a NaN.
	least := func(a, b float64) float64 {
		if a < b || math.IsNaN(b) {
			return a
		}
		return b
	}
	for name, f := range map[string]func(a, b float64) float64{
		"min": least, "max": func(a, b float64) float64 { return -least(-a, -b) },
		"abs": func(a, _ float64) float64 { return math.Abs(a) }, "sqrt": func(a, _ float64) float64 { return math.Sqrt(a) },
	} {
		arity := treeOps[name].Arity()
		all[name] = builtin{usage: name + "(vector" + strings.Repeat(", vector", arity-1) + ")", run: func(_ *machine, args []value) value {
			if len(args) != arity {
				return nil
			}
			return combine(args[0], args[arity-1], f)
		}}
	}
	return all
}

func newVector(size int) func(*machine, []value) value {
	return func(_ *machine, args []value) value {
		v := vectorOf(args)
		if len(args) == 1 {
			v = asVector(args[0])
			if v.size == 2 && is[*array](args[0]) {
				v.size = size
			}
		}
		if v.size != size {
			return nil
		}
		return v
	}
}

func newAxis(m *machine, args []value) value {
	if len(args) == 1 {
		if a, ok := m.asAxis(args[0]); ok {
			return a
		}
	}
	return nil
}

// newPlane leaves a map, or an offset that is not a float, to the shape of the same name.
func newPlane(m *machine, args []value) value {
	if len(args) != 1 && (len(args) != 2 || !is[float](args[1])) {
		return nil
	}
	p, ok := m.asPlane(args[0])
	if !ok {
		return nil
	}
	if len(args) == 2 {
		p.offset = float64(args[1].(float))
	}
	return p
}
