package ir

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func viewLine(v studio.View) string {
	line := "view " + decimal(v.Azimuth, 64) + ", " + decimal(v.Elevation, 64)
	if v.HasTarget {
		line += " target " + decimal(v.Target[0], 64) + ", " + decimal(v.Target[1], 64) + ", " + decimal(v.Target[2], 64)
	}
	if v.Size != 0 {
		line += " size " + decimal(v.Size, 64)
	}
	if v.Distance != 0 {
		line += " distance " + decimal(v.Distance, 64)
	}
	if v.Ortho {
		line += " ortho"
	}
	return line + " lighting " + strconv.Quote(v.Lighting.String())
}

func (p *parser) view() {
	number := func() float64 { return p.number(p.take("a number")) }
	v := studio.View{Azimuth: number()}
	p.need(",")
	v.Elevation = number()
	if p.skip("target") {
		p.setTarget(&v, p.line, list(p, number))
	}
	if p.skip("size") {
		v.Size = number()
	}
	if p.skip("distance") {
		v.Distance = number()
	}
	v.Ortho = p.skip("ortho")
	if p.skip("lighting") {
		v.Lighting = p.lighting(p.quoted())
	}
	p.setView(v, p.line)
}

type jsonView struct {
	Azimuth   float64   `json:"azimuth"`
	Elevation float64   `json:"elevation"`
	Target    []float64 `json:"target,omitzero"`
	Size      float64   `json:"size,omitzero"`
	Distance  float64   `json:"distance,omitzero"`
	Ortho     bool      `json:"ortho,omitzero"`
	Lighting  string    `json:"lighting"`
}

func jsonOfView(v studio.View) jsonView {
	out := jsonView{Azimuth: v.Azimuth, Elevation: v.Elevation, Size: v.Size, Distance: v.Distance, Ortho: v.Ortho, Lighting: v.Lighting.String()}
	if v.HasTarget {
		out.Target = v.Target[:]
	}
	return out
}

func (r jsonReader) view(given value) {
	o := r.only(r.object(given), "azimuth", "elevation", "target", "size", "distance", "ortho", "lighting")
	number := func(v value) float64 {
		if !v.isSet() {
			return 0
		}
		return r.number(r.digits(v))
	}
	v := studio.View{
		Azimuth: number(r.need(o, "azimuth")), Elevation: number(r.need(o, "elevation")),
		Size: number(o.get("size")), Distance: number(o.get("distance")), Ortho: r.flag(o.get("ortho")),
	}
	if target := o.get("target"); target.isSet() {
		var coordinates []float64
		for item := range r.items(target) {
			coordinates = append(coordinates, number(item))
		}
		r.setTarget(&v, target.at, coordinates)
	}
	if name := o.get("lighting"); name.isSet() {
		v.Lighting = r.lighting(r.text(name))
	}
	r.setView(v, given.at)
}

func (b *builder) setTarget(v *studio.View, at expr.Span, coordinates []float64) {
	if len(coordinates) != len(v.Target) {
		b.fail(at, fmt.Sprintf("a target has 3 coordinates, not %d", len(coordinates)), "")
	}
	v.Target, v.HasTarget = [3]float64(coordinates), true
}

func (b *builder) lighting(name word) studio.Lighting {
	l, ok := studio.Named(name.text)
	if !ok {
		b.fail(name.at, fmt.Sprintf("%.60q is not a lighting", name.text), diag.DidYouMean(name.text, slices.Values(studio.Names())))
	}
	return l
}

func (b *builder) setView(v studio.View, at expr.Span) {
	if b.model.View != nil {
		b.fail(at, "there is already a view", "")
	}
	if err := v.Check(); err != nil {
		b.fail(at, err.Error(), "")
	}
	b.model.View = &v
}
