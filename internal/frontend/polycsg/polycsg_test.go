package polycsg

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

func (t *Tree) valueAt(points []geom.Vec2, p geom.Vec2) (v float64) {
	switch a := points[t.Edge]; {
	case t.First == nil:
		v = p.Sub(a).Cross(points[(t.Edge+1)%len(points)].Sub(a).Unit())
	case t.IsUnion:
		v = min(t.First.valueAt(points, p), t.Second.valueAt(points, p))
	default:
		v = max(t.First.valueAt(points, p), t.Second.valueAt(points, p))
	}
	if t.IsInverse {
		return -v
	}
	return v
}

// rayTest counts crossings, and finds how far p is from the nearest edge.
func rayTest(points []geom.Vec2, p geom.Vec2) (inside bool, distance float64) {
	distance = math.Inf(1)
	for i, a := range points {
		b := points[(i+1)%len(points)]
		span := b.Sub(a)
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+span.X*(p.Y-a.Y)/span.Y {
			inside = !inside
		}
		share := min(max(p.Sub(a).Dot(span)/max(span.Dot(span), 1e-30), 0), 1)
		distance = min(distance, p.Sub(a).Sub(span.Scale(share)).Len())
	}
	return inside, distance
}

// On a small grid, edges overlap, double back and cross at corners. Points of a grid half as
// wide lie on the edges' lines, where a seam would show as a zero.
func TestLoopsAgreeWithCountingCrossings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 20_000 {
		size, angle := []int{3, 5, 8, 1000}[round%4], float64(round/4%3)
		onGrid := func(x, y float64) geom.Vec2 {
			return geom.XY(x*math.Cos(angle)-y*math.Sin(angle), x*math.Sin(angle)+y*math.Cos(angle))
		}
		points := make([]geom.Vec2, 3+random.IntN(14))
		var at [2]int
		for i := range points {
			if at[i%2] = random.IntN(size); round%5 > 1 { // or else all its corners are square
				at[1-i%2] = random.IntN(size)
			}
			points[i] = onGrid(float64(at[0]), float64(at[1]))
		}
		loops := Loops(points)
		for range 40 {
			p := onGrid(float64(random.IntN(4*size)-size)/2, float64(random.IntN(4*size)-size)/2)
			want, distance := rayTest(points, p)
			got, least := false, math.Inf(1)
			for _, loop := range loops {
				v := loop.valueAt(points, p)
				got, least = got != (v < 0), min(least, math.Abs(v))
			}
			if distance > 1e-6 && (got != want || least < 1e-9) {
				t.Fatalf("%v at %v: inside is %t by %g, want %t", points, p, got, least, want)
			}
		}
	}
}
