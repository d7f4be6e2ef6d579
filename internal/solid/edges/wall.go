package edges

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// breaksThrough reports that a bead would reach some other surface: a cavity behind an outer edge, or a body that is near an inner one.
func (j *job) breaksThrough(c *chain, st *station) bool {
	// The chain's own faces are within the tolerance of where the rays start.
	clearance := 8 * j.tolerance / max(math.Cos(bead.Angle(st.toes[0].Normal, st.toes[1].Normal)/2), 0.05)
	for _, share := range [...]float64{0.3, 0.5, 0.7} {
		if triangle, hits := j.cast(st.origin, st.front(share), clearance); hits && !j.isOwnFace(c, st, triangle) {
			return true
		}
	}
	return false
}

// cornerBreaksThrough is the same for the patch where three fillets meet, which goes deeper than they do.
func (j *job) cornerBreaksThrough(t tip, radius float64) bool {
	junction := t.junction()
	if j.IsChamfer || len(junction) != 2 || slices.ContainsFunc(junction, func(s spoke) bool { return !s.isPicked || s.kind != t.kind }) {
		return false
	}
	edge := t.edges[t.end*(len(t.edges)-1)]
	normals := [3]geom.Vec{j.normal(edge), j.normal(j.twins[edge]), j.normal(junction[0].far)}
	way, ok := solve(normals, geom.XYZ(radius, radius, radius))
	if !ok {
		return false
	}
	way = t.facing(bead.Contact{Normal: way}).Normal
	triangle, hits := j.cast(t.point(), t.point().Add(way).AddScaled(way.Unit(), -radius), 8*j.tolerance*way.Len()/radius)
	return hits && !slices.ContainsFunc(normals[:], func(n geom.Vec) bool { return areAlike(n, j.normal(triangle)) })
}

// cast finds a triangle that lies between two points, or so little past the second that no wall would be left.
func (s *surface) cast(from, to geom.Vec, clearance float64) (triangle halfEdge, hits bool) {
	const mostOfWall = 0.9
	way, length := to.Sub(from).Unit(), to.Sub(from).Len()/mostOfWall
	if length <= clearance {
		return noEdge, false
	}
	query := s.tree.Query()
	defer query.Release()
	number, _, hits := query.Cast(from.AddScaled(way, clearance), way, length-clearance)
	if !hits {
		return noEdge, false
	}
	return halfEdge(3 * s.tree.Sources[number]), true
}

func areAlike(a, b geom.Vec) bool { return bead.Angle(a, b) < 30*math.Pi/180 }

// isOwnFace guesses whether a triangle that is near a station belongs to a face of its chain, or to one at which that ends.
func (j *job) isOwnFace(c *chain, st *station, triangle halfEdge) bool {
	isLike := func(other geom.Vec) bool { return areAlike(j.normal(triangle), other) }
	for end, junction := range c.junctions {
		isNear := math.Abs(st.distance-tip{c, end}.inBy(0)) < 4*max(st.setbacks[0], st.setbacks[1])
		if isNear && slices.ContainsFunc(junction, func(s spoke) bool { return isLike(j.normal(s.far)) }) {
			return true
		}
	}
	return isLike(c.facing(st.toes[0]).Normal) || isLike(c.facing(st.toes[1]).Normal)
}
