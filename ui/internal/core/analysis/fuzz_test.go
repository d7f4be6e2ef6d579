package analysis

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/model"
)

func FuzzDensity(f *testing.F) {
	for _, seed := range []string{"1,24 g/cm³", "−2", "4e1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if density, err := ParseDensity(text); err == nil && !(density > 0 && model.IsOrdinary(density)) {
			t.Errorf("the density is %g", density)
		}
	})
}
