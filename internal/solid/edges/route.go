package edges

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// addRoute makes the strand that enters a chain at a tip, and goes on through any turns.
func (w *weaver) addRoute(first tip) {
	s := strand{pass: passOf(first.kind)}
	var route []*chain
	var turns []bead.Run
	for t := first; ; {
		route, w.layers[t.chain] = append(route, t.chain), -1
		stations, ends := w.trimmed(t.chain)
		w.checkChain(t.chain, stations, ends)
		next, goesOn := w.turns[t.other()]
		round := slices.Clone(next.stations)
		if t.end == 1 { // a run goes from tip 0 to tip 1
			stations, ends = backwards(stations, true), [2]*[2]bead.Contact{swapped(ends[1]), swapped(ends[0])}
			for i := range round {
				round[i].swapFaces()
			}
		}
		if t == first {
			s.Ends[0] = ends[0]
		}
		own := sectionsOf(stations)
		for i := range own {
			own[i].Mark = t.number + 1
		}
		s.Sections, s.Ends[1] = slices.Concat(s.Sections, own, sectionsOf(round)), ends[1]
		if goesOn {
			turns = append(turns, bead.Run{Sections: sectionsOf(round)})
		}
		if t = next.mate; !goesOn || t == first {
			s.IsClosed = goesOn || first.isClosed
			break
		}
	}
	s.layer = w.layerFor(route)
	if first.kind == Outer && slices.ContainsFunc(route, func(c *chain) bool { return w.isPost[c] }) {
		// It comes before the inner edges, so its own turns have to be cut again from any posts that those add.
		s.pass = postPass
		for _, run := range turns {
			w.strands = append(w.strands, strand{Run: run, pass: outerPass})
		}
	}
	if len(s.Sections) > 0 {
		s.Run = s.Thinned(w.tolerance / 2)
		w.strands = append(w.strands, s)
	}
}

// layerFor puts the chains of a route in the first layer that none of their neighbours is in.
func (w *weaver) layerFor(route []*chain) int {
	isTaken := map[int]bool{}
	for _, c := range route {
		for _, s := range slices.Concat(c.junctions[:]...) {
			isTaken[w.layers[s.chain]] = isTaken[w.layers[s.chain]] || s.kind == c.kind
		}
	}
	layer := 1
	for isTaken[layer] {
		layer++
	}
	for _, c := range route {
		w.layers[c] = layer
	}
	return layer
}

// trimmed gives a chain's stations, without those that are past a turn or an end. It also gives the planes of any ends.
func (w *weaver) trimmed(c *chain) (stations []station, ends [2]*[2]bead.Contact) {
	stations = w.stations(c)
	switch {
	case len(stations) == 0 || w.isFlat:
		return stations, ends
	case c.isClosed:
		return stations[:len(stations)-1], ends
	}
	lasts := [2]station{stations[0], stations[len(stations)-1]}
	for end := range ends {
		t := tip{c, end}
		if next, turns := w.turns[t]; turns {
			stations = t.dropWhile(stations, 0, func(st *station) bool { return w.isAhead(t, st, &next.stations[0]) })
			w.holdBack(t, stations, &next.stations[0])
		} else {
			ends[end] = new(w.endAt(t, &lasts[end]))
			stations = t.dropWhile(stations, 1, func(st *station) bool { return st.isPast(*ends[end]) })
		}
	}
	return stations, ends
}

// isAhead reports that a station has a toe abreast of another's, or nearer to a tip.
func (j *job) isAhead(t tip, st, other *station) bool {
	lead := func(face int) float64 {
		return st.toes[face].Point.Sub(other.toes[face].Point).Dot(t.outwards(st.axis))
	}
	return max(lead(0), lead(1)) > -j.tolerance
}

func swapped(planes *[2]bead.Contact) *[2]bead.Contact {
	if planes == nil {
		return nil
	}
	return &[2]bead.Contact{planes[1], planes[0]}
}

func sectionsOf(stations []station) []bead.Section {
	sections := make([]bead.Section, len(stations))
	for i := range stations {
		sections[i] = stations[i].section()
	}
	return sections
}

// backwards gives stations in the other order, and perhaps with their faces swapped.
func backwards(stations []station, swaps bool) []station {
	stations = slices.Clone(stations)
	slices.Reverse(stations)
	for i := range stations {
		if swaps {
			stations[i].swapFaces()
		}
	}
	return stations
}

func (st *station) swapFaces() {
	slices.Reverse(st.toes[:])
	slices.Reverse(st.profiles[:])
	slices.Reverse(st.setbacks[:])
	st.axis = st.axis.Scale(-1)
}
