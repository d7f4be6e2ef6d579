package edges

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// bridge is the turn of two chamfers: a third, along the new edge between the post's flat and the floor.
// It gives the planes at which the tip and its mate are mitred with that.
func (j *job) bridge(t, post, mate tip) (run bead.Run, mitres [2]bead.Contact, ok bool) {
	floor, last, ok := j.floorOf(t, post)
	if !ok {
		return run, mitres, false
	}
	up := post.outwards(last.axis).Scale(-1)
	var ends [2]geom.Vec
	tips := [2]tip{t, mate}
	for i, t := range tips {
		ends[i] = onto(floor, last.toes[post.faceTowards(t)].Point, up)
	}
	along, middle := ends[1].Sub(ends[0]).Unit(), ends[0].Add(ends[1]).Scale(0.5)
	flat := along.Cross(up).Unit()
	if flat.Dot(last.origin.Sub(last.front(0.5))) < 0 {
		flat = flat.Scale(-1)
	}
	onFlat, onFloor := up.AddScaled(along, -up.Dot(along)).Unit(), flat.AddScaled(floor.Normal, -flat.Dot(floor.Normal)).Unit()
	foot, _ := j.polishFor(t.chain, bead.Contact{Point: middle.AddScaled(onFloor, t.size), Normal: floor.Normal}, t.size/2)
	st := straightStation(middle, [2]bead.Contact{{Point: middle.AddScaled(onFlat, t.size), Normal: flat}, foot}, 0)
	run.Sections = []bead.Section{st.section()}
	for i, t := range tips {
		arrival := t.outwards(t.tangent(t.inBy(min(ends[i].Sub(t.point()).Len(), t.length()/2)), min(t.size/4, t.length()/8)))
		own := along.Scale(float64(2*i - 1))
		mitres[i] = j.mitre(ends[i], arrival, own)
		plane, end := j.mitre(ends[i], own, arrival), 0
		if own.Dot(st.axis) > 0 {
			end = 1
		}
		run.Ends[end] = &[2]bead.Contact{plane, plane}
	}
	return run, mitres, true
}
