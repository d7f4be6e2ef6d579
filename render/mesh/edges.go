package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

const (
	// Normals with a larger cosine than this belong to one smooth surface.
	smoothCosine = 0.98
	// mostRoots is how many crossings of one edge are kept.
	mostRoots = 6
)

// An edge is a stretch of a line of the lattice, with the same three or four cells round it all
// along. Only the edges that have roots are kept.
type edge struct {
	// around is by quadrant: bit 0 for the upper side along the next axis, and bit 1 for the one after.
	around [4]*cell
	// Its roots are vertices with consecutive numbers, in order along it.
	first        uint32
	count, axis  uint8
	startsInside bool
}

// extent is all that its cells share.
func (e *edge) extent() extent {
	one, other := e.around[0].within(&e.around[3].extent), e.around[1].within(&e.around[2].extent)
	return one.within(&other)
}

func (e *edge) isStale() bool {
	return e.around[0].isSplit || e.around[1].isSplit || e.around[2].isSplit || e.around[3].isSplit
}

// A harvest is some edges and their roots, until those have their places in the whole mesh.
type harvest struct {
	edges             []edge
	vertices, normals [][3]float32
}

// A candidate is an edge that has yet to be searched, with where it starts, and where it ends along its axis.
type candidate struct {
	edge
	from [3]int32
	to   int32
}

// A scanner finds where the surface crosses the edges that touch a round's new cells. It walks the
// tree as dual contouring does: each edge lies within the plane that cuts just one node.
type scanner struct {
	lineSearch
	round   uint16
	waiting []candidate
	batches batches
	harvest
}

// scan does the plane that cuts a node, and if it is to go deep, those of all the nodes under it.
func (s *scanner) scan(n *node, e extent, deep bool) {
	if n.halves == nil || n.round != s.round {
		return
	}
	halves, plane := e.halves(int(n.axis)), e
	plane.lo[n.axis], plane.hi[n.axis] = n.at, n.at
	s.scanFace(&n.halves[0], &n.halves[1], int(n.axis), plane)
	if deep {
		s.scan(&n.halves[0], halves[0], deep)
		s.scan(&n.halves[1], halves[1], deep)
	}
}

// beside goes down past the cuts that miss a flat extent, to the least node that holds all of one side of it.
// That side is given by the lowest corner of a unit cube in it.
func (n *node) beside(e *extent, corner *[3]int32) *node {
	for n.halves != nil {
		if axis := n.axis; e.lo[axis] < n.at && n.at < e.hi[axis] {
			break
		}
		n = n.toward(corner[n.axis] >= n.at)
	}
	return n
}

func (s *scanner) scanFace(low, high *node, axis int, e extent) {
	corner := e.lo
	if high = high.beside(&e, &corner); high.isEmpty() {
		return
	}
	corner[axis]--
	if low = low.beside(&e, &corner); low.isEmpty() || low.round != s.round && high.round != s.round {
		return
	}
	by := low
	if low.halves == nil {
		by = high
	}
	if by.halves == nil {
		return
	}
	across, line, first, second := int(by.axis), e, e, e
	line.lo[across], line.hi[across], first.hi[across], second.lo[across] = by.at, by.at, by.at, by.at
	if lengthwise := 3 - axis - across; following(lengthwise, 3) == axis {
		s.scanLine([4]*node{low, high, low, high}, lengthwise, &line)
	} else {
		s.scanLine([4]*node{low, low, high, high}, lengthwise, &line)
	}
	s.scanFace(low, high, axis, first)
	s.scanFace(low, high, axis, second)
}

func (s *scanner) scanLine(around [4]*node, axis int, e *extent) {
	var by *node
	isNew, corner := false, e.lo
	u, v := following(axis, 3), preceding(axis, 3)
	for k, n := range around {
		corner[u], corner[v] = e.lo[u]+int32(k&1)-1, e.lo[v]+int32(k>>1)-1
		if n = n.beside(e, &corner); n.isEmpty() {
			return
		}
		if around[k], isNew = n, isNew || n.round == s.round; n.halves != nil {
			by = n
		}
	}
	switch {
	case !isNew:
	case by != nil:
		part := *e
		part.hi[axis] = by.at
		s.scanLine(around, axis, &part)
		part.lo[axis], part.hi[axis] = by.at, e.hi[axis]
		s.scanLine(around, axis, &part)
	default:
		const batch = 1024
		s.waiting = append(s.waiting, candidate{edge{around: [4]*cell{around[0].cell, around[1].cell, around[2].cell, around[3].cell}, axis: uint8(axis)}, e.lo, e.hi[axis]})
		if len(s.waiting) == batch {
			s.flush()
		}
	}
}

func (e *edge) field() *field {
	return shorter(shorter(e.around[0].field, e.around[1].field), shorter(e.around[2].field, e.around[3].field))
}

// flush searches the edges that are waiting.
func (s *scanner) flush() {
	if s.ctx.Err() == nil {
		s.batches.each(len(s.waiting), func(i int) *field { return s.waiting[i].field() }, s.search)
	}
	s.waiting = s.waiting[:0]
}

// mayHideWall reports whether an edge could cross the surface twice, and go deep enough to matter.
func (e *edge) mayHideWall() bool {
	return !e.around[0].isLevel && !e.around[1].isLevel && !e.around[2].isLevel && !e.around[3].isLevel
}

func (s *scanner) search(f *field, batch []int32) {
	s.field = *f
	for _, i := range batch {
		e := &s.waiting[i]
		from := s.point(e.from)
		s.ask(from)
		from.Set(int(e.axis), s.plane(int(e.axis), e.to))
		s.ask(from)
	}
	inside, kept := s.vote(), 0
	for k, i := range batch {
		if inside[2*k] != inside[2*k+1] || s.waiting[i].mayHideWall() {
			batch[kept], s.asked[2*kept], s.asked[2*kept+1], inside[2*kept], inside[2*kept+1] = i, s.asked[2*k], s.asked[2*k+1], inside[2*k], inside[2*k+1]
			kept++
		}
	}
	s.asked = s.asked[:2*kept]
	ends := s.answer()
	s.reset()
	for k, i := range batch[:kept] {
		e := &s.waiting[i]
		l := line{origin: ends[2*k].at, direction: geom.Axis(int(e.axis))}
		var from, to knot
		from.vote(&l, &ends[2*k], inside[2*k])
		to.vote(&l, &ends[2*k+1], inside[2*k+1])
		e.startsInside = from.inside
		s.add(l.origin, l.direction, &from, &to)
	}
	for roots := s.run(); len(roots) > 0; {
		n := 1
		for n < len(roots) && roots[n].line == roots[0].line {
			n++
		}
		s.keep(&s.waiting[batch[roots[0].line]], roots[:n])
		roots = roots[n:]
	}
}

// vote sets a knot to a sample, but for a side that has been voted on.
func (k *knot) vote(l *line, s *sample, inside bool) {
	if k.set(l, s); k.inside != inside {
		*k = knot{along: k.along, value: math.NaN(), inside: inside}
	}
}

// keep makes vertices of an edge's roots, strictly between its ends and in order.
func (s *scanner) keep(e *candidate, roots []root) {
	l, axis := &s.lines[roots[0].line], int(e.axis)
	start, end := s.plane(axis, e.from[axis]), s.plane(axis, e.to)
	if len(roots) > 1 {
		roots = s.withoutTrifles(roots, l.direction)
		isPlain := e.around[0].isUnit() || e.around[1].isUnit() || e.around[2].isUnit() || e.around[3].isUnit()
		if isPlain || len(roots) > mostRoots || float64(len(roots)+2)*s.gap > end-start {
			roots = roots[:len(roots)%2]
		}
		if len(roots) == 0 {
			return
		}
	}
	e.first, e.count = uint32(len(s.vertices)), uint8(len(roots))
	s.edges = append(s.edges, e.edge)
	vertex, last := l.origin.Rounded(), float32(start)
	for i, r := range roots {
		at := s.bounds.Clamp(l.origin.AddScaled(l.direction, r.along)).At(axis)
		at = min(max(at, float64(last)+s.gap), end-s.gap*float64(len(roots)-i))
		last = float32(at) + 0
		vertex[axis] = last
		s.vertices, s.normals = append(s.vertices, vertex), append(s.normals, r.normal.Rounded())
	}
}

// withoutTrifles drops each pair of roots with only a film or a crack between them, or a
// smooth surface that just dips across the edge.
func (s *scanner) withoutTrifles(roots []root, direction geom.Vec) []root {
	kept := roots[:1]
	for _, r := range roots[1:] {
		if len(kept) > 0 {
			last := kept[len(kept)-1]
			steepness := max(math.Abs(last.normal.Dot(direction)), math.Abs(r.normal.Dot(direction)))
			if last.normal == (geom.Vec{}) || r.normal == (geom.Vec{}) {
				steepness = 0.5
			}
			if depth := (r.along - last.along) * steepness; depth < s.gap || depth < s.tolerance && last.normal.Dot(r.normal) > smoothCosine {
				kept = kept[:len(kept)-1]
				continue
			}
		}
		kept = append(kept, r)
	}
	return kept
}
