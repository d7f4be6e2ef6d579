package pathsdf

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A figure is a closed boundary of arcs that do not cross, on an integer grid of its own. Its quadtrees are
// built lazily, where they are looked at, which changes no result.
type figure struct {
	arcs []arc
	// A point p is at (p - origin) * scale on the grid. The scale is a power of two.
	origin      geom.Vec2
	scale, unit float64
	bounds      geom.Box2 // not on the grid
	finest      float64   // half the side of the smallest cell
	raster      func() *raster
	cached      atomic.Pointer[cache]
}

// size is the longer side of its bounds, but is not zero even where a saved origin is so far out that those are rounded away.
func (f *figure) size() float64 { return max(f.bounds.LongSide(), f.unit*(1<<gridBits)/16) }

// A purpose picks one of a figure's two quadtrees.
type purpose uint8

const (
	forDistances purpose = iota
	forSigns             // its cells have only the arcs that cross them, and no bounds, so it grows much faster
	purposes
)

// A cell is a square of the quadtree.
type cell struct {
	center   geom.Vec2
	half     float64
	children [4]atomic.Pointer[cell]
	// inside says whether a point is, if an even number of the crossing arcs flip for it: see [arc.flips].
	inside, isLeaf bool
	use            purpose
	// crossings counts the near arcs that may meet the cell, which come first.
	crossings int32
	// least and most bound the signed distance in the cell.
	least, most float64
	// near has every arc that is the nearest to some point of the cell.
	near []int32
	few  [fewArcs]int32 // holds near if it can, which saves a trip to memory
}

func (c *cell) box() geom.Box2 {
	return geom.Box2{Lo: c.center.Sub(geom.XY(c.half, c.half)), Hi: c.center.Add(geom.XY(c.half, c.half))}
}

func (c *cell) crossing() []int32 { return c.near[:c.crossings] }

func (c *cell) bytes() int { return int(unsafe.Sizeof(*c)) + 4*cap(c.near) }

// overlap is the part of b that is in the cell.
func (c *cell) overlap(b *geom.Box2) geom.Box2 {
	own := c.box()
	return geom.Box2{
		Lo: geom.XY(fastMax(own.Lo.X, b.Lo.X), fastMax(own.Lo.Y, b.Lo.Y)),
		Hi: geom.XY(fastMin(own.Hi.X, b.Hi.X), fastMin(own.Hi.Y, b.Hi.Y)),
	}
}

// quarterMeets takes a box that meets the cell.
func (c *cell) quarterMeets(quarter int, b *geom.Box2) bool {
	return (quarter&1 == 0 && b.Lo.X < c.center.X || quarter&1 != 0 && b.Hi.X >= c.center.X) &&
		(quarter&2 == 0 && b.Lo.Y < c.center.Y || quarter&2 != 0 && b.Hi.Y >= c.center.Y)
}

// root gives the smallest root that reaches so far from the origin of the grid.
func (f *figure) root(reach float64, use purpose) *cell {
	level, half := 0, float64(2<<gridBits)
	for half < reach {
		level, half = level+1, half*4
	}
	slot := &f.cache().roots[use][level]
	if c := slot.Load(); c != nil {
		return c
	}
	c := &cell{half: half, use: use, near: make([]int32, len(f.arcs)), crossings: int32(len(f.arcs)), least: math.Inf(-1), most: math.Inf(1)}
	for i := range c.near {
		c.near[i] = int32(i)
	}
	c.isLeaf = len(c.near) <= fewArcs
	slot.Store(c)
	cacheBudget.spend(c.bytes())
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

// grow makes a child. Goroutines may race to grow one; they make the same.
func (f *figure) grow(parent *cell, quarter int) *cell {
	c := &cell{center: parent.quarterCenter(quarter), half: parent.half / 2, use: parent.use}
	var room [64]int32
	near := room[:0]
	for _, i := range parent.crossing() {
		if f.arcs[i].mayMeet(c.center, geom.XY(c.half, c.half)) {
			near = append(near, i)
		}
	}
	c.crossings = int32(len(near))
	distance := 0.0
	if c.use == forDistances {
		near, distance = f.appendNear(near, parent, c)
	}
	c.near = append(c.few[:0], near...)
	c.inside = f.isInside(parent, c.center) != f.isInside(c, c.center)
	if c.use == forSigns {
		const quickToTest = 2 // arcs, beside telling them apart
		c.isLeaf = len(near) <= quickToTest || c.half <= f.finest
	} else {
		c.least, c.most = f.intervalOf(c, distance)
		// Many arcs tie at the centre of a circle, so splitting stops at a share of the distance.
		c.isLeaf = len(near) <= fewArcs || c.half <= f.finest || c.half*float64(min(4*len(near), 512)) <= distance
	}
	parent.children[quarter].CompareAndSwap(nil, c)
	cacheBudget.spend(c.bytes())
	return parent.children[quarter].Load()
}

// appendNear adds to a child's crossing arcs the others that may be the nearest, and gives the distance from its centre.
// It drops each that, all over the child, is further than the point that is nearest to the centre. That is
// tested at the corners, with a plane below the arc's distance.
func (f *figure) appendNear(near []int32, parent, c *cell) (all []int32, distance float64) {
	_, nearest := nearestOf(f.arcs, parent.near, c.center)
	toward := f.arcs[nearest].closestTo(c.center)
	steps := [4]geom.Vec2{{X: -c.half, Y: -c.half}, {X: c.half, Y: -c.half}, {X: -c.half, Y: c.half}, {X: c.half, Y: c.half}}
	var ceiling [4]float64
	for k, step := range steps {
		ceiling[k] = toward.away.Scale(toward.distance).Add(step).Len() + roundingMargin(toward.distance+c.half)
	}
	beyond := toward.distance + 2*math.Sqrt2*c.half + roundingMargin(toward.distance+c.half)
	crossing := near // in the parent's order
	for _, i := range parent.near {
		if len(crossing) > 0 && i == crossing[0] {
			crossing = crossing[1:]
			continue
		}
		// No point of an arc is further from its apex than this.
		if step, apart := c.center.Sub(f.arcs[i].apex), beyond+f.arcs[i].halfChord+f.arcs[i].rise; step.Dot(step) > apart*apart {
			continue
		}
		b := f.arcs[i].closestTo(c.center)
		floor := f.arcs[i].lowerPlane(c.center, b, 2*c.half*c.half)
		for k, step := range steps {
			if floor+b.away.Dot(step) <= ceiling[k] {
				near = append(near, i)
				break
			}
		}
	}
	return near, toward.distance
}

// roundingMargin is more than rounding can do to a distance on the grid.
func roundingMargin(distance float64) float64 { return 4*contactDistance + distance*0x1p-40 }

func (f *figure) isInside(c *cell, p geom.Vec2) bool {
	inside := c.inside
	for _, i := range c.crossing() {
		inside = inside != f.arcs[i].flips(p, c.center.X+c.half)
	}
	return inside
}

func (f *figure) onGrid(p geom.Vec2) geom.Vec2 { return p.Sub(f.origin).Scale(f.scale) }

// cellAt finds the leaf of a point on the grid.
func (f *figure) cellAt(p geom.Vec2, use purpose) *cell {
	c := f.shortcut(p, use)
	for !c.isLeaf {
		c = f.child(c, c.quarterOf(p))
	}
	return c
}

// quarterOf has no branch to mispredict.
func (c *cell) quarterOf(p geom.Vec2) int {
	return int(math.Float64bits(p.X-c.center.X+0)>>63|math.Float64bits(p.Y-c.center.Y+0)>>63<<1) ^ 3
}

func hasShortcut(p geom.Vec2) bool {
	return math.Abs(p.X) < shortcutReach && math.Abs(p.Y) < shortcutReach
}

// shortcut gives a cell some way down the tree that holds p, or a root if p is far from the figure.
func (f *figure) shortcut(p geom.Vec2, use purpose) *cell {
	if !hasShortcut(p) {
		return f.root(max(math.Abs(p.X), math.Abs(p.Y)), use)
	}
	s := f.cache()
	col, row := (int(math.Floor(p.X))+shortcutReach)>>(s.shift&63), (int(math.Floor(p.Y))+shortcutReach)>>(s.shift&63)
	slot := &s.shortcuts[row*s.side+col][use]
	c := slot.Load()
	if c == nil {
		for c = f.root(0, use); !c.isLeaf && c.half > s.half; {
			c = f.child(c, c.quarterOf(p))
		}
		slot.Store(c)
	}
	return c
}

// cellAround gives the smallest cell that holds all of a box.
func (f *figure) cellAround(b *geom.Box2, use purpose) *cell {
	var c *cell
	if b.Hi.X-b.Lo.X+b.Hi.Y-b.Lo.Y < 2*f.cache().half {
		c = f.shortcut(b.Lo, use)
	}
	if c == nil || b.Hi.X >= c.center.X+c.half || b.Hi.Y >= c.center.Y+c.half {
		c = f.root(fastMax(fastMax(-b.Lo.X, -b.Lo.Y), fastMax(b.Hi.X, b.Hi.Y)), use)
	}
	for !c.isLeaf {
		quarter := c.quarterOf(b.Lo)
		if quarter != c.quarterOf(b.Hi) {
			break
		}
		c = f.child(c, quarter)
	}
	return c
}
