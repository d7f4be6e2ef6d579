package paint

import (
	"context"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
)

// crossings finds the pairs of triangles that may cross, and in which the first is new. One that is
// degenerate is paired with itself. Triangles of one group are known not to cross; groups may be nil.
func crossings(ctx context.Context, threads int, m meshio.Mesh, isNew []bool, groups []uint32) ([][2]uint32, error) {
	const chunk = 1024
	if !slices.Contains(isNew, true) {
		return nil, nil
	}
	tree := newBVH(m.Vertices, m.Triangles, groups)
	pairs := make([][][2]uint32, (len(m.Triangles)+chunk-1)/chunk)
	err := parallel.Each(ctx, threads, len(pairs), func() func(int) error {
		var near []uint32
		return func(job int) error {
			for at := job * chunk; at < min((job+1)*chunk, len(m.Triangles)); at++ {
				i := tree.order[at]
				if !isNew[i] {
					continue
				}
				if c := cornersOf(m.Vertices, m.Triangles[i]); !geom.HasArea(c[0], c[1], c[2]) {
					pairs[job] = append(pairs[job], [2]uint32{i, i})
					continue
				}
				near = tree.near(near[:0], &tree.levels[0][at])
				for _, j := range near {
					if (j > i || !isNew[j]) && !disjoint(m.Vertices, m.Triangles[i], m.Triangles[j]) {
						pairs[job] = append(pairs[job], [2]uint32{i, j})
					}
				}
			}
			return nil
		}
	})
	return slices.Concat(pairs...), err
}

// disjoint starts from each corner in turn. For needles, a proof may be found only from the blunt end.
func disjoint(vertices [][3]float32, s, t [3]uint32) bool {
	for range 3 {
		if geom.TrianglesDisjoint(vertices, s, t) || geom.TrianglesDisjoint(vertices, t, s) {
			return true
		}
		s, t = [3]uint32{s[1], s[2], s[0]}, [3]uint32{t[1], t[2], t[0]}
	}
	return false
}
