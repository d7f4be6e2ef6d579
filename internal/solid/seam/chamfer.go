package seam

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// flatten gives chamfers their toes. Each goes along its face until it is at its reach from the crease, or at an edge.
// No ball need fit there, so a chamfer has its size on a hollow face too.
func (r *roller) flatten(open []*station) {
	creases := make([]geom.Vec, len(open))
	for i, s := range open {
		creases[i], s.section.Direction = s.crease(), s.along()
		s.section.Sides[0][0], s.section.Sides[1][0] = s.contact(0), s.contact(1)
	}
	for _, share := range [...]float64{0.4, 0.6, 0.8, 1, 1} { // in steps, since a face may curve tightly
		for side := range 2 {
			points := make([]geom.Vec, 0, 2*len(open))
			for i, s := range open {
				toe := &s.section.Sides[side][0]
				toe.Point = creases[i].AddScaled(toe.Point.Sub(creases[i]).Unit(), share*s.size)
				points = append(points, toe.Point.AddScaled(toe.Normal, s.size/3), toe.Point.AddScaled(toe.Normal, s.size/24))
			}
			feet := r.pair[side].feet(points)
			for i, s := range open {
				toe := &s.section.Sides[side][0]
				for k := 2 * i; k < 2*i+2; k++ { // the higher point may see a wall
					b := ball{center: points[k]}
					b.distances[side], b.normals[side] = feet[k].distance, feet[k].normal
					if r.seesFace(&b, side, *toe) {
						foot := b.contact(side)
						trust := min(max(3-bead.Angle(foot.Normal, toe.Normal)/kinkAngle, 0), 1) // over an edge, the normal is not the face's
						*toe = bead.Contact{Point: foot.Point, Normal: toe.Normal.Scale(1-trust).AddScaled(foot.Normal, trust).Unit()}
						break
					}
				}
			}
		}
	}
}
