package meshsdf

import (
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
)

// slabLeaves is the most that are searched for a slab. A region with more is too rough or too large to have a thin one.
const slabLeaves = 16

// Slabs implements [lookup.Linear].
func (f *Field) Slabs(regions []lookup.Region, slabs []lookup.Slab) {
	q, m := f.tree.Query(), spareSlabMemories.Get().(*slabMemory)
	defer q.Release()
	defer m.release()
	for i := range regions {
		m.set(i, regions[i].Slanted.Center)
	}
	q.Measure(&m.at, f.wants(bvh.Triangles), m.values[:len(regions)])
	for i := range regions {
		e := &m.enclosures[i]
		if e.begin(f, q, &regions[i], q.NearestOf(i), 0); !f.isWire {
			e.winding = q.WindingOf(i)
		}
		if slabs[i].Error = math.Inf(1); f.isWire || e.tangentGap() > 0 {
			e.findClearSlab(&slabs[i])
		}
		if e.least > 0 || f.isWire {
			continue
		}
		if slabs[i].Error = math.Inf(1); !e.isRough() {
			m.askSides(i, func() (crossingSlab, bool) { return e.findCrossingSlab(e.radius / 3) })
		}
	}
	m.finish(q, slabs)
}

// findClearSlab is for a region that may be clear of the surface. The distance is below the ceiling, and below that
// by no more than the shortfall of some rival.
func (e *enclosure) findClearSlab(s *lookup.Slab) {
	c := e.q.CeilingOf(e.near, &e.region)
	rivals, ok := e.q.Rivals(&e.region, c, slabLeaves, nil)
	if e.most = min(e.most, c.Most); !ok {
		e.findClearance(e.radius / 16)
		return
	}
	gap, shortfall := float32(c.Most), float32(0)
	for _, r := range rivals {
		gap, shortfall = min(gap, e.q.Gap(r)), max(shortfall, e.q.Shortfall(r))
	}
	e.least = max(e.least, float64(gap))
	e.setSlab(s, bvh.Plane{Height: c.Height - float64(shortfall)/2, Gradient: c.Gradient}, e.winding != 0, float64(shortfall)/2)
}

// setSlab moves a plane from the region's centre to that of its box.
func (e *enclosure) setSlab(s *lookup.Slab, p bvh.Plane, negates bool, doubt float64) {
	s.Value, s.Gradient, s.Error = p.Height+p.Gradient.Dot(e.box.Center().Sub(e.region.Center)), p.Gradient, doubt
	if negates {
		s.Value, s.Gradient = -s.Value, s.Gradient.Scale(-1)
	}
}

// A crossingSlab holds all of the surface that is near a region. Say that its two sides differ in sign. Then the
// surface is no nearer to a point than the slab is, and no further than the slab's other side.
type crossingSlab struct {
	bvh.Plane
	bvh.Relief
	// ahead and behind are points on its two sides.
	ahead, behind geom.Vec
	// These say that a side is not there, as in a sign's slab it need not be.
	noAhead, noBehind bool
}

// findCrossingSlab is false unless the surface keeps within thickest of the near triangle's plane.
func (e *enclosure) findCrossingSlab(thickest float64) (s crossingSlab, ok bool) {
	s.Gradient = e.tree.Normal(e.near)
	s.Height = s.Gradient.Dot(e.offset)
	s.Relief, ok = e.q.ReliefWithin(&e.region, math.Abs(s.Height)+e.region.Reach(s.Gradient)+1.25*thickest, s.Plane, slabLeaves)
	foot, standOff := e.region.Center.AddScaled(s.Gradient, -s.Height), thickest/8
	s.ahead, s.behind = foot.AddScaled(s.Gradient, s.Top+standOff), foot.AddScaled(s.Gradient, s.Bottom-standOff)
	return s, ok && max(s.Top, -s.Bottom) <= thickest && standOff > 0x1p-22*foot.Norm1()+e.q.Doubt(e.most) // the points may be rounded
}

// isBuried takes the winding numbers on the two sides. On the way through surface that all faces one way, they can
// only rise or only fall. So if they have one sign, it is all inside.
func (s *crossingSlab) isBuried(ahead, behind int32) bool {
	return !s.Folds && ahead != bvh.OnSurface && behind != bvh.OnSurface && int64(ahead)*int64(behind) > 0
}

// slabMemory gathers the points whose winding numbers are needed, so that they are found together.
type slabMemory struct {
	points     [3][2 * lookup.MaxRegions]float32
	at         [3][]float32
	values     [2 * lookup.MaxRegions]float32
	enclosures [lookup.MaxRegions]enclosure
	crossings  [lookup.MaxRegions]crossingSlab
	// Each region has asked for its centre, or for the two sides of its crossing slab, or for nothing.
	asked [lookup.MaxRegions]int
	count int
	// onlySigns says that the slabs are a sign's.
	onlySigns bool
}

var spareSlabMemories = sync.Pool{New: func() any {
	m := new(slabMemory)
	m.at = [3][]float32{m.points[0][:], m.points[1][:], m.points[2][:]}
	return m
}}

func (m *slabMemory) release() {
	for i := range m.enclosures { // so that the pool does not keep the mesh
		m.enclosures[i].Field, m.asked[i] = nil, 0
	}
	m.count, m.onlySigns = 0, false
	spareSlabMemories.Put(m)
}

func (m *slabMemory) set(i int, p geom.Vec) {
	m.points[0][i], m.points[1][i], m.points[2][i] = float32(p.X), float32(p.Y), float32(p.Z)
}

func (m *slabMemory) ask(region int, p geom.Vec) {
	m.set(m.count, p)
	m.count++
	m.asked[region]++
}

// isRough says that the near triangle's leaf is thick, and hardly larger than the region. That has no thin slab.
func (e *enclosure) isRough() bool {
	leaf := int(e.near / bvh.Width)
	return e.tree.Thickness(0, leaf) > e.radius/4 && e.tree.Box(0, leaf).Half.Len() < 3*e.radius
}

// askSides keeps the crossing slab of a region, if it has one.
func (m *slabMemory) askSides(region int, find func() (crossingSlab, bool)) {
	if s, ok := find(); ok {
		m.crossings[region] = s
		m.ask(region, s.ahead)
		m.ask(region, s.behind)
	}
}

// finish sets the intervals, and the slabs that waited for their signs.
func (m *slabMemory) finish(q *bvh.Query, slabs []lookup.Slab) {
	if m.count > 0 {
		q.Measure(&m.at, bvh.Signs, m.values[:m.count])
	}
	next := 0
	for i := range slabs {
		e, s := &m.enclosures[i], &slabs[i]
		if m.asked[i] == 1 {
			e.winding = q.WindingOf(next)
		}
		if s.Lo, s.Hi = e.interval(); m.asked[i] == 2 {
			e.signSlab(s, &m.crossings[i], q.WindingOf(next), q.WindingOf(next+1), m.onlySigns)
		}
		next += m.asked[i]
	}
}

// signSlab takes the winding numbers on the two sides.
func (e *enclosure) signSlab(s *lookup.Slab, c *crossingSlab, ahead, behind int32, onlySigns bool) {
	opposite := func(winding int32) int32 { return 1 - min(max(winding, -winding), 1) }
	if c.noAhead {
		ahead = opposite(behind)
	} else if c.noBehind {
		behind = opposite(ahead)
	}
	switch {
	case ahead == bvh.OnSurface || behind == bvh.OnSurface:
	case (ahead == 0) != (behind == 0):
		middle := bvh.Plane{Height: c.Height - (c.Top+c.Bottom)/2, Gradient: c.Gradient}
		e.setSlab(s, middle, behind == 0, (c.Top-c.Bottom)/2+2*e.q.Doubt(e.most))
		if onlySigns { // the field's own values may be outside it
			s.Lo, s.Hi = -math.MaxFloat32, math.MaxFloat32
		}
		value, reach := s.Value+s.Gradient.Dot(e.region.Center.Sub(e.box.Center())), e.region.Reach(s.Gradient)+s.Error
		s.Lo, s.Hi = max(s.Lo, table.Below(value-reach)), min(s.Hi, table.Above(value+reach))
	case !onlySigns && c.isBuried(ahead, behind), onlySigns && ahead != 0 && e.isAllBuried():
		s.Hi = -bvh.Tiny
	}
}

// isAllBuried shows that the surface in the region has the inside on both sides. It would else be taken for a hidden crack.
func (e *enclosure) isAllBuried() bool {
	s, ok := e.findCrossingSlab(e.radius)
	return ok && s.isBuried(e.q.Winding(s.ahead), e.q.Winding(s.behind))
}
