package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A kink is where a ball meets a wall, as one of the two runs there sees it.
type kink struct {
	last, next *station
	// way is 1 if the run goes towards it, and -1 if it starts there.
	way float64
}

// An ending is how a bead goes on past a kink, and the plane at which it stops.
type ending struct {
	onwards []station
	plane   bead.Contact
}

// endingKey has all that an ending depends on.
type endingKey struct {
	last, next geom.Vec
	size       float64
	hasMate    bool
}

// endingAt is remembered, since most stay the same while a seam is being fitted.
func (r *roller) endingAt(k kink) ending {
	key := endingKey{k.last.center, k.next.center, k.last.size, k.next.hasSeam() && k.next.size == k.last.size}
	e, ok := r.endings[key]
	if !ok {
		if key.hasMate && r.canMitre(k.last, k.next) {
			e = r.mitre(k)
		} else {
			e = r.intoWall(k)
		}
		r.endings[key] = e
	}
	return e
}

// canMitre reports that the two stations at a kink have sections alike. A mitre at too sharp a turn would reach too
// far to follow the faces.
func (r *roller) canMitre(a, b *station) bool {
	const sharpest = -0.2 // a cosine
	return a.along().Dot(b.along()) > sharpest && math.Abs(a.section.Angle()-b.section.Angle()) < bead.MostTurn
}

// mitre stops on the bisector, or a little beyond, so that it leaves no crack. Two curved beads need not cross just there.
func (r *roller) mitre(k kink) ending {
	ahead, overlap := k.last.along().Scale(k.way), 2*r.tolerance
	for _, f := range [...]face{r.faceAt(k.last, 0, k.way), r.faceAt(k.last, 1, k.way), r.faceAt(k.next, 0, -k.way), r.faceAt(k.next, 1, -k.way)} {
		if math.Abs(f.curvatures[1])*k.last.size*k.last.size > r.tolerance/2 {
			overlap = 2*r.tolerance + k.last.size/8
		}
	}
	plane := bead.Contact{Point: k.last.center.AddScaled(ahead, overlap), Normal: ahead.AddScaled(k.next.along(), k.way).Unit()}
	return ending{r.runOn(k, plane), plane}
}

// intoWall sinks a wall's tangent plane until a bead that runs on to it is in the wall, even if that curves away. On a low wall the
// bead's lower half will do. If it would not get there, it stops a little ahead, where the next bead may hide it.
func (r *roller) intoWall(k kink) ending {
	const littleAhead = 0.3 // sizes
	wall, least := k.next.contact(turningSide(k.last, k.next)), max(r.Size/20, 3*r.tolerance)
	sunk := func(depth float64) bead.Contact {
		return bead.Contact{Point: wall.Point.AddScaled(wall.Normal, -depth), Normal: wall.Normal.Scale(-1)}
	}
	path := r.runOn(k, sunk(r.Size))
	upTo := func(plane bead.Contact) ending {
		if i := slices.IndexFunc(path, func(s station) bool { return s.isPast(plane) }); i >= 0 {
			return ending{path[:i+1], plane}
		}
		return ending{path, plane}
	}
	for _, height := range [...]float64{1, 0.5} {
		for depth := least; depth <= max(r.Size, least); depth *= 1.5 {
			if probes, ok := k.arrivals(path, sunk(depth-least/2), height, r.Size); ok && !slices.Contains(r.areInside(probes), false) {
				return upTo(sunk(depth))
			}
		}
	}
	ahead := k.last.along().Scale(k.way)
	return upTo(bead.Contact{Point: k.last.center.AddScaled(ahead, littleAhead*k.last.size), Normal: ahead})
}

// arrivals are where some lines along a bead, up to a share of its height, reach a plane. It is false if one would have to go too far past the path.
func (k kink) arrivals(path []station, plane bead.Contact, height, furthest float64) (points []geom.Vec, ok bool) {
	for line := range 15 {
		for i := range path {
			s := &path[i]
			crease, toes, ahead := s.crease(), s.toes(), s.along().Scale(k.way)
			top := toes[0].AddScaled(toes[1].Sub(toes[0]), 0.1+0.4*float64(line%3))
			p := crease.AddScaled(top.Sub(crease), height*float64(line/3)/4)
			rest, room := plane.Point.Sub(p).Dot(plane.Normal)/max(ahead.Dot(plane.Normal), 1e-3), furthest
			if i+1 < len(path) {
				room = path[i+1].center.Sub(s.center).Len()
			}
			if rest < room {
				points = append(points, p.AddScaled(ahead, rest))
				break
			}
		}
		if len(points) <= line {
			return nil, false
		}
	}
	return points, true
}

// runOn rolls past a kink as if the faces went on, until all of a section is past a plane. It gives the stations from the last one.
// A bead that went straight on would leave a curved face, and there would be a slit under its toe.
func (r *roller) runOn(k kink, plane bead.Contact) []station {
	const furthest, mostTries = 16, 64 // the first is in sizes
	on := roller{Style: Style{k.last.size, r.IsChamfer}, pair: r.pair, lattice: r.lattice, pilot: r.pilot, tolerance: r.tolerance}
	path, isReal := []station{*k.last}, [2]bool{}
	for side := range on.pair {
		if isReal[side] = bead.Angle(k.last.normals[side], k.next.normals[side]) <= kinkAngle; !isReal[side] {
			on.pair[side] = r.faceAt(k.last, side, k.way)
		}
	}
	step, travelled := r.cell, 0.0
	for range mostTries {
		last := &path[len(path)-1]
		if side := slices.Index(isReal[:], true); side >= 0 && step < r.cell/32 { // that face ends too
			on.pair[side], isReal[side], step = r.faceAt(last, side, k.way), false, r.cell
		}
		if last.isPast(plane) || travelled > furthest*last.size || step < r.cell/32 {
			break
		}
		next := on.stations([]geom.Vec{last.center.AddScaled(last.along(), k.way*step)})[0]
		// The first may differ a little however near it is, since its face is only like the real one.
		if next.state != inSeam || turn(last, &next) > kinkAngle || (len(path) > 1 || step > r.cell/8) && !on.areClose(last, &next) {
			step /= 2
			continue
		}
		path, travelled, step = append(path, next), travelled+step, min(1.3*step, r.Size)
	}
	return path
}

// isPast reports that all of a section is on the side of a plane to which its normal points.
func (s *station) isPast(plane bead.Contact) bool {
	toes := s.toes()
	return !slices.ContainsFunc([]geom.Vec{s.crease(), toes[0], toes[1]}, func(p geom.Vec) bool { return p.Sub(plane.Point).Dot(plane.Normal) < 0 })
}
