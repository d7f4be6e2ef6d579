package paint

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// leafSide is the size of the smallest cell, in squares of the lattice.
	leafSide = 4
	// bisections is how many times the step in which a border lies is halved.
	bisections = 4
	// itemWork is what a cell costs, in samples, and so does a jump that is no border.
	itemWork = 6
	// A leaf with so many overshoots is noise.
	noisy = 8
	// The lattice starts so many steps before the face, so that it misses borders at round numbers.
	phaseX, phaseY = 0.382, 0.414
)

// A cell is a rectangle of the lattice, whose step is the painter's Distance.
type cell struct{ x, y, width, height int }

// A step is an edge of the lattice, from (x, y) to the next point along an axis.
type step struct{ x, y, axis int32 }

// A jump is a step whose ends differ in colour. Bisection narrows it from the whole step.
type jump struct {
	step
	// start is the share of the step at which the part in hand begins.
	start    float64
	from, to meshio.RGB
	whole    int // the difference over all the step
	// leaf indexes the leaves in hand, and slot is the step's place in that one's crossings.
	leaf, slot int
}

// ahead is the point of the lattice that is some share of a step on from the start.
func (j *jump) ahead(share float64) (x, y float64) {
	if j.axis == 0 {
		return float64(j.x) + j.start + share, float64(j.y)
	}
	return float64(j.x), float64(j.y) + j.start + share
}

// A scan is the state of the search of one face.
type scan struct {
	// isSmooth says that the colour varies somewhere other than at a border.
	isSmooth bool
	// origin and the steps place the lattice in space.
	origin, stepX, stepY geom.Vec
	// The rest is scratch memory.
	samples [][3]float32
	sampled []meshio.RGB
	jumps   []jump
	leaves  []leaf
}

// A leaf is a cell that is sampled.
type leaf struct {
	cell
	// crossings has the node of each step that a border crosses, plus one.
	crossings [2 * (leafSide + 1) * (leafSide + 1)]int32
	hasBorder bool
	// slope is the most that the colour changes in one of the other steps.
	slope int
	// overshoots counts the samples within a step that are not between its ends.
	overshoots int
}

func slot(x, y, axis int) int { return 2*(y*(leafSide+1)+x) + axis }

func (s *surveyor) latticePoint(x, y float64) geom.Vec2 {
	return geom.XY((x-phaseX)*s.Distance, (y-phaseY)*s.Distance)
}

func (s *surveyor) rectangle(c cell) geom.Box2 {
	return geom.Box2{Lo: s.latticePoint(float64(c.x), float64(c.y)), Hi: s.latticePoint(float64(c.x+c.width), float64(c.y+c.height))}
}

// scanFace finds where borders cross the lattice, and witnesses to the colours elsewhere.
func (s *surveyor) scanFace(t *vm.Tape) error {
	s.isSmooth, s.witnessCells = false, s.witnessCells[:0]
	s.resetBorders()
	s.origin, s.stepX, s.stepY = s.frame.beneath(s.latticePoint(0, 0), s.depth), s.frame.x.Scale(s.Distance), s.frame.y.Scale(s.Distance)
	size := s.frame.size.Scale(1 / s.Distance)
	return s.scanCell(t, cell{0, 0, int(math.Ceil(size.X + phaseX)), int(math.Ceil(size.Y + phaseY))})
}

// split appends up to [vm.Lanes] parts of a cell, which are those that meet the face.
func (s *surveyor) split(parts []cell, c cell) []cell {
	side := leafSide
	for ((c.width+side-1)/side)*((c.height+side-1)/side) > vm.Lanes {
		side *= 2
	}
	for y := 0; y < c.height; y += side {
		for x := 0; x < c.width; x += side {
			part := cell{c.x + x, c.y + y, min(side, c.width-x), min(side, c.height-y)}
			if r := s.rectangle(part); !(r.Lo.Y > s.frame.top(min(max(s.frame.apex.X, r.Lo.X), r.Hi.X))) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func (s *surveyor) scanCell(t *vm.Tape, c cell) error {
	l := s.push()
	defer s.pop()
	var storage, leafStorage [vm.Lanes]cell
	var patches [vm.Lanes]patch
	parts, leaves := s.split(storage[:0], c), leafStorage[:0]
	if len(parts) == 0 {
		return nil
	}
	for lane, part := range parts {
		patches[lane] = s.frame.patch(s.rectangle(part), s.depth, s.depth)
	}
	bounds, work := s.boundPatches(t, patches[:len(parts)], s.painter, &l.trace), 0
	for lane, part := range parts {
		isLeaf := max(part.width, part.height) <= leafSide
		switch {
		case bounds[lane].look != varied:
			s.isSmooth = s.isSmooth || bounds[lane].look == blended
			s.witnessCells = append(s.witnessCells, witnessCell{part, 0})
			work += itemWork
		case isLeaf:
			leaves = append(leaves, part)
		default:
			if err := s.scanCell(l.trace.Simplify(lane, &l.tape), part); err != nil {
				return err
			}
		}
	}
	junctions := s.junctions
	work += s.scanLeaves(t, leaves)
	if err := s.ctx.Err(); err != nil {
		return err
	}
	// A junction is sure to be a vertex. Counting it now stops the search of noise early.
	return s.spend(work, s.junctions-junctions)
}

func (s *surveyor) addSample(x, y float64) {
	at := s.origin.AddScaled(s.stepX, x).AddScaled(s.stepY, y)
	s.samples = append(s.samples, [3]float32{})
	// One coordinate at a time, since a copy of all three would wait for these stores.
	last := &s.samples[len(s.samples)-1]
	last[0], last[1], last[2] = float32(at.X), float32(at.Y), float32(at.Z)
}

// scanLeaves samples every point of some cells, and returns the work.
func (s *surveyor) scanLeaves(t *vm.Tape, cells []cell) (work int) {
	s.samples, s.jumps, s.leaves = s.samples[:0], s.jumps[:0], s.leaves[:0]
	for _, c := range cells {
		for y := range c.height + 1 {
			for x := range c.width + 1 {
				s.addSample(float64(c.x+x), float64(c.y+y))
			}
		}
	}
	s.sampled = s.colors(t, s.samples, s.sampled)
	work = len(s.samples)
	colors := s.sampled
	for _, c := range cells {
		s.leaves = append(s.leaves, leaf{cell: c})
		s.findJumps(len(s.leaves)-1, colors)
		colors = colors[(c.width+1)*(c.height+1):]
	}
	work += s.bisectJumps(t)
	for i := range s.jumps {
		j := &s.jumps[i]
		l := &s.leaves[j.leaf]
		x, y := int(j.x)-l.x, int(j.y)-l.y
		isShared := j.axis == 0 && (y == 0 || y == l.height) || j.axis == 1 && (x == 0 || x == l.width)
		l.hasBorder, l.crossings[j.slot] = true, 1+s.crossing(j.step, s.latticePoint(j.ahead(0.5/(1<<bisections))), isShared)
	}
	for i := range s.leaves {
		l := &s.leaves[i]
		switch s.isSmooth = s.isSmooth || l.slope > 0; {
		case l.hasBorder:
			s.march(l)
		case l.overshoots >= noisy: // its slope would excuse any colour
			s.witnessCells = append(s.witnessCells, witnessCell{l.cell, 0})
		default:
			s.witnessCells = append(s.witnessCells, witnessCell{l.cell, l.slope})
		}
	}
	return work + itemWork*len(cells)
}

func (s *surveyor) findJumps(index int, colors []meshio.RGB) {
	l := &s.leaves[index]
	compare := func(x, y, axis int, from, to *meshio.RGB) {
		if d := difference(from, to); d > s.Shade {
			s.jumps = append(s.jumps, jump{step{int32(l.x + x), int32(l.y + y), int32(axis)}, 0, *from, *to, d, index, slot(x, y, axis)})
		} else {
			l.slope = max(l.slope, d)
		}
	}
	row := l.width + 1
	for y := range l.height + 1 {
		for x := range row {
			at := y*row + x
			if x < l.width && colors[at] != colors[at+1] {
				compare(x, y, 0, &colors[at], &colors[at+1])
			}
			if y < l.height && colors[at] != colors[at+row] {
				compare(x, y, 1, &colors[at], &colors[at+row])
			}
		}
	}
}

// bisectJumps keeps those that are borders: most of the difference stays within one small part of the
// step, and the last halving hardly lessens it. It returns the work.
func (s *surveyor) bisectJumps(t *vm.Tape) (work int) {
	length := 1.0
	for round := 1; round <= bisections && len(s.jumps) > 0; round++ {
		length /= 2
		s.samples = s.samples[:0]
		for i := range s.jumps {
			s.addSample(s.jumps[i].ahead(length))
		}
		s.sampled = s.colors(t, s.samples, s.sampled)
		kept := 0
		for i := range s.jumps {
			j, middle := &s.jumps[i], &s.sampled[i]
			before, after := difference(&j.from, middle), difference(middle, &j.to)
			d := max(before, after)
			if d > j.whole+s.Shade {
				s.leaves[j.leaf].overshoots++
			}
			if d <= s.Shade || 5*d < 3*j.whole || round == bisections && d < 4*min(before, after) {
				s.leaves[j.leaf].slope = max(s.leaves[j.leaf].slope, j.whole)
				work += itemWork
				continue
			}
			if kept++; kept <= i {
				s.jumps[kept-1] = *j
				j = &s.jumps[kept-1]
			}
			if before >= after {
				j.to = *middle
			} else {
				j.from, j.start = *middle, j.start+length
			}
		}
		s.jumps, work = s.jumps[:kept], work+len(s.samples)
	}
	return work
}
