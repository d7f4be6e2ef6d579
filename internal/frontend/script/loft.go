package script

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/solid/loft"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// loftLayers gives the library [ends, spreads, erases] for each layer of a loft between two flat shapes.
// An end is a true distance with its shape's colour, and a spread is [centre, size].
func loftLayers(in *interpreter, args []value) value {
	ends := [2]build.Shape{in.needShape(args[0]), in.needShape(args[1])}
	layers, err := in.env.Geometry.Loft(measuredFields(in, ends[0].Field, ends[1].Field))
	if err != nil {
		in.report.Fail(err.Error(), "")
	}
	if len(layers) == 0 {
		in.env.Solids.reachBy(math.Inf(1))
		layers = []loft.Layer{{Fit: loft.InPlace()}}
	}
	rows := make([]value, len(layers))
	for row, layer := range layers {
		var shapes, spreads []value
		for i, end := range ends {
			distance := build.Shape{Look: end.Look}
			switch {
			case layer.Tables[i] == nil || len(layers) == 1 && end.Exact == build.BothSides:
				distance.Field = in.builder.Distance(end, build.BothSides)
			case layer.Fans[i] != nil:
				distance.Field = convexDistance(in, layer.Fans[i])
			default:
				distance.Field = in.builder.LookupHere(layer.Tables[i])
			}
			center, size := layer.Fit[i].Center, layer.Fit[i].Size
			shapes = append(shapes, shape{distance})
			spreads = append(spreads, in.newList([]value{in.numbers(center.X, center.Y), in.numbers(size.X, size.Y)}))
		}
		rows[row] = in.newList([]value{in.newList(shapes), in.newList(spreads), boolean(layer.Erases)})
	}
	return in.newList(rows)
}

func convexDistance(in *interpreter, fans []loft.Fan) expr.ID {
	const degrees = 180 / math.Pi
	beyond := make([]expr.ID, len(fans))
	for i, f := range fans {
		beyond[i] = in.node(in.callLibrary("_beyond_fan", in.numbers(f.Center.X, f.Center.Y), plain(f.Radius), plain(f.Facing*degrees), plain(f.Half*degrees)))
	}
	return build.Reduce(beyond, func(a, b expr.ID) expr.ID { return in.builder.Binary(expr.Max, a, b) })
}
