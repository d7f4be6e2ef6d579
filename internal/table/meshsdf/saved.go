package meshsdf

import (
	"errors"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Triangles face outwards, and must not be changed.
func (f *Field) Triangles() []geom.Triangle { return f.triangles }

// Restore gives the field that had these [Field.Triangles]. Unlike [New], it mends and turns nothing.
func Restore(triangles []geom.Triangle) (*Field, error) {
	for i := range triangles {
		for _, p := range triangles[i] {
			if !(math.Abs(float64(max(p[0], p[1], p[2], -p[0], -p[1], -p[2]))) <= MaxCoordinate) {
				return nil, errors.New("it has a corner that is not within 1,000 km")
			}
		}
	}
	s := weld(triangles)
	s.sortSides()
	if err := s.findOpen(true); err != nil {
		return nil, err
	}
	if len(s.faces) == 0 || len(s.faces) < len(triangles) {
		return nil, errors.New("it has no triangles, or one with two corners alike")
	}
	t, err := newTree(triangles)
	t.sources = nil
	return &Field{t}, err
}
