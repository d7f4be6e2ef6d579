package bvh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/simd/jobs"
)

// beyond is further than any triangle is from any point, and nearer than nowhere.
const beyond = 1e15

// NoTriangle is for a search that has no guess.
const NoTriangle = -Width

// Nearest finds the nearest triangle to p. It is quicker if the last point was close by.
func (q *Query) Nearest(p [3]float32) (triangle int32, distance float32) {
	copy(q.probe[probeCenter:], p[:])
	limit := &q.probe[probeLimit]
	*limit, triangle = beyond*beyond, math.MaxInt32
	q.branchAndBound(nearness, q.last.guess/Width, func(other int32, squared float32) {
		if squared < *limit || squared == *limit && other < triangle {
			triangle, *limit = other, squared
		}
	})
	q.last.guess = triangle
	return triangle, f32.Sqrt(*limit)
}

// nearestOpen gives the nearest triangle in the leaves that are open.
func (q *Query) nearestOpen(p geom.Vec) int32 {
	q.setProbe(probeCenter, p)
	step, best := q.test(nearness, 0), uint64(math.MaxUint64) // the bits of a square, and below those its triangle
	for i := range q.open {
		first := uint64(q.open[i].Imm) * Width
		for lane, squared := range (*[Width]float32)(q.out[i*step+outKeys:]) {
			best = min(best, uint64(math.Float32bits(squared))<<32|first|uint64(lane))
		}
	}
	return int32(uint32(best))
}

// Near finds a triangle that is no more than tolerance further from p than the nearest.
func (q *Query) Near(p geom.Vec, tolerance float64) (triangle int32) {
	q.setProbe(probeCenter, p)
	least := f32.Inf
	q.probe[probeLimit] = beyond * beyond
	q.branchAndBound(nearness, -1, func(other int32, squared float32) {
		if squared < least {
			reach := f32.Sqrt(squared) - float32(tolerance)
			triangle, least, q.probe[probeLimit] = other, squared, reach*f32.Abs(reach)
		}
	})
	return triangle
}

// A Region is where some points are.
type Region = geom.Parallelepiped

// Clearance is no more than the distance from any point of a region to the triangles, or than most. It gives up to
// tolerance away to be quick, and is 0 if they may touch. It is quicker if guess is near.
func (q *Query) Clearance(r *Region, guess int32, most, tolerance float64) float64 {
	q.aim(r, most)
	limit := &q.probe[probeLimit]
	q.branchAndBound(clearance, guess/Width, func(_ int32, gap float32) {
		// A small gap gives less away, since it matters most that there is one.
		if reach := gap - min(float32(tolerance), gap/2); gap <= 0 {
			*limit = -f32.Inf
		} else if reach < *limit {
			*limit = reach
		}
	})
	return max(float64(*limit), 0)
}

// Touching finds a triangle that may meet a region. It is quicker if guess is near one.
func (q *Query) Touching(r *Region, guess int32) (triangle int32, ok bool) {
	q.aim(r, 0)
	least := f32.Inf
	q.branchAndBound(clearance, guess/Width, func(other int32, gap float32) {
		if gap < least {
			triangle, least, q.probe[probeLimit] = other, gap, -f32.Inf
		}
	})
	return triangle, least <= 0
}

// Within lists the triangles that may be within reach of a region. It is false if they fill more than some leaves.
func (q *Query) Within(r *Region, reach float64, leaves int) ([]Candidate, bool) {
	q.aim(r, reach)
	return q.gather(clearance, leaves, nil)
}

// Gap is no more than the distance from any point of the region to a candidate.
func (q *Query) Gap(c Candidate) float32 { return q.out[c.out+outKeys] }

// A Plane is a linear function of the offset from a region's centre. Its gradient is no longer than 1.
type Plane struct {
	Height   float64
	Gradient geom.Vec
}

// A Ceiling bounds the distance to the triangles from above, all over a region: by a plane, and by Most.
type Ceiling struct {
	Plane
	Most float64
}

// CeilingOf goes by one triangle, and is parallel to the tangent plane of the distance to that. The distance
// is convex, so it is highest above any plane at a corner.
func (q *Query) CeilingOf(triangle int32, r *Region) (c Ceiling) {
	offset := q.Offset(triangle, r.Center)
	c.Gradient = offset.Scale(1 / (offset.Len() + 1e-100))
	q.aim(r, 0)
	q.setProbe(probeWay, c.Gradient)
	q.open = append(q.open[:0], jobs.Job{Repeats: 1, B: frameAt(triangle)})
	q.Runner.Run(cornersKernel, q.open, q.probe[:], q.frames, q.out)
	most, height := uint32(0), uint32(0) // neither is below zero, so they are in the order of their bits
	for corner := range Width {
		most, height = max(most, math.Float32bits(q.out[corner])), max(height, math.Float32bits(q.out[Width+corner]))
	}
	c.Most, c.Height = float64(math.Float32frombits(most)), float64(math.Float32frombits(height))
	doubt := 2*q.Doubt(c.Most) + float64(q.probe[probeMargin])
	c.Height, c.Most = c.Height+doubt, c.Most+doubt
	return c
}

// Rivals lists the triangles whose distances may be under a ceiling somewhere in a region. So it has all
// that can be the nearest there. It is false if they fill more than some leaves. Unless takes is nil, it is
// offered each node that may hold a rival, and those that it takes are left out.
func (q *Query) Rivals(r *Region, c Ceiling, leaves int, takes func(level, box int) bool) ([]Candidate, bool) {
	q.aimPlane(r, c.Plane, c.Most)
	return q.gather(rivalry, leaves, takes)
}

// Shortfall is the most that the distance to a rival is below the ceiling's plane.
func (q *Query) Shortfall(c Candidate) float32 { return q.out[c.out+outShortfall] }

func (q *Query) aimPlane(r *Region, p Plane, reach float64) {
	q.aim(r, reach)
	q.setProbe(probeWay, p.Gradient)
	q.probe[probeHeight] = float32(p.Height)
	q.probe[probeMargin] += float32(slack * math.Abs(p.Height))
}

// A Relief is how some of the surface lies against a plane.
type Relief struct {
	// The plane's value is from Bottom to Top on it.
	Bottom, Top float64
	// Folds says that its normals may not all be on one side of the plane.
	Folds bool
}

// ReliefWithin is that of the surface within reach of a region. It is false if that fills more than some leaves.
func (q *Query) ReliefWithin(r *Region, reach float64, p Plane, leaves int) (Relief, bool) {
	q.aimPlane(r, p, reach)
	q.probe[probeRadius] = float32((reach+r.Radius())*(1+slack)) + q.probe[probeMargin]
	near, ok := q.gather(relief, leaves, nil)
	bottom, top, up, down := float32(0), float32(0), false, false
	for _, c := range near {
		if v := q.out[c.out+outBottom]; v < bottom {
			bottom = v
		}
		if v := q.out[c.out+outTop]; v > top {
			top = v
		}
		facing := q.out[c.out+outFacing]
		up, down = up || facing > -slack, down || facing < slack
	}
	return Relief{float64(bottom), float64(top), up && down}, ok
}
