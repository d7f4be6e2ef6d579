package bead

import (
	"context"
	"math"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
)

// A checker tests points that must be hidden: in the solid, or in another bead.
type checker struct {
	tolerance float64
	heights   func([]geom.Vec) []float64
	// covers has one for each run.
	covers  []cover
	points  []geom.Vec
	checks  []check
	misfits []Misfit
}

// A check says how far outside the solid a point may be.
type check struct {
	Misfit
	slack float64
	// run is the number of the one whose surface it is on, or -1.
	run int
}

// addStrip takes rows of points across the toes and the back, from one ring of a run to another. They are close together, since
// the crease, or one with a third face, may be a thin slit.
func (c *checker) addStrip(run int, a, b ring) {
	if a.Depth != 0 || b.Depth != 0 {
		return
	}
	n, size, length := len(a.points), b.size(), 0.0
	for k := coarse; k <= n; k++ {
		length = max(length, a.points[k%n].Sub(b.points[k%n]).Len())
	}
	rows := min(1+math.Ceil(4*length/size), 32)
	for row := 1.0; row <= rows; row++ {
		at := func(k int) geom.Vec { return a.points[k%n].Scale(1-row/rows).AddScaled(b.points[k%n], row/rows) }
		least := 0.0
		if a.isOnSide && row == 1 || b.isOnSide && row >= rows-1 { // a side need not be flat
			least = 4*c.tolerance + size/7
		}
		add := func(p geom.Vec, slack float64) {
			c.add(p, check{Misfit{From: a.Mark, To: b.Mark}, max(slack, least), run})
		}
		for _, toe := range [...][2]int{{coarse, coarse + 1}, {n, n - 1}} {
			add(at(toe[0]), 4*c.tolerance+size/50)
			add(at(toe[0]).Add(at(toe[1])).Scale(0.5), 2*c.tolerance+size/100)
		}
		for k := coarse + 1; k < n-1; k++ {
			from, line := at(k), at(k+1).Sub(at(k))
			parts := min(math.Ceil(16*line.Len()/size), 16)
			for part := 0.0; part < parts; part++ {
				add(from.AddScaled(line, part/parts), 0)
			}
		}
	}
}

// addEnd takes points just beyond a tube's cap, from a little under its front to its hub.
func (c *checker) addEnd(tip ring, way float64) {
	const parts = 8
	for _, p := range tip.points[1:coarse] {
		toHub := tip.points[tip.hub()].Sub(p)
		for k := range parts {
			depth := max(float64(k)/parts*toHub.Len(), 4*c.tolerance+tip.size()/30)
			c.add(p.AddScaled(toHub.Unit(), depth).AddScaled(tip.Along(), way*c.tolerance), check{Misfit{From: tip.Mark, To: tip.Mark}, 0, -1})
		}
	}
}

func (c *checker) add(p geom.Vec, k check) {
	const batch = 1 << 12
	if c.points, c.checks = append(c.points, p), append(c.checks, k); len(c.points) == batch {
		c.flush()
	}
}

func (c *checker) flush() {
	for i, height := range c.heights(c.points) {
		k := c.checks[i]
		isKnown := len(c.misfits) > 0 && c.misfits[len(c.misfits)-1] == k.Misfit
		if height > k.slack && !isKnown && !c.isCovered(c.points[i], k.run) {
			c.misfits = append(c.misfits, k.Misfit)
		}
	}
	c.points, c.checks = c.points[:0], c.checks[:0]
}

func (c *checker) isCovered(p geom.Vec, own int) bool {
	for run, cover := range c.covers {
		if run != own && cover.holds(p) {
			return true
		}
	}
	return false
}

// A cover is a tube, which may hide a fault of another.
type cover struct {
	rings []ring
	box   geom.Box
	tree  func() *bvh.Tree
}

func (r Run) cover() cover {
	tube := r.tube(coarse, 0)
	box := geom.Around(tube[0].points[0], 0)
	for _, g := range tube {
		for _, p := range g.points {
			box = box.With(p)
		}
	}
	return cover{tube, box, sync.OnceValue(func() *bvh.Tree {
		tree, _ := bvh.New(context.Background(), r.appendTriangles(nil, tube, false)) // which never ends
		return tree
	})}
}

func (c cover) holds(p geom.Vec) bool {
	if !c.box.Surrounds(p) {
		return false
	}
	query := c.tree().Query()
	defer query.Release()
	return query.Winding(p) > 0
}
