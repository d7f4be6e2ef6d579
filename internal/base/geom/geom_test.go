package geom_test

import (
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// The square of k does not fit a float64, so a fused product would leave its last bits behind.
func TestVec2RoundsEveryProduct(t *testing.T) {
	k := 1 + 0x1p-30
	v, square := geom.XY(k, k), geom.XY(k, k).Scale(k)
	if v.Cross(v) != 0 || v.Dot(v.Perp()) != 0 || v.Scale(k).Sub(square) != (geom.Vec2{}) {
		t.Error("a product was fused with a sum")
	}
}

func TestGaps(t *testing.T) {
	unit := geom.Box2Of(geom.XY(1, 0), geom.XY(0, 1))
	for by, want := range map[geom.Vec2]float64{{X: 4, Y: -5}: 5, {X: -3, Y: 0.5}: 2, {X: 1, Y: 1}: 0, {}: 0} {
		other := unit.Moved(by)
		if got := unit.Gap(other); got != want || unit.Overlaps(other) != (want == 0) || (unit.Intersect(other).ShortSide() >= 0) != (want == 0) {
			t.Errorf("moved by %v, the gap is %g, want %g", by, got, want)
		}
		if got := geom.Around(geom.Vec{}, 0.5).Gap(geom.Around(geom.XYZ(by.X, 0, by.Y), 0.5)); got != want {
			t.Errorf("moved by %v in space, the gap is %g, want %g", by, got, want)
		}
	}
	if got := geom.EmptyBox2().Union(unit); got != unit {
		t.Errorf("the union with nothing is %v", got)
	}
}

func TestTheRootOfASetIsItsLeastMember(t *testing.T) {
	const n = 200
	random, sets, least := rand.New(rand.NewPCG(1, 1)), geom.NewUnionFind[int](n), make([]int, n)
	for i := range least {
		least[i] = i
	}
	for range n {
		a, b := random.IntN(n), random.IntN(n)
		sets.Union(a, b)
		kept, gone := min(least[a], least[b]), max(least[a], least[b])
		for i, root := range least {
			if root == gone {
				least[i] = kept
			}
			if got := sets.Find(i); got != least[i] || sets[i] > i {
				t.Fatalf("%d has the parent %d and the root %d, want %d", i, sets[i], got, least[i])
			}
		}
	}
}
