package frontend

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/frontend/polycsg"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// maxGuardedCorners is small, since the guards take every pair of corners. Beyond it, parameters are fixed.
const maxGuardedCorners = 32

// enclose gives a field that is below zero inside a polygon. sides has a field for each edge,
// which is above zero on its right.
func enclose(in *interpreter, args []value) value {
	corners, sides := in.needList(args[0]), in.needList(args[1])
	const pairsPerStep = 64 // in the search for crossings
	in.spend(len(corners) * len(corners) / pairsPerStep)
	numbers, points := make([][2]number, len(corners)), make([]polycsg.Point, len(corners))
	for i, corner := range corners {
		for axis, v := range in.needList(corner) {
			n, ok := v.(number)
			if !ok {
				in.fail(in.here, fmt.Sprintf("point %d depends on x, y or z", i+1), "a corner is two numbers; to warp a polygon, use remap")
			}
			numbers[i][axis] = n
		}
		points[i] = polycsg.Point{X: numbers[i][0].v, Y: numbers[i][1].v}
	}
	var loops []field
	for _, loop := range polycsg.Loops(points) {
		loops = append(loops, field(in.region(loop, sides)))
	}
	switch {
	case len(loops) == 0:
		in.fail(in.here, "the points enclose nothing", "to draw a line, use stroke(points, width)")
	case len(loops) == 1 && len(corners) <= maxGuardedCorners:
		in.guardLayout(numbers)
	default:
		for _, v := range in.leaves(nil, args[0]) {
			in.needNumber(v)
		}
	}
	return reduce(loops, func(first, second field) field {
		a, b := expr.ID(first), expr.ID(second)
		return field(in.operation(expr.Max, in.operation(expr.Min, a, b), in.opposite(in.operation(expr.Max, a, b))))
	})
}

func (in *interpreter) region(t *polycsg.Tree, sides []value) (id expr.ID) {
	switch {
	case t.First == nil:
		id = in.node(sides[t.Edge])
	case t.IsUnion:
		id = in.operation(expr.Min, in.region(t.First, sides), in.region(t.Second, sides))
	default:
		id = in.operation(expr.Max, in.region(t.First, sides), in.region(t.Second, sides))
	}
	if t.IsInverse {
		return in.opposite(id)
	}
	return id
}

// guardLayout lets parameters move a polygon's corners while its formula holds. It does so long as
// every corner stays on its side of every edge's line, and no two of those lines swing past each other.
func (in *interpreter) guardLayout(corners [][2]number) {
	span := func(from, to int) (v [2]value) {
		for axis := range v {
			v[axis] = in.arithmetic(expr.Sub, corners[to%len(corners)][axis], corners[from][axis])
		}
		return v
	}
	keepTurn := func(a, b [2]value) {
		left, right := in.arithmetic(expr.Mul, a[0], b[1]).(number), in.arithmetic(expr.Mul, a[1], b[0]).(number)
		if left.node == 0 && right.node == 0 {
			return
		}
		const rounding = 1e-9
		isLevel := math.Abs(left.v-right.v) <= rounding*math.Abs(left.v)
		if isLevel || left.v > right.v {
			in.guards[guard{in.node(left), in.node(right), !isLevel}] = true
		}
		if isLevel || left.v < right.v {
			in.guards[guard{in.node(right), in.node(left), !isLevel}] = true
		}
	}
	for i := range corners {
		edge := span(i, i+1)
		for j := range corners {
			keepTurn(edge, span(i, j))
			keepTurn(edge, span(j, j+1))
		}
	}
}
