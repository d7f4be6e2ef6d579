package bead

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// Thinned leaves out the sections that straight lines between the rest pass within the tolerance, by the method of
// Douglas and Peucker.
func (r Run) Thinned(tolerance float64) Run {
	all := r.Sections
	if r.IsClosed {
		all = append(slices.Clip(all), all[0])
	}
	r.Sections = appendThinned([]Section{all[0]}, all, tolerance)
	if r.IsClosed {
		r.Sections = r.Sections[:len(r.Sections)-1]
	}
	return r
}

// appendThinned adds those to keep after the first.
func appendThinned(kept, all []Section, tolerance float64) []Section {
	first, last := &all[0], &all[len(all)-1]
	for i := 1; i < len(all)-1; i++ {
		if !all[i].isBetween(first, last, tolerance) {
			middle := len(all) / 2
			return appendThinned(appendThinned(kept, all[:middle+1], tolerance), all[middle:], tolerance)
		}
	}
	if len(all) == 1 {
		return kept
	}
	return append(kept, *last)
}

func (s *Section) isBetween(first, last *Section, tolerance float64) bool {
	for side, contacts := range s.Sides {
		from, to := first.Sides[side], last.Sides[side]
		if max(Angle(from[0].Normal, to[0].Normal), Angle(from[0].Normal, contacts[0].Normal)) > Turn(s.size(), tolerance) {
			return false
		}
		for _, k := range [...]int{0, len(contacts) - 1} {
			if geom.SegmentDistance(contacts[k].Point, from[k].Point, to[k].Point) > tolerance {
				return false
			}
		}
	}
	return geom.SegmentDistance(s.Center(), first.Center(), last.Center()) <= tolerance
}
