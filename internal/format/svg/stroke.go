package svg

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A stroker converts strokes to fills. Its outlines overlap themselves, and are filled by the
// nonzero winding rule.
type stroker struct {
	width, miterLimit float64
	cap, join         string
	dashes            []float64
	dashOffset        float64
}

// outline flattens a path, cuts it into dashes, and offsets those. It fails once it has more than
// budget segments.
func (n stroker) outline(p path, budget int) (outline path, err error) {
	const accuracy = 1e-4 // of the path's size
	tolerance := min(accuracy*(p.bounds().LongSide()+n.width), n.width/20)
	for _, s := range p {
		if len(s.segments) == 0 && !s.closed {
			continue
		}
		dashes, closed := [][]vertex{s.flatten(tolerance)}, s.closed
		if n.dashes != nil && len(dashes[0]) > 1 {
			if dashes, closed, err = n.dash(dashes[0], closed, budget); err != nil {
				return nil, err
			}
		}
		for _, polyline := range dashes {
			band := n.outlinePolyline(polyline, closed)
			budget -= band.segmentCount()
			if budget < 0 {
				return nil, errTooManySegments
			}
			outline = append(outline, band...)
		}
	}
	return outline, nil
}

// outlinePolyline goes out along one side and back along the other.
func (n stroker) outlinePolyline(polyline []vertex, closed bool) path {
	if len(polyline) == 1 {
		if n.cap == "butt" {
			return nil
		}
		dot := subpath{start: polyline[0].at.Add(geom.XY(0, -n.width/2)), closed: true}
		n.addCap(&dot, polyline[0].at, geom.XY(1, 0))
		n.addCap(&dot, polyline[0].at, geom.XY(-1, 0))
		return path{dot}
	}
	back := slices.Clone(polyline)
	slices.Reverse(back)
	there, home := n.offset(polyline, closed), n.offset(back, closed)
	if closed {
		return path{there, home}
	}
	there.segments = append(there.segments, home.segments...)
	there.closed = true
	return path{there}
}

// aside is the step from the middle of the stroke to the edge that offset follows.
func (n stroker) aside(along geom.Vec2) geom.Vec2 { return unit(along).Perp().Scale(-n.width / 2) }

// offset follows one edge of the stroke. For an open polyline it goes on round the cap.
func (n stroker) offset(polyline []vertex, closed bool) subpath {
	last := len(polyline) - 1
	s := subpath{start: polyline[0].at.Add(n.aside(polyline[1].at.Sub(polyline[0].at))), closed: closed}
	for i := 1; i < last; i++ {
		n.addJoin(&s, polyline[i-1].at, polyline[i], polyline[i+1].at)
	}
	if closed {
		n.addJoin(&s, polyline[last-1].at, polyline[0], polyline[1].at)
		s.start = s.segments[len(s.segments)-1].to
		return s
	}
	end := polyline[last].at
	along := end.Sub(polyline[last-1].at)
	s.lineTo(end.Add(n.aside(along)))
	n.addCap(&s, end, unit(along))
	return s
}

func (n stroker) addCap(s *subpath, at, tangent geom.Vec2) {
	ahead := tangent.Scale(n.width / 2)
	switch n.cap {
	case "round":
		s.appendArc(affine{ahead, ahead.Perp(), at}, -math.Pi/2, math.Pi)
		return
	case "square":
		s.lineTo(at.Add(alongAndAcross(ahead, -1)))
		s.lineTo(at.Add(alongAndAcross(ahead, 1)))
	}
	s.lineTo(at.Add(ahead.Perp()))
}

func (n stroker) addJoin(s *subpath, before geom.Vec2, c vertex, after geom.Vec2) {
	in, out := c.at.Sub(before), after.Sub(c.at)
	from, to := n.aside(in), n.aside(out)
	turn := cmplx.Phase(asComplex(out) / asComplex(in))
	const gentle = 0.05 // radians, at which a miter is within 1/3,000 of any other join
	tanHalfTurn := math.Tan(turn / 2)
	miter := c.at.Add(alongAndAcross(from, tanHalfTurn))
	switch {
	case turn <= 0 && -tanHalfTurn*n.width <= min(length(in), length(out)):
		s.lineTo(miter) // the inner edges meet within both segments
	case turn < 0:
		s.lineTo(c.at.Add(from))
		s.lineTo(c.at) // so that the winding number is that of two whole rectangles
		s.lineTo(c.at.Add(to))
	case turn < gentle, !c.smooth && n.join == "miter" && math.Cos(turn/2)*n.miterLimit >= 1:
		s.lineTo(miter)
	case c.smooth, n.join == "round":
		s.lineTo(c.at.Add(from))
		s.appendArc(affine{from, from.Perp(), c.at}, 0, turn)
	default:
		s.lineTo(c.at.Add(from))
		s.lineTo(c.at.Add(to))
	}
}

// dash cuts a polyline into the parts that are inked. It stays closed if no gap falls on it.
func (n stroker) dash(polyline []vertex, closed bool, budget int) (dashes [][]vertex, whole bool, err error) {
	period := 0.0
	for _, length := range n.dashes {
		period += length
	}
	// left is what remains of dash i. The even ones are inked.
	i, left := 0, n.dashes[0]-math.Mod(math.Mod(n.dashOffset, period)+period, period)
	for left < 0 || left == 0 && n.dashes[i] > 0 {
		i = (i + 1) % len(n.dashes)
		left += n.dashes[i]
	}
	startsInked, current := i%2 == 0, polyline[:1:1]
	extend := func(c vertex) {
		if c.at != current[len(current)-1].at {
			current = append(current, c)
		}
	}
	for k, c := range polyline[1:] {
		distance, done := length(c.at.Sub(polyline[k].at)), 0.0
		for done+left < distance {
			budget--
			if budget < 0 {
				return nil, false, errTooManySegments
			}
			done += left
			cut := vertex{at: polyline[k].at.Lerp(c.at, done/distance)}
			extend(cut)
			if i%2 == 0 {
				dashes = append(dashes, current)
			}
			i = (i + 1) % len(n.dashes)
			current, left = []vertex{cut}, n.dashes[i]
		}
		left -= distance - done
		extend(c)
	}
	switch {
	case i%2 == 1:
	case len(dashes) == 0:
		return [][]vertex{current}, closed && startsInked, nil
	case closed && startsInked:
		dashes[0] = slices.Concat(current, dashes[0][1:]) // the last dash goes on into the first
	default:
		dashes = append(dashes, current)
	}
	return dashes, false, nil
}
