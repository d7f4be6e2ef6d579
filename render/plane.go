package render

import (
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A linear is a*u + b*v + c.
type linear struct{ a, b, c float64 }

func (f linear) at(u, v float64) float64 { return f.a*u + f.b*v + f.c }

// A planeView is a plane across one axis, as a projection sees it. The ray through (u, v) meets it
// at the point target + offsets/divisor.
type planeView struct {
	*projection
	axis    int
	at      float64
	offsets [3]linear
	divisor linear
	// facing is above zero if the eye is on the side of the lesser coordinates.
	facing float64
}

func (proj *projection) seePlane(axis int, at float64) planeView {
	right, up, forward, height := proj.right.At(axis), proj.up.At(axis), proj.forward.At(axis), at-proj.target.At(axis)
	p := planeView{
		projection: proj, axis: axis, at: at, facing: forward + proj.spread*height,
		divisor: linear{right * proj.spread, up * proj.spread, forward},
	}
	for i, f := range proj.forward.Array() {
		p.offsets[i] = linear{proj.right.At(i)*p.facing - right*f, proj.up.At(i)*p.facing - up*f, height * f}
	}
	return p
}

func (p *planeView) isEdgeOn() bool { return p.facing*p.facing < 1e-8 }

// others are the axes that lie in the plane.
func (p *planeView) others() [2]int { return [2]int{(p.axis + 1) % 3, (p.axis + 2) % 3} }

// A planeRow is the line in which a row of pixels meets a plane. The camera does not roll, so
// the depth is the same all along it, and each of the two coordinates changes evenly.
type planeRow struct {
	// k is one over the divisor.
	k           float64
	start, step [2]float64
}

// rowAt is for a plane whose divisor is the same along a row. It is false if the plane is behind the eye there, or is edge on.
func (p *planeView) rowAt(y int) (row planeRow, isSeen bool) {
	u, v := p.centreOf(0, y)
	row.k = 1 / p.divisor.at(u, v)
	for i, axis := range p.others() {
		row.start[i], row.step[i] = p.target.At(axis)+p.offsets[axis].at(u, v)*row.k, p.offsets[axis].a*row.k*p.pixel
	}
	return row, !p.isEdgeOn() && row.k*p.facing > 0
}

// mapping is the plane within some bounds. What lies beyond them is taken to their edge.
func (p *planeView) mapping(within Box) planeMapping {
	g := expr.NewGraph()
	number := func(v float64) expr.ID { return g.Const(float32(v)) }
	formula := func(f linear) expr.ID {
		return g.Binary(expr.Add, g.Binary(expr.Add, g.Binary(expr.Mul, expr.X, number(f.a)), g.Binary(expr.Mul, expr.Y, number(f.b))), number(f.c))
	}
	var point [3]expr.ID
	point[p.axis] = number(p.at)
	for _, i := range p.others() {
		coordinate := g.Binary(expr.Add, g.Binary(expr.Div, formula(p.offsets[i]), formula(p.divisor)), number(p.target.At(i)))
		point[i] = g.Binary(expr.Min, g.Binary(expr.Max, coordinate, number(within.Lo[i])), number(within.Hi[i]))
	}
	return planeMapping{p.window(), vm.Compile(g.Formula(point[:]...)).Tape()}
}

// centreOf is the u and v of a pixel.
func (proj *projection) centreOf(x, y int) (u, v float64) {
	return (float64(2*x+1-proj.size.X))*proj.pixel/2 - proj.offset[0], float64(proj.size.Y-2*y-1)*proj.pixel/2 - proj.offset[1]
}

// uncovered is how much of a pixel the model leaves.
func (gb *gBuffer) uncovered(index int) float64 { return 1 - float64(gb.colors[index][3])/255 }
