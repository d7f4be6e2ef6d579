package mesh_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

// markedPlate has pinholes, scratches and pimples, which leave marks of one to four tolerances in its offset.
// For an offset inwards, they are turned inside out.
func markedPlate(r *rand.Rand, offset, tolerance float64) (script string, spots []meshtest.Spot) {
	script = "cylinder(9, 12).move(z: -6)"
	hollow, raised := " - ", " + "
	if offset < 0 {
		hollow, raised = raised, hollow
	}
	for i := range 12 {
		x, y, depth := 3*float64(i%4)-5+r.Float64(), 3*float64(i/4)-3.5+r.Float64(), tolerance*(1+3*r.Float64())
		width := 2 * math.Sqrt(2*math.Abs(offset)*depth)
		script = "(" + script + [...]string{
			fmt.Sprintf("%scylinder(%.3f, 1)", hollow, width/2),
			fmt.Sprintf("%sbox(%.3f, 2, 1).rotate(z: %d)", hollow, width, r.IntN(180)),
			fmt.Sprintf("%sbox(0.1, %.2f, %.3f).rotate(z: %d)", raised, 0.1+2*r.Float64()*r.Float64(), 2*depth, r.IntN(180)),
		}[r.IntN(3)] + fmt.Sprintf(".move(%.2f, %.2f))", x, y)
		spots = append(spots, meshtest.Spot{At: geom.XYZ(x, y, offset), Radius: width})
	}
	return script, spots
}

func TestTheOffsetOfAMeshKeepsItsDimplesAndBumps(t *testing.T) {
	long(t)
	const tolerance = 0.02
	seeds := 4
	if *all {
		seeds = 100
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(uint64(seed), 7))
			offset, turning := math.Round(50+200*r.Float64())/100*float64(1-seed%2*2), ""
			script, spots := markedPlate(r, offset, tolerance)
			if seed%4 >= 2 {
				turning = turn
				for i := range spots {
					spots[i].At = geom.FromArray(turned(spots[i].At.Array()))
				}
			}
			source, _ := job{script: script}.measure(t, tolerance/4, nil)
			job{script: fmt.Sprintf("%s.offset(%g)%s", imported(t, source.Mesh), offset, turning)}.measure(t, tolerance, spots)
		})
	}
}
