package paint

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

// appendSamples adds the points that cornerColors needs for a triangle.
func appendSamples(samples [][3]float32, c [3]geom.Vec, look look) [][3]float32 {
	center := c[0].Add(c[1]).Add(c[2]).Scale(1.0 / 3)
	switch look {
	case stepped:
		samples = append(samples, center.Float32())
	case blended:
		samples = append(samples, c[0].Float32(), c[1].Float32(), c[2].Float32())
	case varied:
		samples = append(samples, center.Float32())
		for _, corner := range c {
			samples = append(samples, corner.Float32(), corner.Add(center).Scale(0.5).Float32())
		}
	}
	return samples
}

// cornerColors takes a triangle's samples from the start of a list, and returns the rest too.
func (p *painter) cornerColors(samples []meshio.RGB, look look) (corners [3]meshio.RGB, rest []meshio.RGB) {
	center := samples[0]
	switch look {
	case stepped:
		return [3]meshio.RGB{center, center, center}, samples[1:]
	case blended:
		return [3]meshio.RGB(samples), samples[3:]
	}
	for k := range corners {
		// A corner on a border may have been sampled just across it. Then it is far from what the
		// samples within the triangle lead up to.
		own, halfway := samples[1+2*k], samples[2+2*k]
		for c := range own {
			corners[k][c] = uint8(min(max(2*int(halfway[c])-int(center[c]), 0), 255))
		}
		if difference(&own, &corners[k]) <= p.Shade+2*difference(&halfway, &center) {
			corners[k] = own
		}
	}
	return corners, samples[7:]
}

// colorCorners sets all the colours of a mesh.
func (p *painter) colorCorners(ctx context.Context, m *cutMesh) error {
	const chunk = 2048
	m.Corners = make([][3]meshio.RGB, len(m.Triangles))
	err := parallel.Each(ctx, p.Threads, (len(m.Triangles)+chunk-1)/chunk, func() func(int) error {
		s := newSampler(p.Color)
		var samples [][3]float32
		var colors []meshio.RGB
		return func(job int) error {
			first, end := job*chunk, min((job+1)*chunk, len(m.Triangles))
			samples = samples[:0]
			for i := first; i < end; i++ {
				f, corners := &p.faces[m.parents[i]], cornersOf(m.Vertices, m.Triangles[i])
				if f.depth > 0 {
					normal, _ := p.mesh.Facing(int(m.parents[i]))
					for k := range corners {
						corners[k] = corners[k].AddScaled(normal, -float64(f.depth))
					}
				}
				samples = appendSamples(samples, corners, m.looks[i])
			}
			colors = s.colors(p.Color.Tape(), samples, colors)
			for i, rest := first, colors; i < end; i++ {
				if f := &p.faces[m.parents[i]]; f.look == plain {
					m.Corners[i] = [3]meshio.RGB{f.color, f.color, f.color}
				} else {
					m.Corners[i], rest = p.cornerColors(rest, m.looks[i])
				}
			}
			return nil
		}
	})
	if err == nil {
		p.agreeAtVertices(m)
		findMainColor(&m.Mesh)
	}
	return err
}

// agreeAtVertices makes one of the colours at a vertex that are nearly the same. Smooth ones may differ
// by more, since each face is sampled at its own depth.
func (p *painter) agreeAtVertices(m *cutMesh) {
	const smoothShades = 3
	type seen struct {
		color    meshio.RGB
		isSmooth bool
	}
	var distinct []seen
	fans := m.Fans()
	for v := range m.Vertices {
		distinct = distinct[:0]
		for _, corner := range fans.At(uint32(v)) {
			color, isSmooth := &m.Corners[corner/3][corner%3], m.looks[corner/3] >= blended
			i := slices.IndexFunc(distinct, func(s seen) bool {
				return s.color == *color || (isSmooth || s.isSmooth) && difference(&s.color, color) <= smoothShades*p.Shade
			})
			if i < 0 {
				distinct = append(distinct, seen{*color, isSmooth})
			} else {
				*color = distinct[i].color
			}
		}
	}
}

// findMainColor takes the one that covers most, and drops the corners' if it covers all.
func findMainColor(m *meshio.Mesh) {
	covered, most, run := map[meshio.RGB]float64{}, -1.0, 0.0
	for i, corners := range m.Corners {
		_, area := m.Facing(i)
		if run += area; i+1 < len(m.Corners) && m.Corners[i+1][0] == corners[0] {
			continue
		}
		total := covered[corners[0]] + run
		if covered[corners[0]], run = total, 0; total > most {
			m.Color, most = corners[0], total
		}
	}
	all := [3]meshio.RGB{m.Color, m.Color, m.Color}
	if !slices.ContainsFunc(m.Corners, func(corners [3]meshio.RGB) bool { return corners != all }) {
		m.Corners = nil
	}
}
