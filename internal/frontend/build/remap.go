package build

import (
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Axes are the coordinates that leave a shape where it is.
var Axes = [3]expr.ID{expr.X, expr.Y, expr.Z}

// A remap is target with x, y and z replaced. In the working graph it is a placeholder: the
// variable with index -1 stands for the first remap, -2 for the second, and so on.
type remap struct {
	target      expr.ID
	coordinates [3]expr.ID
	// mark is one more than an index into the builder's marks, or 0.
	mark int32
	// probe is one more than an index into the builder's probes, or 0.
	probe int32
}

// Remap gives target with x, y and z replaced, as one placeholder. Substituting at once would take
// quadratic time in a loop that turns all that it has built so far; this way it is copied once, at the end.
func (b *Builder) Remap(target expr.ID, coordinates [3]expr.ID) expr.ID {
	if _, isConstant := b.Graph.Constant(target); isConstant || coordinates == Axes {
		return target
	}
	const cost = 8
	b.Budget.Spend(cost)
	return b.placeholder(remap{target: target, coordinates: coordinates})
}

func (b *Builder) placeholder(m remap) expr.ID {
	b.remaps = append(b.remaps, m)
	return b.Graph.Var(-len(b.remaps))
}

func isPlaceholder(n expr.Node) bool { return n.Op == expr.Var && n.Index() < 0 }

func (b *Builder) remapOf(placeholder expr.Node) remap { return b.remaps[-placeholder.Index()-1] }
