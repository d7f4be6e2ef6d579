package script

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/polycsg"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// maxGuardedCorners is small, since the guards take every pair of corners. Beyond it, parameters are fixed.
const maxGuardedCorners = 32

// A PolygonCache keeps the tables of long polygons, by the bytes of their corners. One that cannot be made is nil.
type PolygonCache = memo.Map[string, *pathsdf.Outline]

// tabulatePolygon gives a long polygon as a table. It gives false for a short one, and for one that is too
// large or too tangled for a table.
func tabulatePolygon(in *interpreter, args []value) value {
	corners := in.needList(args[0])
	if len(corners) <= maxFormulaPoints || in.env.Lines.StayFormulas {
		return boolean(false)
	}
	const stepsPerCorner = 20
	in.budget.Spend(stepsPerCorner * len(corners))
	_, points := needCorners(in, corners)
	if isThicket(points) {
		return boolean(false)
	}
	key, _ := binary.Append(nil, binary.LittleEndian, points) // each has a fixed size
	outline := in.env.Lines.Polygons.Get(string(key), func() *pathsdf.Outline {
		outline, _ := pathsdf.Polygon(points)
		return outline
	})
	switch {
	case outline == nil:
		return boolean(false)
	case outline.IsEmpty():
		failAsFlat(in)
	}
	fixPoints(in, args[0])
	in.env.Lines.HasTables = true
	return shapeOf(in.builder.Lookup(outline, expr.X, expr.Y, in.builder.Const(0)))
}

// isThicket reports that the edges are many, long and so close together that a quadtree would be slow to tell them apart.
func isThicket(points []geom.Vec2) bool {
	const mostAcross, edgesAcross = 128, 16
	perimeter, size := 0.0, geom.Box2Of(points...).LongSide()
	for i, p := range points {
		perimeter += p.Dist(points[(i+1)%len(points)])
	}
	return perimeter > mostAcross*size && perimeter/float64(len(points)) > size/edgesAcross
}

func needCorners(in *interpreter, corners []value) (numbers [][2]number, points []geom.Vec2) {
	numbers, points = make([][2]number, len(corners)), make([]geom.Vec2, len(corners))
	for i, corner := range corners {
		for axis, v := range in.needList(corner) {
			n, ok := v.(number)
			if !ok {
				in.report.Fail(fmt.Sprintf("point %d depends on x, y or z", i+1), "a corner is two numbers; to warp a polygon, use remap")
			}
			numbers[i][axis] = n
		}
		points[i] = geom.XY(numbers[i][0].v, numbers[i][1].v)
	}
	return numbers, points
}

// fixPoints makes the script run again when a parameter moves one.
func fixPoints(in *interpreter, points value) {
	for _, v := range in.leaves(nil, points) {
		in.needNumber(v)
	}
}

func failAsFlat(in *interpreter) {
	in.report.Fail("the points enclose nothing", "to draw a line, use stroke(points, width)")
}

// enclose gives a field that is below zero inside a polygon. sides has a field for each edge,
// which is above zero on its right.
func enclose(in *interpreter, args []value) value {
	corners, sides := in.needList(args[0]), in.needList(args[1])
	const pairsPerStep = 64 // in the search for crossings
	in.budget.Spend(len(corners) * len(corners) / pairsPerStep)
	numbers, points := needCorners(in, corners)
	var loops []field
	for _, loop := range polycsg.Loops(points) {
		loops = append(loops, field(region(in, loop, sides)))
	}
	switch {
	case len(loops) == 0:
		failAsFlat(in)
	case len(loops) == 1 && len(corners) <= maxGuardedCorners:
		guardLayout(in, numbers)
	default:
		fixPoints(in, args[0])
	}
	// The even-odd rule: a point is inside if it is in just one of two loops.
	return build.Reduce(loops, func(first, second field) field {
		a, b := expr.ID(first), expr.ID(second)
		return field(in.builder.Binary(expr.Max, in.builder.Binary(expr.Min, a, b), in.builder.Unary(expr.Neg, in.builder.Binary(expr.Max, a, b))))
	})
}

// region builds a CSG tree of half-planes.
func region(in *interpreter, t *polycsg.Tree, sides []value) (id expr.ID) {
	switch {
	case t.First == nil:
		id = in.node(sides[t.Edge])
	case t.IsUnion:
		id = in.builder.Binary(expr.Min, region(in, t.First, sides), region(in, t.Second, sides))
	default:
		id = in.builder.Binary(expr.Max, region(in, t.First, sides), region(in, t.Second, sides))
	}
	if t.IsInverse {
		return in.builder.Unary(expr.Neg, id)
	}
	return id
}

// guardLayout lets parameters move a polygon's corners while its formula holds. It does so long as
// every corner stays on its side of every edge's line, and no two of those lines swing past each other.
func guardLayout(in *interpreter, corners [][2]number) {
	vector := func(from, to int) (v [2]value) {
		for axis := range v {
			v[axis] = in.arithmetic(expr.Sub, corners[to%len(corners)][axis], corners[from][axis])
		}
		return v
	}
	// keepOrientation guards the sign of a cross product.
	keepOrientation := func(a, b [2]value) {
		left, right := in.arithmetic(expr.Mul, a[0], b[1]).(number), in.arithmetic(expr.Mul, a[1], b[0]).(number)
		if left.node == 0 && right.node == 0 {
			return
		}
		const rounding = 1e-9
		isParallel := math.Abs(left.v-right.v) <= rounding*math.Abs(left.v)
		if isParallel || left.v > right.v {
			in.env.Params.Require(param.Guard{Value: in.node(left), Limit: in.node(right), Strictly: !isParallel})
		}
		if isParallel || left.v < right.v {
			in.env.Params.Require(param.Guard{Value: in.node(right), Limit: in.node(left), Strictly: !isParallel})
		}
	}
	for i := range corners {
		edge := vector(i, i+1)
		for j := range corners {
			keepOrientation(edge, vector(i, j))
			keepOrientation(edge, vector(j, j+1))
		}
	}
}
