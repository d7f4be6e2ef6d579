package meshsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/table/shader"
)

// This file reads what pack.go writes. It is translated into each shading language, with its names
// and the comments on its functions: see package shader.

// The places after the header, and the sizes of the records. A box's words are eight apart.
const (
	meshHasInside = shader.HeaderWords
	meshTriangles = shader.HeaderWords + 1
	meshBlockEnd  = shader.HeaderWords + 2
	meshTop       = shader.HeaderWords + 3
	meshLevels    = shader.HeaderWords + 4
	meshBlocks    = meshLevels + 2*8
	blockWords    = 120
	boxAxes       = 24
	boxHalves     = 96
	triangleWords = 9
)

// boxAt finds a box of one level of a mesh's tree.
func boxAt(words []float32, table, level, i int32) int32 {
	return table + meshBlocks + (int32(words[table+meshLevels+2*level])+i/8)*blockWords + i%8
}

func boxVector(words []float32, at int32) shader.Vector {
	return shader.Vector{X: words[at], Y: words[at+8], Z: words[at+16]}
}

// inBox turns a vector into the axes of a box.
func inBox(words []float32, box int32, v shader.Vector) shader.Vector {
	return shader.Vector{
		X: boxVector(words, box+boxAxes).Dot(v), Y: boxVector(words, box+2*boxAxes).Dot(v), Z: boxVector(words, box+3*boxAxes).Dot(v),
	}
}

// toBox is the square of the distance to a box.
func toBox(words []float32, box int32, p shader.Vector) float32 {
	gap := inBox(words, box, p.Sub(boxVector(words, box))).Abs().Sub(boxVector(words, box+boxHalves))
	gap = shader.Vector{X: max(gap.X, 0), Y: max(gap.Y, 0), Z: max(gap.Z, 0)}
	return gap.Dot(gap)
}

// nearLeaf always takes the nearest of eight. Its triangles give a distance that rules out most of the tree.
func nearLeaf(words []float32, table int32, p shader.Vector) int32 {
	nearest := int32(0)
	for level := int32(words[table+meshTop]); level >= 0; level-- {
		first := nearest * 8
		least := float32(shader.Unfound * shader.Unfound)
		for i := first; i < min(first+8, int32(words[table+meshLevels+2*level+1])); i++ {
			apart := toBox(words, boxAt(words, table, level, i), p)
			if apart < least {
				least = apart
				nearest = i
			}
		}
	}
	return nearest
}

// The ray that tells the inside of a mesh rises by 1 as it goes this far, in no plane that a designer would choose.
const (
	rayX = 0.2304756
	rayY = 0.3696553
)

// rayMeetsBox tries the six axes that could part them.
func rayMeetsBox(words []float32, box int32, p shader.Vector) bool {
	// The separating axis test, for a ray and an OBB. That is grown for the rounding on the way to it.
	at := inBox(words, box, p.Sub(boxVector(words, box)))
	way := inBox(words, box, shader.Vector{X: rayX, Y: rayY, Z: 1})
	margin := 1e-6 * (f32.Abs(at.X) + f32.Abs(at.Y) + f32.Abs(at.Z))
	reach := boxVector(words, box+boxHalves).Add(shader.Vector{X: margin, Y: margin, Z: margin})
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
	// The walk goes along the leaves in steps of whole boxes, from a near one, and wraps round.
	count := int32(words[table+meshTriangles])
	leaves := int32(words[table+meshLevels+1])
	top := int32(words[table+meshTop])
	triangles := table + meshBlocks + int32(words[table+meshBlockEnd])*blockWords
	hasInside := words[table+meshHasInside] > 0
	winding := int32(0)
	away := shader.Vector{X: shader.Unfound, Y: 0, Z: 0}
	nearest := triangles
	leaf := nearLeaf(words, table, p)
	level := int32(0)
	span := int32(1)
	for left := leaves; left > 0; {
		box := boxAt(words, table, level, leaf/span)
		isNear := toBox(words, box, p) < away.Dot(away)*shader.Nearer
		onRay := hasInside && rayMeetsBox(words, box, p)
		if (isNear || onRay) && level > 0 {
			level--
			span /= 8
			continue
		}
		for i := 8 * leaf; (isNear || onRay) && i < min(8*leaf+8, count); i++ {
			triangle := triangles + i*triangleWords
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
		left -= min(span, leaves-leaf)
		leaf += span
		if leaf >= leaves {
			leaf = 0
		}
		for level < top && leaf%(8*span) == 0 {
			level++
			span *= 8
		}
	}
	value := shader.Sqrt(away.Dot(away))
	if winding != 0 {
		value = -value
		away = away.Scale(-1)
	}
	// So near that rounding hides the way, the triangle's own will do.
	a := shader.VectorAt(words, nearest)
	if hasInside && f32.Abs(value) <= 2e-6*a.Abs().Add(p.Abs()).Dot(shader.Vector{X: 1, Y: 1, Z: 1}) {
		away = facing(shader.VectorAt(words, nearest+3).Sub(a), shader.VectorAt(words, nearest+6).Sub(a))
	}
	away = away.Scale(1 / max(shader.Sqrt(away.Dot(away)), 1e-30))
	return shader.Sample{Value: value, Dx: away.X, Dy: away.Y, Dz: away.Z}
}
