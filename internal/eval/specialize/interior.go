package specialize

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/opcode"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Interior returns a formula whose outputs have the values and gradients of f's wherever
// those are below zero. Elsewhere they are only not below zero, or NaN where f's are.
//
// Normals are taken just inside the surface. There a union can drop each operand that is
// outside, as [Signs] does, without knowing which is the nearest.
//
// The search for that point needs only signs, so the values that come from a [table.Solid] are right
// only when gradients are asked for too.
func Interior(f expr.Formula) expr.Formula {
	old, idle := f.Graph, newIdlers(f.Graph)
	wanted := make([][numNeeds]bool, old.Len())
	for _, id := range f.Outputs {
		wanted[id][negative] = true
	}
	for id := expr.ID(old.Len() - 1); id >= 0; id-- {
		n := old.Node(id)
		for p := numNeeds - 1; p >= whole && !n.IsLeaf(); p-- {
			if !wanted[id][p] {
				continue
			}
			sole, isSole := idle.soleOperand(n, 0)
			solid, at := solidOf(old, n)
			switch _, inner := p.through(old, n); {
			case p == negative && isSole:
				wanted[sole][p] = true
			case p == negative && !wanted[id][whole] && solid != nil:
				wanted[at[0]][whole], wanted[at[1]][whole], wanted[at[2]][whole] = true, true, true
			case inner == whole && p != whole:
				wanted[id][p], wanted[id][whole] = false, true
			default:
				wanted[n.A][inner], wanted[n.B][inner] = true, true
			}
		}
	}

	// Nodes are made in their old order, which is what breaks a tie between gradients.
	g, ops := old.Derive(), relaxed(old)
	made := make([][numNeeds]expr.ID, old.Len())
	for id := range expr.ID(old.Len()) {
		g.Inherit(old, id)
		for p, n := whole, old.Node(id); p < numNeeds; p++ {
			switch op, inner := p.through(old, n); {
			case !wanted[id][p]:
				made[id][p] = made[id][whole]
			case n.IsLeaf():
				made[id][p] = g.Add(n)
			case p == whole:
				made[id][p] = g.Binary(ops[id], made[n.A][whole], made[n.B][whole])
			case n.Op == expr.Lookup || n.Op == expr.Sub:
				solid, at := solidOf(old, n)
				if made[id][p] = g.Lookup(solid, made[at[0]][whole], made[at[1]][whole], made[at[2]][whole]); n.Op == expr.Sub {
					made[id][p] = g.Binary(n.Op, made[id][p], g.Add(old.Node(n.B)))
				}
			default:
				if sole, isSole := idle.soleOperand(n, 0); isSole && p == negative {
					made[id][p] = made[sole][p]
				} else {
					made[id][p] = g.Binary(op, made[n.A][inner], made[n.B][inner])
				}
			}
		}
	}
	outputs := make([]expr.ID, len(f.Outputs))
	for i, id := range f.Outputs {
		outputs[i] = made[id][negative]
	}
	return g.Formula(outputs...)
}

// solidOf takes apart a lookup, or one less a number above zero, and gives a quicker table for where that is below zero, or nil.
func solidOf(g *expr.Graph, n expr.Node) (quicker expr.Table, at [3]expr.ID) {
	if n.Op == expr.Sub {
		capped, at := lookupOf[table.Capped](g, g.Node(n.A))
		if amount, ok := g.Constant(n.B); ok && amount > 0 && capped != nil {
			return capped.Cap(amount, true), at
		}
	} else if solid, at := lookupOf[table.Solid](g, n); solid != nil {
		return solid.Interior(), at
	}
	return nil, at
}

// A needed says which of a node's values must be right.
type needed int8

const (
	whole needed = iota
	negative
	positive
	numNeeds
)

// through gives an op that gets the part of n right, and the part that it needs of the operands.
func (p needed) through(g *expr.Graph, n expr.Node) (expr.Op, needed) {
	switch {
	case p == whole:
	case n.Op == expr.Min && p == negative:
		return opcode.UnionSign, p
	case n.Op == expr.Max && p == positive:
		return opcode.IntersectionSign, p
	case n.Op == expr.Min, n.Op == expr.Max, n.Op == expr.NanFill:
		return n.Op, p
	case n.Op == expr.Neg:
		return n.Op, negative + positive - p
	case n.Op == expr.Mul:
		if scale, ok := g.Constant(n.A); ok && scale > 0 && f32.IsFinite(scale) {
			return n.Op, p
		}
	}
	return n.Op, whole
}
