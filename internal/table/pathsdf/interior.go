package pathsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// An interiorTable measures only from the points that are inside, and only for gradients.
type interiorTable struct{ signTable }

// Interior implements [table.Solid].
func (o *Outline) Interior() expr.Table {
	if o.IsEmpty() {
		return o
	}
	return interiorTable{signTable{o}}
}

func (t interiorTable) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	t.signTable.Eval(at, values, nil)
	if gradient == nil {
		return
	}
	for i, sign := range values {
		if sign < 0 {
			p := geom.XY(float64(at[0][i]), float64(at[1][i]))
			found := t.nearestTo(p)
			found.store(p, i, values, gradient)
		}
	}
}

// Range is tight inside, so that a tile on the top of a prism can drop the lookup.
func (t interiorTable) Range(lo, hi [3]float32) (least, most float32) {
	least, most = t.signTable.Range(lo, hi)
	if most < 0 {
		return t.Outline.Range(lo, hi)
	}
	return least, most
}
