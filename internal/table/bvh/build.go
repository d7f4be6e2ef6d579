package bvh

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// perJob is the triangles that a thread takes at once.
const perJob = 4096

var trees atomic.Uint64

// New takes at least one triangle, which need have no area. It uses every processor, and fails only if ctx ends.
func New(ctx context.Context, triangles []geom.Triangle) (*Tree, error) {
	t := &Tree{Bounds: boxOf(triangles), Triangles: make([]geom.Triangle, len(triangles)), Sources: make([]int32, len(triangles))}
	t.serial, t.rounding = trees.Add(1), 1e-12*(t.Bounds.Lo.Len()+t.Bounds.Hi.Len())
	items, err := sorted(ctx, triangles, t.Bounds)
	if err != nil {
		return nil, err
	}
	t.allocate()
	below := make([]orientation, t.Levels[0].Boxes)
	err = parallel.Spans(ctx, len(below), perJob/Width, func(from, to int) {
		for leaf := from; leaf < to; leaf++ {
			for i := leaf * Width; i < min((leaf+1)*Width, len(items)); i++ {
				t.Triangles[i], t.Sources[i] = triangles[items[i].source], items[i].source
			}
			below[leaf] = t.fitLeaf(leaf)
		}
	})
	for level := 1; level < len(t.Levels) && err == nil; level++ {
		above := make([]orientation, t.Levels[level].Boxes)
		err = parallel.Spans(ctx, len(above), max(perJob/int(FirstTriangle(level, 1)), 1), func(from, to int) {
			for i := from; i < to; i++ {
				above[i] = t.fitNode(level, i, below[i*Width:min((i+1)*Width, len(below))])
			}
		})
		below = above
	}
	for _, g := range below {
		t.longest = max(t.longest, g.longestEdge.Len())
	}
	t.crowdedRadius = t.findCrowdedRadius()
	return t, err
}

// boxOf branches, since min and max are slowed by their care for NaN.
func boxOf(triangles []geom.Triangle) geom.Box {
	lo, hi := triangles[0][0], triangles[0][0]
	for i := range triangles {
		for k := range 3 {
			for axis, v := range &triangles[i][k] {
				if v < lo[axis] {
					lo[axis] = v
				}
				if v > hi[axis] {
					hi[axis] = v
				}
			}
		}
	}
	return geom.Box{Lo: geom.Of(lo), Hi: geom.Of(hi)}
}

func wholes(n int) int { return (n + Width - 1) / Width }

// allocate makes the levels, and puts the lanes that are left over out of reach.
func (t *Tree) allocate() {
	blocks := 0
	for n := len(t.Triangles); len(t.Levels) == 0 || n > Width; blocks += wholes(n) {
		n = wholes(n)
		t.Levels = append(t.Levels, Level{blocks, n})
	}
	t.Blocks, t.frames = make([]float32, blocks*BlockWords), make([]float32, t.Levels[0].Boxes*leafWords)
	away := geom.XYZ(nowhere, nowhere, nowhere)
	for i := len(t.Triangles); i%Width != 0; i++ {
		putFrame(t.frames[frameAt(int32(i)):], away, away, away)
	}
	for level, l := range t.Levels {
		for i := l.Boxes; i%Width != 0; i++ {
			putAxes(t.boxWords(level, i), away, &worldAxes)
		}
	}
}

var worldAxes = [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}

func putAxes(words []float32, origin geom.Vec, axes *[3]geom.Vec) {
	putVec(words, rowOrigin, origin)
	for k, axis := range axes {
		putVec(words, rowAxes+3*k*Width, axis)
	}
}

// square is some unit vector that is square to another, and is near a plane of the world's axes.
func square(v geom.Vec) geom.Vec {
	switch size := v.Abs(); {
	case size.X <= size.Y && size.X <= size.Z:
		return v.Cross(worldAxes[0]).Unit()
	case size.Y <= size.Z:
		return v.Cross(worldAxes[1]).Unit()
	}
	return v.Cross(worldAxes[2]).Unit()
}

// putFrame returns the longest side. The frame is made in float64, so it is as exact for a sliver as for any triangle.
func putFrame(words []float32, a, b, c geom.Vec) (longest geom.Vec) {
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	switch first, second, third := ab.Dot(ab), bc.Dot(bc), ca.Dot(ca); {
	case second > first && second >= third:
		a, b, c = b, c, a
	case third > first:
		a, b, c = c, a, b
	}
	longest = b.Sub(a)
	base, along := longest.Len(), worldAxes[0]
	if base > 0 {
		along = longest.Scale(1 / base)
	}
	x := along.Dot(c.Sub(a))
	across := c.Sub(a).AddScaled(along, -x)
	y := across.Len()
	if y > 1e-8*base {
		across = across.Scale(1 / y)
	} else {
		across, y = square(along), 0
	}
	putAxes(words, a, &[3]geom.Vec{along, across, along.Cross(across)})
	words[rowBase] = float32(base)
	putVec(words, rowRising, side(x, y, 1))
	putVec(words, rowFalling, side(x-base, y, -1))
	return longest
}

// side is a direction in the plane, and a length. With no length, the direction is along the base.
func side(x, y, way float64) geom.Vec {
	length := math.Sqrt(x*x + y*y)
	if length == 0 {
		return geom.Vec{X: way}
	}
	return geom.XYZ(x/length, y/length, length)
}

// An orientation sums up a node's triangles, to choose the axes of its OBB. An AABB stands off a slanted
// surface by its own size, so that a search from a few millimetres away would open hundreds.
type orientation struct {
	normal, longestEdge geom.Vec // the normal is weighted by area
	area                float64
}

func (g *orientation) add(other orientation) {
	g.normal, g.area = g.normal.Add(other.normal), g.area+other.area
	if other.longestEdge.Dot(other.longestEdge) > g.longestEdge.Dot(g.longestEdge) {
		g.longestEdge = other.longestEdge
	}
}

// axes puts the third along the normal if the triangles mostly face one way, and else keeps x, y and z. The other
// two follow the longest edge if it is that of a sliver, as CAD programs make, and else stay near the world's.
func (g *orientation) axes() [3]geom.Vec {
	if !(g.normal.Len() > g.area/2) {
		return worldAxes
	}
	up := g.normal.Unit()
	across := up.Cross(g.longestEdge)
	if length2 := across.Dot(across); length2 > g.area/2 && length2 > g.longestEdge.Dot(g.longestEdge)/4 {
		across = across.Unit()
	} else {
		across = square(up)
	}
	return [3]geom.Vec{across, up.Cross(across), up}
}

// fit makes a node's OBB. It measures from a corner, which keeps it exact far from the origin.
func (t *Tree) fit(level, i int, g *orientation) {
	triangles := t.Triangles[FirstTriangle(level, i):min(int(FirstTriangle(level, i+1)), len(t.Triangles))]
	axes, center := g.axes(), geom.Of(triangles[0][0])
	var lo, hi [3]float64
	for i := range triangles {
		for corner := range 3 {
			p := geom.Of(triangles[i][corner]).Sub(center)
			lo[0], hi[0] = stretched(lo[0], hi[0], axes[0].Dot(p))
			lo[1], hi[1] = stretched(lo[1], hi[1], axes[1].Dot(p))
			lo[2], hi[2] = stretched(lo[2], hi[2], axes[2].Dot(p))
		}
	}
	for k, axis := range axes {
		center = center.AddScaled(axis, (lo[k]+hi[k])/2)
	}
	// It is grown by more than rounding can do to it, or to a distance from what is in it.
	half, words := geom.FromArray(hi).Sub(geom.FromArray(lo)).Scale(0.5), t.boxWords(level, i)
	margin := 0x1p-19*half.Norm1() + geom.Of(center.Float32()).Sub(center).Len() + 1e-30
	putAxes(words, center, &axes)
	putVec(words, rowHalves, half.Add(geom.XYZ(margin, margin, margin)))
}

func stretched(lo, hi, v float64) (float64, float64) {
	if v < lo {
		return v, hi
	} else if v > hi {
		return lo, v
	}
	return lo, hi
}

// fitLeaf also makes the frames.
func (t *Tree) fitLeaf(leaf int) (g orientation) {
	triangles := t.Triangles[leaf*Width : min((leaf+1)*Width, len(t.Triangles))]
	for i := range triangles {
		a, b, c := geom.Of(triangles[i][0]), geom.Of(triangles[i][1]), geom.Of(triangles[i][2])
		facing := geom.Normal(a, b, c)
		g.add(orientation{facing, putFrame(t.frames[leaf*leafWords+i:], a, b, c), facing.Len()})
	}
	t.fit(0, leaf, &g)
	return g
}

func (t *Tree) fitNode(level, i int, children []orientation) (g orientation) {
	for _, child := range children {
		g.add(child)
	}
	t.fit(level, i, &g)
	return g
}

// findCrowdedRadius goes by the nodes of 64 triangles, weighted by their areas.
func (t *Tree) findCrowdedRadius() float64 {
	if len(t.Levels) < 2 {
		return math.Inf(1)
	}
	sum, weights := 0.0, 0.0
	for i := range t.Levels[1].Boxes {
		radius := t.Box(1, i).Half.Len()
		sum, weights = sum+radius*radius*radius, weights+radius*radius
	}
	return sum / weights
}
