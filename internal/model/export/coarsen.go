package export

import (
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// A Coarsening lets meshes that would be too large have a coarser tolerance, and notes those that do.
type Coarsening struct {
	// Warn, if set, is told each warning at once, and then Warnings stays empty.
	Warn     func(warning string)
	Warnings []string
	// reached is the coarsest tolerance so far.
	reached float64
}

// Allow sets s.Coarsened, unless the request that s comes from names a cell or a tolerance: those are kept or refused.
func (c *Coarsening) Allow(r model.Request, s *render.Sampling) {
	if r.Cell != 0 || r.Tolerance != nil {
		return
	}
	wanted := s.Tolerance
	s.Coarsened = func(reached float64) {
		c.reached = max(c.reached, reached)
		warning := tooDetailed(wanted, reached)
		if c.Warn != nil {
			c.Warn(warning)
		} else if !slices.Contains(c.Warnings, warning) {
			c.Warnings = append(c.Warnings, warning)
		}
	}
}

func tooDetailed(wanted, reached float64) string {
	return fmt.Sprintf("the tolerance is %.3g mm, since %.3g mm would need too many triangles", reached, wanted)
}
