package meshsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A capped field looks no further than a limit for the nearest triangle. Where that is short, it is nearly as quick as a sign.
type capped struct {
	*Field
	limit   float32
	isSolid bool
}

// Cap implements [table.Capped].
func (f *Field) Cap(reach float32, isSolid bool) expr.Table {
	if f.isWire || !(reach < MaxCoordinate) {
		return f
	}
	return capped{f, reach*(1+1.0/32) + float32(8*f.tree.Doubt(0)), isSolid}
}

func (c capped) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	if gradient != nil {
		c.Field.Eval(at, values, gradient)
		return
	}
	q := c.tree.Query()
	defer q.Release()
	q.MeasureUpTo(c.limit, at, bvh.Distances|bvh.Signs, values)
}

// Range asks only whether the surface is within the limit of a box that is far larger than that.
func (c capped) Range(lo, hi [3]float32) (least, most float32) {
	box := geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)}
	if box.Size().Len() > 8*float64(c.limit) {
		for axis := range lo {
			box.Lo.Set(axis, float64(table.Below(float64(lo[axis])-float64(c.limit))))
			box.Hi.Set(axis, float64(table.Above(float64(hi[axis])+float64(c.limit))))
		}
		near := c.limit - float32(4*c.tree.Doubt(float64(c.limit)))
		switch least, most = (sign{c.Field}).Range(box.Lo.Float32(), box.Hi.Float32()); {
		case least > 0:
			return near, max(most, c.limit)
		case c.isSolid:
		case most < 0:
			return min(least, -c.limit), -near
		default:
			return least, most
		}
	}
	least, most = c.Field.Range(lo, hi)
	return min(least, c.limit), max(most, -c.limit)
}
