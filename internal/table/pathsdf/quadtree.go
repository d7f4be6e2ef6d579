package pathsdf

import (
	"math"
	"sync/atomic"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A figure is a closed boundary of arcs that do not cross, on an integer grid of its own. Its quadtree is
// built lazily, where it is looked at, which changes no result.
type figure struct {
	arcs []arc
	// A point p is at (p - origin) * scale on the grid. The scale is a power of two.
	origin      geom.Vec2
	scale, unit float64
	bounds      geom.Box2 // not on the grid
	finest      float64   // half the side of the smallest cell
	// Each root is four times as wide as the one before, and serves the points beyond that.
	roots [48]atomic.Pointer[cell]
	// shortcuts leads past the first few levels of the tree, for squares near the origin.
	shortcuts [shortcutSide][shortcutSide]atomic.Pointer[cell]
}

const (
	shortcutSide = 32
	shortcutHalf = 1 << gridBits / shortcutSide
)

// A cell is a square of the quadtree.
type cell struct {
	center   geom.Vec2
	half     float64
	children [4]atomic.Pointer[cell]
	// inside says whether a point is, if an even number of the near arcs flip for it: see [arc.flips].
	inside bool
	// crossed is false if the cell is all on one side of the boundary, and then no arc counts as flipping.
	crossed, isLeaf bool
	// least and most bound the signed distance in the cell.
	least, most float64
	// near has, in order, every arc that is the nearest to some point of the cell.
	near []int32
	few  [fewArcs]int32 // holds near if it can, which saves a trip to memory
}

func (c *cell) box() geom.Box2 {
	return geom.Box2{Lo: c.center.Sub(geom.XY(c.half, c.half)), Hi: c.center.Add(geom.XY(c.half, c.half))}
}

// root gives the smallest root that reaches so far from the origin of the grid.
func (f *figure) root(reach float64) *cell {
	level, half := 0, float64(2<<gridBits)
	for half < reach {
		level, half = level+1, half*4
	}
	if c := f.roots[level].Load(); c != nil {
		return c
	}
	c := &cell{half: half, near: make([]int32, len(f.arcs)), crossed: true, least: math.Inf(-1), most: math.Inf(1)}
	for i := range c.near {
		c.near[i] = int32(i)
	}
	c.isLeaf = len(c.near) <= fewArcs
	f.roots[level].Store(c)
	return c
}

// fewArcs is as many as tie along the line between two corners, where splitting cannot help.
const fewArcs = 4

func (f *figure) child(parent *cell, quarter int) *cell {
	if c := parent.children[quarter].Load(); c != nil {
		return c
	}
	return f.grow(parent, quarter)
}

func (c *cell) quarterCenter(quarter int) geom.Vec2 {
	return c.center.Add(geom.XY(float64(quarter&1)-0.5, float64(quarter>>1)-0.5).Scale(c.half))
}

// grow makes a child. It drops each of the parent's arcs that, all over the child, is further than the point
// that is nearest to the centre. That is tested at the corners, with a plane below the arc's distance.
// Goroutines may race to grow a child; they make the same one.
func (f *figure) grow(parent *cell, quarter int) *cell {
	c := &cell{center: parent.quarterCenter(quarter), half: parent.half / 2}
	_, nearest := nearestOf(f.arcs, parent.near, c.center)
	toward := f.arcs[nearest].closestTo(c.center)
	steps := [4]geom.Vec2{{X: -c.half, Y: -c.half}, {X: c.half, Y: -c.half}, {X: -c.half, Y: c.half}, {X: c.half, Y: c.half}}
	var ceiling [4]float64
	for k, step := range steps {
		ceiling[k] = toward.away.Scale(toward.distance).Add(step).Len() + roundingMargin(toward.distance+c.half)
	}
	var room [64]int32
	near := room[:0]
	for _, i := range parent.near {
		b := f.arcs[i].closestTo(c.center)
		floor := f.arcs[i].lowerPlane(c.center, b, 2*c.half*c.half)
		for k, step := range steps {
			if floor+b.away.Dot(step) <= ceiling[k] {
				near = append(near, i)
				break
			}
		}
	}
	c.near = append(c.few[:0], near...)

	c.crossed = true
	c.inside = f.isInside(parent, c.center) != f.isInside(c, c.center)
	c.least, c.most = f.intervalIn(c, c.box())
	if c.least > 0 || c.most < 0 {
		c.crossed, c.inside = false, c.most < 0
	}
	// Many arcs tie at the centre of a circle, so splitting stops at a share of the distance.
	c.isLeaf = len(near) <= fewArcs || c.half <= f.finest || c.half*float64(min(4*len(near), 512)) <= toward.distance
	parent.children[quarter].CompareAndSwap(nil, c)
	return parent.children[quarter].Load()
}

// roundingMargin is more than rounding can do to a distance on the grid.
func roundingMargin(distance float64) float64 { return 4*contactDistance + distance*0x1p-40 }

func (f *figure) isInside(c *cell, p geom.Vec2) bool {
	inside := c.inside
	if c.crossed {
		for _, i := range c.near {
			inside = inside != f.arcs[i].flips(p, c.center.X+c.half)
		}
	}
	return inside
}

func (f *figure) onGrid(p geom.Vec2) geom.Vec2 { return p.Sub(f.origin).Scale(f.scale) }

func (c *cell) holds(p geom.Vec2) bool {
	return math.Abs(p.X-c.center.X) < c.half && math.Abs(p.Y-c.center.Y) < c.half
}

// leaf finds the cell of a point on the grid.
func (f *figure) leaf(p geom.Vec2) *cell {
	const reach = shortcutSide * shortcutHalf
	if !(math.Abs(p.X) < reach-1 && math.Abs(p.Y) < reach-1) {
		return f.descend(f.root(max(math.Abs(p.X), math.Abs(p.Y))), p, 0)
	}
	column, row := uint(p.X+reach)/(2*shortcutHalf), uint(p.Y+reach)/(2*shortcutHalf)
	c := f.shortcuts[row][column].Load()
	if c == nil {
		center := geom.XY(float64(2*column+1)*shortcutHalf-reach, float64(2*row+1)*shortcutHalf-reach)
		c = f.descend(f.root(0), center, shortcutHalf)
		f.shortcuts[row][column].Store(c)
	}
	return f.descend(c, p, 0)
}

// descend goes toward p as far as a leaf, or a cell of the given size.
func (f *figure) descend(c *cell, p geom.Vec2, half float64) *cell {
	for !c.isLeaf && c.half > half {
		quarter := 0
		if p.X >= c.center.X {
			quarter = 1
		}
		if p.Y >= c.center.Y {
			quarter += 2
		}
		c = f.child(c, quarter)
	}
	return c
}
