package meshtest

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// fromMesh finds the point of a mesh that is furthest from the surface. A point is within some
// distance of the surface if both signs are found within that distance of it.
type fromMesh struct {
	// spacing is that of the samples on a large triangle.
	spacing float64
	worst   Gap
	// volume is the integral of the signed distance over area.
	volume, area float64

	points, normals, probes []geom.Vec
}

func (m *fromMesh) walk(f field, node *bvh) {
	const batch = 48
	f, _ = f.within(node.box.Grown(4 * hopeless * f.tolerance))
	if len(node.facets) > batch {
		m.walk(f, node.left)
		m.walk(f, node.right)
		return
	}
	m.integrate(f, node.facets)
	m.points, m.normals = m.points[:0], m.normals[:0]
	for _, t := range node.facets {
		m.sample(f, t.corners[0], t.corners[1], t.corners[2])
	}
	// Most points are shown to be no worse than the worst by a step each way along the normal.
	step := m.enough(f)
	m.probes = m.probes[:0]
	for i, p := range m.points {
		m.probes = append(m.probes, p.AddScaled(m.normals[i], step), p.AddScaled(m.normals[i], -step))
	}
	signs := f.inside(m.probes)
	for i, p := range m.points {
		if signs[2*i] == signs[2*i+1] && m.worst.Distance < hopeless*f.tolerance {
			m.search(f, p, !signs[2*i])
		}
	}
}

// enough is the distance within which a point is of no interest.
func (m *fromMesh) enough(f field) float64 {
	return max(1.005*m.worst.Distance, negligible*f.tolerance)
}

// sample adds a lattice that has the corners, the middles of the sides and the centroid, and more points if the triangle is large.
func (m *fromMesh) sample(f field, a, b, c geom.Vec) {
	const steps = 6
	normal, u, v := geom.Normal(a, b, c), b.Sub(a), c.Sub(a)
	for i := range steps + 1 {
		for j := range steps + 1 - i {
			m.points = append(m.points, a.AddScaled(u, float64(i)/steps).AddScaled(v, float64(j)/steps))
		}
	}
	for range int(normal.Len() / (m.spacing * m.spacing)) {
		s, t := f.Float64(), f.Float64()
		if s+t > 1 {
			s, t = 1-s, 1-t
		}
		m.points = append(m.points, a.AddScaled(u, s).AddScaled(v, t))
	}
	for _, side := range [...][2]geom.Vec{{a, u}, {a, v}, {b, c.Sub(b)}} {
		for range int(side[1].Len() / (2 * m.spacing)) {
			m.points = append(m.points, side[0].AddScaled(side[1], f.Float64()))
		}
	}
	for normal = normal.Unit(); len(m.normals) < len(m.points); {
		m.normals = append(m.normals, normal)
	}
}

// search measures a point near which one sign is lacking.
func (m *fromMesh) search(f field, p geom.Vec, lacking bool) {
	enough := m.enough(f)
	if slices.Contains(f.inside(f.scatter(p, enough, 24)), lacking) {
		return
	}
	if d := distanceToSign(f, p, lacking, enough); d > enough {
		m.worst = Gap{d, p}
	}
}

// distanceToSign is how far p is from the nearest point with some sign. It stops at one within enough.
func distanceToSign(f field, p geom.Vec, inside bool, enough float64) float64 {
	margin, limit := f.thin/2, hopeless*f.tolerance
	nearest, least := p, limit
	try := func(center geom.Vec, radius float64, n int) (isNearer bool) {
		found := f.firmly(inside, f.scatter(center, radius, n), margin)
		if len(found) == 0 {
			return false
		}
		q := nearestOf(found, p)
		d := q.Sub(p).Len() - margin
		if isNearer = d < least; isNearer {
			nearest, least = q, d
		}
		return isNearer
	}
	for radius := enough; least == limit && radius < 2*limit; radius *= 1.5 {
		try(p, radius, 256)
	}
	for least > enough {
		for radius := least / 2; radius > least/1000 && least > enough; radius *= 0.7 {
			try(nearest, radius, 96)
		}
		// The descent may have passed a feather edge, which only many samples hit.
		// A needle takes more still, which are worth their time before a mesh is failed.
		if least <= enough || !try(p, 0.99*least, 8192) && (least < f.tolerance || !try(p, 0.99*least, 1<<18)) {
			break
		}
	}
	return least
}

// integrate adds to the volume and the area, by a three-point rule that is exact for a quadratic.
func (m *fromMesh) integrate(f field, facets []facet) {
	reach := 2 * f.tolerance
	var points, normals, in, out []geom.Vec
	for _, t := range facets {
		normal, sum := geom.Normal(t.corners[0], t.corners[1], t.corners[2]), t.corners[0].Add(t.corners[1]).Add(t.corners[2])
		for _, corner := range t.corners {
			p, step := sum.AddScaled(corner, 3).Scale(1.0/6), normal.Unit().Scale(reach)
			points, normals, in, out = append(points, p), append(normals, normal), append(in, p.Sub(step)), append(out, p.Add(step))
		}
	}
	below, above := f.inside(in), f.inside(out)
	for i, root := range f.bisect(in, out) {
		if below[i] && !above[i] {
			m.volume, m.area = m.volume+points[i].Sub(root).Dot(normals[i])/6, m.area+normals[i].Len()/6
		}
	}
}
