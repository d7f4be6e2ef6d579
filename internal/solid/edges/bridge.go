package edges

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// bridge is [job.turnRound] for chamfers. It runs along the new edge between the post's flat and the floor, from a mitre
// with the tip to one with its mate.
func (j *job) bridge(t, post, mate tip) (stations []station, ok bool) {
	f, ok := j.footingOf(post)
	if !ok {
		return nil, false
	}
	var ends [2]station
	for i, t := range [...]tip{t, mate} {
		if ends[i], ok = j.mitred(t, post, &f); !ok {
			return nil, false
		}
	}
	shares := []float64{0, 0.25, 0.5, 0.75, 1} // for a curved floor
	if post.size == 0 {
		shares = []float64{0.5}
	}
	for _, share := range shares {
		between := func(a, b geom.Vec) geom.Vec { return a.AddScaled(b.Sub(a), share) }
		var toes [2]bead.Contact
		for face, a := range ends[0].toes {
			toes[face] = bead.Contact{Point: between(a.Point, ends[1].toes[face].Point), Normal: between(a.Normal, ends[1].toes[face].Normal).Unit()}
		}
		toes[1], _ = j.polishFor(t.chain, toes[1], t.size/2)
		stations = append(stations, j.turnStation(t, post, &f, between(ends[0].origin, ends[1].origin), toes))
	}
	return stations, true
}

// mitred gives the slanted station where a tip's chamfer meets a post's flat. Its first toe is on the face that the two share.
func (j *job) mitred(t, post tip, f *footing) (station, bool) {
	shared, crease := t.faceTowards(post), f.below(float64(post.faceTowards(t)))
	flat := flatOf(t, post, &f.last)
	wall, foundWall := j.toeAt(t, shared, flat)
	// The post may curve on its way up to the toe.
	if higher, ok := j.postStation(post.chain, post.inBy(min(max(wall.Point.Sub(post.point()).Dot(f.up), j.inset(post.chain)), post.length()/2))); ok {
		wall, foundWall = j.toeAt(t, shared, flatOf(t, post, &higher))
	}
	foot, foundFoot := j.toeAt(t, 1-shared, flat)
	away := flat.Normal.AddScaled(foot.Normal, -flat.Normal.Dot(foot.Normal)).Unit()
	foot, _ = j.toeAt(t, 1-shared, bead.Contact{Point: crease.AddScaled(away, t.size), Normal: away})
	wall.Normal = wall.Normal.Add(flat.Normal).Unit()
	return station{origin: crease, toes: [2]bead.Contact{wall, foot}}, foundWall && foundFoot
}

// flatOf is the plane that comes after a tip's own face, on the way round a post: its chamfer, or if it has none, its other face.
func flatOf(t, post tip, st *station) bead.Contact {
	if post.size == 0 {
		toe := st.toes[1-post.faceTowards(t)]
		return bead.Contact{Point: toe.Point, Normal: toe.Normal.Scale(-1)}
	}
	flat := bead.Contact{Point: st.front(0.5), Normal: st.toes[1].Point.Sub(st.toes[0].Point).Cross(st.axis).Unit()}
	if flat.Normal.Dot(st.origin.Sub(flat.Point)) < 0 {
		flat.Normal = flat.Normal.Scale(-1)
	}
	return flat
}

// toeAt finds where the toe of a tip's chamfer on one face crosses a plane. Past the tip, it goes straight on.
func (j *job) toeAt(t tip, face int, plane bead.Contact) (toe bead.Contact, ok bool) {
	const steps = 4
	distance := j.inset(t.chain)
	for range steps {
		st, ok := j.polishedStation(t.chain, t.inBy(distance), t.size)
		if !ok {
			return toe, false
		}
		outwards := t.outwards(st.axis)
		toe = bead.Contact{Point: onto(plane, st.toes[face].Point, outwards), Normal: st.toes[face].Normal}
		distance = min(max(distance-toe.Point.Sub(st.toes[face].Point).Dot(outwards), j.inset(t.chain)), t.length()-j.inset(t.chain))
	}
	return toe, true
}
