package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

const (
	// A plane may move by this share of the tolerance.
	planeShare = 0.25
	// Normals that differ by less than this belong to one plane.
	planeAngle = 1e-5
)

// A draft is the triangles of all the cells.
type draft struct {
	triangles [][3]uint32
	// slack is how far the finished mesh may be from each vertex.
	slack []float32
	// landmarks are the cells' extremes.
	landmarks []simplify.Landmark
	// exact is how many vertices come before the cells' inner points.
	exact int
	// unsettled are the places where the surface goes on beyond the mesh, or is further from it than the tolerance.
	unsettled []geom.Vec
}

// assemble lists the triangles in the order of the tree, and lets that go.
func (b *builder) assemble() (d draft) {
	triangles, inner := 0, 0
	b.tree.eachCell(func(c *cell) { triangles, inner = triangles+len(c.span.triangles), inner+len(c.span.inner) })
	b.makeRoom(inner)
	d.exact = len(b.vertices)
	d.triangles = make([][3]uint32, 0, triangles)
	d.slack = slices.Repeat([]float32{math.MaxFloat32}, len(b.vertices)+inner)
	var tips []tip
	b.tree.eachCell(func(c *cell) {
		first := uint32(len(b.vertices))
		for _, p := range c.span.inner {
			if vertex := b.addVertex(p.at, p.normal, p.rank); p.tip != nil {
				tips = append(tips, tip{vertex, geom.Of(*p.tip)})
			}
		}
		c.span.first = uint32(len(d.triangles))
		for i := range c.span.triangles {
			t := &c.span.triangles[i]
			for k, v := range t {
				if v&innerBit != 0 {
					t[k] = first + v&^innerBit
				}
				d.slack[t[k]] = min(d.slack[t[k]], c.tolerance)
			}
			d.triangles = append(d.triangles, *t)
		}
		if c.span.split >= 0 || c.span.fault == lid {
			d.unsettled = append(d.unsettled, b.box(&c.extent).Center())
		}
	})
	d.landmarks = b.listLandmarks()
	shells := findShells(b.vertices, d.triangles)
	shells.dropSpecks(b.tolerance)
	d.unsettled = append(d.unsettled, b.drawOutTips(shells, tips)...)
	shells.dropFlakes(b.tolerance)
	d.unsettled = append(d.unsettled, b.findVanished(shells)...)
	d.drop(func(t [3]uint32) bool { return shells.of(t[0]).isDropped })
	b.tree, b.fields = node{}, fieldSet{}
	return d
}

// drop removes some triangles, and their landmarks.
func (d *draft) drop(isDropped func([3]uint32) bool) {
	if len(d.landmarks) > 0 {
		places, kept := make([]uint32, len(d.triangles)), uint32(0)
		for i, t := range d.triangles {
			if places[i] = kept; !isDropped(t) {
				kept++
			}
		}
		d.landmarks = slices.DeleteFunc(d.landmarks, func(l simplify.Landmark) bool { return isDropped(d.triangles[l.Triangle]) })
		for i := range d.landmarks {
			d.landmarks[i].Triangle = places[d.landmarks[i].Triangle]
		}
	}
	d.triangles = slices.DeleteFunc(d.triangles, isDropped)
}

// markPlanes keeps a flat face flat, which a part that is to stand on it needs.
func (b *builder) markPlanes(d *draft) {
	most := float32(max(planeShare*b.tolerance, 2*b.gap))
	for _, t := range d.triangles {
		n, second, third := corners(b.normals, t)
		if p, q := second.Sub(n), third.Sub(n); p.Dot(p)+q.Dot(q) < planeAngle*planeAngle && n != (geom.Vec{}) {
			for _, v := range t {
				b.ranks[v], d.slack[v] = simplify.Flat, min(d.slack[v], most)
			}
		}
	}
	// Where a fillet starts, centring it would push it out through the plane.
	var rim []uint32
	for _, t := range d.triangles {
		for k, flat := range t {
			if v := t[following(k, 3)]; b.ranks[flat] == simplify.Flat && b.ranks[v] == simplify.Curved && b.isLevelWith(v, flat) {
				rim = append(rim, v)
			}
		}
	}
	for _, v := range rim {
		b.ranks[v], d.slack[v] = simplify.Flat, min(d.slack[v], most)
	}
}

func (b *builder) isLevelWith(vertex, flat uint32) bool {
	normal := geom.Of(b.normals[flat])
	return geom.Of(b.normals[vertex]).Dot(normal) > smoothCosine && math.Abs(geom.Of(b.vertices[vertex]).Sub(geom.Of(b.vertices[flat])).Dot(normal)) < b.tolerance/2
}

// finish simplifies the draft, unless it is to stay whole.
func (b *builder) finish(d draft) (m *Mesh, err error) {
	m = &Mesh{Unsettled: gather(d.unsettled, b.cell), Capped: slices.ContainsFunc(b.workers, func(w *worker) bool { return w.capped })}
	b.workers = nil
	if !b.whole && len(d.triangles) > 0 {
		m.Tolerance = b.tolerance / aim
		b.markPlanes(&d)
		job := simplify.Job{
			Vertices: b.vertices, Triangles: d.triangles, Normals: b.normals, Ranks: b.ranks, Slack: d.slack, Landmarks: d.landmarks, Exact: d.exact,
			Noise: 4 * b.gap, Tolerance: b.tolerance, NewGauge: b.newGauge, Threads: b.threads, Advance: func(share float64) { b.advance(0.4 * share) },
		}
		if job.Within = b.bounds; !m.Capped {
			job.Within = b.bounds.Grown(b.tolerance)
		}
		// Centring takes nothing below the face that a part stands on.
		job.Within.Lo.Z = max(job.Within.Lo.Z, float64(slices.MinFunc(b.vertices, func(p, q [3]float32) int { return cmp.Compare(p[2], q[2]) })[2]))
		if d.triangles, err = simplify.Run(b.ctx, job); err != nil {
			return nil, err
		}
	}
	m.Vertices, m.Triangles = compact(b.vertices, d.triangles), d.triangles
	if len(m.Triangles) < cap(m.Triangles)/2 {
		m.Vertices, m.Triangles = slices.Clone(m.Vertices), slices.Clone(m.Triangles)
	}
	m.Pieces = findShells(m.Vertices, m.Triangles).pieces()
	return m, b.ctx.Err()
}

// gather puts places that are close together in one box, and keeps the boxes few.
func gather(places []geom.Vec, cell float64) (boxes []render.Box) {
	const mostBoxes, closeCells = 8, 8
	var groups []geom.Box
	for _, p := range places {
		distance := func(b geom.Box) float64 { return b.Clamp(p).Sub(p).Len() }
		nearest := 0
		for i := range groups {
			if distance(groups[i]) < distance(groups[nearest]) {
				nearest = i
			}
		}
		if len(groups) == 0 || len(groups) < mostBoxes && distance(groups[nearest]) > closeCells*cell {
			groups = append(groups, geom.Around(p, 0))
		} else {
			groups[nearest] = groups[nearest].With(p)
		}
	}
	for _, g := range groups {
		boxes = append(boxes, toBox(g))
	}
	return boxes
}
