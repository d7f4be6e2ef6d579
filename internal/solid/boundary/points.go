package boundary

import (
	"context"
	"errors"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
	"github.com/zeroset3d/zeroset/render/mesh"
	"github.com/zeroset3d/zeroset/vm"
)

// Tracer follows the boundary of where signs is below zero, by a mesh, or in a flat box by an outline.
func Tracer(ctx context.Context, signs vm.Func) bounds.Tracer {
	return func(within bounds.Box, cell, tolerance float64) ([]geom.Vec, error) {
		s := render.Sampling{Bounds: within, Cell: cell, Tolerance: tolerance}
		if within.Size()[2] == 0 {
			return outlinePoints(ctx, signs, s)
		}
		s.Coarsened = func(float64) {}
		m, err := mesh.Build(ctx, signs, s)
		if errors.Is(err, mesh.ErrEmpty) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		points := make([]geom.Vec, len(m.Vertices))
		for i, v := range m.Vertices {
			points[i] = geom.Of(v)
		}
		return points, nil
	}
}

func outlinePoints(ctx context.Context, signs vm.Func, s render.Sampling) (points []geom.Vec, err error) {
	paths, err := Paths(ctx, signs, s)
	for _, path := range paths {
		for i := range path.Vertices {
			for _, p := range Chords(path, i, s.Tolerance/4, AnyTurn) {
				points = append(points, geom.XYZ(p.X, p.Y, 0))
			}
		}
	}
	return points, err
}

// Paths is [Solid.Outline] for any sampling.
func Paths(ctx context.Context, signs vm.Func, s render.Sampling) (paths []contour.Path, err error) {
	d, err := contour.Trace(ctx, contour.Figure{Regions: []contour.Shape{{Name: "solid", Field: signs}}}, s)
	if errors.Is(err, contour.ErrEmpty) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, layer := range d.Layers {
		paths = append(paths, layer.Paths...)
	}
	return paths, nil
}

// AnyTurn lets [Chords] go by the tolerance alone.
const AnyTurn = 2 * math.Pi

// Chords divides the line or arc that starts at a vertex of a closed path into equal chords. They sag by at most
// the tolerance, and turn by at most an angle. It gives the start of each.
func Chords(path contour.Path, vertex int, tolerance, turn float64) []geom.Vec2 {
	v, next := path.Vertices[vertex], path.Vertices[(vertex+1)%len(path.Vertices)]
	from, chord := geom.XY(v.X, v.Y), geom.XY(next.X-v.X, next.Y-v.Y)
	half := 2 * math.Atan(v.Bulge) // of the angle that it turns through
	if math.Abs(v.Bulge)*chord.Len()/2 <= tolerance && math.Abs(half) <= turn/2 {
		return []geom.Vec2{from}
	}
	radius := chord.Len() / 2 / math.Abs(math.Sin(half))
	points := make([]geom.Vec2, int(math.Ceil(math.Abs(half)/min(math.Sqrt(2*tolerance/radius), turn/2))))
	for i := range points {
		part := half * float64(i) / float64(len(points))
		sin, cos := math.Sincos(part - half)
		points[i] = from.Add(chord.Scale(cos).Add(chord.Perp().Scale(sin)).Scale(math.Sin(part) / math.Sin(half)))
	}
	return points
}
