package pathsdf

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A signTable is -1, 0 or 1, unless gradients are asked for. It measures only from points that are on the boundary.
type signTable struct{ *Outline }

// Sign implements [table.Signed].
func (o *Outline) Sign() expr.Table {
	if o.IsEmpty() {
		return o
	}
	return signTable{o}
}

func (t signTable) Eval(at *[3][]float32, values []float32, gradient *[3][]float32) {
	if gradient != nil {
		t.Outline.Eval(at, values, gradient)
		return
	}
	var doubtful [lookup.MaxPoints]uint8
	a := t.atlas()
	if t.signCluster(a, at[0][:len(values)], at[1][:len(values)], values) {
		return
	}
	n, ok := t.shadeInVector(a, at[0], at[1], values, &doubtful)
	if !ok {
		n = a.shadeAll(at[0], at[1], values, &doubtful)
	}
	for _, i := range doubtful[:n] {
		p := geom.XY(float64(at[0][i]), float64(at[1][i]))
		var s shade
		if owner := a.ownerAt(p); owner >= firstInstance {
			s = t.instances[owner-firstInstance].shadeAt(p)
		} else {
			s = t.shadeUnder(0, &geom.Box2{Lo: p, Hi: p})
		}
		values[i] = s.sign()
		if s == mixed {
			values[i] = float32(cmp.Compare(float32(t.nearestTo(p).value), 0))
		}
	}
}

// shadeAt is mixed only if p may be right on the boundary.
func (f *instance) shadeAt(p geom.Vec2) shade {
	p = f.onGrid(p.Sub(f.at))
	c := f.cellAt(p, forSigns)
	for _, i := range c.crossing() {
		if arc := &f.arcs[i]; math.Abs(arc.power(arc.local(p))) <= contactDistance {
			return mixed
		}
	}
	return shadeOf(f.isInside(c, p))
}

// Range stops as soon as it knows which signs the box has, and bounds the distance only roughly.
func (t signTable) Range(lo, hi [3]float32) (least, most float32) {
	// A box with one shade clears the boundary by a share of a step, and no grid has steps as fine as this.
	const clearance, rounding = 0x1p-70, 1 + 0x1p-20
	b, root := planar(lo, hi), &t.nodes[0]
	deepest, furthest := float32(-fastMax(root.depth*rounding, 1)), float32(fastMax(root.furthest(&b).Dot(geom.XY(rounding, rounding)), 1))
	switch t.shadeOver(&b) {
	case outside:
		return clearance, furthest
	case inside:
		return deepest, -clearance
	}
	return deepest, furthest
}

// shadeOver is the shade of a whole box.
func (o *Outline) shadeOver(b *geom.Box2) shade {
	switch owner := o.atlas().ownerOver(b); owner {
	case noInstance:
		return outside
	case severalInstances:
		return o.shadeUnder(0, b)
	default:
		return o.instances[owner-firstInstance].shadeOver(b)
	}
}

// shadeUnder takes only the instances under node i.
func (o *Outline) shadeUnder(i int32, b *geom.Box2) shade {
	switch g := &o.nodes[i]; {
	case !g.box.Overlaps(*b):
		return outside
	case g.right == 0:
		return o.instances[g.instance].shadeOver(b)
	default:
		if s := o.shadeUnder(i+1, b); s != outside {
			return s
		}
		return o.shadeUnder(g.right, b)
	}
}

func (f *instance) shadeOver(b *geom.Box2) shade {
	// The boundary reaches each side of its box.
	if own := &f.padded; b.Lo.X < own.Lo.X && own.Hi.X < b.Hi.X && (b.Lo.Y < own.Lo.Y || own.Hi.Y < b.Hi.Y) ||
		b.Lo.Y < own.Lo.Y && own.Hi.Y < b.Hi.Y && (b.Lo.X < own.Lo.X || own.Hi.X < b.Hi.X) {
		return mixed
	}
	over := geom.Box2{Lo: f.onGrid(b.Lo.Sub(f.at)), Hi: f.onGrid(b.Hi.Sub(f.at))}
	// A box that is no wider than a square of the shortcuts is in the cells of its corners.
	if size := over.Size(); fastMax(size.X, size.Y) > 2*f.cache().half || !hasShortcut(over.Lo) || !hasShortcut(over.Hi) {
		return f.shadeIn(f.cellAround(&over, forSigns), &over)
	}
	var seen [4]*cell
	s := outside
	for k, corner := range [...]geom.Vec2{over.Lo, over.Hi, {X: over.Lo.X, Y: over.Hi.Y}, {X: over.Hi.X, Y: over.Lo.Y}} {
		seen[k] = f.shortcut(corner, forSigns)
		if slices.Contains(seen[:k], seen[k]) {
			continue
		}
		s = f.shadeIn(seen[k], &over)
		if beyond := seen[0].box().Hi; s == mixed || over.Hi.X < beyond.X && over.Hi.Y < beyond.Y {
			break
		}
	}
	return s
}

// shadeIn is the shade of the part of a box that is in a cell.
func (f *figure) shadeIn(c *cell, b *geom.Box2) shade {
	switch {
	case c.crossings == 0:
		return shadeOf(c.inside)
	case 8*c.half <= fastMin(b.Hi.X-b.Lo.X, b.Hi.Y-b.Lo.Y): // the boundary is in the box, or close by
		return mixed
	case c.isLeaf:
		part := c.overlap(b)
		center, half := part.Center(), part.Size().Scale(0.5)
		for _, i := range c.crossing() {
			if f.arcs[i].mayMeet(center, half) {
				return mixed
			}
		}
		return shadeOf(f.isInside(c, center))
	}
	// With no boundary in them, the quarters all have one shade.
	s := outside
	for quarter := 0; quarter < 4 && s != mixed; quarter++ {
		if c.quarterMeets(quarter, b) {
			s = f.shadeIn(f.child(c, quarter), b)
		}
	}
	return s
}
