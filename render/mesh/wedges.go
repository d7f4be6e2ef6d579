package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Beyond a crease, the field's value is the distance to one sheet, which may be far less than that to
// the surface. The sharper the wedge between the sheets, the more so.

// A cut is a tangent plane, as seen from a point: an offset reaches it if its dot product with the normal is height.
type cut struct {
	normal geom.Vec
	height float64
}

// isBeyondWedge reports whether the surface is further from a sample than a limit, by the cutting-plane
// method: it goes to the nearest point that is behind all the tangent planes so far, and samples that.
func (p *probe) isBeyondWedge(from sample, limit float64) bool {
	const mostSteps = 5
	var cuts [3]cut
	outwards := 1.0
	if from.isInside() {
		outwards = -1
	}
	for step, s := 0, from; step < mostSteps; step++ {
		on, height := s.landing()
		if !(height*outwards > p.gap/4) {
			break
		}
		normal := on.normal.Scale(-outwards)
		cuts = [3]cut{{normal, normal.Dot(on.at.Sub(from.at))}, cuts[0], cuts[1]}
		if step > 0 && normal.Dot(cuts[1].normal) < -cuspCosine && height*outwards < p.gap { // the faces touch
			break
		}
		way, found := nearestBehind(&cuts, p.gap/8)
		if !found || way.Len() > limit {
			return true
		}
		p.ask(from.at.Add(way))
		s = p.answer()[0]
	}
	return false
}

// nearestBehind is the shortest offset that is on the first cut, and reaches the others but for a margin. Those may be zero.
func nearestBehind(cuts *[3]cut, margin float64) (nearest geom.Vec, found bool) {
	a, b, c := cuts[0], cuts[1], cuts[2]
	corner := b.normal.Cross(c.normal).Scale(a.height).AddScaled(c.normal.Cross(a.normal), b.height).AddScaled(a.normal.Cross(b.normal), c.height)
	least := math.Inf(1)
	for _, way := range [...]geom.Vec{a.normal.Scale(a.height), a.meeting(b), a.meeting(c), corner.Scale(1 / a.normal.Dot(b.normal.Cross(c.normal)))} {
		if way.Len() < least && way.Dot(b.normal) > b.height-margin && way.Dot(c.normal) > c.height-margin {
			nearest, least = way, way.Len()
		}
	}
	return nearest, !math.IsInf(least, 1)
}

// meeting is the shortest offset that is on two cuts.
func (a cut) meeting(b cut) geom.Vec {
	cosine := a.normal.Dot(b.normal)
	return a.normal.Scale(a.height-cosine*b.height).AddScaled(b.normal, b.height-cosine*a.height).Scale(1 / (1 - cosine*cosine))
}

// leastShare is the least that the field's value may be of the distance, beyond the creases of the cell.
func (s *spanner) leastShare() float64 {
	if len(s.cell.witnesses) > 0 { // three blunt creases may make a needle
		return 0
	}
	share := 0.5 // for any that touch no face
	for i := range s.onFaces {
		if k := &s.knees[i]; k.sharp {
			share = min(share, k.before.Add(k.after).Len()/2)
		}
	}
	return share
}

// overshoots reports whether a sample that its value has passed is beyond a crease, and too far from that.
func (s *spanner) overshoots(samples []sample) bool {
	least := s.leastShare() * s.limit
	for _, from := range samples {
		height := math.Abs(from.value) / from.gradient.Len()
		if least < height && height <= s.limit && s.probe.isBeyondWedge(from, s.limit) && !s.probe.isNearSurface(from.at, s.limit) {
			return true
		}
	}
	return false
}
