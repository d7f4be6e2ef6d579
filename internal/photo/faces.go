package photo

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/photo/rays"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The faces are described in runs of neighbours, for each of which the tapes are pruned.
const (
	pointsPerFace = 6
	shortRun      = 2 * vm.Lanes
	longRun       = 32 * shortRun
)

// describeFaces finds the normals and the surfaces of the triangles, which are in the tree's order.
func (s *Scene) describeFaces(ctx context.Context, threads int, triangles []geom.Triangle) error {
	s.faces, s.sags = make([]face, len(triangles)), make([]sag, len(triangles))
	found := make([][]surface, (len(triangles)+longRun-1)/longRun)
	err := parallel.Each(ctx, threads, len(found), func() func(int) error {
		d := &describer{Scene: s, painter: newPainter(s)}
		return func(run int) error {
			from, to := run*longRun, min((run+1)*longRun, len(triangles))
			found[run] = d.describe(s.faces[from:to], s.sags[from:to], triangles[from:to])
			return nil
		}
	})
	if err != nil {
		return err
	}
	for run, surfaces := range found {
		for i := run * longRun; i < min((run+1)*longRun, len(triangles)); i++ {
			s.faces[i].surface += int32(len(s.surfaces))
		}
		s.surfaces = append(s.surfaces, surfaces...)
	}
	s.findGlow(triangles)
	return nil
}

// A describer is one goroutine's memory for that.
type describer struct {
	*Scene
	painter   *painter
	pruners   [2][3]pruner // for each length of run, and each tape
	points    vm.Points
	gradients [1]vm.Gradients
	boxes     vm.Boxes
	batch     rays.Batch
	intervals [paintOutputs]vm.Intervals
}

// describe gives the surfaces that it numbered the faces by.
func (d *describer) describe(faces []face, sags []sag, triangles []geom.Triangle) (surfaces []surface) {
	pruned := func(level int, triangles []geom.Triangle, tapes [3]*vm.Tape) [3]*vm.Tape {
		box := d.boxOf(triangles)
		for i, t := range tapes {
			tapes[i] = d.pruners[level][i].prune(d.painter.Evaluator, t, box)
		}
		return tapes
	}
	long := pruned(0, triangles, [3]*vm.Tape{d.layer.Field.Tape(), d.painter.tapes[0], d.painter.tapes[1]})
	for from := 0; from < len(faces); from += shortRun {
		to := min(from+shortRun, len(faces))
		short := pruned(1, triangles[from:to], long)
		d.findNormals(short[0], faces[from:to], triangles[from:to])
		d.findSags(sags[from:to])
		surfaces = d.findSurfaces([2]*vm.Tape(short[1:]), faces[from:to], triangles[from:to], surfaces)
		d.findThickFaces(faces[from:to], triangles[from:to], surfaces)
	}
	return surfaces
}

// boxOf is in the model's space, and holds the points at which the triangles are painted.
func (s *Scene) boxOf(triangles []geom.Triangle) vm.Box {
	box := geom.Around(geom.Of(triangles[0][0]), 0)
	for i := range triangles {
		for _, corner := range &triangles[i] {
			box = box.With(geom.Of(corner))
		}
	}
	box = box.Grown(1.01 * s.paintDepth())
	return vm.Box{Lo: s.toModel(box.Lo), Hi: s.toModel(box.Hi)}
}

// findNormals takes the gradient at each corner, and halfway from there to the centre. That at a corner on a crease may
// be another face's, and then the other three tell what it should be.
func (d *describer) findNormals(field *vm.Tape, faces []face, triangles []geom.Triangle) {
	for i := range triangles {
		centre := centreOf(&triangles[i])
		for k, corner := range &triangles[i] {
			p, q := d.toModel(geom.Of(corner)), d.toModel(centre.Add(geom.Of(corner)).Scale(0.5))
			d.points.Set(i*pointsPerFace+k, p[0], p[1], p[2])
			d.points.Set(i*pointsPerFace+3+k, q[0], q[1], q[2])
		}
	}
	d.painter.Gradients(field, &d.points, len(triangles)*pointsPerFace, d.gradients[:])
	for i := range faces {
		t, f, g := &triangles[i], &faces[i], &d.gradients[0].D
		flat := geom.Normal(geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])).Unit()
		if flat == (vec{}) {
			flat.Z = 1
		}
		f.normal, f.height = flat.Float32(), float32(flat.Dot(centreOf(t)))
		var normals [pointsPerFace]vec
		for k := range normals {
			const widest = 0.85 // the cosine of the angle from the face
			at := i*pointsPerFace + k
			if normals[k] = unit(geom.Of([3]float32{g[0][at], g[1][at], g[2][at]})); !(normals[k].Dot(flat) > widest) {
				normals[k] = flat
			}
		}
		const unseen = 0.02 // a crease, in radians
		inner := normals[3:]
		mean := inner[0].Add(inner[1]).Add(inner[2]).Scale(1.0 / 3)
		bend := inner[0].Sub(mean).Len() + inner[1].Sub(mean).Len() + inner[2].Sub(mean).Len()
		for k := range f.corners {
			if expected := unit(inner[k].Scale(2).Sub(mean)); normals[k].Sub(expected).Len() > 2*bend+unseen {
				normals[k] = expected
			}
			f.corners[k] = normals[k].Float32()
		}
	}
}

// findSags fits them to the points that [describer.findNormals] has just evaluated.
func (d *describer) findSags(sags []sag) {
	g, most := &d.gradients[0], float32(d.tolerance)
	for i := range sags {
		var heights [pointsPerFace]float32
		for k := range heights {
			at := i*pointsPerFace + k
			slope := geom.Of([3]float32{g.D[0][at], g.D[1][at], g.D[2][at]}).Len()
			if height := -g.V[at] / float32(slope*d.ball.Radius); -most <= height && height <= most {
				heights[k] = height
			}
		}
		var bulges [3]float32 // of the inner points, over the plane through the corners
		for k := range bulges {
			bulges[k] = heights[3+k] - heights[k]/2 - (heights[0]+heights[1]+heights[2])/6
		}
		for k, bulge := range bulges {
			sags[i].corners[k], sags[i].sides[k] = heights[k], 16.0/3*(bulges[0]+bulges[1]+bulges[2])-12*bulge
		}
	}
}

func centreOf(t *geom.Triangle) vec {
	return geom.Of(t[0]).Add(geom.Of(t[1])).Add(geom.Of(t[2])).Scale(1.0 / 3)
}

// findSurfaces adds the surface at each face's centre to a list, unless it is the last there. Intervals show which faces have no other.
func (d *describer) findSurfaces(tapes [2]*vm.Tape, faces []face, triangles []geom.Triangle, surfaces []surface) []surface {
	for i := range triangles {
		at := d.under(&faces[i], centreOf(&triangles[i]))
		d.painter.points.Set(i, at[0], at[1], at[2])
	}
	d.painter.evaluate(tapes, len(faces))
	for i := range faces {
		if sf := d.painter.surface(i); len(surfaces) == 0 || sf != surfaces[len(surfaces)-1] {
			surfaces = append(surfaces, sf)
		}
		faces[i].surface = int32(len(surfaces) - 1)
	}
	for from := 0; from < len(faces) && (!tapes[0].IsConstant() || !tapes[1].IsConstant()); from += vm.Lanes {
		const unseen, small = 1.0 / 512, 0.1
		some := triangles[from:min(from+vm.Lanes, len(faces))]
		for i := range some {
			d.boxes.Set(i, d.boxOf(some[i:i+1]))
		}
		d.painter.Intervals(tapes[0], &d.boxes, len(some), d.intervals[:3], nil)
		d.painter.Intervals(tapes[1], &d.boxes, len(some), d.intervals[3:], nil)
		for i := range some {
			f := &faces[from+i]
			for k := range d.intervals {
				v := d.intervals[k].At(i)
				f.varies = f.varies || v.NaN != expr.NeverNaN || !(v.Hi-v.Lo < unseen)
			}
			f.isSmall = longestSide(&some[i]) < small
		}
	}
	return surfaces
}

func longestSide(t *geom.Triangle) float64 {
	a, b, c := geom.Of(t[0]), geom.Of(t[1]), geom.Of(t[2])
	return greater(greater(a.Sub(b).Len(), b.Sub(c).Len()), c.Sub(a).Len())
}

// thickestWall is the thickest that passes light, in the depths of its material.
const thickestWall = 6

// depthOf is how far light goes into a surface. Only walls pass light here, and a tiny model, such as the graph of an equation, would be all wall.
func (s *Scene) depthOf(sf *surface) float64 { return lesser(sf.depth/s.ball.Radius, 1.0/20) }

// findThickFaces probes under the corners of each face that is smaller than its wall would have to be, which spares a probe for each path.
func (d *describer) findThickFaces(faces []face, triangles []geom.Triangle, surfaces []surface) {
	var probed []*face
	for i := range faces {
		f, t := &faces[i], &triangles[i]
		if wall := thickestWall * d.depthOf(&surfaces[f.surface]); longestSide(t) < wall {
			inwards, centre := geom.Of(f.normal).Scale(-1), centreOf(t)
			for _, corner := range t {
				d.batch.Add(centre.Scale(0.1).AddScaled(geom.Of(corner), 0.9).AddScaled(inwards, gap), inwards, 1.5*wall)
			}
			probed = append(probed, f)
		}
	}
	hits := d.batch.Any(d.tree)
	for i, f := range probed {
		f.isThick = !slices.ContainsFunc(hits[3*i:3*i+3], func(h rays.Hit) bool { return h.Triangle != rays.Miss })
	}
}
