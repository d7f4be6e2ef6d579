package taylor

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// lookUp takes a branch for each of a table's facets.
func (e *Evaluator) lookUp(v *value, t *tape.Tape) {
	data, at := tape.Arguments(t, int(e.position))
	x, y, z := &e.values[at[0]], &e.values[at[1]], &e.values[at[2]]
	within, levels := [3]expr.Interval{x.Interval, y.Interval, z.Interval}, table.AllLevels
	if _, ok := data.(table.Levelled); ok { // its facets will give the interval
		v.Interval, levels = expr.Interval{Lo: -f32.Inf, Hi: f32.Inf, NaN: x.NaN | y.NaN | z.NaN}, e.levels(tape.Instructions(t))
	} else {
		v.Interval = lookup.Range(data, within)
	}
	for i := x.first; i < x.end; i++ {
		for j := y.first; j < y.end; j++ {
			for k := z.first; k < z.end; k++ {
				if a, b, c := &e.branches[i], &e.branches[j], &e.branches[k]; a.fits(b.path) && a.with(b.path).fits(c.path) {
					e.facetsAt(v, data, [3]*branch{a, b, c}, levels)
				}
			}
		}
	}
}

// levels are the numbers that the current value is compared with, if that is all that is done with it.
func (e *Evaluator) levels(code []tape.Instr) table.Levels {
	own, levels := &e.uses[e.position], table.Levels{Lo: math.Inf(1), Hi: math.Inf(-1)}
	if own.atoms&e.opaque != 0 {
		return table.AllLevels
	}
	if own.role&wantsSign != 0 {
		levels = table.Levels{}
	}
	for i := e.position + 1; i <= own.last; i++ {
		switch in := &code[i]; {
		case in.A != e.position && in.B != e.position || e.uses[i].role&wantsValue == 0:
		case in.Code.Op() == expr.Sub && min(in.A, in.B) == 0 && e.uses[i].last == 0:
			levels = table.Levels{Lo: min(levels.Lo, float64(in.Imm)), Hi: max(levels.Hi, float64(in.Imm))}
		default:
			return table.AllLevels
		}
	}
	return levels
}

func (e *Evaluator) facetsAt(v *value, data expr.Table, at [3]*branch, levels table.Levels) {
	var box geom.Box
	var p path
	scale := 0.0 // the table's units in a millimetre
	for k, a := range at {
		box.Lo.Set(k, float64(a.Lo))
		box.Hi.Set(k, float64(a.Hi))
		p, scale = p.with(a.path), max(scale, e.slopeOf(&a.Model))
	}
	e.facets = e.facets[:0]
	if max(box.Lo.Norm1(), box.Hi.Norm1()) < expr.TableReach {
		switch data := data.(type) {
		case table.Levelled:
			e.facets = data.FacetsAt(e.facets, box, e.accuracy*scale, levels)
		case table.Faceted:
			e.facets = data.Facets(e.facets, box, e.accuracy*scale)
		}
	}
	if len(e.facets) == 0 {
		known := v.Interval
		if _, ok := data.(table.Levelled); ok {
			known = lookup.Range(data, [3]expr.Interval{at[0].Interval, at[1].Interval, at[2].Interval})
		}
		e.facets = append(e.facets, table.Facet{Error: math.Inf(1), Lo: float64(known.Lo), Hi: float64(known.Hi)})
	}
	var offsets [3]Model
	for k, a := range at {
		offsets[k].SetScaled(1, &a.Model, -box.Center().At(k))
	}
	for i := range e.facets {
		facet, r := &e.facets[i], e.next()
		var weights geom.Vec
		for k, a := range at {
			weights = weights.AddScaled(a.spread(), 1-facet.Steady.At(k))
		}
		r.setFacet(facet, &offsets)
		if r.Wild += facet.Error - facet.Smooth; facet.Error > e.accuracy*scale/64 {
			r.addError(facet.Error, weights)
		} else { // it is all rounding
			r.Remainder += facet.Error
		}
		r.Interval, r.path = expr.Interval{Lo: max(v.Lo, float32(facet.Lo)), Hi: min(v.Hi, float32(facet.Hi))}, p
		if r.form, r.clippedBy = (form{}), 0; !r.settle(0) {
			r.flatten(weights)
		}
		e.keep(v)
	}
}

func (m *Model) setFacet(f *table.Facet, offsets *[3]Model) {
	*m = Model{Center: f.Value}
	var term Model
	for k := range offsets {
		if slope := f.Gradient.At(k); slope != 0 {
			m.SetSum(1, m, slope, &offsets[k])
		}
		if bend := f.Squares.At(k); bend != 0 {
			term.setParabola(&offsets[k], 0, 0, 0, bend, 0)
			m.SetSum(1, m, 1, &term)
		}
		if twist := f.Products.At(k); twist != 0 {
			term.setProduct(&offsets[(k+1)%3], &offsets[(k+2)%3])
			m.SetSum(1, m, twist, &term)
		}
	}
}
