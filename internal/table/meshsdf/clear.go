package meshsdf

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

// This file gives the facets of a box that is clear of the surface, as an offset needs. The distance there is that to
// a face, an edge or a vertex, each of which is the nearest only in a region of its own.

// fewRivals is as many as are taken one by one before a sheet is tried.
const fewRivals = 24

// addClear adds the facets of a box that is at least margin from the surface, and so has one sign.
func (q *facetQuery) addClear(margin float64) {
	ceiling := q.q.CeilingOf(q.near, &q.region)
	q.most = min(q.most, ceiling.Most)
	rivals, ok := q.q.Rivals(&q.region, ceiling, maxLeaves, nil)
	list, gap := q.features.rivals[:0], float32(q.most)
	for _, r := range rivals {
		list, gap = append(list, r.Triangle), min(gap, q.q.Gap(r))
	}
	q.features.rivals = list
	if ok {
		q.least = max(q.least, float64(gap))
	}
	if !q.isWire {
		if (!ok || len(list) > fewRivals) && q.addSmooth(planeSheet(q.offset.Unit(), q.offset.Scale(-1))) {
			return
		}
		q.least, q.winding = max(q.least, margin), q.q.Winding(q.cover.Center)
	}
	switch {
	case !ok:
		q.addUnsigned(table.Between(q.least, q.most))
	case q.isWire:
		q.addRuns(list)
	default:
		q.addFeatures(list)
	}
}

func (q *facetQuery) addUnsigned(f table.Facet) {
	if f.Error += q.doubt; !(f.Error < q.most) {
		f = table.Between(q.least, q.most)
	}
	if f.Lo, f.Hi = q.least, q.most; q.winding != 0 {
		f.Negate()
	}
	q.cover.Add(f)
}

// meets reports whether some point of the box is at least as far along a direction as p is. Points are measured from its centre.
func (q *facetQuery) meets(p, direction geom.Vec) bool {
	return direction.Abs().Dot(q.cover.Half) >= direction.Dot(p)-1e-9*direction.Norm1()*(p.Norm1()+q.radius)
}

// addPlane adds the distance to a plane, which may be too little by up to under.
func (q *facetQuery) addPlane(through, normal geom.Vec, under float64) {
	for _, way := range [...]float64{1, -1} {
		gradient := normal.Scale(way)
		if value := -gradient.Dot(through); value+gradient.Abs().Dot(q.cover.Half)+under >= q.least-q.doubt {
			q.addUnsigned(table.Facet{Value: value + under/2, Gradient: gradient, Error: under / 2})
		}
	}
}

// addRound adds the distance to a line, or to a point if the axis is 0. It may be off by up to doubt.
func (q *facetQuery) addRound(through, axis geom.Vec, doubt float64) {
	away := through.Scale(-1).AddScaled(axis, axis.Dot(through))
	distance := away.Len()
	f := table.Facet{Value: distance, Gradient: away.Scale(1 / distance), Error: math.Inf(1)}
	across := axis.Cross(f.Gradient)
	width := across.Abs().Dot(q.cover.Half)
	if axis == (geom.Vec{}) {
		width = q.radius
	}
	if u, v := width/distance, f.Gradient.Abs().Dot(q.cover.Half)/distance; v < 0.75 {
		// Beyond its tangent plane the distance is exactly the square of the way across, times a factor within least..most.
		least, most := 1/(distance*(math.Sqrt((1+v)*(1+v)+u*u)+1+v)), 1/(2*distance*(1-v))
		bend := (least + most) / 2
		if f.AddProduct(bend, across, across); axis == (geom.Vec{}) {
			f.Squares = geom.XYZ(bend, bend, bend)
			f.AddProduct(-bend, f.Gradient, f.Gradient)
		}
		f.Smooth = width * width * (most - least) / 2
		f.Error = f.Smooth + doubt
	}
	q.addUnsigned(f)
}

// features are the vertices and the edges of some triangles. Each is found by a small hash table.
type features struct {
	rivals   []int32
	faces    []face
	vertices []vertex
	edges    []edge
	places   [2][4 * bvh.Width * 64]uint16 // a place in vertices, and one in edges
}

type face struct {
	corner, normal geom.Vec
	isNeeded       bool
	// under is how far the distance to a blunt edge or vertex may be above that to this face, which stands for it.
	under float64
}

type vertex struct {
	key  point
	slot int
	at   geom.Vec
	// face is the first that has it, and blunt is the least cosine between that and the others.
	face     int
	blunt    float64
	isHidden bool
}

type edge struct {
	ends  [2]int
	slot  int
	face  int
	blunt float64
	faces int
	// outwards adds up the ways out of its faces.
	outwards geom.Vec
	isHidden bool
}

// vertexAt finds or adds one. A place counts only if what it names points back to it, so the table is never cleared.
func (s *features) vertexAt(p point, center geom.Vec, face int) int {
	places := &s.places[0]
	hash := (math.Float32bits(p[0]+0)*0x9e3779b1 ^ math.Float32bits(p[1]+0)*0x85ebca6b ^ math.Float32bits(p[2]+0)) * 0xc2b2ae35
	for slot := int(hash>>16) % len(places); ; slot = (slot + 1) % len(places) {
		switch i := int(places[slot]); {
		case i >= len(s.vertices) || s.vertices[i].slot != slot:
			places[slot], s.vertices = uint16(len(s.vertices)), append(s.vertices, vertex{p, slot, geom.Of(p).Sub(center), face, 1, false})
			return len(s.vertices) - 1
		case s.vertices[i].key == p:
			return i
		}
	}
}

func (s *features) edgeAt(from, to, face int) *edge {
	places, ends := &s.places[1], [2]int{min(from, to), max(from, to)}
	for slot := (ends[0]*37 + ends[1]) % len(places); ; slot = (slot + 1) % len(places) {
		switch i := int(places[slot]); {
		case i >= len(s.edges) || s.edges[i].slot != slot:
			places[slot], s.edges = uint16(len(s.edges)), append(s.edges, edge{ends: ends, slot: slot, face: face, blunt: 1})
			return &s.edges[len(s.edges)-1]
		case s.edges[i].ends == ends:
			return &s.edges[i]
		}
	}
}

// findFeatures hides those whose regions miss the box.
func (q *facetQuery) findFeatures(rivals []int32) {
	s := &q.features
	s.faces, s.vertices, s.edges = s.faces[:0], s.vertices[:0], s.edges[:0]
	for i, rival := range rivals {
		var corners [3]int
		for k, p := range &q.tree.Triangles[rival] {
			corners[k] = s.vertexAt(p, q.cover.Center, i)
		}
		s.faces = append(s.faces, face{corner: s.vertices[corners[0]].at, normal: q.tree.Normal(rival), isNeeded: true})
		own := &s.faces[i]
		for k := range corners {
			from, to, e := &s.vertices[corners[k]], &s.vertices[corners[(k+1)%3]], s.edgeAt(corners[k], corners[(k+1)%3], i)
			side := to.at.Sub(from.at)
			outwards := side.Cross(own.normal).Unit()
			own.isNeeded = own.isNeeded && q.meets(from.at, outwards.Scale(-1))
			e.isHidden = e.isHidden || !q.meets(from.at, outwards)
			e.faces, e.outwards, e.blunt = e.faces+1, e.outwards.Add(outwards), min(e.blunt, own.normal.Dot(s.faces[e.face].normal))
			from.blunt = min(from.blunt, own.normal.Dot(s.faces[from.face].normal))
		}
	}
	for i := range s.edges {
		e := &s.edges[i]
		from, to := &s.vertices[e.ends[0]], &s.vertices[e.ends[1]]
		side, isRim := to.at.Sub(from.at), e.faces < 2 // its other face is no rival, and would be as near
		from.isHidden = from.isHidden || isRim || !q.meets(from.at, side.Scale(-1))
		to.isHidden = to.isHidden || isRim || !q.meets(to.at, side)
		e.isHidden = e.isHidden || isRim || !q.meets(from.at, side) || !q.meets(to.at, side.Scale(-1)) ||
			e.outwards.Norm1() > 1e-3 && !q.meets(from.at, e.outwards)
	}
}

// addFeatures lets a face stand for an edge or a vertex that is blunt enough.
func (q *facetQuery) addFeatures(rivals []int32) {
	q.findFeatures(rivals)
	s := &q.features
	add := func(at, axis geom.Vec, first int, blunt float64) {
		if f, under := &s.faces[first], q.most*max(1-blunt, 0); under <= q.allowed {
			f.isNeeded, f.under = true, max(f.under, under)
		} else {
			q.addRound(at, axis, 0)
		}
	}
	for i := range s.edges {
		if e := &s.edges[i]; !e.isHidden {
			from := s.vertices[e.ends[0]].at
			add(from, s.vertices[e.ends[1]].at.Sub(from).Unit(), e.face, e.blunt)
		}
	}
	for i := range s.vertices {
		if v := &s.vertices[i]; !v.isHidden {
			add(v.at, geom.Vec{}, v.face, v.blunt)
		}
	}
	for i := range s.faces {
		if f := &s.faces[i]; f.isNeeded {
			q.addPlane(f.corner, f.normal, f.under+0x1p-22*f.corner.Norm1()) // the normal is a float32
		}
	}
}
