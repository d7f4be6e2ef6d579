package edges

import (
	"cmp"
	"fmt"
	"slices"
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
	place := worst.tightest.Describe(0.1, j.isFlat)
	if len(cramped) == 1 {
		return []string{fmt.Sprintf("the %s at %s has no room for %s, and %s", j.noun(), place, asked, outcome)}
	}
	return []string{fmt.Sprintf("%d %ss have no room for %s, and get less: the one at %s %s", len(cramped), j.noun(), asked, place, outcome)}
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
