package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const maxFences = 96

// A fence is a plane with a node or a triangle behind it. So that is at least as far from
// any point as the plane is.
type fence struct {
	facing vector // of length 1, or 0 if it has no side
	offset float64
	behind int32 // a node, or the complement of a triangle
}

func (f *fence) height(p vector) float64 { return f.facing.Dot(p) - f.offset }

// A front is a search that goes on from one point to the next. It keeps a fence wherever it
// turned back, and looks again only behind those that the next point comes near.
type front struct {
	search
	// covers says that the fences hide all that can matter, which they do not once they have run out.
	fences [maxFences]fence
	count  int
	covers bool
	// What is more than horizon beyond the nearest triangle is too far for every point.
	horizon float64
	// A node that is smaller than grain keeps one fence, since few points will come to it.
	grain float64

	waiting [maxFences]waitingNode

	// The winding number is known at a point that is at least clearance from the surface, unless that is 0.
	known     vector
	clearance float64
	winding   int
}

// plan readies a new front for the first n points.
func (f *front) plan(at *[3][]float32, n int) {
	spread := boxAt(point{at[0][0], at[1][0], at[2][0]})
	for i := range n {
		spread.add(&point{at[0][i], at[1][i], at[2][i]})
	}
	size := spread.size().Len()
	f.horizon, f.grain = 2.001*size, 0.4*size
}

// signedDistance is for the next point. Beyond the ceiling or below the floor it is some value that is so too.
func (f *front) signedDistance(at *[3][]float32, i int) float64 {
	f.advance(geom.XYZ(float64(at[0][i]), float64(at[1][i]), float64(at[2][i])))
	switch {
	case f.bound <= f.rounding || f.bound < f.floor:
		return 0
	case f.isInside():
		return -f.bound
	}
	return f.bound
}

type waitingNode struct {
	node      int32
	gap       vector
	distance2 float64
}

// advance finds the bound for the next point.
func (f *front) advance(p vector) {
	seed, wasNear := int32(math.MinInt32), f.bound < f.ceiling
	if f.begin(p, 0); wasNear {
		if seed = ^f.nearest; f.try(f.nearest).Len() < f.floor {
			return
		}
	}
	if !f.covers {
		f.count, f.covers = 0, true
		f.open(0)
		return
	}
	waiting := f.waiting[:0]
	for i := f.count - 1; i >= 0; i-- {
		e := &f.fences[i]
		if e.height(p) > f.reach || e.behind == seed {
			continue
		}
		behind := e.behind
		f.count--
		if *e = f.fences[f.count]; behind < 0 {
			f.visit(^behind)
			continue
		}
		gap := f.nodes[behind].gap(p)
		waiting = append(waiting, waitingNode{behind, gap, gap.Dot(gap)})
		if last := len(waiting) - 1; waiting[last].distance2 < waiting[0].distance2 {
			waiting[0], waiting[last] = waiting[last], waiting[0]
		}
	}
	for i := range waiting {
		f.approach(waiting[i].node, waiting[i].gap)
	}
}

func (f *front) approach(i int32, gap vector) {
	if n := &f.nodes[i]; gap.Dot(gap) <= f.reach2 {
		if n.half.X+n.half.Y+n.half.Z > f.grain {
			f.open(i)
			return
		}
		f.search.open(n)
	}
	f.fenceOff(i, gap)
}

func (f *front) open(i int32) {
	n := &f.nodes[i]
	if n.children == 0 {
		for t := n.first; t < n.first+n.count; t++ {
			f.visit(t)
		}
		return
	}
	near, far := n.children, n.children+1
	toNear, toFar := f.nodes[near].gap(f.p), f.nodes[far].gap(f.p)
	if toFar.Dot(toFar) < toNear.Dot(toNear) {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	f.approach(near, toNear)
	f.approach(far, toFar)
}

// room gives a place for the fence of something at a distance, or nil if none is kept.
func (f *front) room(distance float64) *fence {
	if distance > f.bound+f.horizon {
		return nil
	}
	if f.covers = f.covers && f.count < len(f.fences); !f.covers {
		return nil
	}
	f.count++
	return &f.fences[f.count-1]
}

func (f *front) fenceOff(i int32, gap vector) {
	distance := gap.Len()
	if e := f.room(distance); e != nil {
		facing := f.nodes[i].outOf(gap).Scale(1 / (distance + 1e-300))
		*e = fence{facing, facing.Dot(f.p) - distance, i}
	}
}

func (f *front) visit(i int32) {
	away := f.try(i)
	distance := away.Len()
	if e := f.room(distance); e != nil {
		t, facing := &f.triangles[i], away.Scale(1/(distance+1e-300))
		*e = fence{facing, greater(greater(facing.Dot(geom.Of(t[0])), facing.Dot(geom.Of(t[1]))), facing.Dot(geom.Of(t[2]))), ^i}
	}
}

// greater is max without the cost of caring for NaN.
func greater(a, b float64) float64 { return (a + b + math.Abs(a-b)) / 2 }

// isInside says whether the last point is. That must be off the surface.
func (f *front) isInside() bool {
	step, free := f.p.Sub(f.known), 0.999*(f.clearance+f.bound)
	switch {
	case f.clearance > 0 && step.Dot(step) < free*free:
	case f.clearance > 0 && step.Dot(step) < f.size2: // a longer hop would be less exact than the boxes
		f.winding = f.windingFrom(f.known, f.winding)
	default:
		f.winding = f.windingAt(f.p)
	}
	f.known, f.clearance = f.p, f.bound
	return f.winding != 0
}

// windingFrom gives the winding number at the last point from that at an earlier one.
func (f *front) windingFrom(known vector, winding int) int {
	hop := probe{tree: f.tree, from: f.p, step: known.Sub(f.p)}
	if !f.covers {
		hop.open(&f.nodes[0])
	}
	for i := 0; i < f.count && f.covers; i++ {
		switch e := &f.fences[i]; {
		case e.height(f.p) > -f.slack && e.height(known) > -f.slack:
		case e.behind < 0:
			hop.leaving += hop.cross(&f.triangles[^e.behind])
		default:
			hop.open(&f.nodes[e.behind])
		}
	}
	if hop.grazes {
		return f.windingAt(f.p)
	}
	return winding + hop.leaving
}
