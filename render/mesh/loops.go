package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A way adds triangles that span a loop, or reports that it does not suit it.
type way func(s *spanner, loop []node) bool

// ways go from the most faithful to the most likely to fit.
var ways = []way{(*spanner).fanFromCorner, (*spanner).peel, (*spanner).fill, (*spanner).fanFromMiddle}

const (
	// An apex is within this share of a cell of each tangent plane, and this many cells of its loop.
	apexCells, apexReach = 0.04, 24
	// Several corners together may be this many cells outside their own.
	peelReach = 1.5
	// longestFill is the most nodes that are filled, which takes their number cubed.
	longestFill = 32
)

func sharpNodes(loop []node) (sharp []int) {
	for i := range loop {
		if loop[i].sharp {
			sharp = append(sharp, i)
		}
	}
	return sharp
}

// apex finds the point that a loop is round: where three or more creases meet, the tip of a cone, or
// the crest of a tight curve in one crease.
func (s *spanner) apex(loop []node) (apex geom.Vec, creases int, found bool) {
	sharp, slack := sharpNodes(loop), apexCells*s.cell
	if creases = len(sharp); creases == 2 {
		apex, found = s.crest(&loop[sharp[0]], &loop[sharp[1]])
		return apex, creases, found && s.facesOutwards(loop, apex, false)
	}
	for k := 0; k < creases && creases > 3; k++ { // a narrow facet has corners of its own
		slack = min(slack, s.gap+loop[sharp[k]].at.Sub(loop[sharp[(k+1)%creases]].at).Len()/10)
	}
	counts := func(n *node) bool { return n.sharp || creases < 3 }
	var planes geom.QEF
	for i := range loop {
		if n := &loop[i]; counts(n) {
			planes.Add(n.at.Sub(s.box.Lo), n.before)
			planes.Add(n.at.Sub(s.box.Lo), n.after)
		}
	}
	if apex, found = planes.Solve(); !found || apex.Len() > apexReach*s.cell {
		return apex, creases, false
	}
	apex = apex.Add(s.box.Lo)
	for i := range loop {
		if n, to := &loop[i], apex.Sub(loop[i].at); counts(n) && max(math.Abs(to.Dot(n.before)), math.Abs(to.Dot(n.after))) > slack {
			return apex, creases, false
		}
	}
	// A corner that has crossed into the next cell may have done so along a facet, which it then folds back.
	return apex, creases, s.facesOutwards(loop, apex, creases >= 3 && !s.box.Surrounds(apex) && s.box.Grown(s.cell).Surrounds(apex))
}

// crest is the middle of the crease between two nodes, if that curves well away from a straight line.
func (s *spanner) crest(from, to *node) (geom.Vec, bool) {
	chord := to.at.Sub(from.at)
	tangent := func(n *node) geom.Vec {
		along := n.before.Cross(n.after)
		return along.Scale(along.Dot(chord)).Unit()
	}
	bulge := tangent(from).Sub(tangent(to)).Scale(chord.Len() / 8)
	return from.at.AddScaled(chord, 0.5).Add(bulge), bulge.Len() > keptCells*s.cell
}

// facesOutwards reports whether a fan would face the way of its loop's normals.
func (s *spanner) facesOutwards(loop []node, hub geom.Vec, mayFold bool) bool {
	for i := range loop {
		n, next := &loop[i], &loop[(i+1)%len(loop)]
		facing := geom.Normal(n.at, next.at, hub)
		outwards := facing.Dot(n.after.Add(next.before).Unit())
		if mayFold {
			outwards = math.Abs(outwards)
		}
		// A sliver at the scale of the gap may face anywhere.
		if outwards < facing.Len()/2-2*s.gap*hub.Sub(n.at).Len() {
			return false
		}
	}
	return true
}

func (s *spanner) fan(loop []node, hub node) {
	for i := range loop {
		s.triangles = append(s.triangles, [3]uint32{loop[i].point, loop[(i+1)%len(loop)].point, hub.point})
	}
}

// fanFromCorner is for creases that meet within the cell.
func (s *spanner) fanFromCorner(loop []node) bool {
	apex, creases, found := s.apex(loop)
	if found = found && creases >= 3 && s.box.Grown(s.gap).Surrounds(apex); found {
		s.fan(loop, s.addInner(apex, true))
	}
	return found
}

func (s *spanner) fanFromMiddle(loop []node) bool {
	s.fan(loop, s.addInner(middleOf(loop), false))
	return true
}

func middleOf(loop []node) geom.Vec {
	var sum geom.Vec
	length := 0.0
	for i := range loop {
		a, b := loop[i].at, loop[(i+1)%len(loop)].at
		sum, length = sum.AddScaled(a.Add(b), b.Sub(a).Len()/2), length+b.Sub(a).Len()
	}
	return sum.Scale(1 / length)
}

// peel is for a cell with several corners, such as those of a thin plate. It takes off one facet
// at a time: the one whose two creases meet soonest.
func (s *spanner) peel(loop []node) bool {
	peeled := false
	for sharp := sharpNodes(loop); len(sharp) >= 3; sharp = sharpNodes(loop) {
		var corner geom.Vec
		best, least := -1, math.Inf(1)
		for k, i := range sharp {
			first, last := &loop[i], &loop[sharp[(k+1)%len(sharp)]]
			if at, found := s.creasesMeet(first, last); found && at.Sub(first.at).Len()+at.Sub(last.at).Len() < least {
				corner, best, least = at, k, at.Sub(first.at).Len()+at.Sub(last.at).Len()
			}
		}
		if best < 0 {
			break
		}
		end := (sharp[(best+1)%len(sharp)] - sharp[best] + len(loop)) % len(loop)
		loop = slices.Concat(loop[sharp[best]:], loop[:sharp[best]])
		hub := s.addInner(corner, true)
		hub.before, hub.after = loop[0].after, loop[0].after
		if !s.fill(append(slices.Clone(loop[:end+1]), hub)) {
			return false
		}
		// The old creases now bound what is left, and a new one starts from the corner.
		hub.before, hub.after, hub.sharp = loop[0].before, loop[end].after, len(sharp) > 3
		loop[0].after, loop[0].sharp, loop[end].before, loop[end].sharp = loop[0].before, false, loop[end].after, false
		loop, peeled = slices.Concat(loop[:1], []node{hub}, loop[end:]), true
	}
	return peeled && s.fill(loop)
}

// creasesMeet finds where the creases at the two ends of a facet meet, if that is within the room.
func (s *spanner) creasesMeet(first, last *node) (geom.Vec, bool) {
	var planes geom.QEF
	planes.Add(geom.Vec{}, first.before)
	planes.Add(geom.Vec{}, first.after)
	planes.Add(last.at.Sub(first.at), last.after)
	at, found := planes.Solve()
	at = at.Add(first.at)
	return at, found && s.room.Surrounds(at) && math.Abs(at.Sub(last.at).Dot(last.before)) < apexCells*s.cell &&
		min(at.Sub(first.at).Len(), at.Sub(last.at).Len()) > 2*s.gap
}

// A fillTable has, for each run of nodes, the least cost of filling it and the node that takes.
type fillTable [longestFill][longestFill]struct {
	cost float64
	apex int
}

// fill makes the triangles that best face the way of the loop's normals, with no new side on a
// face of the cell. They follow any creases that pass through.
func (s *spanner) fill(loop []node) bool {
	if len(loop) > longestFill {
		return false
	}
	t := &s.table
	for run := 1; run < len(loop); run++ {
		for i, j := 0, run; j < len(loop); i, j = i+1, j+1 {
			if t[i][j].cost = 0; run > 1 {
				t[i][j].cost = math.Inf(1)
			}
			if run < len(loop)-1 && loop[i].faces&loop[j].faces != 0 {
				continue
			}
			for k := i + 1; k < j; k++ {
				if cost := t[i][k].cost + t[k][j].cost; cost < t[i][j].cost {
					if cost += s.triangleCost(&loop[i], &loop[k], &loop[j]); cost < t[i][j].cost {
						t[i][j].cost, t[i][j].apex = cost, k
					}
				}
			}
		}
	}
	var emit func(i, j int)
	emit = func(i, j int) {
		if k := t[i][j].apex; j > i+1 {
			s.triangles = append(s.triangles, [3]uint32{loop[i].point, loop[k].point, loop[j].point})
			emit(i, k)
			emit(k, j)
		}
	}
	if math.IsInf(t[0][len(loop)-1].cost, 1) {
		return false
	}
	emit(0, len(loop)-1)
	return true
}

func (s *spanner) triangleCost(a, b, c *node) (cost float64) {
	if a.faces&b.faces&c.faces != 0 {
		return math.Inf(1)
	}
	normal := geom.Normal(a.at, b.at, c.at)
	area := normal.Len()
	for _, n := range [...]*node{a, b, c} {
		cost += area - max(normal.Dot(n.before), normal.Dot(n.after))
	}
	// Among equals, as on a plane, this picks the fattest.
	return cost + s.gap*s.gap*s.cell*s.cell/(area+s.gap*s.gap)/16
}
