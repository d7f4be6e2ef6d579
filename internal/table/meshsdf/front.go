package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// maxPlanes is the size of the largest front that is kept.
const maxPlanes = 96

// A separatingPlane has a node or a triangle behind it, which is therefore at least as far from any point as
// the plane is.
type separatingPlane struct {
	normal geom.Vec // of length 1, or 0 if the point was touching what is behind it
	offset float64
	behind int32 // a node, or a triangle with its bits flipped
}

func (f *separatingPlane) height(p geom.Vec) float64 { return f.normal.Dot(p) - f.offset }

// A frontQuery is a nearestQuery that goes on from one point to the next, by BVH front tracking. The front
// is the nodes and triangles at which the last traversal turned back. It keeps a separating plane for each,
// and looks again only behind those that the next point comes near.
type frontQuery struct {
	nearestQuery
	// isComplete says that the planes hide all that can matter. Once they have run out they do not, and the next
	// point starts from the root.
	planes     [maxPlanes]separatingPlane
	count      int
	isComplete bool
	// What is more than horizon beyond the nearest triangle is too far for every point.
	horizon float64
	// A node that is smaller than this keeps one plane for all that is in it, since few points will come to it.
	smallNode float64

	waiting [maxPlanes]waitingNode

	// The winding number is known at an earlier point, which is at least clearance from the surface. If
	// clearance is 0 there is no such point.
	known     geom.Vec
	clearance float64
	winding   int
}

// plan sizes a new query by the spread of the first n points.
func (f *frontQuery) plan(at *[3][]float32, n int) {
	spread := aabbAt(point{at[0][0], at[1][0], at[2][0]})
	for i := range n {
		spread.add(&point{at[0][i], at[1][i], at[2][i]})
	}
	size := spread.size().Len()
	f.horizon, f.smallNode = 2.001*size, 0.4*size
}

// signedDistance is that of point i. Where the distance is above the ceiling or below the floor, the result
// is only some value that is too.
func (f *frontQuery) signedDistance(at *[3][]float32, i int) float64 {
	f.advance(geom.XYZ(float64(at[0][i]), float64(at[1][i]), float64(at[2][i])))
	switch {
	case f.bound <= f.rounding || f.bound < f.floor:
		return 0
	case f.isInside():
		return -f.bound
	}
	return f.bound
}

// A waitingNode has been taken off the front, to be visited once the nearest of them has been.
type waitingNode struct {
	node      int32
	gap       geom.Vec
	distance2 float64
}

// advance finds the bound for the next point. It tries the last nearest triangle first.
func (f *frontQuery) advance(p geom.Vec) {
	seed, wasNear := int32(math.MinInt32), f.bound < f.ceiling
	f.begin(p, 0)
	if wasNear {
		seed = ^f.nearest
		if f.testTriangle(f.nearest).Len() < f.floor {
			return
		}
	}
	if !f.isComplete {
		f.count, f.isComplete = 0, true
		f.traverse(0)
		return
	}
	waiting := f.waiting[:0]
	for i := f.count - 1; i >= 0; i-- {
		e := &f.planes[i]
		if e.height(p) > f.reach || e.behind == seed {
			continue
		}
		behind := e.behind
		f.count--
		*e = f.planes[f.count]
		if behind < 0 {
			f.visitTriangle(^behind)
			continue
		}
		gap := f.nodes[behind].offset(p)
		waiting = append(waiting, waitingNode{behind, gap, gap.Dot(gap)})
		if last := len(waiting) - 1; waiting[last].distance2 < waiting[0].distance2 {
			waiting[0], waiting[last] = waiting[last], waiting[0]
		}
	}
	for i := range waiting {
		f.visitNode(waiting[i].node, waiting[i].gap)
	}
}

// visitNode searches node i if it is within reach, and leaves it or its descendants on the front.
func (f *frontQuery) visitNode(i int32, gap geom.Vec) {
	if n := &f.nodes[i]; gap.Dot(gap) <= f.reach2 {
		if n.halfSize.X+n.halfSize.Y+n.halfSize.Z > f.smallNode {
			f.traverse(i)
			return
		}
		f.nearestQuery.traverse(n)
	}
	f.separateNode(i, gap)
}

func (f *frontQuery) traverse(i int32) {
	n := &f.nodes[i]
	if n.children == 0 {
		for t := n.first; t < n.first+n.count; t++ {
			f.visitTriangle(t)
		}
		return
	}
	near, far := n.children, n.children+1
	toNear, toFar := f.nodes[near].offset(f.p), f.nodes[far].offset(f.p)
	if toFar.Dot(toFar) < toNear.Dot(toNear) {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	f.visitNode(near, toNear)
	f.visitNode(far, toFar)
}

// newPlane makes room on the front for something at a distance. It gives nil if that is beyond the horizon,
// or the front is full.
func (f *frontQuery) newPlane(distance float64) *separatingPlane {
	if distance > f.bound+f.horizon {
		return nil
	}
	f.isComplete = f.isComplete && f.count < len(f.planes)
	if !f.isComplete {
		return nil
	}
	f.count++
	return &f.planes[f.count-1]
}

func (f *frontQuery) separateNode(i int32, gap geom.Vec) {
	distance := gap.Len()
	if e := f.newPlane(distance); e != nil {
		facing := f.nodes[i].toWorld(gap).Scale(1 / (distance + 1e-300))
		*e = separatingPlane{facing, facing.Dot(f.p) - distance, i}
	}
}

func (f *frontQuery) visitTriangle(i int32) {
	away := f.testTriangle(i)
	distance := away.Len()
	if e := f.newPlane(distance); e != nil {
		t, facing := &f.triangles[i], away.Scale(1/(distance+1e-300))
		*e = separatingPlane{facing, fastMax(fastMax(facing.Dot(geom.Of(t[0])), facing.Dot(geom.Of(t[1]))), facing.Dot(geom.Of(t[2]))), ^i}
	}
}

// fastMax is max without the cost of caring for NaN.
func fastMax(a, b float64) float64 { return (a + b + math.Abs(a-b)) / 2 }

// isInside says whether the last point is, which must be off the surface. The winding number is unchanged if
// the empty spheres round that point and the known one overlap.
func (f *frontQuery) isInside() bool {
	step, free := f.p.Sub(f.known), 0.999*(f.clearance+f.bound)
	switch {
	case f.clearance > 0 && step.Dot(step) < free*free:
	case f.clearance > 0 && step.Dot(step) < f.diagonal2: // a longer hop would be less exact than the boxes
		f.winding = f.windingFrom(f.known, f.winding)
	default:
		f.winding = f.windingAt(f.p)
	}
	f.known, f.clearance = f.p, f.bound
	return f.winding != 0
}

// windingFrom gives the winding number at the last point, by counting crossings on the way to an earlier
// one.
func (f *frontQuery) windingFrom(known geom.Vec, winding int) int {
	hop := crossingQuery{bvh: f.bvh, from: f.p, step: known.Sub(f.p)}
	if !f.isComplete {
		hop.traverse(&f.nodes[0])
	}
	for i := 0; i < f.count && f.isComplete; i++ {
		switch e := &f.planes[i]; {
		case e.height(f.p) > -f.slack && e.height(known) > -f.slack:
		case e.behind < 0:
			hop.crossings += hop.crossing(&f.triangles[^e.behind])
		default:
			hop.traverse(&f.nodes[e.behind])
		}
	}
	if hop.grazes {
		return f.windingAt(f.p)
	}
	return winding + hop.crossings
}
