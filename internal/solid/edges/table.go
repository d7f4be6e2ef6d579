package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// tablesOf makes a table of each layer of a pass. One whose beads passed through each other would be many times as slow to mesh.
func (j *job) tablesOf(strands []strand, pass int) (all boundary.Derived, err error) {
	var layers [][]bead.Run
	for _, s := range strands {
		for len(layers) <= s.layer {
			layers = append(layers, nil)
		}
		if s.pass == pass {
			layers[s.layer] = append(layers[s.layer], s.Run)
		}
	}
	for _, runs := range layers {
		var d boundary.Derived
		switch {
		case len(runs) == 0:
		case j.isFlat:
			d, err = bead.Flat(runs, j.tolerance)
		default:
			d, err = bead.Solid(j.ctx, runs, j.tolerance)
		}
		if err != nil {
			return all, err
		}
		all.Add(d)
	}
	return all, j.ctx.Err()
}

// areBehind tests points against the solid, or for outer edges against its complement.
func (s *surface) areBehind(kind Kind, points []geom.Vec) []bool {
	inside := s.AreInside(points)
	for i := range inside {
		inside[i] = inside[i] == (kind == Inner)
	}
	return inside
}

// heights say about how far points are from being behind.
func (s *surface) heights(kind Kind, points []geom.Vec) []float64 {
	heights := make([]float64, len(points))
	for i, isBehind := range s.areBehind(kind, points) {
		if !isBehind {
			_, height := s.AppendReadings(nil, points[i])[0].Plane()
			heights[i] = math.Abs(height)
		}
	}
	return heights
}

// depthBehind is how deep a bead's back can be at some points of the solid's faces: as deep as is wanted, or less in a thin wall.
func (s *surface) depthBehind(kind Kind, wanted float64, contacts ...bead.Contact) float64 {
	least, probes := 3*s.tolerance, make([]geom.Vec, len(contacts))
	for depth := wanted; depth > least; depth /= 2 {
		for i, c := range contacts {
			probes[i] = c.Point.AddScaled(c.Normal, -1.5*depth)
		}
		if !slices.Contains(s.areBehind(kind, probes), false) {
			return depth
		}
	}
	return least
}
