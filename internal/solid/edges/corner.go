package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// cornerAt gives the spherical patch where three or more fillets of one kind and size meet, if a tip is the first of them.
// There is none unless one ball touches all the faces, and the fillets are then left mitred.
func (j *job) cornerAt(t tip) (bead.Run, bool) {
	tips := []tip{t}
	for _, s := range t.junction() {
		if s.kind != t.kind || s.size != t.size || s.number < t.number || s.chain == t.chain && s.end < t.end {
			return bead.Run{}, false
		}
		tips = append(tips, s.tip)
	}
	if j.IsChamfer || len(tips) < 3 {
		return bead.Run{}, false
	}
	center, stations, ok := j.cornerBall(tips)
	if !ok {
		return bead.Run{}, false
	}
	// Each tip adds the normal of the face that it does not share with the one before.
	normals := []geom.Vec{stations[0].toes[1].Normal, stations[0].toes[0].Normal}
	for _, st := range stations[1 : len(stations)-1] {
		a, b := st.toes[0].Normal, st.toes[1].Normal
		if last := normals[len(normals)-1]; a.Dot(last) > b.Dot(last) {
			a = b
		}
		normals = append(normals, a)
	}
	faces := make([]bead.Contact, len(normals))
	for i, n := range normals {
		faces[i] = bead.Contact{Point: center.AddScaled(n, -t.size), Normal: n}
	}
	return j.patch(center, t.size, j.depthBehind(t.kind, t.size/8, faces...), normals[0], normals[1:]), true
}

// cornerBall finds where the balls of some tips are in one place, and their stations there. It takes the point that is
// nearest to all their tangent planes by least squares, moves each station abreast of that, and repeats.
func (j *job) cornerBall(tips []tip) (center geom.Vec, stations []station, ok bool) {
	const steps = 5
	stations = make([]station, len(tips))
	for step := range steps {
		var rows [3]geom.Vec
		var products geom.Vec
		for i, s := range tips {
			distance := s.inBy(min(s.size, s.length()/2))
			if st := &stations[i]; step > 0 {
				distance = min(max(st.distance+center.Sub(st.center()).Dot(st.axis), 0), s.length())
			}
			if stations[i], ok = j.polishedStation(s.chain, distance, s.size); !ok {
				return center, nil, false
			}
			for _, toe := range stations[i].toes {
				for axis := range rows {
					rows[axis] = rows[axis].AddScaled(toe.Normal, toe.Normal.At(axis))
				}
				products = products.AddScaled(toe.Normal, stations[i].center().Dot(toe.Normal))
			}
		}
		if center, ok = geom.Solve(rows, products); !ok {
			return center, nil, false
		}
	}
	return center, stations, !slices.ContainsFunc(stations, func(st station) bool {
		return center.Sub(st.center()).Cross(st.axis).Len() > 4*j.tolerance
	})
}

// patch is the bead of a ball that stays still. One toe is at the pivot, and the other goes from each normal of the rim to
// the next, along the fillets that are there. The ball is a little large, so that the patch starts within those and leaves no ledge.
func (j *job) patch(center geom.Vec, radius, depth float64, pivot geom.Vec, rim []geom.Vec) (run bead.Run) {
	turn := j.facetAngle(radius)
	radius /= math.Cos(turn / 2)
	add := func(normal geom.Vec) {
		crease := center.AddScaled(pivot.Add(normal), -radius/(1+pivot.Dot(normal)))
		s := bead.Section{Radius: radius, Depth: depth}
		for face, n := range [...]geom.Vec{pivot, normal} {
			s.Sides[face] = []bead.Contact{{Point: center.AddScaled(n, -radius), Normal: n}, {Point: crease, Normal: n}}
		}
		run.Sections = append(run.Sections, s)
	}
	add(rim[0])
	for i, to := range rim[1:] {
		steps := math.Ceil(bead.Angle(rim[i], to) / turn)
		for k := 1.0; k <= steps; k++ {
			add(slerp(rim[i], to, k/steps))
		}
	}
	if run.Sections[0].Along().Dot(rim[1]) > 0 { // a toe moves against its normal
		slices.Reverse(run.Sections)
	}
	return run
}

// facetAngle is how much of a circle may be taken as straight.
func (j *job) facetAngle(radius float64) float64 {
	return min(bead.MostTurn, math.Sqrt(8*j.tolerance/radius))
}

// slerp turns one unit vector a share of the way to another.
func slerp(from, to geom.Vec, share float64) geom.Vec {
	angle := bead.Angle(from, to)
	return from.Scale(math.Sin(angle*(1-share))).AddScaled(to, math.Sin(angle*share)).Unit()
}
