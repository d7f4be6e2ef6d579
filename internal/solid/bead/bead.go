// Package bead makes the material that a fillet or a chamfer puts in a crease, as a table.
//
// A bead is swept through sections like this one. Its front is the fillet. Its back follows the two faces a little
// below their surface, so it leaves no void, and does not come out behind a thin wall.
//
//	face 1 │▒● toe       ○ centre
//	       │▒▒╲
//	       │▒▒▒╲__ front
//	       │▒▒▒▒▒▒╲___● toe
//	       └▒▒▒▒▒▒▒▒▒▒▒───── face 0
//
// For an outer edge, take the solid's complement, and subtract the bead.
package bead

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// MostTurn is the angle between neighbouring facets, in radians. It is too small to show in a picture.
const MostTurn = 4 * math.Pi / 180

// Turn is that angle for a bead of some size. It may be twice as much for one that is small beside its model, as the tolerance shows.
func Turn(size, tolerance float64) float64 {
	return min(max(math.Sqrt(2*tolerance/size), MostTurn), 2*MostTurn)
}

// A Contact is a point of a face, with the unit normal that points out of the solid. It also stands for its tangent plane.
type Contact struct{ Point, Normal geom.Vec }

// A Section is one place along a crease.
type Section struct {
	// Sides has some points of each face, from the toe to near the crease. All the sections of a run have as many.
	Sides [2][]Contact
	// Radius is that of the ball that touches both toes, or 0 for a chamfer.
	Radius float64
	// Direction, if it is not zero, is that of the crease. A chamfer may need it, if a toe is on an edge.
	Direction geom.Vec
	// Depth, if it is not zero, is how far the back is below the faces. That is for a face which the solid lacks, such as another bead's.
	Depth float64
	// Mark is the caller's own.
	Mark int

	// back has the hidden points, from the second toe round to the first.
	back []geom.Vec
}

// A Run is the sections along one smooth stretch of a crease. They go in the direction of [Section.Along].
// In 2D it has one.
type Run struct {
	Sections []Section
	IsClosed bool
	// Ends, where they are not nil, are planes to which the first and the last section are pushed along the crease.
	// There is one for each toe, and the points between take a share of both.
	Ends [2]*[2]Contact
	// Hides says which ends must be out of sight, in the solid or in another run.
	Hides [2]bool
}

// Along is the unit direction of the crease.
func (s *Section) Along() geom.Vec {
	if s.Direction != (geom.Vec{}) {
		return s.Direction
	}
	return s.Sides[0][0].Normal.Cross(s.Sides[1][0].Normal).Unit()
}

// Center is that of a fillet's ball.
func (s *Section) Center() geom.Vec {
	return s.Sides[0][0].Point.AddScaled(s.Sides[0][0].Normal, s.Radius)
}

// size is a fillet's radius, or about a chamfer's reach.
func (s *Section) size() float64 {
	if s.Radius > 0 {
		return s.Radius
	}
	return s.Sides[0][0].Point.Sub(s.Sides[0][len(s.Sides[0])-1].Point).Len()
}

// width is how far apart the toes are.
func (s *Section) width() float64 { return s.Sides[0][0].Point.Sub(s.Sides[1][0].Point).Len() }

// Angle is that between the normals at the toes.
func (s *Section) Angle() float64 { return Angle(s.Sides[0][0].Normal, s.Sides[1][0].Normal) }

// Angle is that between two unit vectors.
func Angle(a, b geom.Vec) float64 { return math.Atan2(a.Cross(b).Len(), a.Dot(b)) }

// frontOf gives the points from the first toe to the second, sunk by so much towards the crease.
func (s *Section) frontOf(steps int, sink float64) []geom.Vec {
	a, b := s.Sides[0][0], s.Sides[1][0]
	points := make([]geom.Vec, steps+1)
	if s.Radius == 0 {
		from, to := a.Point.AddScaled(a.Normal, -sink), b.Point.AddScaled(b.Normal, -sink)
		for i := range points {
			points[i] = from.AddScaled(to.Sub(from), float64(i)/float64(steps))
		}
		return points
	}
	from, to := a.Point.AddScaled(a.Normal, s.Radius), b.Point.AddScaled(b.Normal, s.Radius)
	angle, across := s.Angle(), s.Along().Cross(a.Normal)
	for i := range points {
		t := float64(i) / float64(steps)
		sin, cos := math.Sincos(t * angle)
		normal := a.Normal.Scale(cos).AddScaled(across, sin)
		points[i] = from.AddScaled(to.Sub(from), t).AddScaled(normal, -s.Radius-sink)
	}
	return points
}

// Rest gives the centre of a ball that touches two planes and is in a third. It is false if they are all but parallel.
func Rest(planes [2]Contact, radius float64, within Contact) (geom.Vec, bool) {
	rise := func(p Contact) float64 { return p.Point.Sub(within.Point).Dot(p.Normal) + radius }
	offset, ok := geom.Solve([3]geom.Vec{planes[0].Normal, planes[1].Normal, within.Normal}, geom.XYZ(rise(planes[0]), rise(planes[1]), 0))
	return within.Point.Add(offset), ok
}
