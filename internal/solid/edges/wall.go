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
		if hit, ok := j.cast(st.origin, st.front(share), clearance); ok && !j.isOwnFace(c, st, hit) {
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
	way, ok := geom.Solve(normals, geom.XYZ(radius, radius, radius))
	if !ok {
		return false
	}
	way = t.facing(bead.Contact{Normal: way}).Normal
	hit, ok := j.cast(t.point(), t.point().Add(way).AddScaled(way.Unit(), -radius), 8*j.tolerance*way.Len()/radius)
	return ok && !slices.ContainsFunc(normals[:], func(n geom.Vec) bool { return areAlike(n, hit.Normal) })
}

// cast finds any surface that lies between two points, or so little past the second that no wall would be left.
func (s *surface) cast(from, to geom.Vec, clearance float64) (hit bead.Contact, ok bool) {
	const mostOfWall = 0.9
	way, length := to.Sub(from).Unit(), to.Sub(from).Len()/mostOfWall
	if length <= clearance {
		return hit, false
	}
	query := s.tree.Query()
	defer query.Release()
	number, distance, ok := query.Cast(from.AddScaled(way, clearance), way, length-clearance)
	if !ok {
		return hit, false
	}
	return bead.Contact{Point: from.AddScaled(way, clearance+distance), Normal: s.tree.Normal(number)}, true
}

func areAlike(a, b geom.Vec) bool { return bead.Angle(a, b) < 30*math.Pi/180 }

// isOwnFace guesses whether a point that is near a station is on a face of its chain, or on one at which that ends.
func (j *job) isOwnFace(c *chain, st *station, hit bead.Contact) bool {
	slack := 4*j.tolerance + min(st.setbacks[0], st.setbacks[1])/4
	for _, s := range slices.Concat(c.junctions[:]...) {
		if normal := j.normal(s.far); areAlike(normal, hit.Normal) && math.Abs(hit.Point.Sub(s.point()).Dot(normal)) < slack {
			return true
		}
	}
	return areAlike(c.facing(st.toes[0]).Normal, hit.Normal) || areAlike(c.facing(st.toes[1]).Normal, hit.Normal)
}
