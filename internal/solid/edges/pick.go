package edges

import (
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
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
		if slices.Contains(where.areInside(around), true) {
			count++
		}
	}
	return count >= majority
}

// resume finds the chains that still wait on a new surface. Each may have grown, round the end of an earlier bead.
func (j *job) resume(pending []*chain) error {
	if err := j.survey(); err != nil {
		return err
	}
	var segments []geom.Triangle
	var kinds []Kind
	for _, c := range pending {
		for i := range c.edges {
			end := c.points[i+1].Float32()
			segments, kinds = append(segments, geom.Triangle{c.points[i].Float32(), end, end}), append(kinds, c.kind)
		}
	}
	tree, err := bvh.New(j.ctx, segments)
	if err != nil {
		return err
	}
	query := tree.Query()
	defer query.Release()
	for _, c := range j.chains {
		shared := 0.0
		for _, h := range c.edges {
			const samples = 4
			for k := range samples {
				p := j.from(h).AddScaled(j.along(h), (float64(k)+0.5)/samples)
				if nearest, gap := query.Nearest(p.Float32(), bvh.NoTriangle); float64(gap) < 4*j.tolerance && kinds[tree.Sources[nearest]] == c.kind {
					shared += j.along(h).Len() / samples
				}
			}
		}
		c.isPicked = j.isReal(c) && shared > math.Min(c.length()/2, 64*j.tolerance)
	}
	j.pickBridges()
	return nil
}

// pickBridges adds the edges that the end of an earlier chamfer has put between two that are picked.
func (j *job) pickBridges() {
	var bridges []*chain
	for _, c := range j.chains {
		goesOn := func(s spoke) bool { return s.isPicked && s.kind == c.kind }
		if j.IsChamfer && j.isReal(c) && c.length() < 3*j.Size && slices.ContainsFunc(c.junctions[0], goesOn) && slices.ContainsFunc(c.junctions[1], goesOn) {
			bridges = append(bridges, c)
		}
	}
	for _, c := range bridges {
		c.isPicked = true
	}
}
