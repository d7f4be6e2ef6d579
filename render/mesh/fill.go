package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// longestFill is the most knees that are filled, which takes their number cubed.
const longestFill = 24

// A fillTable has, for each run of knees, the least cost of filling it and the knee that takes.
type fillTable [longestFill][longestFill]struct {
	cost float64
	apex int
}

// fill makes the triangles that best face the way of the loop's normals, by dynamic programming,
// with no new edge on a side of the cell. They follow any creases that pass through.
func (s *spanner) fill(loop []knee) bool {
	if len(loop) > longestFill {
		return false
	}
	t := &s.table
	for run := 1; run < len(loop); run++ {
		for i, j := 0, run; j < len(loop); i, j = i+1, j+1 {
			if t[i][j].cost = 0; run > 1 {
				t[i][j].cost = math.Inf(1)
			}
			if run < len(loop)-1 && loop[i].sides&loop[j].sides != 0 {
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
	if math.IsInf(t[0][len(loop)-1].cost, 1) {
		return false
	}
	s.emit(loop, 0, len(loop)-1)
	return true
}

func (s *spanner) emit(loop []knee, i, j int) {
	if k := s.table[i][j].apex; j > i+1 {
		s.triangles = append(s.triangles, [3]uint32{loop[i].point, loop[k].point, loop[j].point})
		s.emit(loop, i, k)
		s.emit(loop, k, j)
	}
}

func (s *spanner) triangleCost(a, b, c *knee) (cost float64) {
	if a.sides&b.sides&c.sides != 0 {
		return math.Inf(1)
	}
	p, q := b.at.Sub(a.at), c.at.Sub(a.at)
	normal := p.Cross(q)
	area := normal.Len()
	for _, k := range [...]*knee{a, b, c} {
		facing := normal.Dot(k.before)
		if k.sharp {
			facing = max(facing, normal.Dot(k.after))
		}
		cost += area - facing
	}
	// Among equals, as on a plane, this picks the fattest.
	return cost + s.gap*s.gap*(p.Dot(p)+q.Dot(q)-p.Dot(q))/(area+s.gap*s.gap)/16
}

// facingOf is a triangle's unit normal, or zero if it is a sliver, which may face anywhere.
func facingOf(a, b, c geom.Vec, gap float64) geom.Vec {
	const thinnest = 4 // gaps
	p, q := b.Sub(a), c.Sub(a)
	normal := p.Cross(q)
	if area2 := normal.Dot(normal); area2 > thinnest*thinnest*gap*gap*(p.Dot(p)+q.Dot(q)-p.Dot(q)) {
		return normal.Scale(1 / math.Sqrt(area2))
	}
	return geom.Vec{}
}
