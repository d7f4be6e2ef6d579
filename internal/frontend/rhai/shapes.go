package rhai

import (
	"math"

	"github.com/zeroset3d/zeroset/vm/expr"
)

var ownAxes = [3]tree{treeX, treeY, treeZ}

func shapeFunctions() map[string]builtin {
	number := func(name string, otherwise float) field { return field{name, numberClass, otherwise} }
	vec3 := func(name string, all float64) field {
		return field{name, vec3Class, vector{3, [3]float64{all, all, all}}}
	}
	needed := func(name string, c class) field { return field{name: name, class: c} }
	s, a, b := needed("shape", treeClass), needed("a", treeClass), needed("b", treeClass)
	radius, offset, angle, center := number("radius", 1), number("offset", 0), number("angle", 0), vec3("center", 0)
	lower, upper := number("lower", 0), number("upper", 1)

	all := map[string]builtin{}
	add := func(name string, build func(*machine, fields) tree, has ...field) {
		it := shape{name, has, build}
		all[name] = builtin{usage: it.usage(), run: it.call}
	}
	add("circle", ball(2), field{"center", vec2Class, vector{size: 2}}, radius)
	add("sphere", ball(3), center, radius)
	add("rectangle", box(2), needed("lower", vec2Class), needed("upper", vec2Class))
	add("box", box(3), needed("lower", vec3Class), needed("upper", vec3Class))
	add("plane", halfSpace, needed("axis", axisClass), needed("offset", numberClass))

	add("union", joined(expr.Min), needed("input", listClass))
	add("intersection", joined(expr.Max), needed("input", listClass))
	add("difference", difference, s, needed("cutout", treeClass))
	add("inverse", func(m *machine, f fields) tree { return m.unary(expr.Neg, f.tree(0)) }, s)
	add("blend", blend, a, b, needed("radius", numberClass))

	add("move", func(m *machine, f fields) tree { return m.moved(f.tree(0), f.point(1)) }, s, vec3("offset", 0))
	add("scale", func(m *machine, f fields) tree { return m.scaled(f.tree(0), f.point(1)) }, s, vec3("scale", 1))
	add("scale_uniform", func(m *machine, f fields) tree {
		return m.scaled(f.tree(0), [3]float64{f.number(1), f.number(1), f.number(1)})
	}, s, number("scale", 1))
	add("reflect", func(m *machine, f fields) tree {
		return m.reflected(f.tree(0), f[1].(plane))
	}, s, field{"plane", planeClass, plane{normal: axisX}})
	add("rotate", func(m *machine, f fields) tree {
		return m.rotated(f.tree(0), f[1].(axis), f.number(2), f.point(3))
	}, s, field{"axis", axisClass, axisZ}, angle, center)
	for name, normal := range map[string]axis{"x": axisX, "y": axisY, "z": axisZ, "xy": {-1 / math.Sqrt2, 1 / math.Sqrt2}} {
		add("reflect_"+name, func(m *machine, f fields) tree { return m.reflected(f.tree(0), plane{normal, f.number(1)}) }, s, offset)
	}
	for name, about := range map[string]axis{"x": axisX, "y": axisY, "z": axisZ} {
		add("rotate_"+name, func(m *machine, f fields) tree { return m.rotated(f.tree(0), about, f.number(1), f.point(2)) }, s, angle, center)
	}

	add("repeat_x", repeatX, s, radius, offset)
	add("revolve_y", revolveY, s, offset)
	add("extrude_z", extrudeZ, s, lower, upper)
	add("loft_z", loftZ, a, b, lower, upper)
	return all
}

func (m *machine) minus(a tree, b float64) tree { return m.binary(expr.Sub, a, m.constant(b)) }

func (m *machine) times(a tree, b float64) tree { return m.binary(expr.Mul, a, m.constant(b)) }

func (m *machine) length(components ...tree) tree {
	sum := m.constant(0)
	for _, c := range components {
		sum = m.binary(expr.Add, sum, m.unary(expr.Square, c))
	}
	return m.unary(expr.Sqrt, sum)
}

// slab is below zero where a coordinate is between two numbers.
func (m *machine) slab(coordinate tree, lower, upper float64) tree {
	return m.binary(expr.Max, m.binary(expr.Sub, m.constant(lower), coordinate), m.minus(coordinate, upper))
}

// dot is n·p.
func (m *machine) dot(n [3]float64) tree {
	sum := m.constant(0)
	for i, coordinate := range ownAxes {
		sum = m.binary(expr.Add, sum, m.times(coordinate, n[i]))
	}
	return sum
}

func ball(dimensions int) func(*machine, fields) tree {
	return func(m *machine, f fields) tree {
		offsets := make([]tree, dimensions)
		for i := range offsets {
			offsets[i] = m.minus(ownAxes[i], f.point(0)[i])
		}
		return m.minus(m.length(offsets...), f.number(1))
	}
}

func box(dimensions int) func(*machine, fields) tree {
	return func(m *machine, f fields) tree {
		slabs := make([]tree, dimensions)
		for i := range slabs {
			slabs[i] = m.slab(ownAxes[i], f.point(0)[i], f.point(1)[i])
		}
		return m.fold(expr.Max, slabs)
	}
}

func halfSpace(m *machine, f fields) tree { return m.minus(m.dot(f[0].(axis)), f.number(1)) }

func joined(op expr.Op) func(*machine, fields) tree {
	return func(m *machine, f fields) tree { return m.fold(op, m.needTrees(f[0].(*array).items)) }
}

func difference(m *machine, f fields) tree {
	return m.binary(expr.Max, f.tree(0), m.unary(expr.Neg, f.tree(1)))
}

func blend(m *machine, f fields) tree {
	a, b, radius := f.tree(0), f.tree(1), f.number(2)
	sharp := m.binary(expr.Min, a, b)
	if !(radius > 0) {
		return sharp
	}
	overlap := m.binary(expr.Sub, m.constant(radius), m.unary(expr.Abs, m.binary(expr.Sub, a, b)))
	return m.binary(expr.Sub, sharp, m.times(m.unary(expr.Square, m.binary(expr.Max, overlap, m.constant(0))), 1/(4*radius)))
}

func (m *machine) moved(s tree, by [3]float64) tree {
	return m.remap(s, m.minus(treeX, by[0]), m.minus(treeY, by[1]), m.minus(treeZ, by[2]))
}

func (m *machine) scaled(s tree, by [3]float64) tree {
	return m.remap(s, m.times(treeX, 1/by[0]), m.times(treeY, 1/by[1]), m.times(treeZ, 1/by[2]))
}

// turned is s at c + M(p - c), for a matrix M that keeps lengths. An entry that is only a
// rounding away from 0 becomes 0, so that a right angle costs nothing and a flat shape stays flat.
func (m *machine) turned(s tree, c [3]float64, entry func(row, column int) float64) tree {
	var to [3]tree
	for i := range to {
		var row [3]float64
		shift := -c[i]
		for j := range row {
			row[j] = entry(i, j)
			if math.Abs(row[j]) < 1e-14 {
				row[j] = 0
			}
			shift += float64(row[j] * c[j])
		}
		to[i] = m.minus(m.dot(row), shift)
	}
	return m.remap(s, to[0], to[1], to[2])
}

func (m *machine) reflected(s tree, mirror plane) tree {
	n, d := mirror.normal, mirror.offset
	return m.turned(s, [3]float64{n[0] * d, n[1] * d, n[2] * d}, func(i, j int) float64 {
		if i == j {
			return 1 - float64(2*n[i]*n[j])
		}
		return -2 * n[i] * n[j]
	})
}

// rotated turns the point backwards, by Rodrigues' formula.
func (m *machine) rotated(s tree, n axis, degrees float64, center [3]float64) tree {
	sin, cos := math.Sincos(math.Mod(degrees, 360) * (math.Pi / 180))
	return m.turned(s, center, func(i, j int) float64 {
		along := float64((1 - cos) * n[i] * n[j])
		switch j {
		case i:
			return along + cos
		case (i + 1) % 3:
			return along + float64(sin*n[3-i-j])
		}
		return along - float64(sin*n[3-i-j])
	})
}

func repeatX(m *machine, f fields) tree {
	radius, offset := f.number(1), f.number(2)
	inCell := m.binary(expr.Mod, m.minus(treeX, offset-radius), m.constant(2*radius))
	return m.remap(f.tree(0), m.minus(inCell, radius-offset), treeY, treeZ)
}

// revolveY measures the radius in x and z. Fidget measures it in x and y, which revolves nothing.
func revolveY(m *machine, f fields) tree {
	offset := f.number(1)
	return m.remap(f.tree(0), m.minus(m.length(m.minus(treeX, -offset), treeZ), offset), treeY, treeZ)
}

func (m *machine) flat(s tree) tree { return m.remap(s, treeX, treeY, m.constant(0)) }

func extrudeZ(m *machine, f fields) tree {
	return m.binary(expr.Max, m.flat(f.tree(0)), m.slab(treeZ, f.number(1), f.number(2)))
}

func loftZ(m *machine, f fields) tree {
	lower, upper := f.number(2), f.number(3)
	bottom := m.binary(expr.Mul, m.binary(expr.Sub, m.constant(upper), treeZ), m.flat(f.tree(0)))
	top := m.binary(expr.Mul, m.minus(treeZ, lower), m.flat(f.tree(1)))
	between := m.binary(expr.Div, m.binary(expr.Add, top, bottom), m.constant(upper-lower))
	return m.binary(expr.Max, between, m.slab(treeZ, lower, upper))
}
