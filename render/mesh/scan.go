package mesh

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// Normals with a larger cosine than this belong to one smooth surface.
	smoothCosine = 0.98
	// Those with a smaller one are on the two sides of something thin.
	thinCosine = -0.5
	// mostRoots is how many crossings of one edge are kept.
	mostRoots = 6
)

// A harvest is a patch's roots, until they have their places in the whole mesh.
type harvest struct {
	vertices, normals [][3]float32
	// doubts are places that the mesh may lack.
	doubts []geom.Vec
	capped bool
}

// A scanner finds where the surface crosses the edges of a patch.
type scanner struct {
	lineSearch
	splitters [patchLevel]splitter
	audit     audit
	// checkBlock, if set, is told how many roots each block has. Its refusal ends the scan.
	checkBlock func(roots int) error
	refusal    error

	patch *patch
	harvest
	// lineEdges has the edge of each line in the search, and found those that have roots.
	lineEdges, found []scannedEdge
}

type scannedEdge struct {
	at   index
	axis int
	crossedEdge
}

func (s *scanner) scan(p *patch) harvest {
	s.patch, s.found, s.probe.capped = p, s.found[:0], false
	s.vertices, s.normals, s.doubts = s.vertices[:0], s.normals[:0], s.doubts[:0]
	s.descend(p.tile)
	s.list()
	return harvest{slices.Clone(s.vertices), slices.Clone(s.normals), slices.Clone(s.doubts), s.probe.capped}
}

func (s *scanner) descend(t tile) {
	switch {
	case s.ctx.Err() != nil || s.refusal != nil:
	case t.level > 0:
		s.split(&s.splitters[t.level-1], t, false, s.descend)
	default:
		before := len(s.vertices)
		s.scanBlock(t)
		if s.checkBlock != nil {
			s.refusal = s.checkBlock(len(s.vertices) - before)
		}
	}
}

func (s *scanner) scanBlock(t tile) {
	s.enter(t)
	local := index{t.corner[0] - s.patch.corner[0], t.corner[1] - s.patch.corner[1], t.corner[2] - s.patch.corner[2]}
	inside := s.signsFrom(t.corner)
	if inside != (signs{}) {
		s.patch.needRows()
		for i := range 32 {
			s.patch.rows[local[2]+i/8][local[1]+i%8].inside |= inside[i/8] >> (i % 8 * 8) & 0xff << local[0]
		}
	}
	size := tileSizes[0]
	for axis := range size {
		size[axis] = min(size[axis], s.cells[axis]-t.corner[axis])
	}
	roots := s.searchEdges(t.corner, local, size, &inside, false)
	if hasWall(roots) { // where that meets another shape, it may not show in the slopes at an edge's ends
		roots = s.searchEdges(t.corner, local, size, &inside, true)
	}
	before := len(s.found)
	for len(roots) > 0 {
		n := 1
		for n < len(roots) && roots[n].line == roots[0].line {
			n++
		}
		s.keep(s.lineEdges[roots[0].line], roots[:n])
		roots = roots[n:]
	}
	s.doubts = s.audit.run(s.probe, t.corner, size, &inside, s.found[before:], local, s.doubts)
}

// searchEdges finds the roots on a block's edges.
func (s *scanner) searchEdges(corner, local, size index, inside *signs, thorough bool) []root {
	for row := range vm.BatchSize / 8 {
		copy(s.points[0].V[8*row:][:8], s.planes[0][corner[0]:])
		y, z := s.planes[1][corner[1]+row%8], s.planes[2][corner[2]+row/8]
		*(*[8]float32)(s.points[1].V[8*row:]), *(*[8]float32)(s.points[2].V[8*row:]) = [8]float32{y, y, y, y, y, y, y, y}, [8]float32{z, z, z, z, z, z, z, z}
	}
	s.evaluate(vm.BatchSize)
	s.reset()
	s.lineEdges, s.thorough = s.lineEdges[:0], thorough
	for axis := range 3 {
		s.addEdges(local, size, axis, inside)
	}
	return s.run()
}

func hasWall(roots []root) bool {
	for i := 1; i < len(roots); i++ {
		if roots[i].line == roots[i-1].line && roots[i].normal.Dot(roots[i-1].normal) < thinCosine {
			return true
		}
	}
	return false
}

func (in *signs) has(i int) bool { return in[i>>6&3]>>(i&63)&1 != 0 }

// addEdges starts a search along each edge of a block whose ends differ, or slope to zero on it.
func (s *scanner) addEdges(local, size index, axis int, inside *signs) {
	g, stride := &s.gradients[0], 1<<(3*axis)
	values, slopes, coordinates := &g.V, &g.D[axis], &s.points[axis].V
	for z := range size[2] {
		for y := range size[1] {
			for x := range size[0] {
				i := uint8(z<<6 | y<<3 | x)
				j := i + uint8(stride)
				length := coordinates[j] - coordinates[i]
				reach := 1.25 * length
				if inside.has(int(i)) == inside.has(int(j)) && !(values[i]*(values[i]+reach*slopes[i]) < 0) && !(values[j]*(values[j]-reach*slopes[j]) < 0) &&
					!(s.thorough && (s.isNearZero(i, reach) || s.isNearZero(j, reach))) {
					continue
				}
				from, to := s.knotAt(int(i), axis, inside), s.knotAt(int(j), axis, inside)
				to.along = float64(coordinates[j]) - float64(coordinates[i])
				s.add(s.point(int(i)), geom.Axis(axis), &from, &to)
				s.lineEdges = append(s.lineEdges, scannedEdge{index{local[0] + x, local[1] + y, local[2] + z}, axis, crossedEdge{startsInside: from.inside}})
			}
		}
	}
}

func (s *scanner) isNearZero(i uint8, reach float32) bool {
	sample := s.sample(int(i))
	return math.Abs(sample.value) < float64(reach)*sample.gradient.Len()
}

func (s *scanner) knotAt(i, axis int, inside *signs) knot {
	sample := s.sample(i)
	if sample.isInside() != inside.has(i) { // it was outvoted
		return knot{value: math.NaN(), inside: inside.has(i)}
	}
	return knot{value: sample.value, slope: float64(s.gradients[0].D[axis][i]), gradient: sample.gradient, inside: sample.isInside()}
}

// keep makes vertices of an edge's roots, strictly between its ends and in order.
func (s *scanner) keep(e scannedEdge, roots []root) {
	l := &s.lines[roots[0].line]
	roots = s.withoutTrifles(roots, l.direction)
	first := s.patch.global(e.at)[e.axis]
	start, end := float64(s.planes[e.axis][first]), float64(s.planes[e.axis][first+1])
	if len(roots) > mostRoots || float64(len(roots)+2)*s.gap > end-start {
		s.doubts = append(s.doubts, l.origin.AddScaled(l.direction, (roots[0].along+roots[len(roots)-1].along)/2))
		roots = roots[:len(roots)%2]
	}
	if len(roots) == 0 {
		return
	}
	e.first, e.count = uint32(len(s.vertices)), uint8(len(roots))
	s.found = append(s.found, e)
	vertex, last := l.origin.Rounded(), float32(start)
	for i, r := range roots {
		at := s.bounds.Clamp(l.origin.AddScaled(l.direction, r.along)).Array()[e.axis]
		at = min(max(at, float64(last)+s.gap), end-s.gap*float64(len(roots)-i))
		last = float32(at) + 0
		vertex[e.axis] = last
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
			if (r.along-last.along)*steepness < s.gap || last.normal.Dot(r.normal) > smoothCosine {
				kept = kept[:len(kept)-1]
				continue
			}
		}
		kept = append(kept, r)
	}
	return kept
}

// list puts the edges that were found in the order of the patch's rows.
func (s *scanner) list() {
	p := s.patch
	if len(s.found) == 0 {
		return
	}
	p.needRows()
	for _, e := range s.found {
		p.rows[e.at[2]][e.at[1]].crossed[e.axis] |= 1 << e.at[0]
	}
	count := 0
	for z := range patchZ {
		for y := range patchY {
			r := &p.rows[z][y]
			for axis, crossed := range r.crossed {
				r.firstEdge[axis] = uint32(count)
				count += bits.OnesCount64(crossed)
			}
		}
	}
	p.edges = make([]crossedEdge, count)
	for _, e := range s.found {
		*p.edge(e.at[0], e.at[1], e.at[2], e.axis) = e.crossedEdge
	}
}
