package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

// The normals round a cell that was only sounded need not show a dimple, a groove or a bump in it. So it has *extremes*:
// points of the surface where that bends. The cells' triangles must pass near them, and so must the finished mesh.

// extremeShare is how much of the tolerance may be used at one, which may be a little short of a tip.
const extremeShare = 0.68

// findExtremes goes by where the tangent planes of each square of the grid meet, which is on any crease, and at the bottom of any pit.
func (x *examiner) findExtremes(columns int, radius float64, outwards rounding) (extremes []geom.Vec) {
	const leastBend, leastValley = 0.9, 0.25
	grid := x.soundings
	step := max(grid[1].at.Sub(grid[0].at).Len(), grid[columns].at.Sub(grid[0].at).Len())
	unitTurn, near := x.tolerance/step, x.box.Grown(step/4)
	ask := func(p geom.Vec) {
		if near.Surrounds(p) {
			x.ask(p)
		}
	}
	for i := range len(grid) - columns - 1 {
		square := [...]sounding{grid[i], grid[i+1], grid[i+columns], grid[i+columns+1]}
		if (i+1)%columns == 0 || square[0].away.Sub(square[3].away).Norm1()+square[1].away.Sub(square[2].away).Norm1() < leastBend*unitTurn {
			continue
		}
		at := meeting(&square, radius, step)
		if ask(at); max(lean(&square[0], &square[3]), lean(&square[1], &square[2])) < leastValley*unitTurn {
			continue
		}
		// The sides of a valley may instead be balls round the mesh's nearest points.
		if other := meetingOfBalls(&square, at, radius, step); other.Sub(at).Len() > x.tolerance/2 {
			ask(other)
		}
	}
	const passes = 3
	for pass := range passes {
		x.sound(radius, outwards)
		for i := range x.soundings {
			if s := &x.soundings[i]; s.distance > radius-x.tolerance/16 && x.bounds.Surrounds(s.foot(radius)) {
				if extremes = append(extremes, s.foot(radius)); pass == 0 {
					x.askOnWalls(s.foot(radius), s.away, 0.75*step)
				}
			} else if pass < passes-1 { // from within the offset, the way out may end under another sheet
				ask(s.foot(radius))
			}
		}
	}
	return slices.DeleteFunc(extremes, func(p geom.Vec) bool { return !near.Surrounds(p) })
}

// askOnWalls slides a point along its tangent plane to each of the box's walls that is within reach. A chain there may
// cut across the rim of a bump, though the triangles reach its top.
func (x *examiner) askOnWalls(p, normal geom.Vec, reach float64) {
	for axis := range 3 {
		along := geom.Axis(axis).AddScaled(normal, -normal.At(axis))
		for _, wall := range [...]float64{x.box.Lo.At(axis), x.box.Hi.At(axis)} {
			if way := along.Scale((wall - p.At(axis)) / along.At(axis)); way.Len() < reach {
				x.ask(p.Add(way))
			}
		}
	}
}

// meeting is the point in which a square's tangent planes meet, but no further than some reach from the middle of them.
func meeting(square *[4]sounding, radius, reach float64) (at geom.Vec) {
	const looseness = 1e-4
	for i := range square {
		at = at.AddScaled(square[i].foot(radius), 0.25)
	}
	var planes geom.QEF
	for i := range square {
		planes.Add(square[i].foot(radius).Sub(at), square[i].away)
	}
	way := planes.SolveNear(looseness)
	return at.AddScaled(way, min(reach/way.Len(), 1))
}

// meetingOfBalls is the same for the balls round a square's nearest points of the mesh, by the Gauss-Newton method from a guess.
func meetingOfBalls(square *[4]sounding, at geom.Vec, radius, reach float64) geom.Vec {
	for range 3 {
		var tangents [4]sounding
		for i := range square {
			way := at.Sub(square[i].foot(0))
			tangents[i] = sounding{at, way.Unit(), way.Len()}
		}
		at = meeting(&tangents, radius, reach/2)
	}
	return at
}

// triangleNear finds one of a cell's that an extreme is near enough to, or gives -1.
func (b *builder) triangleNear(c *cell, p geom.Vec) int {
	at := func(v uint32) geom.Vec {
		if v&innerBit != 0 {
			return geom.Of(c.span.inner[v&^innerBit].at)
		}
		return geom.Of(b.vertices[v])
	}
	return slices.IndexFunc(c.span.triangles, func(t [3]uint32) bool {
		return geom.TriangleDistance(p, at(t[0]), at(t[1]), at(t[2])) < extremeShare*b.tolerance
	})
}

// carrierOf finds a triangle near one of a cell's extremes. If there is none, it gives -1 and the cell that holds the point, which may be nil.
func (b *builder) carrierOf(own *cell, p geom.Vec) (c *cell, triangle int) {
	if triangle = b.triangleNear(own, p); triangle >= 0 {
		return own, triangle
	}
	var search func(n *node)
	search = func(n *node) {
		switch {
		case triangle >= 0:
		case n.halves != nil:
			above := p.At(int(n.axis)) - b.plane(int(n.axis), n.at)
			if search(n.toward(above > 0)); max(above, -above) < b.tolerance {
				search(n.toward(above <= 0))
			}
		case n.cell != nil:
			if triangle = b.triangleNear(n.cell, p); triangle >= 0 || c == nil {
				c = n.cell
			}
		}
	}
	search(&b.tree)
	return c, triangle
}

// checkExtremes finds fault with the cells that miss any.
func (b *builder) checkExtremes() error {
	sounded := slices.DeleteFunc(slices.Clone(b.changed), func(c *cell) bool { return c.extremes == nil || c.span.split >= 0 })
	const batch = 192
	missing := make([][]*cell, (len(sounded)+batch-1)/batch)
	err := b.each(len(missing), 0, func(_ *worker, job int) error {
		for _, own := range sounded[job*batch : min((job+1)*batch, len(sounded))] {
			for _, p := range own.extremes {
				// In a cell with another field, it may be no point of the surface.
				if c, triangle := b.carrierOf(own, p); triangle < 0 && c != nil && c.tape == own.tape {
					missing[job] = append(missing[job], c)
				}
			}
		}
		return nil
	})
	for _, c := range slices.Concat(missing...) {
		if c.span.fault == noFault {
			c.span.fault, c.span.split = inexact, int8(c.mostBlamed(b.box(&c.extent).Size(), b.tiny))
			b.change(c)
		}
	}
	return err
}

// listLandmarks gives each extreme the triangle that is to carry it.
func (b *builder) listLandmarks() (landmarks []simplify.Landmark) {
	b.tree.eachCell(func(own *cell) {
		for _, p := range own.extremes {
			if c, triangle := b.carrierOf(own, p); triangle >= 0 {
				landmarks = append(landmarks, simplify.Landmark{At: p.Rounded(), Slack: float32(extremeShare * b.tolerance), Triangle: c.span.first + uint32(triangle)})
			}
		}
	})
	return landmarks
}
