package edges

import (
	"math"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
)

// furthest is the most that a bead may take of a face or a chain, as a multiple of the size that was asked.
// A fillet would otherwise eat a long way into a blade or a spike.
const furthest = 6

// largest gives the largest size, up to that which was asked, that has room all along a chain, and where more has none.
func (j *job) largest(c *chain) (size float64, tightest geom.Vec) {
	low, high := j.Size, j.Size
	for {
		place, fits := j.fits(c, low)
		if fits {
			break
		}
		if high, low, tightest = low, min(low, bounds.Longest(j.box))/2, place; low < 2*j.tolerance {
			return 0, tightest
		}
	}
	if low == j.Size {
		return j.Size, tightest
	}
	for high > 1.002*low {
		middle := math.Sqrt(low * high)
		if place, fits := j.fits(c, middle); fits {
			low = middle
		} else {
			high, tightest = middle, place
		}
	}
	return min(roundedDown(high), roundedDown(j.Size*0.999)), tightest
}

// roundedDown keeps two digits, so that edges which are as cramped as each other get one size, and can share a corner.
func roundedDown(size float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(size))) - 1)
	size, _ = strconv.ParseFloat(strconv.FormatFloat(math.Floor(size/unit)*unit, 'g', 2, 64), 64)
	return size
}

// distances says where along a chain to put stations. They are close enough to see a hole or a notch in its faces.
func (j *job) distances(c *chain, size float64) []float64 {
	const fewest = 8
	if j.isFlat {
		return []float64{c.length() / 2}
	}
	inset := j.inset(c)
	span := c.length() - 2*inset
	n := max(int(span/j.spacing(size)), fewest)
	distances := make([]float64, n+1)
	for i := range distances {
		distances[i] = inset + span*float64(i)/float64(n)
	}
	return distances
}

// spacing is about how far apart stations are, before any are added on curves.
func (j *job) spacing(size float64) float64 { return max(size/3, bounds.DefaultCell(j.box)) }

// inset is how far a chain's first and last stations are from its ends, which the mesh may have a little wrong.
func (j *job) inset(c *chain) float64 {
	if c.isClosed {
		return 0
	}
	return min(4*j.tolerance, c.length()/4)
}

// fits reports whether a size has room all along a chain, or else where it has none.
// Near an end, a face may taper to the corner: the bead just runs out there.
func (j *job) fits(c *chain, size float64) (tightest geom.Vec, ok bool) {
	var last station
	var retreats [3]float64
	var roomy [2]station // the first and the last that are not crowded
	hasRoom, isTapering := false, false
	for i, distance := range j.distances(c, size) {
		st, ok := j.stationAt(c, distance, size)
		if !ok || max(st.setbacks[0], st.setbacks[1]) > furthest*j.Size || j.ctx.Err() != nil {
			return st.origin, false
		}
		switch crowder := j.crowder(&st); {
		case crowder == nil && isTapering || j.breaksThrough(c, &st):
			return st.origin, false
		case crowder == nil:
			if roomy[1] = st; !hasRoom {
				roomy[0], hasRoom = st, true
			}
		case !hasRoom && meets(c.junctions[0], crowder):
		case hasRoom && meets(c.junctions[1], crowder):
			isTapering = true
		default:
			return st.origin, false
		}
		if i > 0 && j.doublesBack(&last, &st, &retreats) {
			return st.origin, false
		}
		last = st
	}
	for end := range c.junctions {
		if t := (tip{c, end}); hasRoom && (j.cornerBreaksThrough(t, size) || j.isTooLong(t, size, &roomy[end])) {
			return t.point(), false
		}
	}
	return last.origin, hasRoom
}

// isTooLong reports that a bead of some size would run too far from the last station where it has room, to a tip.
// The junction there is made as if its faces were flat, so they must be nearly so all that way.
func (j *job) isTooLong(t tip, size float64, roomy *station) bool {
	const mostStray, mostDrop = 0.3, 0.25 // of the size
	junction := t.junction()
	if len(junction) < 2 {
		return false
	}
	run, stray := math.Abs(roomy.distance-t.inBy(0)), t.point().Sub(roomy.origin).Cross(roomy.axis).Len()
	if run > 2*furthest*j.Size+2*j.spacing(size) || run > size && stray > mostStray*size+4*j.tolerance {
		return true
	}
	sides := [2]spoke{junction[0], junction[len(junction)-1]}
	last, ok := j.stationAt(t.chain, t.inBy(j.inset(t.chain)), size)
	if !ok || sides[0].kind == t.kind || sides[1].kind == t.kind {
		return false
	}
	_, drop := j.flushWith(sides, &last, t.outwards(last.axis))
	return drop > mostDrop*size+4*j.tolerance
}

func meets(junction []spoke, c *chain) bool {
	return slices.ContainsFunc(junction, func(s spoke) bool { return s.chain == c })
}

// crowder is the chain, if any, that leaves a station too little of one of its faces.
func (j *job) crowder(st *station) *chain {
	for face, setback := range st.setbacks {
		p := &st.profiles[face]
		if p.stop == noEdge {
			continue
		}
		other, room := j.chainOf[p.stop], p.length()
		if other.isPicked {
			room = max(room/2, room-j.setback(j.Size, j.turn(p.stop)))
		}
		if setback > room+j.tolerance {
			return other
		}
	}
	return nil
}

// doublesBack reports that a chain curves too tightly: a toe or the ball goes backwards. Retreats says how far each has so far.
func (j *job) doublesBack(last, st *station, retreats *[3]float64) bool {
	const slack = 0.05 // of the setback, since a ball wobbles on facets
	axis := last.axis.Add(st.axis).Unit()
	steps := [3]geom.Vec{st.toes[0].Point.Sub(last.toes[0].Point), st.toes[1].Point.Sub(last.toes[1].Point), st.center().Sub(last.center())}
	for i, step := range steps {
		retreats[i] = max(retreats[i]-step.Dot(axis), 0)
	}
	return slices.Max(retreats[:]) > 8*j.tolerance+slack*max(st.setbacks[0], st.setbacks[1])
}
