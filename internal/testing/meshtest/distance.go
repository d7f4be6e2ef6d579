package meshtest

import (
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// In tolerances: a distance below negligible may be reported as zero, and none from the mesh is followed beyond hopeless.
const negligible, hopeless = 1.0 / 8, 10

// A Solid is what a mesh should be: the points within the bounds at which the field is below zero.
type Solid struct {
	Field  vm.Func
	Bounds geom.Box
	// Spots are where small features are known to be. They may be left out.
	Spots []Spot
}

// A Spot is a ball that holds a feature, or one of its corners.
type Spot struct {
	At     geom.Vec
	Radius float64
}

// A Gap is a distance, and the point that it is measured from.
type Gap struct {
	Distance float64
	At       geom.Vec
}

// A Deviation compares a mesh with a solid's surface.
type Deviation struct {
	Tolerance float64
	// FromMesh is the furthest that the mesh is from the surface, and FromSurface the reverse.
	FromMesh, FromSurface Gap
	// Mean is the signed distance, averaged over the mesh's area. It is above zero if the mesh is too large.
	Mean float64
}

// Measure estimates both one-sided Hausdorff distances by sampling, to about 1% of the tolerance.
// It trusts only the field's signs. A sheet of solid or of air does not count if it is thinner than
// a thousandth of the tolerance, or than a few steps of float32. There must be a triangle.
func Measure(triangles []Triangle, s Solid, tolerance float64) Deviation {
	f, diagonal := newField(s, tolerance), s.Bounds.Size().Len()
	m := fromMesh{spacing: diagonal / 100}
	m.walk(f, newBVH(triangles, math.Inf(1)))
	d := Deviation{Tolerance: tolerance, FromMesh: m.worst}
	d.FromSurface = fromSurface(f, newBVH(triangles, diagonal/32), sharpest(triangles, 1500), s.Spots)
	if m.area > 0 {
		d.Mean = m.volume / m.area
	}
	return d
}

// IsWithin reports whether both distances are within the tolerance.
func (d Deviation) IsWithin() bool {
	return d.FromMesh.Distance <= d.Tolerance && d.FromSurface.Distance <= d.Tolerance
}

func (d Deviation) String() string {
	describe := func(g Gap) string {
		return fmt.Sprintf("%.2f at (%.4f, %.4f, %.4f)", g.Distance/d.Tolerance, g.At.X, g.At.Y, g.At.Z)
	}
	return fmt.Sprintf("in tolerances of %.3g mm: mesh to surface %s, surface to mesh %s, mean %+.3f",
		d.Tolerance, describe(d.FromMesh), describe(d.FromSurface), d.Mean/d.Tolerance)
}
