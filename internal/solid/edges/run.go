package edges

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
	"github.com/zeroset3d/zeroset/internal/solid/boundary"
)

// sweep makes the beads of some chains, which are all of one kind.
func (j *job) sweep(chains []*chain) (boundary.Derived, error) {
	order := map[*chain]int{}
	for i, c := range chains {
		if j.sizeOf(c) > 0 {
			order[c] = i + 1
		}
	}
	var runs []bead.Run
	for _, c := range chains {
		if order[c] > 0 && j.ctx.Err() == nil {
			runs = append(runs, j.runsOf(c, order)...)
		}
	}
	if len(runs) == 0 {
		return boundary.Derived{}, j.ctx.Err()
	}
	isInside := func(points []geom.Vec) []bool { return j.areBehind(chains[0], points) }
	if j.isFlat {
		return bead.Flat(runs, j.tolerance, isInside)
	}
	return bead.Solid(j.ctx, runs, j.tolerance, isInside)
}

// areBehind tests points against the solid of which a chain is an inner edge.
func (s *surface) areBehind(c *chain, points []geom.Vec) []bool {
	inside := s.areInside(points)
	for i := range inside {
		inside[i] = inside[i] == (c.kind == Inner)
	}
	return inside
}

// runsOf gives a chain's run, and that of each corner where it is the first. The order numbers the chains of the pass from 1.
func (j *job) runsOf(c *chain, order map[*chain]int) (runs []bead.Run) {
	stations := j.stations(c)
	if len(stations) == 0 {
		return nil
	}
	run := bead.Run{IsClosed: c.isClosed}
	if c.isClosed {
		stations = stations[:len(stations)-1]
	} else if !j.isFlat {
		for end := range run.Ends {
			run.Ends[end], stations = j.endOf(c, end, stations, order)
			if corner, ok := j.cornerAt(c, end, order); ok {
				runs = append(runs, corner)
			}
		}
	}
	for i := range stations {
		run.Sections = append(run.Sections, stations[i].section())
	}
	if len(run.Sections) == 0 {
		return runs
	}
	return append(runs, run.Thinned(j.tolerance/2))
}

// stations are close enough together to be joined by straight lines.
func (j *job) stations(c *chain) (stations []station) {
	const halvings = 5
	for _, distance := range j.distances(c, c.size) {
		if st, ok := j.polishedStation(c, distance); ok {
			stations = j.appendRefined(stations, c, st, halvings)
		}
	}
	return stations
}

func (j *job) polishedStation(c *chain, distance float64) (station, bool) {
	st, ok := j.stationAt(c, distance, c.size)
	if ok {
		j.polishToes(c, &st)
	}
	return st, ok
}

// appendRefined adds a station, after any that are needed on the way to it.
func (j *job) appendRefined(stations []station, c *chain, st station, halvings int) []station {
	if len(stations) == 0 || halvings == 0 || j.areClose(&stations[len(stations)-1], &st) {
		return append(stations, st)
	}
	if middle, ok := j.polishedStation(c, (stations[len(stations)-1].distance+st.distance)/2); ok {
		return j.appendRefined(j.appendRefined(stations, c, middle, halvings-1), c, st, halvings-1)
	}
	return append(stations, st)
}

// areClose takes each toe to move on an arc, whose sag is an eighth of its length times its turn.
func (j *job) areClose(a, b *station) bool {
	turn, length := bead.Angle(a.axis, b.axis), 0.0
	for face, toe := range a.toes {
		turn, length = max(turn, bead.Angle(toe.Normal, b.toes[face].Normal)), max(length, toe.Point.Sub(b.toes[face].Point).Len())
	}
	return turn < 1.25*bead.MostTurn && length*turn/8 < j.tolerance/2
}
