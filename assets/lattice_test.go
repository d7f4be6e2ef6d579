package assets_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/vm"
)

// A caliper measures walls. It goes by signs alone, and so does not take the field for a distance.
type caliper struct {
	*vm.Evaluator
	tape *vm.Tape
}

func newCaliper(m *model.Model) caliper {
	return caliper{m.Solid.Field.NewEvaluator(), m.Solid.Field.Tape()}
}

func (c caliper) value(p [3]float64) float64 {
	return float64(c.Point(c.tape, [3]float32{float32(p[0]), float32(p[1]), float32(p[2])}, nil)[0])
}

func stepped(from, direction [3]float64, length float64) [3]float64 {
	return [3]float64{from[0] + length*direction[0], from[1] + length*direction[1], from[2] + length*direction[2]}
}

// depth is how far a ray from a point inside goes before it leaves.
func (c caliper) depth(from, direction [3]float64) (length float64) {
	for step := 0.1; step > 1e-4; step /= 4 {
		for c.value(stepped(from, direction, length+step)) < 0 {
			length += step
		}
	}
	return length
}

// rising is the direction in which the field grows, which on the surface is its normal.
func (c caliper) rising(p [3]float64) (direction [3]float64) {
	for axis, unit := range [3][3]float64{{1}, {0, 1}, {0, 0, 1}} {
		direction[axis] = c.value(stepped(p, unit, 0.01)) - c.value(stepped(p, unit, -0.01))
	}
	return stepped([3]float64{}, direction, 1/math.Hypot(math.Hypot(direction[0], direction[1]), direction[2]))
}

// across goes from a point inside to the surface, and from there through the wall along the normal.
func (c caliper) across(p [3]float64) (from, to [3]float64, thickness float64) {
	out := c.rising(p)
	from = stepped(p, out, c.depth(p, out))
	in := stepped([3]float64{}, c.rising(from), -1)
	thickness = c.depth(from, in)
	return from, stepped(from, in, thickness), thickness
}

// survey gives the least and greatest thickness, as shares of what is stated, at places that pick
// chooses. It leaves out those where counts refuses either face.
func (c caliper) survey(places int, pick func(*rand.Rand) [3]float64, counts func([3]float64) bool, stated func(z float64) float64) (least, most float64) {
	least = math.Inf(1)
	for random := rand.New(rand.NewPCG(3, 4)); places > 0; {
		if p := pick(random); c.value(p) < 0 {
			if from, to, thickness := c.across(p); counts(from) && counts(to) {
				share := thickness / stated((from[2]+to[2])/2)
				least, most, places = min(least, share), max(most, share), places-1
			}
		}
	}
	return least, most
}

func inRing(inner, outer, height float64) func(*rand.Rand) [3]float64 {
	return func(random *rand.Rand) [3]float64 {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		radius := inner + (outer-inner)*random.Float64()
		return [3]float64{radius * cos, radius * sin, height * random.Float64()}
	}
}

func TestLatticesHaveTheStatedWall(t *testing.T) {
	const cubic = 20 * 20 / (2 * math.Pi) // the radius at which 20 cells round are cubes
	for name, thickest := range map[string]float64{"gyroid": 0.03, "schwarz": 0.06, "diamond": 0.07} {
		for _, c := range []struct {
			wall   float64
			around int
			within float64
		}{{0.5, 0, 0.01}, {2, 0, 0.03}, {4, 0, thickest}, {0.5, 20, 0.01}, {2, 20, 0.05}} {
			script := fmt.Sprintf("%s(20, %g, %d)", name, c.wall, c.around)
			m, err := model.Compile(t.Context(), frontend.Source{Text: script}, model.Options{})
			if err != nil {
				t.Fatal(err)
			}
			least, most := newCaliper(m).survey(600, inRing(0.7*cubic, 1.5*cubic, 20), func([3]float64) bool { return true }, func(float64) float64 { return c.wall })
			if t.Logf("%s: from %.3f to %.3f of its wall", script, least, most); least < 1-c.within || most > 1+c.within {
				t.Errorf("%s is not within %g", script, c.within)
			}
		}
	}
}
