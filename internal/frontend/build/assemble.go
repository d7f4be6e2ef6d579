package build

import (
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

const maxEquations = 2_000

// A Layer is a field, and its red, green and blue from 0 to 1.
type Layer struct {
	Field expr.ID
	// Color is the base colour: that of the material, tinted by the shape's own.
	Color [3]expr.ID
	// Without a Material, all of it is of plastic.
	Material    Material
	HasMaterial bool
}

// Nodes lists the field, the colour and any material.
func (l Layer) Nodes() []expr.ID {
	nodes := append([]expr.ID{l.Field}, l.Color[:]...)
	if l.HasMaterial {
		nodes = append(nodes, l.Material[:]...)
	}
	return nodes
}

// A Drawing is what a source draws. Its IDs are nodes of Graph, which has no placeholders.
type Drawing struct {
	Graph *expr.Graph
	// Solid is the union of all that is drawn, an equation being the solid left < right.
	Solid Layer
	// In 2D, equations are drawn as Curves over Fill, the union of the rest. Fill is nil if there is no rest.
	Fill   *Layer
	Curves []Layer
	// Probes are those of [Builder.Probe].
	Probes []Probe
}

// DrawingOf draws a plain formula as one solid. Its outputs are the field, and then its red, green
// and blue if it has a colour. Otherwise the default colour is added to its graph.
func DrawingOf(f expr.Formula) Drawing {
	layer := Layer{Field: f.Outputs[0]}
	if len(f.Outputs) == 1 {
		layer.Color = [3]expr.ID(constantColor(f.Graph, defaultColor)[:])
	} else {
		layer.Color = [3]expr.ID(f.Outputs[1:])
	}
	return Drawing{Graph: f.Graph, Solid: layer, Fill: &layer}
}

// Assemble joins the shapes that are drawn, and copies them out of the working graph.
// The union comes from the reporter's current place.
func (b *Builder) Assemble(drawn []Shape) Drawing {
	j := b.join(drawn)
	return b.finalResolver().drawing(j)
}

// joined is a drawing that is still in the working graph.
type joined struct {
	// layers has the solid, then the fill if that is different, and then the curves.
	layers     []Layer
	firstCurve int
	hasFill    bool
}

func (b *Builder) join(drawn []Shape) joined {
	var curves []Shape
	for _, s := range drawn {
		if s.IsEquation {
			s.Color = b.curveColor(s, len(curves))
			curves = append(curves, s)
		}
	}
	if len(curves) > maxEquations {
		b.Report.Fail(fmt.Sprintf("there are more than %d equations", maxEquations), "write left < right for a solid")
	}
	layers := []Layer{b.layerOf(b.UnionOf(drawn, nil))}
	hasRegions := len(curves) < len(drawn)
	if curves != nil && hasRegions {
		regions := slices.DeleteFunc(slices.Clone(drawn), func(s Shape) bool { return s.IsEquation })
		layers = append(layers, b.layerOf(b.UnionOf(regions, nil)))
	}
	firstCurve := len(layers)
	for _, curve := range curves {
		layers = append(layers, b.layerOf(curve))
	}
	return joined{layers, firstCurve, hasRegions}
}

func (b *Builder) layerOf(s Shape) Layer {
	l := Layer{Field: s.Field, Color: b.baseColor(s), HasMaterial: s.Material != nil}
	if l.HasMaterial {
		l.Material = *s.Material
	}
	return l
}

// finalResolver is for copying out most of the working graph, once nothing more will be added.
func (b *Builder) finalResolver() *resolver {
	r := b.newResolver()
	r.keepsMarks, r.inFirstFrame = b.TracksMarks(), make([]expr.ID, b.Graph.Len())
	return r
}

func (r *resolver) drawing(j joined) Drawing {
	layers := make([]Layer, len(j.layers))
	for i, l := range j.layers {
		l.Field, l.Color = r.resolve(l.Field), [3]expr.ID{r.resolve(l.Color[0]), r.resolve(l.Color[1]), r.resolve(l.Color[2])}
		if l.HasMaterial {
			l.Material = Material{r.resolve(l.Material[0]), r.resolve(l.Material[1])}
		}
		layers[i] = l
	}
	d := Drawing{Graph: r.out, Solid: layers[0], Curves: layers[j.firstCurve:], Probes: r.probes}
	if j.hasFill {
		d.Fill = &layers[j.firstCurve-1]
	}
	return d
}
