package meshsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/table/shader"
)

// This file reads what pack.go writes. It is translated into each shading language, with its names
// and the comments on its functions: see package shader.

// The sizes of the records, and the places in a node of the BVH, which is called a box here.
const (
	meshNodes     = shader.HeaderWords + 3
	boxWords      = 14
	boxAfter      = 12 // the skip link
	boxFirst      = 13
	triangleWords = 9
)

// inBox turns a vector into the axes of a node of a mesh.
func inBox(words []float32, node int32, v shader.Vector) shader.Vector {
	first := shader.VectorAt(words, node)
	second := shader.VectorAt(words, node+3)
	return shader.Vector{X: first.Dot(v), Y: second.Dot(v), Z: first.Cross(second).Dot(v)}
}

// toBox is the square of the distance to a node of a mesh.
func toBox(words []float32, node int32, p shader.Vector) float32 {
	gap := inBox(words, node, p).Sub(shader.VectorAt(words, node+6)).Abs().Sub(shader.VectorAt(words, node+9))
	gap = shader.Vector{X: max(gap.X, 0), Y: max(gap.Y, 0), Z: max(gap.Z, 0)}
	return gap.Dot(gap)
}

// nearBox is as nearRectangle.
func nearBox(words []float32, nodes int32, p shader.Vector) int32 {
	// Always take the nearer child, down to a leaf. The traversal starts there and wraps round, so
	// that from the first it has a distance that rules out most of the BVH.
	i := int32(0)
	for int32(words[nodes+i*boxWords+boxAfter]) > i+1 {
		i++
		other := int32(words[nodes+i*boxWords+boxAfter])
		if toBox(words, nodes+other*boxWords, p) < toBox(words, nodes+i*boxWords, p) {
			i = other
		}
	}
	return i
}

// The ray that tells the inside of a mesh rises by 1 as it goes this far, in no plane that a designer would choose.
const (
	rayX = 0.2304756
	rayY = 0.3696553
)

// rayMeetsBox tries the six axes that could part them.
func rayMeetsBox(words []float32, node int32, p shader.Vector) bool {
	// The separating axis test, for a ray and an OBB.
	at := inBox(words, node, p).Sub(shader.VectorAt(words, node+6))
	way := inBox(words, node, shader.Vector{X: rayX, Y: rayY, Z: 1})
	reach := shader.VectorAt(words, node+9)
	if (f32.Abs(at.X) > reach.X && at.X*way.X >= 0) || (f32.Abs(at.Y) > reach.Y && at.Y*way.Y >= 0) || (f32.Abs(at.Z) > reach.Z && at.Z*way.Z >= 0) {
		return false
	}
	side := at.Cross(way).Abs()
	way = way.Abs()
	return side.X <= reach.Y*way.Z+reach.Z*way.Y && side.Y <= reach.Z*way.X+reach.X*way.Z && side.Z <= reach.X*way.Y+reach.Y*way.X
}

// passes is 1 or -1 if an edge, seen along the ray, passes on its right going up or down. Its ends are
// taken from the ray's start. Both of an edge's triangles get the same answer, so no ray slips between them.
func passes(from, to shader.Vector) int32 {
	a := shader.Vector{X: from.X - from.Z*rayX, Y: from.Y - from.Z*rayY, Z: 0}
	b := shader.Vector{X: to.X - to.Z*rayX, Y: to.Y - to.Z*rayY, Z: 0}
	if a.Y <= 0 && b.Y > 0 && a.X*b.Y > a.Y*b.X {
		return 1
	}
	if b.Y <= 0 && a.Y > 0 && b.X*a.Y > b.Y*a.X {
		return -1
	}
	return 0
}

// facing is the normal of a triangle, of any length. Its second side is first made square to the
// first, or rounding would tilt a sliver along its length.
func facing(ab, ac shader.Vector) shader.Vector {
	return ab.Cross(ac.Sub(ab.Scale(ab.Dot(ac) / max(ab.Dot(ab), 1e-36))))
}

// leaving is 1 if the ray from p goes out through a triangle, -1 if it goes in, and otherwise 0.
func leaving(words []float32, triangle int32, p shader.Vector) int32 {
	a := shader.VectorAt(words, triangle)
	b := shader.VectorAt(words, triangle+3)
	c := shader.VectorAt(words, triangle+6)
	turns := passes(a.Sub(p), b.Sub(p)) + passes(b.Sub(p), c.Sub(p)) + passes(c.Sub(p), a.Sub(p))
	if facing(b.Sub(a), c.Sub(a)).Dot(a.Sub(p))*float32(turns) > 0 {
		return turns
	}
	return 0
}

// fromSegment takes the end of the segment, and p, from its start.
func fromSegment(end, p shader.Vector) shader.Vector {
	return p.Sub(end.Scale(min(max(end.Dot(p)/max(end.Dot(end), 1e-36), 0), 1)))
}

func shorter(a, b shader.Vector) shader.Vector {
	if b.Dot(b) < a.Dot(a) {
		return b
	}
	return a
}

// fromTriangle is the vector to p from the nearest point of a triangle.
func fromTriangle(words []float32, triangle int32, p shader.Vector) shader.Vector {
	a := shader.VectorAt(words, triangle)
	ab := shader.VectorAt(words, triangle+3).Sub(a)
	ac := shader.VectorAt(words, triangle+6).Sub(a)
	bc := ac.Sub(ab)
	ap := p.Sub(a)
	bp := ap.Sub(ab)
	n := facing(ab, ac)
	if n.Dot(n) > 1e-36 && n.Cross(ab).Dot(ap) > 0 && n.Cross(bc).Dot(bp) > 0 && ac.Cross(n).Dot(ap) > 0 {
		return n.Scale(n.Dot(ap) / n.Dot(n))
	}
	return shorter(shorter(fromSegment(ab, ap), fromSegment(ac, ap)), fromSegment(bc, bp))
}

// meshSample finds the nearest triangle, and counts those that a ray crosses, in one walk.
func meshSample(words []float32, table int32, p shader.Vector) shader.Sample {
	count := int32(words[table+shader.HeaderWords+2])
	nodes := table + meshNodes
	triangles := nodes + (count+1)*boxWords
	mayBeInside := toBox(words, nodes, p) == 0
	winding := int32(0)
	away := shader.Vector{X: shader.Unfound, Y: 0, Z: 0}
	nearest := triangles
	i := nearBox(words, nodes, p)
	for left := count; left > 0; {
		node := nodes + i*boxWords
		next := int32(words[node+boxAfter])
		isNear := toBox(words, node, p) < away.Dot(away)*shader.Nearer
		onRay := mayBeInside && rayMeetsBox(words, node, p)
		if isNear || onRay {
			end := triangles + int32(words[node+boxWords+boxFirst])*triangleWords
			for triangle := triangles + int32(words[node+boxFirst])*triangleWords; triangle < end; triangle += triangleWords {
				if isNear {
					from := fromTriangle(words, triangle, p)
					if from.Dot(from) < away.Dot(away) {
						away = from
						nearest = triangle
					}
				}
				if onRay {
					winding += leaving(words, triangle, p)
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
	value := shader.Sqrt(away.Dot(away))
	if winding != 0 {
		value = -value
		away = away.Scale(-1)
	}
	// So near that rounding hides the way, the triangle's own will do.
	a := shader.VectorAt(words, nearest)
	if f32.Abs(value) <= 2e-6*a.Abs().Add(p.Abs()).Dot(shader.Vector{X: 1, Y: 1, Z: 1}) {
		away = facing(shader.VectorAt(words, nearest+3).Sub(a), shader.VectorAt(words, nearest+6).Sub(a))
	}
	polarity := words[table+shader.HeaderWords]
	away = away.Scale(polarity / max(shader.Sqrt(away.Dot(away)), 1e-30))
	return shader.Sample{Value: (value - words[table+shader.HeaderWords+1]) * polarity, Dx: away.X, Dy: away.Y, Dz: away.Z}
}
