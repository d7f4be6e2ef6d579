package seam

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// A pair is the two solids.
type pair [2]operand

func (f pair) distances(points []geom.Vec) [][2]float64 {
	all := make([][2]float64, len(points))
	for side, solid := range f {
		for i, d := range solid.distances(points) {
			all[i][side] = d
		}
	}
	return all
}

func (f pair) areInside(points []geom.Vec) []bool {
	inside := f[0].AreInside(points)
	second := f[1].AreInside(outsideOf(points, inside))
	for i := range inside {
		if !inside[i] {
			inside[i], second = second[0], second[1:]
		}
	}
	return inside
}

func outsideOf(points []geom.Vec, inside []bool) (outside []geom.Vec) {
	for i, p := range points {
		if !inside[i] {
			outside = append(outside, p)
		}
	}
	return outside
}

// heights are the distances to the nearer solid, and 0 in either.
func (f pair) heights(points []geom.Vec) []float64 {
	inside := f.areInside(points)
	heights, balls := make([]float64, len(points)), f.balls(outsideOf(points, inside))
	for i := range heights {
		if !inside[i] {
			heights[i], balls = min(balls[0].distances[0], balls[0].distances[1]), balls[1:]
		}
	}
	return heights
}

// A ball is a point, and how far and in what direction it is from each solid.
type ball struct {
	center    geom.Vec
	distances [2]float64
	normals   [2]geom.Vec
}

func (b *ball) contact(side int) bead.Contact {
	return bead.Contact{Point: b.center.AddScaled(b.normals[side], -b.distances[side]), Normal: b.normals[side]}
}

func (b *ball) along() geom.Vec { return b.normals[0].Cross(b.normals[1]).Unit() }

func (f pair) balls(points []geom.Vec) []ball {
	all, centers := make([]ball, len(points)), make([]geom.Vec, len(points))
	for i, p := range points {
		centers[i] = geom.Of(p.Float32())
		all[i].center = centers[i]
	}
	for side, solid := range f {
		for i, foot := range solid.feet(centers) {
			all[i].distances[side], all[i].normals[side] = foot.distance, foot.normal
		}
	}
	return all
}

// settle moves each point until a ball of a radius there touches both solids, by Newton's method with the
// shortest steps. It also says which got there.
func (f pair) settle(starts []geom.Vec, radius, longestStep float64) (balls []ball, touches []bool) {
	const rounds, closeEnough, rounding = 16, 1e-5, 0x1p-21
	balls, touches = make([]ball, len(starts)), make([]bool, len(starts))
	points, open := slices.Clone(starts), make([]int, len(starts))
	for i := range open {
		open[i] = i
	}
	for round := 0; round < rounds && len(open) > 0; round++ {
		found, n := f.balls(points), 0
		for k, b := range found {
			i, u, v := open[k], radius-b.distances[0], radius-b.distances[1]
			slack := closeEnough*longestStep + rounding*b.center.Norm1()
			if round == rounds-1 {
				slack *= 16
			}
			if balls[i], touches[i] = b, max(math.Abs(u), math.Abs(v)) <= slack; touches[i] {
				continue
			}
			const damping = 1e-4 // for normals that are parallel
			c := b.normals[0].Dot(b.normals[1]) * (1 - damping)
			step := b.normals[0].Scale((u-c*v)/(1-c*c)).AddScaled(b.normals[1], (v-c*u)/(1-c*c))
			if length := step.Len(); length > 0 {
				points[n], open[n], n = b.center.AddScaled(step, min(1, longestStep/length)), i, n+1
			}
		}
		points, open = points[:n], open[:n]
	}
	return balls, touches
}
