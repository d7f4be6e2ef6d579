package specialize

import (
	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// clampBlends stops blended shapes counting beyond the blend's reach.
//
// A blended union holds max(fillet(a, b), gate), where the gate is high unless a and b
// are both small. The fillet needs their values, and so a large tile would keep every
// shape that might be the nearest. But it needs them only while they are small, so
// min(a, reach) will do, and that drops all shapes but those close by.
func clampBlends(f expr.Formula) expr.Formula {
	c := &clamper{Graph: f.Graph, limits: make([]float32, f.Graph.Len())}
	for id := range c.limits {
		c.limits[id] = -f32.Inf
	}
	for _, id := range f.Outputs {
		c.limits[id] = 0
	}
	for id := expr.ID(c.Len() - 1); id >= 0; id-- {
		if c.limits[id] > -f32.Inf && !c.Node(id).IsLeaf() {
			c.pushDown(id)
		}
	}
	if c.roles == nil {
		return f
	}
	// Each cut is above the last, so that intervals show all but the first of a chain to do nothing.
	rise := float32(0)
	return f.Rewrite(func(g *expr.Graph, id expr.ID, n expr.Node) expr.ID {
		if limit, r := c.limits[id], c.intervals[id]; c.roles[id] == blended && r.Lo < limit && limit < r.Hi {
			rise += 0x1p-20
			return g.Binary(expr.Min, g.Add(n), g.Const(limit+f32.Abs(limit)*(0x1p-10+rise)))
		}
		return g.Add(n)
	})
}

type clamper struct {
	*expr.Graph
	// A node's value must be right where it is below its limit. Elsewhere any will do that is not.
	limits []float32
	// These are made when the first gate is found.
	roles     []role
	intervals []expr.Interval

	inner []expr.ID // the nodes of the blend that is being examined
}

// A role is a set of the parts that a node plays in gated blends.
type role uint8

const (
	blended role = 1 << iota // it is an a or a b, and is cut unless it has another role
	inBlend                  // a blend relies on its value, whatever its limit
)

func (c *clamper) need(id expr.ID, limit float32) { c.limits[id] = max(c.limits[id], limit) }

func (c *clamper) pushDown(id expr.ID) {
	n := c.Node(id)
	limit := c.limits[id]
	switch {
	case limit == f32.Inf:
	case n.Op == expr.Max && c.isGate(n.B, n.A):
		c.need(n.B, limit)
		return
	case n.Op == expr.Max && c.isGate(n.A, n.B):
		c.need(n.A, limit)
		return
	case n.Op == expr.Min, n.Op == expr.Max, n.Op == expr.NanFill:
	case c.monotonicOperand(n) >= 0 && !c.isPrimitive(c.monotonicOperand(n)):
		if operand, inner, ok := throughConstant(c.Graph, n, test{limit: limit}); ok && !inner.above {
			c.need(operand, inner.limit)
			return
		}
		fallthrough
	default:
		limit = f32.Inf
	}
	c.need(n.A, limit)
	c.need(n.B, limit)
}

// monotonicOperand gives the operand that n only shifts or scales up, or else -1.
func (c *clamper) monotonicOperand(n expr.Node) expr.ID {
	if n.IsLeaf() {
		return -1
	}
	k, onLeft := c.Constant(n.A) // where an op that commutes has it
	switch _, onRight := c.Constant(n.B); {
	case onLeft && (n.Op == expr.Add || n.Op == expr.Mul && k > 0):
		return n.B
	case onRight && n.Op == expr.Sub:
		return n.A
	}
	return -1
}

// isPrimitive saves working out limits that could reach no blend.
func (c *clamper) isPrimitive(id expr.ID) bool {
	n := c.Node(id)
	return n.Op != expr.Min && n.Op != expr.Max && n.Op != expr.NanFill && c.monotonicOperand(n) < 0
}

// isGate reports whether gate is max(a, b), shifted and scaled, and blend is a function of
// a and b alone. If so, a cut in either can change the blend only where the gate hides it.
func (c *clamper) isGate(gate, blend expr.ID) bool {
	const mostSteps = 3
	for step := 0; step < mostSteps && c.monotonicOperand(c.Node(gate)) >= 0; step++ {
		gate = c.monotonicOperand(c.Node(gate))
	}
	n := c.Node(gate)
	c.inner = c.inner[:0]
	if n.Op != expr.Max || blend <= max(n.A, n.B) || !c.isMadeOf(blend, n.A, n.B) {
		return false
	}
	if c.roles == nil {
		c.roles, c.intervals = make([]role, c.Len()), c.Ranges()
	}
	if c.intervals[blend].NaN != expr.NeverNaN { // the gate would not hide that
		return false
	}
	for _, id := range c.inner {
		c.roles[id] |= inBlend
	}
	for _, id := range [...]expr.ID{n.A, n.B} {
		if !c.Node(id).IsLeaf() {
			c.roles[id] |= blended
		}
	}
	return true
}

func (c *clamper) isMadeOf(id, a, b expr.ID) bool {
	const largestBlend = 64
	n := c.Node(id)
	if id == a || id == b || n.Op == expr.Const {
		return true
	}
	c.inner = append(c.inner, id)
	return len(c.inner) <= largestBlend && !n.IsLeaf() && id > min(a, b) && c.isMadeOf(n.A, a, b) && (n.B == n.A || c.isMadeOf(n.B, a, b))
}
