package script

import (
	"encoding/binary"

	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// maxFormulaPoints is where a table becomes the faster, to draw and to mesh.
const maxFormulaPoints = 200

// A WireCache keeps the tables of long strokes and tubes, by the bytes of their points.
type WireCache = memo.Map[string, *meshsdf.Field]

// tabulateWire gives the distance to the line through many 2D or 3D points, as a table. It gives false for a few,
// and for any that depend on x, y or z, or are too far out for a table.
func tabulateWire(in *interpreter, args []value) value {
	path := in.needList(args[0])
	if len(path) <= maxFormulaPoints || in.env.Lines.StayFormulas {
		return boolean(false)
	}
	points := make([][3]float32, len(path))
	for i, point := range path {
		for axis, v := range in.needList(point) {
			n, ok := v.(number)
			if !ok {
				return boolean(false)
			}
			points[i][axis] = float32(n.v)
		}
	}
	if !meshsdf.AreInReach(points) {
		return boolean(false)
	}
	const stepsPerPoint = 10
	in.budget.Spend(stepsPerPoint * len(path))
	fixPoints(in, args[0])
	key, _ := binary.Append(nil, binary.LittleEndian, points) // each has a fixed size
	wire, z := in.env.Lines.Wires.Get(string(key), func() *meshsdf.Field { return meshsdf.Wire(points) }), expr.Z
	if len(in.needList(path[0])) == 2 {
		z = in.builder.Const(0)
	}
	in.env.Lines.HasTables = true
	return field(in.builder.Lookup(wire, expr.X, expr.Y, z))
}
