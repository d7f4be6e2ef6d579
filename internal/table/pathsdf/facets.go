package pathsdf

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
)

// Beyond these, a box has too much detail.
const (
	maxInstances = 6
	maxNearArcs  = 64
	maxPieces    = 64
)

// Facets implements [table.Faceted]. Beside one smooth run of arcs, or clear of the boundary, they follow the
// distance all over the box. Otherwise they follow only the boundary, and catch-alls have the rest.
func (o *Outline) Facets(into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	return o.facetsFor(need{maxNearArcs, true}, into, box, accuracy)
}

// Facets keeps to those that are exact on the boundary, since that is all that a sign needs.
func (t signTable) Facets(into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	return t.facetsFor(need{maxNearArcs, false}, into, box, accuracy)
}

// A need says how hard to try.
type need struct {
	// mostNear is how many arcs are worth gathering.
	mostNear int
	// needsValues says that the value may be added to another, as in a loft. A catch-all would spoil the sum.
	needsValues bool
}

func (o *Outline) facetsFor(n need, into []table.Facet, box geom.Box, accuracy float64) []table.Facet {
	var q facetQuery
	q.need = n
	box.Lo.Z, box.Hi.Z = 0, 0
	switch {
	case !q.cover.Begin(box, accuracy):
		return into
	case o.IsEmpty():
		q.cover.Add(table.Between(far, far))
		return q.cover.AppendTo(into)
	}
	q.box = geom.Box2{Lo: geom.XY(box.Lo.X, box.Lo.Y), Hi: geom.XY(box.Hi.X, box.Hi.Y)}
	nearest, reach := o.nearestTo(q.box.Center()), q.cover.Half.Len()
	reach += o.coarsest + (math.Abs(nearest.value)+reach)*0x1p-40
	q.least, q.most = nearest.value-reach, nearest.value+reach
	q.addInstance(nearest.instance)
	q.addOthers(o, 0, nearest.instance)
	if q.cover.Failed() && reach <= accuracy {
		q.cover.Begin(box, accuracy)
		q.cover.Add(table.Between(q.least, q.most))
	}
	return q.cover.AppendTo(into)
}

// A facetQuery covers a box with the facets of each instance that may be the nearest in it.
type facetQuery struct {
	need
	cover       table.Cover
	box         geom.Box2
	least, most float64 // bound the outline's value in the box
	instances   int

	// The rest is for the instance in hand, and is on its grid.
	*figure
	center, half geom.Vec2
	// allowed is how far a piece may stray from the circle that stands for it.
	allowed  float64
	rounding float64
	near     [maxNearArcs]int32
	nNear    int
	places   [256]uint8 // where in near an arc may be, by its low byte
	pieces   [maxPieces]piece
	nPieces  int
}

// addOthers adds the instances under a node, but for the one that came first.
func (q *facetQuery) addOthers(o *Outline, i int32, first *instance) {
	switch g := &o.nodes[i]; {
	case q.cover.Failed() || g.lowerBound(&q.box) > q.most:
	case g.right != 0:
		q.addOthers(o, i+1, first)
		q.addOthers(o, g.right, first)
	case &o.instances[g.instance] != first:
		p := &o.instances[g.instance]
		if least, _ := p.interval(q.box.Moved(p.at.Scale(-1))); least <= q.most {
			q.addInstance(p)
		}
	}
}

// enter puts the box on an instance's grid.
func (q *facetQuery) enter(p *instance) {
	q.figure, q.center, q.half = p.figure, p.onGrid(q.box.Center().Sub(p.at)), q.box.Size().Scale(p.scale/2)
	q.rounding = roundingMargin((p.at.Len()+p.origin.Len())*p.scale + q.center.Len() + q.half.Len())
}

func (q *facetQuery) addInstance(p *instance) {
	q.instances++
	q.enter(p)
	q.allowed = min(q.cover.Accuracy*q.scale/2, q.half.Len())
	margin := q.cover.Margin()*q.scale + q.rounding
	if q.instances > maxInstances || !q.findCrossing(q.half.Add(geom.XY(margin, margin))) {
		q.cover.Fail()
		return
	}
	if q.nPieces == 0 {
		q.addClear(margin)
		return
	}
	var room [table.MaxFacets - 2]table.Facet
	boundary := q.followBoundary(room[:0], margin)
	if boundary == nil {
		q.cover.Fail()
		return
	}
	if len(boundary) == 1 && !q.needsValues && q.addSmooth() || q.needsValues && q.addRuns() {
		return
	}
	for i := range boundary {
		q.add(boundary[i])
	}
	q.cover.AddCatchAlls(q.least, q.most, (margin-q.rounding/2)*q.unit)
}

// add takes a facet that is on the grid.
func (q *facetQuery) add(f table.Facet) {
	f.Value, f.Error, f.Smooth = f.Value*q.unit, (f.Error+q.rounding)*q.unit, f.Smooth*q.unit
	f.Squares, f.Products = f.Squares.Scale(q.scale), f.Products.Scale(q.scale)
	f.Lo, f.Hi = max(f.Lo*q.unit, q.least), min(f.Hi*q.unit, q.most)
	q.cover.Add(f)
}

// followBoundary gives facets that hold wherever the distance is less than margin, given the pieces that cross
// the box. It gives nil if they do not fit in the room that it is given.
func (q *facetQuery) followBoundary(room []table.Facet, margin float64) []table.Facet {
	for rest := q.pieces[:q.nPieces]; len(rest) > 0; {
		if len(room) == cap(room) {
			return nil
		}
		var c circle
		var off float64
		c, off, rest = q.takeRun(rest, 0)
		f := c.powerFacet()
		off += margin
		f.Error = off + math.Abs(c.curvature)*off*off/2 + margin
		room = append(room, f)
	}
	return room
}

// addSmooth adds one facet for a box that the boundary crosses, if that is accurate all over it.
func (q *facetQuery) addSmooth() bool {
	_, depth, ok := q.findNearest()
	var corners [1]geom.Vec2
	if sharp, fits := q.findFeet(depth, corners[:0]); !ok || !fits || len(sharp) > 0 || q.nPieces == 0 {
		return false
	}
	c, off, rest := q.takeRun(q.pieces[:q.nPieces], depth)
	f := q.circleFacet(&c)
	f.Error += off
	if len(rest) > 0 || !(f.Error <= 1.9*q.allowed) {
		return false
	}
	// The sign is the parity's, as it is for a point. It is asked for at the corner furthest from the boundary.
	corner := geom.XY(math.Copysign(q.half.X, f.Value*f.Gradient.X), math.Copysign(q.half.Y, f.Value*f.Gradient.Y))
	d := c.distance(corner)
	if math.Abs(d) <= off+q.rounding {
		return false
	}
	if q.isInsideAt(corner) != (d < 0) {
		f.Negate()
	}
	_, hi := f.Span(inSpace(q.half))
	q.add(f)
	q.most = min(q.most, (hi+f.Error+2*q.rounding)*q.unit)
	return true
}

// addRuns adds a facet for each run of arcs that may be the nearest, in a box that the boundary crosses. It is false if there is a corner.
func (q *facetQuery) addRuns() bool {
	_, depth, ok := q.findNearest()
	var corners [1]geom.Vec2
	if sharp, fits := q.findFeet(depth, corners[:0]); !ok || !fits || len(sharp) > 0 || q.nPieces == 0 {
		return false
	}
	// The sign is the parity's, as it is for a point.
	for i := range q.nPieces {
		if p := &q.pieces[i]; p.a != p.b && q.isInsideAt(p.middle().Add(p.circle().normal.Scale(q.rounding))) {
			return false
		}
	}
	runs := make([]table.Facet, 0, table.MaxFacets/2)
	for rest := q.pieces[:q.nPieces]; len(rest) > 0; {
		var c circle
		var off float64
		c, off, rest = q.takeRun(rest, depth)
		f := q.circleFacet(&c)
		if f.Error += off; len(runs) == cap(runs) || !(f.Error < depth/4) {
			return false
		}
		runs = append(runs, f)
	}
	for _, f := range runs {
		q.add(f)
	}
	return true
}

// addClear adds the facets of a box that is at least margin from the boundary, and so has one sign.
func (q *facetQuery) addClear(margin float64) {
	isInside := q.isInsideAt(geom.Vec2{})
	clearance, depth, ok := q.findNearest()
	clearance = max(clearance, margin-q.rounding/2)
	addSigned := func(f table.Facet) {
		if f.Lo, f.Hi = clearance, depth; !(f.Error < depth) {
			f = table.Between(clearance, depth)
		}
		if isInside {
			f.Negate()
		}
		q.add(f)
	}
	if !isInside {
		q.most = min(q.most, depth*q.unit)
	}
	var room [table.MaxFacets]geom.Vec2
	corners, fits := q.findFeet(depth, room[:0])
	if !ok || !fits {
		addSigned(table.Between(clearance, depth))
		return
	}
	for _, p := range corners {
		d := p.Len()
		addSigned(distanceFacet(d, p.Scale(-1/d), 1/d, q.half))
	}
	for rest, runs := q.pieces[:q.nPieces], 0; len(rest) > 0; runs++ {
		if runs == 2*table.MaxFacets {
			addSigned(table.Between(clearance, depth))
			return
		}
		var c circle
		var off float64
		c, off, rest = q.takeRun(rest, depth)
		f := q.circleFacet(&c)
		f.Error += off
		addSigned(f) // the box may be on either side, and the cover drops a side that it is not on
		if f.Negate(); f.Error < depth {
			addSigned(f)
		}
	}
}

func (q *facetQuery) isInsideAt(offset geom.Vec2) bool {
	p := q.center.Add(offset)
	return q.isInside(q.cellAt(p, forSigns), p)
}

// circleFacet follows the distance from a circle all over the box.
func (q *facetQuery) circleFacet(c *circle) table.Facet {
	gradient := c.gradient(geom.Vec2{})
	radii := gradient.Len()
	return distanceFacet(c.distance(geom.Vec2{}), gradient.Scale(1/radii), c.curvature/radii, q.half)
}

// takeRun finds a circle for all the pieces, or else for as many as lie on that of the longest. It gives how
// far the distance from them may differ from that from the circle, as deep as depth, and the pieces left over.
func (q *facetQuery) takeRun(pieces []piece, depth float64) (c circle, off float64, rest []piece) {
	if len(pieces) > 1 {
		c = circleThrough(pieces)
		for i := 0; i < len(pieces) && off <= q.allowed; i++ {
			off = max(off, q.misfit(&c, &pieces[i], depth))
		}
		if off <= q.allowed {
			return c, off, nil
		}
	}
	longest, most := 0, 0.0
	for i := range pieces {
		if chord := pieces[i].b.Sub(pieces[i].a); chord.Dot(chord) > most {
			longest, most = i, chord.Dot(chord)
		}
	}
	seed := &pieces[longest]
	c, off, rest = seed.circle(), 0, pieces[:0]
	if seed.a == seed.b {
		off = depth * jointTilt(seed.leaving, seed.arriving)
	}
	for i := range pieces {
		if i == longest {
			continue
		}
		if misfit := q.misfit(&c, &pieces[i], depth); misfit <= q.allowed {
			off = max(off, misfit)
		} else {
			rest = append(rest, pieces[i])
		}
	}
	return c, off, rest
}

// misfit bounds the difference between the distances from a piece and from a circle, at the points of the box
// that are up to depth along the piece's normals. If depth is not 0, the box must suit [distanceFacet].
func (q *facetQuery) misfit(c *circle, p *piece, depth float64) float64 {
	distance, tilt := c.stray(p)
	if depth == 0 {
		return distance
	}
	// Within 45° of the direction to the box, no normal reaches the box by way of the circle's centre.
	toBox := c.gradient(geom.Vec2{})
	radii := toBox.Len()
	if !(min(toBox.Cross(p.leaving), toBox.Cross(p.arriving)) > 0.71*radii) {
		return math.Inf(1)
	}
	k := math.Abs(c.curvature)
	nearest := max(radii-k*toBox.Abs().Dot(q.half)/radii, 0) // to the circle's centre, in radii
	return distance + 2*depth*tilt*(1+k*distance)/nearest
}

// jointTilt is 1 - cos of half the angle between two tangents.
func jointTilt(before, after geom.Vec2) float64 { return 1 - before.Add(after).Len()/2 }

// gather lists the near arcs of the quadtree's cells that meet a box, or only the arcs that may cross
// those cells. It is false if they are too many.
func (q *facetQuery) gather(half geom.Vec2, onlyCrossed bool) bool {
	q.nNear = 0
	use := forDistances
	if onlyCrossed {
		use = forSigns
	}
	return q.gatherIn(q.cellAround(&geom.Box2{Lo: q.center.Sub(half), Hi: q.center.Add(half)}, use), half, onlyCrossed)
}

func (q *facetQuery) gatherIn(c *cell, half geom.Vec2, onlyCrossed bool) bool {
	const worthTrying = 8 // arcs
	arcs := c.near
	if onlyCrossed {
		arcs = c.crossing()
	}
	size := max(half.X, half.Y)
	if len(arcs) <= 1 || c.isLeaf || c.half <= size/4 || c.half <= 2*size && len(arcs) <= worthTrying {
		for _, i := range arcs {
			place := &q.places[uint8(i)]
			if int(*place) < q.nNear && q.near[*place] == i || slices.Contains(q.near[:q.nNear], i) {
				continue
			}
			if q.nNear == q.mostNear {
				return false
			}
			q.near[q.nNear], *place = i, uint8(q.nNear)
			q.nNear++
		}
		return true
	}
	at := q.center.Sub(c.center)
	for quarter := range 4 {
		meetsX := quarter&1 == 0 && at.X <= half.X || quarter&1 != 0 && at.X >= -half.X
		meetsY := quarter&2 == 0 && at.Y <= half.Y || quarter&2 != 0 && at.Y >= -half.Y
		if meetsX && meetsY && !q.gatherIn(q.child(c, quarter), half, onlyCrossed) {
			return false
		}
	}
	return true
}

// findCrossing lists pieces that hold all of the boundary that is in a box. It is false if they are too many.
func (q *facetQuery) findCrossing(half geom.Vec2) bool {
	q.nPieces = 0
	if !q.gather(half, true) {
		return false
	}
	for _, i := range q.near[:q.nNear] {
		if from, to := q.arcs[i].clip(q.center, half); from <= to {
			q.pieces[q.nPieces] = q.arcs[i].part(from, to, q.center)
			q.nPieces++
		}
	}
	return true
}

// clip gives a range of the chord that has all of the arc in a box over it. It is empty if from > to.
func (c *arc) clip(center, half geom.Vec2) (from, to float64) {
	from, to = -c.halfChord, c.halfChord
	a, b := c.a.Sub(center), c.b.Sub(center)
	for range 3 { // each time, what is left lies closer to its own chord
		// At a share of the way from a to b, the arc is off that chord by up to twice bulge.
		chord := b.Sub(a)
		bulge := c.inward.Scale(-c.curvature * chord.Dot(chord) / 12)
		start, reach := a.Add(bulge), half.Add(bulge.Abs())
		enter, leave := clipSlab(0, 1, start.X, chord.X, reach.X)
		enter, leave = clipSlab(enter, leave, start.Y, chord.Y, reach.Y)
		if enter > leave {
			return 1, 0
		}
		from, to = from+enter*(to-from), from+leave*(to-from)
		if c.curvature == 0 || leave-enter > 0.75 {
			break
		}
		a, b = c.above(from).Sub(center), c.above(to).Sub(center)
	}
	return from, to
}

// clipSlab narrows enter..leave to the t for which start + t step is within reach of zero.
func clipSlab(enter, leave, start, step, reach float64) (float64, float64) {
	switch {
	case step < 0:
		start, step = -start, -step
	case step == 0 && math.Abs(start) > reach:
		return 1, 0
	case step == 0:
		return enter, leave
	}
	return -fastMin(-enter, (start+reach)/step), fastMin(leave, (reach-start)/step)
}

// findNearest lists the arcs that may be the nearest to some point of the box, and bounds the unsigned
// distance there. If they are too many it lists none, and is false.
func (q *facetQuery) findNearest() (least, most float64, ok bool) {
	reach := q.half.Len()
	if !q.gather(q.half, false) {
		q.nNear = 0
		d, _ := nearestOf(q.arcs, q.cellAt(q.center, forDistances).near, q.center)
		return d - reach - q.rounding, d + reach + q.rounding, false
	}
	d, nearest := nearestOf(q.arcs, q.near[:q.nNear], q.center)
	// The distance is below two convex functions: that to the nearest point, and that to the nearest arc's chord
	// plus its rise. So an arc is never the nearest if its lower plane is above one of them at each corner.
	best := &q.arcs[nearest]
	foot := best.closestTo(q.center).away.Scale(-d)
	var toFoot, toChord [4]float64
	corners := q.corners()
	for k, p := range corners {
		toFoot[k], toChord[k] = p.Sub(foot).Len()+q.rounding, q.center.Add(p).SegmentDist(best.a, best.b)+best.rise+q.rounding
	}
	least, kept := math.Inf(1), q.near[:0]
	for _, i := range q.near[:q.nNear] {
		b := q.arcs[i].closestTo(q.center)
		floor := q.arcs[i].lowerPlane(q.center, b, reach*reach)
		isBeyondFoot, isBeyondChord := true, true
		for k, p := range corners {
			height := floor + b.away.Dot(p)
			isBeyondFoot, isBeyondChord = isBeyondFoot && height > toFoot[k], isBeyondChord && height > toChord[k]
		}
		if !isBeyondFoot && !isBeyondChord {
			least, kept = fastMin(least, floor-b.away.Abs().Dot(q.half)), append(kept, i)
		}
	}
	q.nNear = len(kept)
	return max(least, d-reach) - q.rounding, min(slices.Max(toFoot[:]), slices.Max(toChord[:])), true
}

func (q *facetQuery) corners() [4]geom.Vec2 {
	return [4]geom.Vec2{q.half, q.half.Scale(-1), {X: q.half.X, Y: -q.half.Y}, {X: -q.half.X, Y: q.half.Y}}
}

// findFeet lists the pieces of the near arcs whose normals meet the box. It appends to sharp the corners that
// may be nearest, but takes one for a piece if it is smooth enough, as deep as depth. It is false if there is no room.
func (q *facetQuery) findFeet(depth float64, sharp []geom.Vec2) (corners []geom.Vec2, ok bool) {
	q.nPieces = 0
	near := q.near[:q.nNear]
	for _, i := range near {
		if q.nPieces+2 > maxPieces {
			return nil, false
		}
		c := &q.arcs[i]
		from, to := q.feetOn(c)
		if from <= c.halfChord && to >= -c.halfChord {
			q.pieces[q.nPieces] = c.part(max(from, -c.halfChord), min(to, c.halfChord), q.center)
			q.nPieces++
		}
		if to < c.halfChord {
			continue
		}
		// The end is nearest only where it is so for the next arc too.
		next := slices.IndexFunc(near, func(j int32) bool { return q.arcs[j].a == c.b })
		if next < 0 {
			continue
		}
		after := &q.arcs[near[next]]
		p := c.b.Sub(q.center)
		joint := piece{a: p, tip: p, b: p, leaving: c.tangent(c.halfChord), arriving: after.tangent(-after.halfChord), weight: 1}
		switch tilt := jointTilt(joint.leaving, joint.arriving); {
		case -p.Dot(joint.arriving) > joint.arriving.Abs().Dot(q.half)+q.rounding:
		case tilt < 0.25 && depth*tilt <= q.allowed/4:
			q.pieces[q.nPieces] = joint
			q.nPieces++
		case len(sharp) == cap(sharp):
			return nil, false
		default:
			sharp = append(sharp, p)
		}
	}
	return sharp, true
}

// feetOn gives the range of an arc's chord, and of the line beyond, that lies under the points of its circle
// that are nearest to the box.
func (q *facetQuery) feetOn(c *arc) (from, to float64) {
	from, to = math.Inf(1), math.Inf(-1)
	for _, p := range q.corners() {
		u, v := c.local(q.center.Add(p))
		x, y := c.curvature*u, 1-c.curvature*v
		if y <= 0 {
			return math.Inf(-1), math.Inf(1)
		}
		u /= math.Sqrt(x*x + y*y)
		from, to = fastMin(from, u), -fastMin(-to, -u)
	}
	return from - q.rounding, to + q.rounding
}
