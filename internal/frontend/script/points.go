package script

import "fmt"

const maxPoints = 20_000

// pointBuiltins are for the shapes that are made from points.
func pointBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"_point": takes("v axes name", func(in *interpreter, args []value) value {
			return needPoint(in, args[0], int(in.needNumber(args[1])), in.needText(args[2]))
		}),
		"_wire":         takes("points", tabulateWire),
		"_points":       takes("v axes least", flattenPoints),
		"_long_polygon": takes("corners", tabulatePolygon),
		"_enclose":      takes("corners sides", enclose),
	}
}

// needPoint gives v as a point with two or three axes. One that lacks z gets 0.
func needPoint(in *interpreter, v value, axes int, name string) value {
	l, ok := v.(*list)
	if !ok || len(l.items) < 2 || len(l.items) > axes {
		form := [...]string{2: "[x, y]", 3: "[x, y, z]"}[axes]
		in.report.Fail(fmt.Sprintf("%s must be %s, not %s", name, form, v.describe()), "each point has brackets of its own, as in [[0, 0], [10, 0], [0, 5]]")
	}
	for _, coordinate := range l.items {
		checkIsSize(in, coordinate, "a coordinate of "+name)
	}
	if len(l.items) < axes {
		return in.newList([]value{l.items[0], l.items[1], plain(0)})
	}
	return l
}

// flattenPoints lists the points in nested lists. With 0 for axes, they have as many as the longest.
func flattenPoints(in *interpreter, args []value) value {
	axes, least := int(in.needNumber(args[1])), int(in.needNumber(args[2]))
	if _, ok := args[0].(*list); !ok {
		in.report.Fail("points must be a list, not "+args[0].describe(), "for example: [[0, 0], [10, 0], [0, 5]]")
	}
	var points []value
	longest := 2
	var gather func(v value)
	gather = func(v value) {
		in.budget.Spend(1)
		l, ok := v.(*list)
		if ok && (l.depth > 0 || len(l.items) == 0) {
			for _, item := range l.items {
				gather(item)
			}
			return
		}
		points = append(points, v)
		if ok {
			longest = max(longest, len(l.items))
		}
	}
	gather(args[0])
	if len(points) > maxPoints {
		in.report.Fail(fmt.Sprintf("it takes at most %d points, not %d", maxPoints, len(points)), "use fewer steps, or read a drawing with svg(path)")
	}
	if axes == 0 {
		axes = min(longest, 3)
	}
	for i, point := range points {
		points[i] = needPoint(in, point, axes, fmt.Sprint("point ", i+1))
	}
	if len(points) < least {
		in.report.Fail(fmt.Sprintf("it needs at least %d points, not %d", least, len(points)), "for example: [[0, 0], [10, 0], [0, 5]]")
	}
	return in.newList(points)
}
