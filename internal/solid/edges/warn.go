package edges

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// shortfalls is one warning for all the edges that got less than was asked, which names the worst.
func (j *job) shortfalls() []string {
	cramped := slices.DeleteFunc(slices.Clone(j.chains), func(c *chain) bool { return !c.isPicked || c.size == j.Size })
	if len(cramped) == 0 {
		return nil
	}
	worst := slices.MinFunc(cramped, func(a, b *chain) int { return cmp.Compare(a.size, b.size) })
	outcome := fmt.Sprintf("gets %g", worst.size)
	if worst.size == 0 {
		outcome = "stays sharp"
	}
	asked := fmt.Sprintf("a %s of %g", j.name(), j.Size)
	if len(cramped) == 1 {
		return []string{fmt.Sprintf("the %s at %s has no room for %s, and %s", j.noun(), j.place(worst.tightest), asked, outcome)}
	}
	return []string{fmt.Sprintf("%d %ss have no room for %s, and get less: the one at %s %s", len(cramped), j.noun(), asked, j.place(worst.tightest), outcome)}
}

func (t Treatment) name() string {
	if t.IsChamfer {
		return "chamfer"
	}
	return "fillet"
}

func (j *job) noun() string {
	if j.isFlat {
		return "corner"
	}
	return "edge"
}

func (j *job) place(p geom.Vec) string {
	short := func(v float64) float64 { return math.Round(100*v)/100 + 0 } // the sum has no negative zero
	if j.isFlat {
		return fmt.Sprintf("(%g, %g)", short(p.X), short(p.Y))
	}
	return fmt.Sprintf("(%g, %g, %g)", short(p.X), short(p.Y), short(p.Z))
}
