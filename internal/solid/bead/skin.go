package bead

// skinOf is the thickness of the offset that closes the cracks in a bead.
func skinOf(size, tolerance float64) float64 { return min(size/25, 20*tolerance) }

// skinLoops gives a skin to the sections in a loop, and to the rest that turn round the same edge. Those that sinking alone makes are within the solid, and need none.
func (r Run) skinLoops(steps int, tolerance float64) {
	rings := r.tube(steps, 0)
	for i, g := range rings {
		if !(g.moved > tolerance/16) {
			continue
		}
		g.needsSkin = true
		for _, way := range [...]int{-1, 1} {
			for j := i + way; j >= 0 && j < len(rings) && rings[j].toeGap(g.Section) < g.size()/3; j += way {
				rings[j].needsSkin = true
			}
		}
	}
}

// toeGap is how far the nearer toe is from that of another section.
func (s *Section) toeGap(other *Section) float64 {
	gap := func(side int) float64 { return s.Sides[side][0].Point.Sub(other.Sides[side][0].Point).Len() }
	return min(gap(0), gap(1))
}

// skinEdges gives a skin to the sections that bend with a toe running along an edge. The back is all but in the face beyond that.
func (r Run) skinEdges(tolerance float64) {
	last := len(r.Sections) - 1
	for i := 1; i < last; i++ {
		s, next := &r.Sections[i], &r.Sections[i+1]
		isBy := func(end int) bool {
			return r.Ends[end] != nil && !r.IsRough[end] && s.Center().Sub(r.Sections[end*last].Center()).Len() < s.size()
		}
		if s.isOnEdge && s.toeGap(next) > tolerance && !isBy(0) && !isBy(1) {
			s.needsSkin = true
		}
	}
}
