package edges

import (
	"math"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/solid/bead"
)

// mostOfWall is how much a treatment may take of a wall, or of a face that another is still to roll over.
const mostOfWall = 0.9

// sizeOf gives the largest size, up to that which was asked, that has room all along a chain. It is 0 if none has.
func (j *job) sizeOf(c *chain) float64 {
	if c.isFitted {
		return c.size
	}
	c.isFitted = true
	tightest, fits := j.fits(c, j.Size)
	if fits {
		c.size = j.Size
		return c.size
	}
	c.tightest = tightest
	low, high := 4*j.tolerance, min(j.Size, bounds.Longest(j.box))
	if _, fits := j.fits(c, low); !fits || low >= high {
		return 0
	}
	for high > 1.002*low {
		middle := math.Sqrt(low * high)
		if place, fits := j.fits(c, middle); fits {
			low = middle
		} else {
			high, c.tightest = middle, place
		}
	}
	c.size = min(roundedDown(high), roundedDown(j.Size*0.999))
	return c.size
}

// roundedDown keeps two digits, so that edges which are as cramped as each other get one size, and can share a corner.
func roundedDown(size float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(size))) - 1)
	size, _ = strconv.ParseFloat(strconv.FormatFloat(math.Floor(size/unit)*unit, 'g', 2, 64), 64)
	return size
}

// distances says where along a chain to put stations. They are close enough to see a hole or a notch in its faces.
func (j *job) distances(c *chain, size float64) []float64 {
	const fewest, finest = 8, 1.0 / 256
	if j.isFlat {
		return []float64{c.length() / 2}
	}
	inset := 0.0
	if !c.isClosed {
		inset = min(4*j.tolerance, c.length()/4)
	}
	span := c.length() - 2*inset
	n := max(int(span/max(size/3, finest*bounds.Longest(j.box))), fewest)
	distances := make([]float64, n+1)
	for i := range distances {
		distances[i] = inset + span*float64(i)/float64(n)
	}
	return distances
}

// fits reports whether a size has room all along a chain, or else where it has none.
// Near an end, a face may taper to the corner: the bead just runs out there.
func (j *job) fits(c *chain, size float64) (tightest geom.Vec, ok bool) {
	var last station
	var retreats [3]float64
	hasRoom, isTapering := false, false
	for i, distance := range j.distances(c, size) {
		st, ok := j.stationAt(c, distance, size)
		if !ok || j.ctx.Err() != nil {
			return st.origin, false
		}
		switch crowder := j.crowder(c, &st); {
		case crowder == nil && (isTapering || j.breaksThrough(c, &st)):
			return st.origin, false
		case crowder == nil:
			hasRoom = true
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
	return last.origin, hasRoom
}

func meets(junction []spoke, c *chain) bool {
	return slices.ContainsFunc(junction, func(s spoke) bool { return s.chain == c })
}

// crowder is the chain, if any, that leaves a station too little of one of its faces.
func (j *job) crowder(c *chain, st *station) *chain {
	for face, setback := range st.setbacks {
		p := &st.profiles[face]
		if p.stop == noEdge {
			continue
		}
		other, room := j.chainOf[p.stop], p.length()
		switch {
		case !other.isPicked:
		case other.kind != c.kind && !j.IsChamfer:
			room *= mostOfWall
		default:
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
	const slack = 0.03 // of the bead's width, since a ball wobbles on facets
	axis := last.axis.Add(st.axis).Unit()
	steps := [3]geom.Vec{st.toes[0].Point.Sub(last.toes[0].Point), st.toes[1].Point.Sub(last.toes[1].Point), st.center().Sub(last.center())}
	for i, step := range steps {
		retreats[i] = max(retreats[i]-step.Dot(axis), 0)
	}
	return slices.Max(retreats[:]) > 8*j.tolerance+slack*st.toes[0].Point.Sub(st.toes[1].Point).Len()
}

// breaksThrough reports that a bead would reach some other surface: a cavity behind an outer edge, or a body that is near an inner one.
func (j *job) breaksThrough(c *chain, st *station) bool {
	query := j.tree.Query()
	defer query.Release()
	// The chain's own faces are within the tolerance of where the rays start.
	clearance := 4 * j.tolerance / max(math.Cos(bead.Angle(st.toes[0].Normal, st.toes[1].Normal)/2), 0.05)
	for _, share := range [...]float64{0.3, 0.5, 0.7} {
		ray := st.front(share).Sub(st.origin).Scale(1 / mostOfWall)
		if ray.Len() <= 2*clearance {
			continue
		}
		triangle, _, hits := query.Cast(st.origin.AddScaled(ray.Unit(), 2*clearance), ray.Unit(), ray.Len()-2*clearance)
		if hits && !j.isOwnFace(c, st, halfEdge(3*j.tree.Sources[triangle])) {
			return true
		}
	}
	return false
}

// isOwnFace guesses whether a triangle that is near a station belongs to a face of its chain, or to one at which that ends.
func (j *job) isOwnFace(c *chain, st *station, triangle halfEdge) bool {
	const mostTilt = 30 * math.Pi / 180
	normal := j.normal(triangle)
	isLike := func(other geom.Vec) bool { return bead.Angle(normal, other) < mostTilt }
	for end, junction := range c.junctions {
		isNear := math.Abs(st.distance-c.fromEnd(end, 0)) < 4*max(st.setbacks[0], st.setbacks[1])
		if isNear && slices.ContainsFunc(junction, func(s spoke) bool { return isLike(j.normal(s.far)) }) {
			return true
		}
	}
	return isLike(c.facing(st.toes[0]).Normal) || isLike(c.facing(st.toes[1]).Normal)
}
