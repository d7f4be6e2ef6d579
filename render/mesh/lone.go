package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// longestPlacing is more instructions than it takes to move, turn and copy a mesh.
const longestPlacing = 128

// A loneMesh is all that is left of a tape in some box: a multiple of the distance to one mesh, less a level.
type loneMesh struct {
	table table.Polyhedral
	// at gives the table's coordinates.
	at [3]linear
	// The tape is factor × (distance - level).
	factor, level float64
}

// toTable takes a step in the model to one in the table.
func (m *loneMesh) toTable(d geom.Vec) geom.Vec {
	return geom.XYZ(m.at[0].slope.Dot(d), m.at[1].slope.Dot(d), m.at[2].slope.Dot(d))
}

func (m *loneMesh) shift() geom.Vec { return geom.XYZ(m.at[0].offset, m.at[1].offset, m.at[2].offset) }

// volume is that in the table of a unit cube of the model. It is below zero for a mirror image.
func (m *loneMesh) volume() float64 { return m.at[0].slope.Dot(m.at[1].slope.Cross(m.at[2].slope)) }

// findLoneMesh is false unless a tape is one all through a box.
func findLoneMesh(t *vm.Tape, box geom.Box) (m loneMesh, ok bool) {
	if tape.Ops(t)&(1<<expr.Lookup) == 0 || t.Len() > longestPlacing {
		return m, false
	}
	code := tape.Instructions(t)
	position := m.findLookup(code)
	if position == 0 {
		return m, false
	}
	data, at := tape.Arguments(t, int(position))
	if m.table, ok = data.(table.Polyhedral); !ok {
		return m, false
	}
	values := append(make([]linear, 1, 32), linear{slope: geom.Axis(0)}, linear{slope: geom.Axis(1)}, linear{slope: geom.Axis(2)})
	for i := tape.First; i < int(position); i++ {
		values[0] = linear{offset: float64(code[i].Imm)}
		values = append(values, applyLinear(code[i].Code.Op(), values[code[i].A], values[code[i].B], box))
	}
	m.at = [3]linear{values[at[0]], values[at[1]], values[at[2]]}
	return m, math.Abs(m.volume()) > 1e-9*m.at[0].slope.Len()*m.at[1].slope.Len()*m.at[2].slope.Len() && m.shift().Norm1() < expr.TableReach
}

// findLookup sets the factor and the level, and gives the lookup's position, or 0 if a tape is no such thing.
func (m *loneMesh) findLookup(code []tape.Instr) (position uint32) {
	m.factor = 1
	for position = code[len(code)-1].A; position >= tape.First; position = max(code[position].A, code[position].B) {
		in, op := &code[position], code[position].Code.Op().Plain()
		switch k := float64(in.Imm); {
		case op == expr.Lookup:
			return position
		case op == expr.Neg:
			m.factor, m.level = -m.factor, -m.level
		case min(in.A, in.B) != 0:
			return 0
		case op == expr.Sub && in.A == 0:
			m.factor, m.level = -m.factor, k-m.level
		case op == expr.Sub:
			m.level += k
		case op == expr.Add:
			m.level -= k
		case op == expr.Mul && (k < 0 || k > 0):
			m.factor, m.level = m.factor*k, m.level/k
		default:
			return 0
		}
	}
	return 0
}

// A linear is a function of x, y and z. Its offset is NaN where a value is no such thing.
type linear struct {
	slope  geom.Vec
	offset float64
}

var notLinear = linear{offset: math.NaN()}

func (l linear) plus(k float64, other linear) linear {
	return linear{l.slope.AddScaled(other.slope, k), l.offset + k*other.offset}
}

func (l linear) times(k float64) linear { return linear{}.plus(k, l) }

func (l linear) isConstant() bool { return l.slope == geom.Vec{} }

func (l linear) over(box geom.Box) (lo, hi float64) {
	middle, reach := l.offset+l.slope.Dot(box.Center()), l.slope.Abs().Dot(box.Size())/2
	return middle - reach, middle + reach
}

// stepped is a function that goes in steps, if it takes none in the box.
func (l linear) stepped(step func(float64) float64, box geom.Box) linear {
	if lo, hi := l.over(box); step(lo) == step(hi) {
		return linear{offset: step(lo)}
	}
	return notLinear
}

// applyLinear gives an op's result in a box, if that is linear. So it is in one half of a mirror, or one copy of an array.
func applyLinear(op expr.Op, a, b linear, box geom.Box) linear {
	sign := func(l linear) float64 {
		return l.stepped(func(v float64) float64 { return math.Copysign(1, v) }, box).offset
	}
	switch op = op.Plain(); {
	case math.IsNaN(a.offset + b.offset):
	case op == expr.Const:
		return a
	case op == expr.Neg:
		return a.times(-1)
	case op == expr.Abs:
		return a.times(sign(a))
	case op == expr.Add:
		return a.plus(1, b)
	case op == expr.Sub:
		return a.plus(-1, b)
	case op == expr.Mul && a.isConstant():
		return b.times(a.offset)
	case op == expr.Mul && b.isConstant():
		return a.times(b.offset)
	case op == expr.Div && b.isConstant():
		return a.times(1 / b.offset)
	case op == expr.Floor:
		return a.stepped(math.Floor, box)
	case op == expr.Round:
		return a.stepped(math.Round, box)
	case op == expr.Mod && b.isConstant():
		return a.plus(-math.Abs(b.offset), a.times(1/math.Abs(b.offset)).stepped(math.Floor, box))
	case op == expr.Min && sign(a.plus(-1, b)) < 0, op == expr.Max && sign(a.plus(-1, b)) > 0:
		return a
	case (op == expr.Min || op == expr.Max) && !math.IsNaN(sign(a.plus(-1, b))):
		return b
	}
	return notLinear
}
