package meshtest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A Detailed model is a body of 30 to 600 mm, with features of 0.1 to 3 mm.
type Detailed struct {
	Script string
	Spots  []Spot
}

// A body is a large shape about the origin.
type body struct {
	piece
	size float64
	// isRound says that it is a solid of revolution about z.
	isRound bool
	site    func() site
}

// A site is a place on a body. Its frame has the surface at z = 0, and the body below.
type site struct {
	at geom.Vec
	// The normal is z, turned by tilt about y and then by heading about z.
	tilt, heading float64
	// depth is the body's thickness there, and room is how large a feature may be.
	depth, room float64
	// flat is how far the face goes on being a plane. It is 0 on a curved one.
	flat float64
}

// A piece is a shape's script, with the spots that go where it goes.
type piece struct {
	script string
	spots  []Spot
}

// RandomDetail makes the model for a seed.
func RandomDetail(seed int) Detailed {
	m := maker{Rand: rand.New(rand.NewPCG(uint64(seed), 17))}
	b := m.body(seed)
	lines, spots := []string{"s = " + b.script}, b.spots
	// Blends come first, since they would swell the zeros that flush faces leave in a field.
	if m.IntN(4) == 0 {
		blend := m.blend(b.site())
		lines, spots = append(lines, "s = "+blend.script), append(spots, blend.spots...)
	}
	for range 2 + m.IntN(5) {
		sign, p := m.feature(b)
		lines, spots = append(lines, fmt.Sprintf("s = s %c %s", sign, p.script)), append(spots, p.spots...)
	}
	whole := piece{"s", spots}
	if m.IntN(3) == 0 {
		whole = whole.rotate(m.angle(360), m.angle(360), m.angle(360))
	}
	if m.IntN(4) == 0 {
		whole = whole.move(geom.XYZ(m.length(1, b.size/2), -m.length(1, b.size/2), m.length(1, b.size/2)))
	}
	return Detailed{strings.Join(append(lines, whole.script), "\n"), whole.spots}
}

// length is log-uniform, in hundredths.
func (m maker) length(lo, hi float64) float64 {
	return math.Round(100*lo*math.Pow(max(hi, lo)/lo, m.Float64())) / 100
}

func (m maker) angle(most float64) float64 { return math.Round(m.between(0, most)) }

func (m maker) body(seed int) body {
	size := m.length(30, 600)
	r := size / 2
	switch seed % 9 {
	case 0, 1:
		return m.box(size, m.length(size/3, size), m.length(1, 8))
	case 2:
		return m.box(size, m.length(4, 30), m.length(2, 12))
	case 3:
		return m.box(size, m.length(size/4, size), m.length(size/4, size))
	case 4:
		return m.cone(size, m.length(3, r), 1)
	case 5:
		return m.cone(size, m.length(size/5, r), []float64{0, 0.5}[m.IntN(2)])
	case 6:
		return m.ring(shape("sphere(%g)", r), size, 0, r, size, 170)
	case 7:
		minor := m.length(3, size/6)
		return m.ring(shape("torus(%g, %g)", r-minor, minor), size, r-minor, minor, 2*minor, 360)
	}
	wall := m.length(0.8, 4)
	return m.ring(shape("(sphere(%g).shell(%g)"+m.oneOf(")", " & z > 0)"), r, wall), size, 0, r, wall, 75)
}

func (m maker) box(w, d, h float64) body {
	sides := geom.XYZ(w, d, h)
	return body{piece: block(w, d, h), size: w, site: func() site {
		axis, sign := min(m.IntN(6), 2), float64(2*m.IntN(2)-1)
		s := site{depth: sides.At(axis), flat: w, tilt: []float64{90 * sign, 90 * sign, 90 - 90*sign}[axis], heading: float64(axis % 2 * 90)}
		s.at.Set(axis, sign*s.depth/2)
		for _, k := range []int{(axis + 1) % 3, (axis + 2) % 3} {
			s.at.Set(k, math.Round(m.between(-30, 30)*sides.At(k))/100)
			s.flat = min(s.flat, sides.At(k)/2-math.Abs(s.at.At(k)))
		}
		s.room = min(3, s.flat, s.depth/2)
		return s
	}}
}

// cone has a top that is some share of its base's radius.
func (m maker) cone(h, r, share float64) body {
	p := shape("cone(%g, %g, %g)", r, share*r, h)
	if share == 1 {
		p = shape("cylinder(%g, %g)", r, h)
	}
	return body{piece: p.corner(share*r, 0, h/2).corner(r, 0, -h/2), size: h, isRound: true, site: func() site {
		if m.IntN(3) == 0 {
			out := m.length(r/4, r/2)
			return site{at: geom.XYZ(out, 0, -h/2), tilt: 180, depth: h / 2, room: min(3, r/4), flat: r - out}
		}
		up, heading := m.between(0.1, 0.7), m.angle(360)
		out := r * (1 - up*(1-share))
		tilt := math.Atan2(h, r*(1-share)) * 180 / math.Pi
		return site{at: rotated(geom.XYZ(out, 0, h*(up-0.5)), 0, 0, heading), tilt: tilt, heading: heading, depth: out, room: min(3, out/3)}
	}}
}

// ring is a body whose outside is a circle of radius minor, spun about z at a distance of major.
func (m maker) ring(p piece, size, major, minor, depth, mostTilt float64) body {
	return body{piece: p, size: size, isRound: true, site: func() site {
		tilt, heading := 10+m.angle(mostTilt-10), m.angle(360)
		at := rotated(geom.XYZ(0, 0, minor), 0, tilt, 0).Add(geom.XYZ(major, 0, 0))
		return site{at: rotated(at, 0, 0, heading), tilt: tilt, heading: heading, depth: depth, room: min(3, minor/3, depth/2)}
	}}
}

// shape writes numbers with as many digits as float32 has.
func shape(format string, numbers ...float64) piece {
	args := make([]any, len(numbers))
	for i, n := range numbers {
		args[i] = float32(math.Round(n*1e6)/1e6 + 0)
	}
	return piece{script: fmt.Sprintf(format, args...)}
}

func block(w, d, h float64) piece {
	p := shape("box(%g, %g, %g)", w, d, h)
	for k := range 8 {
		p = p.corner(w*(float64(k&1)-0.5), d*(float64(k>>1&1)-0.5), h*(float64(k>>2)-0.5))
	}
	return p
}

func (p piece) spot(x, y, z, radius float64) piece {
	return piece{p.script, append(p.spots, Spot{geom.XYZ(x, y, z), radius})}
}

func (p piece) corner(x, y, z float64) piece { return p.spot(x, y, z, 0.06) }

// then calls a method, which makes n copies of each point.
func (p piece) then(call piece, n int, place func(at geom.Vec, i int) geom.Vec) piece {
	result := piece{script: p.script + call.script}
	for i := range n {
		for _, s := range p.spots {
			result.spots = append(result.spots, Spot{place(s.At, i), s.Radius})
		}
	}
	return result
}

func (p piece) move(by geom.Vec) piece {
	return p.then(shape(".move(%g, %g, %g)", by.X, by.Y, by.Z), 1, func(at geom.Vec, _ int) geom.Vec { return at.Add(by) })
}

func (p piece) raise(z float64) piece { return p.move(geom.XYZ(0, 0, z)) }

func (p piece) rotate(x, y, z float64) piece {
	if x == 0 && y == 0 && z == 0 {
		return p
	}
	return p.then(shape(".rotate(%g, %g, %g)", x, y, z), 1, func(at geom.Vec, _ int) geom.Vec { return rotated(at, x, y, z) })
}

func (p piece) array(columns, rows int, pitch float64) piece {
	return p.then(shape(".array([%g, %g], %g)", float64(columns), float64(rows), pitch), columns*rows, func(at geom.Vec, i int) geom.Vec {
		return at.AddScaled(geom.XYZ(float64(i%columns)-float64(columns-1)/2, float64(i/columns)-float64(rows-1)/2, 0), pitch)
	})
}

func (p piece) polar(n int) piece {
	return p.then(shape(".polar(%g)", float64(n)), n, func(at geom.Vec, i int) geom.Vec { return rotated(at, 0, 0, 360*float64(i)/float64(n)) })
}

func (p piece) on(s site) piece { return p.rotate(0, s.tilt, s.heading).move(s.at) }

func rotated(p geom.Vec, x, y, z float64) geom.Vec {
	for axis, degrees := range [...]float64{x, y, z} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		u, v := p.At((axis+1)%3), p.At((axis+2)%3)
		p.Set((axis+1)%3, cos*u-sin*v)
		p.Set((axis+2)%3, sin*u+cos*v)
	}
	return p
}
