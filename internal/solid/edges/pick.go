package edges

import (
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// pick marks the chains that were asked for. The solid's second output, if any, says where they are.
func (j *job) pick(s boundary.Solid) (warnings []string) {
	var where *gauge
	if len(s.Outputs) > 1 {
		where = newGauge(s.With(s.Outputs[1]), j.tolerance)
	}
	count := 0
	for _, c := range j.chains {
		if c.isPicked = c.kind&j.Edges != 0 && j.isReal(c) && (where == nil || j.isMostlyIn(c, where)); c.isPicked {
			count++
		}
	}
	if count == 0 && where != nil {
		return []string{fmt.Sprintf("no %s is mostly within the shape that is given as where", j.noun())}
	}
	return nil
}

// isReal is false for a speck, and for an edge that the box has cut in an endless solid.
func (j *job) isReal(c *chain) bool {
	middle, _ := c.at(c.length() / 2)
	for axis, at := range middle.Array() {
		if j.box.Hi[axis] > j.box.Lo[axis] && min(at-j.box.Lo[axis], j.box.Hi[axis]-at) < 2*j.tolerance {
			return false
		}
	}
	if isLone := len(c.junctions[0])+len(c.junctions[1]) == 0; isLone && !c.isClosed && !j.isFlat { // as the mesh has at the point of a cone
		return c.length() > 64*j.tolerance
	}
	return c.length() > 8*j.tolerance
}

// isMostlyIn counts a point that is on the boundary as inside, so that z > 10 picks the rim of a face at that height.
func (j *job) isMostlyIn(c *chain, where *gauge) bool {
	const samples, majority = 64, 34
	count := 0
	for i := range samples {
		p, _ := c.at(c.length() * (float64(i) + 0.5) / samples)
		if j.isFlat {
			p.Z = 0
		}
		around := make([]geom.Vec, 8)
		for k := range around {
			around[k] = p.AddScaled(geom.XYZ(float64(k&1*2-1), float64(k&2-1), float64(k&4/2-1)), 2*j.tolerance)
		}
		if slices.Contains(where.AreInside(around), true) {
			count++
		}
	}
	return count >= majority
}
