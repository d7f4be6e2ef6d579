package mesh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

type spot = [3]int

func orientation(a, b, c, d spot) int {
	for i := range a {
		b[i], c[i], d[i] = b[i]-a[i], c[i]-a[i], d[i]-a[i]
	}
	return min(max(determinant(b, c, d), -1), 1)
}

// pierces reports, exactly, whether the segment pq passes through a triangle.
func pierces(p, q spot, t [3]spot) bool {
	if orientation(t[0], t[1], t[2], p)*orientation(t[0], t[1], t[2], q) >= 0 {
		return false
	}
	sides := []int{orientation(p, q, t[0], t[1]), orientation(p, q, t[1], t[2]), orientation(p, q, t[2], t[0])}
	return slices.Min(sides) >= 0 || slices.Max(sides) <= 0
}

// Two triangles cross only if a side of one pierces the other. This tries each vertex
// near both ends of its cubeEdge, in every combination, and then at random.
func TestNoCellsTrianglesCross(t *testing.T) {
	const width = 10_000
	random := rand.New(rand.NewPCG(1, 1))
	for inside, triangles := range cases() {
		var edges []cubeEdge
		for _, triangle := range triangles {
			for _, e := range triangle {
				if !slices.Contains(edges, e) {
					edges = append(edges, e)
				}
			}
		}
		for trial := range 1<<len(edges) + 300 {
			placed := make([][3]spot, len(triangles))
			for k, e := range edges {
				along := 1 + random.IntN(width-1)
				if near := 1 + random.IntN(20); trial < 1<<len(edges) {
					along = [...]int{near, width - near}[trial>>k&1]
				}
				p := spot{e.corner & 1 * width, e.corner >> 1 & 1 * width, e.corner >> 2 * width}
				p[e.axis] = along
				for i, triangle := range triangles {
					if corner := slices.Index(triangle[:], e); corner >= 0 {
						placed[i][corner] = p
					}
				}
			}
			for _, a := range placed {
				for _, b := range placed {
					if pierces(a[0], a[1], b) || pierces(a[1], a[2], b) || pierces(a[2], a[0], b) {
						t.Fatalf("case %08b: %v crosses %v", inside, a, b)
					}
				}
			}
		}
	}
}

func TestRandomModelsAimAtTheRightPlanes(t *testing.T) {
	if meshtest.Phases != phases {
		t.Errorf("they have faces at %v, and the samples are at %v", meshtest.Phases, phases)
	}
}

func TestEveryOutlineIsSpanned(t *testing.T) {
	for inside, triangles := range cases() {
		want := 0
		for _, loop := range outlines(inside) {
			want += len(loop) - 2
		}
		if len(triangles) != want || want == 0 && inside != 0 && inside != 255 {
			t.Errorf("case %08b has %d triangles, want %d", inside, len(triangles), want)
		}
	}
}
