package model

import "testing"

func TestFiguresAreRoundedOutwards(t *testing.T) {
	for _, c := range []struct {
		lo, hi float64
		want   Enclosure
		text   string
	}{
		{4188.4377, 4189.2008, Enclosure{4188.437, 4189.201}, "4188.82 ± 0.39"},
		{16520.13, 16820.59, Enclosure{16520, 16821}, "16670 ± 160"},
		{5.19951e-7, 5.27009e-7, Enclosure{5.1995e-7, 5.2701e-7}, "0.0000005235 ± 0.0000000036"},
		{0, 739.2, Enclosure{0, 740}, "0 to 740"},
		{0, 0, Enclosure{}, "0"},
	} {
		got := *enclose(c.lo, c.hi)
		if got != c.want || got.String() != c.text {
			t.Errorf("%v to %v: got %g, printed as %q", c.lo, c.hi, [2]float64(got), got)
		}
	}
}
