package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/render/mesh/internal/simplify"
)

// A span is the triangles of a cell. They lie within it, meet its faces only in their chains, and do not cross.
type span struct {
	// A corner with innerBit counts among the inner points, and the others are vertices of the mesh.
	triangles [][3]uint32
	inner     []innerPoint
	// first is the place of the first triangle in the whole mesh, once that is assembled.
	first uint32
	// fault is what is wrong with them, and split the axis to halve the cell along for that, or -1.
	fault fault
	split int8
}

// A fault is a reason to split a cell. Each is worse than the one before.
type fault uint8

const (
	noFault fault = iota
	// inexact triangles may be further from the surface than the tolerance.
	inexact
	// A lid cuts across something thin, which goes on beyond it.
	lid
	// unspanned loops have no triangles, since those would cross.
	unspanned
)

const innerBit = 1 << 31

// A point of a crease that is beyond the cell may be moved into it by this share of what a sample may be off.
const clampShare = 0.7

// An innerPoint is a vertex strictly within a cell.
type innerPoint struct {
	at, normal [3]float32
	rank       simplify.Rank
	// tip is where a corner belongs, if that is beyond the cell.
	tip *[3]float32
}

// A knee is a point of a loop round a cell, anticlockwise as seen from outside the solid.
type knee struct {
	kink
	// point counts among the cell's points, and sides has a bit for each side of the cell that it lies on.
	point uint32
	sides uint8
	// facet is as a chain's, for the way to the next knee.
	facet int32
	sharp bool
}

// A spanner works out cells.
type spanner struct {
	*builder
	probe *probe

	cell *cell
	box  geom.Box
	// limit is how far a sample of a triangle may be from the surface.
	limit float64
	fault fault
	// points are the cell's own list. Those on its faces come first, and have vertices.
	points    [][3]float32
	onFaces   []uint32
	inner     []innerPoint
	triangles [][3]uint32

	links []link
	shard shard
	// knees has one for each point. The loops are runs of those on the faces.
	knees []knee
	loops [][]knee
	// spare is a stack of the facets that loops are cut into.
	spare []knee
	kinks []kink
	// landmarks are points of creases and corners, which the triangles must pass near.
	landmarks []geom.Vec
	// isMakeshift says that some loop could not be cut along its creases.
	isMakeshift bool
	// deepest is how far the triangles sag, or infinite if their normals do not tell that.
	deepest float64
	sides   []bool // at the straddles of the suspects
	ears    []ear
	// places has where each check of a triangle is.
	places, mends []mend
	remedies      []remedy
	unmended      [][3]uint32
	table         fillTable
	checks        []check
	samples       []sample
	suspects      []check

	triangleSlab slab[[3]uint32]
	innerSlab    slab[innerPoint]
}

func (s *spanner) span(c *cell) error {
	if c.isUnit() {
		c.span = span{triangles: s.plain(c), split: -1}
		return nil
	}
	s.cell, s.box, s.limit, s.fault = c, s.lattice.box(&c.extent), c.sampleLimit(), noFault
	s.probe.field, s.landmarks, s.deepest = *c.field, s.landmarks[:0], 0
	s.gatherLinks()
	if err := s.joinLinks(); err != nil {
		return err
	}
	// Each loop takes the first way that fits with those before it. That may leave the next no
	// room, and then all of them start from a plainer way.
	spanned, before := false, s.fault
	if s.isMakeshift = false; c.polyhedron != nil {
		s.goBackTo(mark{points: len(s.onFaces)})
		spanned = s.spanShards()
	}
	for first := 0; first < len(ways) && !spanned && c.polyhedron == nil; first++ {
		s.goBackTo(mark{points: len(s.onFaces), fault: before})
		s.isMakeshift = first >= faithfulWays
		spanned = !slices.ContainsFunc(s.loops, func(loop []knee) bool { return !s.spanLoop(loop, ways[first:]) })
	}
	if !spanned {
		s.goBackTo(mark{points: len(s.onFaces), fault: unspanned})
	} else if s.fault == noFault && (slices.ContainsFunc(c.witnesses, s.misses) || s.isMakeshift && (s.hasCreases() || !s.followsLandmarks())) {
		s.note(inexact)
	}
	if c.span = (span{fault: s.fault, split: int8(s.axisToSplit())}); spanned {
		c.span.triangles, c.span.inner = s.numbered(), s.innerSlab.copyOf(s.inner)
	}
	return nil
}

func (s *spanner) note(f fault) { s.fault = max(s.fault, f) }

// axisToSplit is the one along which the loops are longest, of those that may do some good.
func (s *spanner) axisToSplit() int {
	floor := int32(1)
	switch s.fault {
	case noFault:
		return -1
	case inexact:
		floor = s.tiny
	case lid, unspanned:
	}
	size := s.box.Size()
	reach := size
	if len(s.knees) > 0 && s.cell.witnesses == nil {
		loops := geom.Around(s.knees[0].at, 0)
		for i := range s.knees {
			loops = loops.With(s.knees[i].at)
		}
		reach = loops.Size().Max(size.Scale(0.25))
	}
	varies := cmp.Or(s.cell.varies, tape.AllAxes)
	// A prism is split lengthwise only if its neighbours are, which is what gives it so many knees.
	const crowded = 32
	if len(s.onFaces) > crowded {
		varies |= s.steppedAxes()
	}
	axis := s.cell.mostBlamed(times(reach, along(varies)), floor)
	if axis < 0 && s.fault == unspanned {
		axis = s.cell.mostBlamed(size, 1)
	}
	return axis
}

// steppedAxes are those along which the cell has edges that are square to them, between its ends.
func (s *spanner) steppedAxes() (axes tape.Kind) {
	for _, e := range s.cell.edges {
		for axis, at := range s.vertices[e.first] {
			if axis != int(e.axis) && s.box.Lo.At(axis) < float64(at) && float64(at) < s.box.Hi.At(axis) {
				axes |= 1 << axis
			}
		}
	}
	return axes
}

// A mark is how far a spanner has got.
type mark struct {
	points, inner, triangles int
	fault                    fault
}

func (s *spanner) mark() mark { return mark{len(s.points), len(s.inner), len(s.triangles), s.fault} }

func (s *spanner) goBackTo(m mark) {
	s.knees = s.knees[:m.points]
	s.points, s.inner, s.triangles, s.fault = s.points[:m.points], s.inner[:m.inner], s.triangles[:m.triangles], m.fault
}

func (s *spanner) spanLoop(loop []knee, ways []way) bool {
	start := s.mark()
	for i, way := range ways {
		if s.spare = s.spare[:0]; way(s, loop) && s.fits(loop, start.triangles) {
			if s.isMakeshift = s.isMakeshift || i >= faithfulWays; s.isMakeshift {
				s.deepest = math.Inf(1)
			}
			s.verify(loop, start)
			return true
		}
		s.goBackTo(start)
	}
	return false
}

// addInner adds a point, which it keeps clear of the cell's walls.
func (s *spanner) addInner(at, normal geom.Vec, rank simplify.Rank) knee {
	p := innerPoint{s.box.Grown(-s.gap).Clamp(s.bounds.Clamp(at)).Rounded(), normal.Rounded(), rank, nil}
	if moved := geom.Of(p.at).Sub(at); rank >= simplify.Crease && moved.Len() > clampShare*s.limit {
		s.note(inexact)
	}
	s.points, s.inner = append(s.points, p.at), append(s.inner, p)
	s.knees = append(s.knees, knee{kink: kink{geom.Of(p.at), normal, normal}, point: uint32(len(s.points) - 1)})
	return s.knees[len(s.knees)-1]
}

// addCorner adds a point, and remembers where it should be if the cell has no room for it.
func (s *spanner) addCorner(at geom.Vec) knee {
	corner := s.addInner(at, geom.Vec{}, simplify.Corner)
	if at = s.bounds.Clamp(at); corner.at.Sub(at).Len() > 2*s.gap {
		s.inner[len(s.inner)-1].tip = new(at.Rounded())
		if len(s.loops) > 1 { // the point may leave through another of them
			s.note(inexact)
		}
	}
	s.landmarks = append(s.landmarks, at)
	return corner
}

// numbered gives the triangles the mesh's vertices.
func (s *spanner) numbered() [][3]uint32 {
	triangles := s.triangleSlab.copyOf(s.triangles)
	for i := range triangles {
		for k, point := range triangles[i] {
			if int(point) < len(s.onFaces) {
				triangles[i][k] = s.onFaces[point]
			} else {
				triangles[i][k] = innerBit | (point - uint32(len(s.onFaces)))
			}
		}
	}
	return triangles
}
