package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// Where just three chains meet, one may be the odd one out: the post. It bends the other way, as the upright edge of a
// boss does, or its fillet is larger, as at the corner of a thin plate. Its bead runs to the floor, which is the face that
// the other two share. Those then go round it as one bead, between the post and the floor, even if it is left sharp.
//
//	          │ post │
//	    tip ──┴─ turn ┴── mate
//	           floor

// turnAt finds the post and the mate, if a tip's bead goes round another.
func (j *job) turnAt(t tip) (post, mate spoke, ok bool) {
	junction := t.junction()
	if len(junction) != 2 || t.size == 0 {
		return post, mate, false
	}
	for face := range junction {
		post, mate = junction[face], junction[1-face]
		isOdd := post.kind != t.kind || !j.IsChamfer && post.size > t.size && mate.size == t.size
		if isOdd && mate.kind == t.kind && mate.size > 0 {
			return post, mate, true
		}
	}
	return post, mate, false
}

// faceTowards is the face, 0 or 1, that a tip shares with a neighbour at a junction of three.
func (t tip) faceTowards(neighbor tip) int {
	return slices.IndexFunc(t.junction(), func(s spoke) bool { return s.tip == neighbor })
}

// postStation gives a post that is left sharp a fillet or a chamfer too small to matter.
func (j *job) postStation(post *chain, distance float64) (station, bool) {
	return j.polishedStation(post, distance, max(post.size, 2*j.tolerance))
}

// A footing is where a post ends.
type footing struct {
	// floor is the plane of its end, with the normal that the turn's ball needs. The real floor is within the drop of that.
	floor bead.Contact
	drop  float64
	// last is the post's station there, and up is the direction away.
	last station
	up   geom.Vec
}

func (j *job) footingOf(post tip) (f footing, ok bool) {
	if f.last, ok = j.postStation(post.chain, post.inBy(j.inset(post.chain))); !ok {
		return f, false
	}
	f.up = post.outwards(f.last.axis).Scale(-1)
	planes, drop := j.flushWith([2]spoke(post.junction()), &f.last, f.up.Scale(-1))
	f.floor, f.drop = bead.Contact{Point: planes[0].Point, Normal: planes[0].Normal.Scale(-1)}, drop
	return f, true
}

// below is where the line that is a share of the way across the post meets the floor.
func (f *footing) below(share float64) geom.Vec { return onto(f.floor, f.last.front(share), f.up) }

// turnStation takes a toe on the post and one on the floor, in that order, and the point of the floor that is below the first.
// So its back follows the post down to the floor, however that leans.
func (j *job) turnStation(t, post tip, f *footing, crease geom.Vec, toes [2]bead.Contact) station {
	st := station{toes: toes, axis: geom.Normal(crease, toes[1].Point, toes[0].Point).Unit()}
	if !j.IsChamfer {
		st.radius = t.size
	}
	depth := j.depthBehind(t.kind, t.size/8+f.drop, toes[1])
	if post.size == 0 {
		depth = j.depthBehind(t.kind, depth, toes[0])
	}
	st.straighten(crease, depth)
	if t.faceTowards(post) == 1 {
		st.swapFaces()
	}
	return st
}

// turnRound rolls a tip's ball over the fillet of a post, from one toe of that to the other.
// The stations leave the tip, and have the post as their face 0 or 1, as the tip does.
func (j *job) turnRound(t, post tip) (stations []station, ok bool) {
	f, ok := j.footingOf(post)
	if !ok {
		return nil, false
	}
	steps := math.Ceil(bead.Angle(f.last.toes[0].Normal, f.last.toes[1].Normal) / j.facetAngle(2*(post.size+t.size)))
	own, ok := j.polishedStation(t.chain, t.inBy(j.inset(t.chain)), t.size)
	if !ok {
		return nil, false
	}
	foot, distance := own.toes[1-t.faceTowards(post)], post.inBy(min(t.size, post.length()/2))
	for k := 0.0; k <= steps; k++ {
		share := math.Abs(float64(post.faceTowards(t)) - k/steps)
		toe, ok := j.touchPost(t, post, share, &distance, &foot)
		if !ok {
			return nil, false
		}
		center := toe.Point.AddScaled(toe.Normal, t.size)
		toes := [2]bead.Contact{toe, {Point: center.AddScaled(foot.Normal, -t.size), Normal: foot.Normal}}
		stations = append(stations, j.turnStation(t, post, &f, f.below(share), toes))
	}
	return stations, true
}

// touchPost slides a tip's ball along one line of a post's fillet until it touches the floor, and gives its contact with
// the post. It starts from a distance along the post and a tangent plane of the floor, and updates both.
func (j *job) touchPost(t, post tip, share float64, distance *float64, foot *bead.Contact) (toe bead.Contact, ok bool) {
	const steps, damping, leastSlope = 12, 0.6, 0.05
	sign := 1.0 // turns the post's normals into the tip's
	if post.kind != t.kind {
		sign = -1
	}
	for range steps {
		st, ok := j.postStation(post.chain, *distance)
		slope := st.axis.Dot(foot.Normal)
		if !ok || math.Abs(slope) < leastSlope {
			return toe, false
		}
		toe = bead.Contact{Point: st.front(share), Normal: slerp(st.toes[0].Normal, st.toes[1].Normal, share).Scale(sign)}
		slide := (t.size - toe.Point.AddScaled(toe.Normal, t.size).Sub(foot.Point).Dot(foot.Normal)) / slope
		toe.Point = toe.Point.AddScaled(st.axis, slide)
		*distance = min(max(*distance+slide, j.inset(post.chain)), post.length()-j.inset(post.chain))
		below := toe.Point.AddScaled(toe.Normal.Sub(foot.Normal), t.size)
		if math.Abs(slide) < j.tolerance && below.Sub(foot.Point).Len() < j.tolerance {
			break
		}
		step := below.Sub(foot.Point).Scale(damping)
		foot.Point = foot.Point.Add(step)
		// Under a shallow post, the nearest surface is one of its own faces.
		next, _ := j.polishFor(t.chain, *foot, (t.size+step.Len())/4)
		if next.Normal.Dot(foot.Normal) > max(sign*next.Normal.Dot(st.toes[0].Normal), sign*next.Normal.Dot(st.toes[1].Normal)) {
			*foot = next
		}
	}
	return toe, true
}

// holdBack keeps the crease of the last stations before a turn from going past that of the turn's first.
func (j *job) holdBack(t tip, stations []station, first *station) {
	for i := range stations {
		st := &stations[i+t.end*(len(stations)-1-2*i)]
		if st.origin.Sub(first.origin).Dot(t.outwards(st.axis)) <= 0 {
			return
		}
		st.straighten(first.origin, first.depth)
	}
}

// straighten gives a station another crease, which need not be in its plane, and faces that run straight from that to its toes.
func (st *station) straighten(crease geom.Vec, depth float64) {
	st.origin, st.depth = crease, depth
	for face, toe := range st.toes {
		way := toe.Point.Sub(crease)
		st.setbacks[face] = way.Len()
		st.profiles[face].segments = []segment{{Contact: bead.Contact{Point: crease, Normal: toe.Normal}, direction: way.Unit(), length: way.Len()}}
	}
}
