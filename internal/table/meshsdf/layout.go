package meshsdf

import (
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Layout is a table of this package as plain data. Its value is Sign times how far the
// signed distance to the triangles is above Limit.
type Layout struct {
	Triangles   []geom.Triangle // they face outwards, and must not be changed
	Lo, Hi      [3]float32      // the corners of their box
	Sign, Limit float32
	nodes       []node
}

// A Box is a node of the tree round a mesh.
type Box struct {
	// Axes are of length 1, and the third is the cross product of the others.
	Axes         [3][3]float64
	Middle, Half [3]float64 // along them
	First        int        // of its triangles, which follow those of the boxes to its left
	Children     int        // the first of two, or 0 in a leaf
}

// LayoutOf reports false for a table of another kind.
func LayoutOf(t expr.Table) (Layout, bool) {
	switch t := t.(type) {
	case *Field:
		return Layout{t.triangles, t.bounds.lo, t.bounds.hi, 1, 0, t.nodes}, true
	case side:
		l, _ := LayoutOf(t.Field)
		if l.Limit = t.limit; t.above {
			l.Sign = -1
		}
		return l, true
	}
	return Layout{}, false
}

// Boxes is how many there are. The root is box 0.
func (l *Layout) Boxes() int { return len(l.nodes) }

// Box gives one of them.
func (l *Layout) Box(i int) Box {
	n, array := &l.nodes[i], vector.Array
	return Box{[3][3]float64{array(n.axes[0]), array(n.axes[1]), array(n.axes[2])}, array(n.middle), array(n.half), int(n.first), int(n.children)}
}
