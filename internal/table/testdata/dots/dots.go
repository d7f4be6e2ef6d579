// Package dots is a whole kind of table, for the tests of package table and as a pattern for a
// new one. It is the SDF of some discs in the plane, each of radius 1.
package dots

import (
	_ "embed" // for the shader
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Kind is what goes in kinds.All. The tests add this one themselves, so a copy needs its own name and tag.
var Kind = &table.Kind{
	Name:  "dots",
	Forms: []*table.Form{form},
	Tag:   99, Sample: dotsSample, Shader: shaderText,
}

var form = &table.Form{Name: "dots", Counts: []string{"discs"}, CountsHint: "the number of discs", HasData: true, Load: load}

//go:embed shader.go
var shaderText string

const maxDiscs = 1000

// Dots is the table. Centers has x and y of each disc, and there must be at least one.
type Dots struct{ Centers []float32 }

var _ table.Table = (*Dots)(nil)

func (d *Dots) count() int { return len(d.Centers) / 2 }

func (d *Dots) center(i int) geom.Vec2 { return point(d.Centers[2*i], d.Centers[2*i+1]) }

func point(x, y float32) geom.Vec2 { return geom.XY(float64(x), float64(y)) }

// fromNearest is the vector to p from the nearest centre.
func (d *Dots) fromNearest(p geom.Vec2) geom.Vec2 {
	best := p.Sub(d.center(0))
	for i := range d.count() {
		if away := p.Sub(d.center(i)); away.Len() < best.Len() {
			best = away
		}
	}
	return best
}

// Eval implements [expr.Table].
func (d *Dots) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	for i := range values {
		away := d.fromNearest(point(at[0][i], at[1][i]))
		values[i] = float32(away.Len() - 1)
		if gradient != nil && away.Len() > 0 {
			gradient[0][i], gradient[1][i] = float32(away.Unit().X), float32(away.Unit().Y)
		}
	}
}

// Range is the Lipschitz bound from the centre of the box.
func (d *Dots) Range(lo, hi [3]float32) (least, most float32) {
	box := geom.Box2Of(point(lo[0], lo[1]), point(hi[0], hi[1]))
	value, reach := d.fromNearest(box.Center()).Len()-1, box.Diagonal()/2
	return table.Below(value - reach), table.Above(value + reach)
}

// Save gives the centres.
func (d *Dots) Save() table.Record {
	encode := func() []byte { return table.AppendFloats(nil, d.Centers) }
	return table.Record{Kind: Kind, Form: form, Counts: []int{d.count()}, Data: encode, Caption: fmt.Sprint(d.count(), " discs")}
}

func load(r table.Reader) expr.Table {
	count := r.Counts()[0]
	if count < 1 || count > maxDiscs {
		r.RefuseCounts(fmt.Sprintf("there must be from 1 to %d discs", maxDiscs), "")
	}
	return r.Decode(4*2*count, func(data []byte) (expr.Table, error) {
		floats, err := table.CheckFloats(data, 2*count)
		if err != nil {
			return nil, err
		}
		d := &Dots{make([]float32, 2*count)}
		floats.Next(d.Centers)
		return d, nil
	})
}

// Pack writes, after the header, the count of discs and then their centres.
func (d *Dots) Pack() ([]float32, error) {
	header := table.Header{Kind: Kind, Least: -1, Most: table.MaxDistance, AxisLipschitz: [3]float32{1, 1, 0}, Lipschitz: 1}
	words := append(header.Begin(firstCenter+len(d.Centers)), float32(d.count()))
	return append(words, d.Centers...), nil
}

// Extent implements [table.Table].
func (d *Dots) Extent() (geom.Box, bool) {
	b := geom.EmptyBox2()
	for i := range d.count() {
		b = b.With(d.center(i))
	}
	b = b.Grown(1)
	return geom.Box{Lo: geom.XYZ(b.Lo.X, b.Lo.Y, math.Inf(-1)), Hi: geom.XYZ(b.Hi.X, b.Hi.Y, math.Inf(1))}, true
}

// Cost implements [table.Table].
func (d *Dots) Cost() float64 { return 50 * float64(d.count()) }
