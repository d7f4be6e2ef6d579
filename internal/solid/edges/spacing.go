package edges

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// stations are close enough together to be joined by straight lines.
func (j *job) stations(c *chain) (stations []station) {
	const halvings = 5
	for _, distance := range j.distances(c, c.size) {
		if st, ok := j.polishedStation(c, distance, c.size); ok {
			stations = j.appendRefined(stations, c, st, halvings)
		}
	}
	steady(stations)
	return stations
}

// steady smooths how far the toes lean along the chain, and leaves each ball where it is. On facets the
// normals turn in jumps, so a toe would go back at each, and fold the bead.
func steady(stations []station) {
	leans := make([][2]float64, len(stations))
	for i := range stations {
		st, total := &stations[i], 0.0
		for _, way := range [...]int{-1, 1} {
			for k := i; k+way >= 0 && k+way < len(stations) && math.Abs(stations[k].distance-st.distance) < st.radius/3; k += way {
				a, b := &stations[k], &stations[k+way]
				weight := math.Abs(b.distance - a.distance)
				for face := range st.toes {
					leans[i][face] += weight * (a.toes[face].Normal.Dot(a.axis) + b.toes[face].Normal.Dot(b.axis)) / 2
				}
				total += weight
			}
		}
		for face, toe := range st.toes {
			if leans[i][face] /= total; total == 0 {
				leans[i][face] = toe.Normal.Dot(st.axis)
			}
		}
	}
	for i := range stations {
		st := &stations[i]
		center := st.center()
		for face, toe := range st.toes {
			normal := leaning(toe.Normal, st.axis, leans[i][face])
			if st.radius > 0 {
				st.toes[face] = bead.Contact{Point: center.AddScaled(normal, -st.radius), Normal: normal}
			}
		}
	}
}

// leaning tilts a direction towards an axis or away, until it has so much of it.
func leaning(direction, axis geom.Vec, lean float64) geom.Vec {
	return direction.AddScaled(axis, -direction.Dot(axis)).Unit().Scale(math.Sqrt(max(1-lean*lean, 0))).AddScaled(axis, lean)
}

func (j *job) polishedStation(c *chain, distance, size float64) (station, bool) {
	st, ok := j.stationAt(c, distance, size)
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
	if middle, ok := j.polishedStation(c, (stations[len(stations)-1].distance+st.distance)/2, c.size); ok {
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
