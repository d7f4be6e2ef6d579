package pathsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/table/shader"
)

// This file reads what pack.go writes. It is translated into each shading language, with its names
// and the comments on its functions: see package shader.

// The sizes of the records, and the places in a node of the BVH, which is called a rectangle here.
const (
	rectangleWords = 6
	rectangleAfter = 4 // the skip link
	rectangleFirst = 5
	copyWords      = 3
	arcWords       = 5
)

// toRectangle is the square of the distance to a node of an outline.
func toRectangle(words []float32, node int32, p shader.Vector) float32 {
	x := max(max(words[node]-p.X, p.X-words[node+2]), 0)
	y := max(max(words[node+1]-p.Y, p.Y-words[node+3]), 0)
	return x*x + y*y
}

// nearRectangle finds a leaf by always taking the nearer child. A search starts there and wraps
// round, so that from the first it has a distance that rules out most of the tree.
func nearRectangle(words []float32, nodes int32, p shader.Vector) int32 {
	i := int32(0)
	for int32(words[nodes+i*rectangleWords+rectangleAfter]) > i+1 {
		i++
		other := int32(words[nodes+i*rectangleWords+rectangleAfter])
		if toRectangle(words, nodes+other*rectangleWords, p) < toRectangle(words, nodes+i*rectangleWords, p) {
			i = other
		}
	}
	return i
}

func outlineSample(words []float32, table int32, p shader.Vector) shader.Sample {
	count := int32(words[table+shader.HeaderWords])
	nodes := table + shader.HeaderWords + 1
	copies := nodes + (count+1)*rectangleWords
	best := shader.Sample{Value: shader.Unfound, Dx: 0, Dy: 0, Dz: 0}
	i := nearRectangle(words, nodes, p)
	for left := count; left > 0; {
		node := nodes + i*rectangleWords
		next := int32(words[node+rectangleAfter])
		if toRectangle(words, node, p) < best.Value*f32.Abs(best.Value)*shader.Nearer {
			if next == i+1 {
				at := copies + int32(words[node+rectangleFirst])*copyWords
				best = shapeSample(words, table+int32(words[at+2]), shader.Vector{X: p.X - words[at], Y: p.Y - words[at+1], Z: 0}, best)
			}
			next = i + 1
		}
		left -= next - i
		i = next
		if i == count {
			i = 0
		}
	}
	return best
}

// shapeSample improves on best. One walk finds the nearest arc, and those that a ray to the right crosses.
func shapeSample(words []float32, tree int32, p shader.Vector, best shader.Sample) shader.Sample {
	count := int32(words[tree])
	nodes := tree + 1
	arcs := nodes + (count+1)*rectangleWords
	mayBeInside := toRectangle(words, nodes, p) == 0
	inside := false
	least := best.Value
	nearest := int32(-1)
	i := nearRectangle(words, nodes, p)
	for left := count; left > 0; {
		node := nodes + i*rectangleWords
		next := int32(words[node+rectangleAfter])
		onRay := mayBeInside && p.Y >= words[node+1] && p.Y <= words[node+3] && p.X <= words[node+2]
		if onRay || toRectangle(words, node, p) < least*least*shader.Nearer {
			end := arcs + int32(words[node+rectangleWords+rectangleFirst])*arcWords
			for arc := arcs + int32(words[node+rectangleFirst])*arcWords; arc < end; arc += arcWords {
				b := bearingOf(words, arc, p)
				if b.apart < least {
					least = b.apart
					nearest = arc
				}
				if onRay && b.crossed {
					inside = !inside
				}
			}
			next = i + 1
		}
		left -= next - i
		i = next
		if i == count {
			i = 0
		}
	}
	if nearest < 0 {
		return best
	}
	b := bearingOf(words, nearest, p)
	if inside {
		least = -least
		if b.fromEnd {
			b.way = b.way.Scale(-1)
		}
	}
	return shader.Sample{Value: least, Dx: b.way.X, Dy: b.way.Y, Dz: 0}
}

// A bearing is the distance and the direction from an arc to a point.
type bearing struct {
	apart float32
	// way leads from the nearest end if fromEnd, and otherwise out of the shape.
	way     shader.Vector
	fromEnd bool
	// crossed says that a ray to the right crosses the arc an odd number of times.
	crossed bool
}

func bearingOf(words []float32, arc int32, p shader.Vector) bearing {
	a := shader.Vector{X: words[arc], Y: words[arc+1], Z: 0}
	b := shader.Vector{X: words[arc+2], Y: words[arc+3], Z: 0}
	sine := words[arc+4]
	cosine := shader.Sqrt(1 - sine*sine)
	chord := b.Sub(a)
	reach := shader.Sqrt(chord.Dot(chord)) * 0.5
	along := chord.Scale(0.5 / reach)
	// From the middle of the chord, u is along it and v is to its left.
	u := p.Sub(a).Dot(along) - reach
	v := along.X*(p.Y-a.Y) - along.Y*(p.X-a.X)
	curvature := sine / reach
	// This is positive to the right of the whole circle. It does not use the centre, so it stays exact as the arc straightens.
	right := curvature*((u-reach)*(u+reach)+v*v) - 2*cosine*v

	// The ray crosses the chord by a test that neighbours share, and the arc unless it starts between the two.
	isLeft := v > 0 || (v == 0 && chord.X > 0)
	crossed := (a.Y <= p.Y) != (b.Y <= p.Y) && isLeft == (a.Y <= p.Y)
	if f32.Abs(u) < reach && right*sine < 0 && isLeft != (sine > 0) {
		crossed = !crossed
	}

	away := p.Sub(a)
	if u > 0 {
		away = p.Sub(b)
	}
	apart := shader.Sqrt(away.Dot(away))
	x := curvature * u
	y := cosine - curvature*v
	radii := shader.Sqrt(x*x + y*y)
	isPastEnd := (f32.Abs(u)-reach)*cosine+v*sine >= 0 && apart > reach*1e-6
	if isPastEnd || radii == 0 || apart > reach*1e7 {
		return bearing{apart, away.Scale(1 / apart), true, crossed}
	}
	outward := shader.Vector{X: x*along.X + y*along.Y, Y: x*along.Y - y*along.X, Z: 0}
	return bearing{f32.Abs(right) / (1 + radii), outward.Scale(1 / radii), false, crossed}
}
