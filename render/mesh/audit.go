package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// A descent takes at most this many steps, and a search by intervals this many passes.
	descentSteps, searchPasses = 24, 48
	// A field that bends may reach zero this much sooner than its tangent does.
	bendAllowance = 2
)

// An audit looks into the cells that no edge has shown a surface in, for a wire or a speck.
// Intervals clear most. In the rest it follows the gradient towards the other side, or
// where there is none, it subdivides.
type audit struct {
	*probe
	descents []descent
	doubts   []geom.Vec
}

// A descent is one cell's search for the side that its corners are not on.
type descent struct {
	box    geom.Box
	inside bool
	at     geom.Vec
	// heading is the last step's direction, and turns how often it has turned back at a zero.
	heading geom.Vec
	turns   int
	// deepest is the best point yet on the other side, if depth is above zero.
	deepest geom.Vec
	depth   float64
}

// run audits a block, and appends the places that it finds to doubts.
func (a *audit) run(p *probe, corner, size index, inside *signs, found []scannedEdge, local index, doubts []geom.Vec) []geom.Vec {
	a.probe, a.doubts, a.descents = p, doubts, a.descents[:0]
	var crossed signs
	for _, e := range found {
		if e.count > 1 { // the others show in the signs
			x, y, z := e.at[0]-local[0], e.at[1]-local[1], e.at[2]-local[2]
			for k := range 8 {
				if k>>e.axis&1 == 0 && x >= k&1 && y >= k>>1&1 && z >= k>>2 {
					crossed[z-k>>2] |= 1 << (8*(y-k>>1&1) + x - k&1)
				}
			}
		}
	}
	var batch [vm.Lanes]index
	var sides [vm.Lanes]bool
	n := 0
	flush := func() {
		a.Intervals(a.tape, &a.boxes, n, a.intervals[:], nil)
		for lane, cell := range batch[:n] {
			if !a.isSettled(lane, sides[lane]) {
				box := a.cellBox(cell)
				if a.cut {
					box = geom.Box{Lo: a.bounds.Clamp(box.Lo), Hi: a.bounds.Clamp(box.Hi)}
				}
				a.descents = append(a.descents, descent{box: box, inside: sides[lane], at: box.Center()})
			}
		}
		n = 0
	}
	for z := range size[2] {
		all, some := inside[z]&inside[z+1], inside[z]|inside[z+1]
		all, some = all&(all>>8), some|some>>8
		all, some = all&(all>>1), some|some>>1
		for y := range size[1] {
			for x := range size[0] {
				if bit := uint64(1) << (8*y + x); (all|^some)&^crossed[z]&bit != 0 {
					batch[n], sides[n] = index{corner[0] + x, corner[1] + y, corner[2] + z}, all&bit != 0
					for axis, first := range batch[n] {
						a.boxes[axis].Lo[n], a.boxes[axis].Hi[n] = a.planes[axis][first], a.planes[axis][first+1]
					}
					if n++; n == vm.Lanes {
						flush()
					}
				}
			}
		}
	}
	if n > 0 {
		flush()
	}
	a.descend()
	return a.doubts
}

func (a *audit) isSettled(lane int, inside bool) bool {
	if inside {
		return a.intervals[0].At(lane).Inside()
	}
	return a.intervals[0].At(lane).Outside()
}

func (a *audit) descend() {
	for step := 0; len(a.descents) > 0; step++ {
		for i := range a.descents {
			a.ask(a.descents[i].at)
		}
		going := a.descents[:0]
		for i, s := range a.answer() {
			d := a.descents[i]
			switch slope := s.gradient.Len(); {
			case d.box.Size().X*d.box.Size().Y*d.box.Size().Z == 0: // it is beyond the bounds
			case step == 0 && !(slope > 0 && slope <= math.MaxFloat32):
				a.subdivide(&d)
			case d.advance(&s, a.gap) && step < descentSteps:
				going = append(going, d)
			case d.depth > 0:
				a.doubts = append(a.doubts, d.deepest)
			}
		}
		a.descents = going
	}
}

// advance takes a step of Newton's method within the box, or reports that there is no use.
func (d *descent) advance(s *sample, gap float64) bool {
	height, down := s.value, s.gradient.Scale(-1)
	if d.inside {
		height, down = -height, s.gradient
	}
	distance := height / down.Len()
	if -distance > gap/2 { // across: go on to the middle of whatever this is
		if -distance <= d.depth {
			return false
		}
		d.deepest, d.depth, d.at = s.at, -distance, d.box.Clamp(s.at.AddScaled(down.Unit(), -distance))
		return true
	}
	// fall is the most that the tangent plane drops within the box, and free the ways that it can.
	fall, free, lo, hi := 0.0, down.Array(), d.box.Lo.Sub(s.at).Array(), d.box.Hi.Sub(s.at).Array()
	for axis, slope := range free {
		drop := max(slope*lo[axis], slope*hi[axis])
		if fall += drop; drop <= math.Abs(slope)*gap/4 {
			free[axis] = 0
		}
	}
	if distance < 2*gap && down.Unit().Dot(d.heading) < -smoothCosine {
		d.turns++
	}
	along := geom.FromArray(free)
	if d.depth > 0 || d.turns > 1 || !(height < bendAllowance*fall) || along == (geom.Vec{}) {
		return false
	}
	d.heading = down.Unit()
	d.at = d.box.Clamp(s.at.AddScaled(along, (height+gap*down.Len())/along.Dot(along)))
	return true
}

// subdivide goes depth first. It ends when it finds the other side, or a box no larger than the
// gap that is still unsettled, which is a contact. If it runs out of work, the cell is in doubt.
func (a *audit) subdivide(d *descent) {
	open := []geom.Box{d.box}
	for range searchPasses {
		if len(open) == 0 {
			return
		}
		parts := append(make([]geom.Box, 0, vm.Lanes), open[len(open)-1])
		open = open[:len(open)-1]
		if size := parts[0].Size(); max(size.X, size.Y, size.Z) < 2*a.gap {
			return
		}
		for len(parts) < vm.Lanes {
			parts = halved(parts)
		}
		for lane, part := range parts {
			a.setBox(lane, part)
			center := part.Center().Rounded()
			a.points.Set(lane, center[0], center[1], center[2])
		}
		a.Intervals(a.tape, &a.boxes, vm.Lanes, a.intervals[:], nil)
		a.Batch(a.tape, &a.points, vm.Lanes, a.values[:])
		for lane, part := range parts {
			if a.values[0].IsInside(lane) != d.inside {
				a.doubts = append(a.doubts, part.Center())
				return
			}
			if !a.isSettled(lane, d.inside) {
				open = append(open, part)
			}
		}
	}
	if len(open) > 0 {
		a.doubts = append(a.doubts, open[len(open)-1].Center())
	}
}

// halved cuts each of some equal boxes across its longest side.
func halved(boxes []geom.Box) []geom.Box {
	size, axis := boxes[0].Size().Array(), 0
	for other := range size {
		if size[other] > size[axis] {
			axis = other
		}
	}
	half := geom.Axis(axis).Scale(size[axis] / 2)
	for i, b := range boxes {
		boxes[i].Hi = b.Hi.Sub(half)
		boxes = append(boxes, geom.Box{Lo: b.Lo.Add(half), Hi: b.Hi})
	}
	return boxes
}
