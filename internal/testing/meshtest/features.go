package meshtest

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// smallest is the least size of a feature: four tolerances, on the largest body.
const smallest = 0.1

// blend gives the body s a smooth bump or dent, or a peg with a fillet.
func (m maker) blend(s site) piece {
	w, h := m.length(0.4, s.room), m.length(smallest, s.room/2)
	if m.IntN(2) == 0 {
		h *= float64(2*m.IntN(2) - 1)
		bump := shape("s.displace(%g * exp(-square(length(p - [%g, %g, %g]) / %g)))", h, s.at.X, s.at.Y, s.at.Z, w)
		return bump.spot(s.at.X, s.at.Y, s.at.Z, w+math.Abs(h))
	}
	peg := shape("cylinder(%g, %g)", w/2, 2*h+w).spot(0, 0, 0, w+h).corner(w/2, 0, h+w/2).raise(h).on(s)
	return piece{"union(s, " + peg.script + shape(", blend: %g)", h).script, peg.spots}
}

// feature gives a shape to add to a body, with '+', or to cut from it, with '-'.
func (m maker) feature(b body) (sign rune, p piece) {
	s := b.site()
	out := math.Hypot(s.at.X, s.at.Y)
	switch kind := m.IntN(12); {
	case kind == 0 && b.isRound: // a ring, round or square on its corner
		r := m.length(smallest, s.room/2)
		p = shape("torus(%g, %g)", out, r)
		if m.IntN(2) == 0 {
			p = shape("ngon(4, %g).move(%g).revolve()", r, out)
		}
		return rune("--+"[m.IntN(3)]), p.spot(out, 0, 0, 2*r).polar(5).withScript(p.script).raise(s.at.Z)
	case kind == 1: // a wire
		r, length := m.length(smallest/2, min(0.5, s.room/2)), m.length(3, b.size/3)
		p = shape("capsule([0, 0, 0], [0, 0, %g], %g)", length, r).spot(0, 0, 0, 3*r).spot(0, 0, length/2, 2*r).corner(0, 0, length+r)
		return '+', p.rotate(0, m.angle(60), m.angle(360)).on(s)
	case kind <= 3: // a hole at any angle, through everything
		r, tilt := m.length(smallest/2, s.room/2), m.angle(60)*float64(min(m.IntN(3), 1))
		p = shape("cylinder(%g, %g)", r, 4*b.size).spot(0, 0, 0, 3*r).spot(0, 0, -s.depth/2, 2*r).spot(0, 0, -s.depth/math.Cos(tilt*math.Pi/180), 3*r)
		return '-', p.rotate(0, tilt, m.angle(360)).on(s)
	}
	sign, p, width := m.mark(s)
	if m.IntN(2) == 0 {
		p = p.rotate(0, 0, m.angle(360))
	}
	pitch := m.length(1.5*width+smallest, 4*width+smallest)
	if across := int(1.4 * s.flat / pitch); across > 1 && m.IntN(2) == 0 {
		return sign, p.array(2+m.IntN(min(across-1, 8)), 1+m.IntN(min(across, 4)), pitch).on(s)
	}
	if around := int(4 * out / pitch); b.isRound && around > 2 && m.IntN(3) == 0 {
		return sign, p.on(s).polar(3 + m.IntN(min(around-2, 24)))
	}
	return sign, p.on(s)
}

func (p piece) withScript(script string) piece { return piece{script, p.spots} }

// mark gives a feature in a site's frame, that is small every way but down, and its width.
func (m maker) mark(s site) (sign rune, p piece, width float64) {
	w, d, h := m.length(smallest, s.room), m.length(smallest, s.room), m.length(smallest, s.room)
	sign = rune("+-"[m.IntN(2)])
	up := map[rune]float64{'+': 1, '-': -1}[sign]
	kinds := 8
	if s.flat > 0 {
		kinds = 12
	}
	switch m.IntN(kinds) {
	case 0: // a round bump or dimple
		r := max(w/2, smallest)
		return sign, shape("sphere(%g)", r).spot(0, 0, 0, 1.5*r).corner(0, 0, up*r).raise(-up * m.length(0.01, r/3)), 2 * r
	case 1: // a stud or a blind hole
		return sign, shape("cylinder(%g, %g)", w/2, 2*h).spot(0, 0, 0, w).corner(w/2, 0, up*h).corner(-w/2, 0, up*h), w
	case 2: // a spike or a punch mark
		h = min(h, 1.5*w)
		return sign, shape("cone(%g, 0, %g)", w, 2*h).spot(0, 0, 0, w).corner(0, 0, h).rotate(90-90*up, 0, 0), 2 * w
	case 3: // a block or a pocket
		return sign, block(w, d, 2*h).spot(0, 0, 0, max(w, d)), math.Hypot(w, d)
	case 4: // a fin or a tick
		w, d = m.length(smallest, 0.3), s.room
		return sign, block(w, d, 2*h).spot(0, 0, 0, d), math.Hypot(w, d)
	case 5: // a ridge or a V-groove
		h, d = min(h, s.room/2), s.room
		p = shape("ngon(4, %g).extrude(%g)", h, d).corner(0, up*h, 0).corner(0, up*h, d).spot(0, 0, d/2, d)
		return sign, p.raise(-d/2).rotate(90, 0, 0), math.Hypot(2*h, d)
	case 6: // a bubble
		return '-', shape("sphere(%g)", w/2).spot(0, 0, 0, w).move(geom.XYZ(0, 0, -m.length(w/2+smallest, s.depth/2))), w
	case 7: // a small ring, or a groove for one
		r := m.length(smallest, s.room/4)
		major := r + m.length(smallest, s.room/2)
		return sign, shape("torus(%g, %g)", major, r).spot(0, 0, 0, major+r).corner(major, 0, up*r), 2 * (major + r)
	case 8, 9: // a block that only touches the face, or a pocket that is flush with it
		return sign, block(w, d, h).raise(up * h / 2), math.Hypot(w, d)
	case 10: // a hole that is flush with the face, and in a box with the opposite one
		return '-', shape("cylinder(%g, %g)", w/2, s.depth).spot(0, 0, s.depth/2, w).spot(0, 0, -s.depth/2, w).raise(-s.depth / 2), w
	}
	size := m.length(1.5, 3)
	p = shape(`text("`+m.oneOf("M3", "Ag", "4k7", "R&D", "x8")+`", %g).extrude(%g)`, size, 2*h)
	for i := range 5 {
		p = p.spot(float64(i-2)*size/2, 0, h+up*h, size/2)
	}
	return sign, p.raise(-h), 3 * size
}
