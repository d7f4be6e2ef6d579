package contour

import "slices"

// An end is where a chord meets the next. Its name is the middle of the lattice's edge
// that it lies on, in half steps, or for a junction the middle of a lattice square.
type end struct {
	name node
	at   point
}

// A chord is a straight stretch of the outline between two labels.
type chord struct {
	from, to    end
	left, right label
}

// sides are those of a square: for each axis the two that run along it, the lower first.
type sides [2][2]side

// A gate is a crossing as it is met on the way anticlockwise round a square.
type gate struct {
	end
	before, after label
	// way is the distance round the square.
	way int32
}

func (s *sides) appendGates(gates []gate, q square) []gate {
	for turn := range int32(4) {
		axis, backwards := turn%2, turn >= 2
		start := len(gates)
		for _, c := range s[axis][(turn+1)/2%2].crossings {
			g := gate{end{node{2 * c.node[0], 2 * c.node[1]}, c.at}, c.from, c.to, c.node[axis] - q.corner[axis]}
			if g.name[axis]++; backwards {
				g.before, g.after, g.way = g.after, g.before, q.size-1-g.way
			}
			g.way += turn * q.size
			gates = append(gates, g)
		}
		if backwards {
			slices.Reverse(gates[start:])
		}
	}
	return gates
}

// appendChords joins up the gates, which it overwrites, with chords that do not cross.
// It cuts off the longest stretches of the square's border first, so that a thin line
// stays whole. Three or more labels that are left over meet at a junction.
func appendChords(chords []chord, gates []gate, q square) (all []chord, junction bool) {
	for len(gates) > 0 {
		best, longest := -1, int32(-1)
		for i, g := range gates {
			next := gates[(i+1)%len(gates)]
			if way := (next.way - g.way) & (4*q.size - 1); g.before == next.after && way > longest {
				best, longest = i, way
			}
		}
		if best < 0 {
			break
		}
		next := (best + 1) % len(gates)
		chords = append(chords, chord{gates[best].end, gates[next].end, gates[best].before, gates[best].after})
		gates = slices.Delete(gates, max(best, next), max(best, next)+1)
		gates = slices.Delete(gates, min(best, next), min(best, next)+1)
	}
	middle := end{name: node{2*q.corner[0] + 1, 2*q.corner[1] + 1}}
	for _, g := range gates {
		middle.at = middle.at.plus(g.at.times(1 / float64(len(gates))))
	}
	for _, g := range gates {
		chords = append(chords, chord{g.end, middle, g.before, g.after})
	}
	return chords, len(gates) > 0
}

// follows reports whether the labels just to each side of the chords are theirs.
func (w *walker) follows(v view, chords []chord, q square) bool {
	within := w.boxOf(q)
	for k, c := range chords {
		along := c.to.at.minus(c.from.at)
		if along.length() < min(2*w.precision, float64(q.size)*w.step/4) {
			return false // perhaps the foot of a spike
		}
		const probes = 3
		for i := range probes {
			p, reach := c.from.at.plus(along.times(float64(i+1)/(probes+1))), min(w.precision, max(along.length()/32, w.step/2))
			for j, other := range chords {
				if j != k {
					reach = min(reach, p.toSegment(other.from.at, other.to.at)/3)
				}
			}
			aside := along.unit().left().times(reach)
			w.put(2*i, within.clamp(p.plus(aside)))
			w.put(2*i+1, within.clamp(p.minus(aside)))
		}
		if [2 * probes]label(w.sample(v, 2*probes)) != [...]label{c.left, c.right, c.left, c.right, c.left, c.right} {
			return false
		}
	}
	return true
}
