package mesh

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Where the surface is just that of an imported mesh, its triangles are known, and samples need not find them again.
// A cell there is *polyhedral*. Its chains are sections of those triangles, and its own are the shards that its
// walls cut from them. If that fails, as where the mesh passes through itself, the cell is split like any other.

const (
	// mostFacets is how many triangles a polyhedral cell may have. Each wall cuts some, and each failure wastes them all.
	mostFacets = 96
	// fewFacets is so few that a cell which fails with them leaves its halves to the models.
	fewFacets = 8
	// longestPlacing is more instructions than it takes to move, turn and copy a mesh.
	longestPlacing = 128
)

// A polyhedron is some triangles of a table.
type polyhedron struct {
	table   table.Polyhedral
	numbers []int32
	// A point p of the table is at origin + p.X axes[0] + p.Y axes[1] + p.Z axes[2].
	origin geom.Vec
	axes   [3]geom.Vec
	// isTurned says that they face into the solid.
	isTurned bool
}

// A facet is one of them, in place and facing outwards.
type facet struct {
	number  int32
	corners geom.Triangle
}

func (f *facet) normal() geom.Vec {
	return geom.Normal(geom.Of(f.corners[0]), geom.Of(f.corners[1]), geom.Of(f.corners[2])).Unit()
}

func (p *polyhedron) appendFacets(facets []facet) []facet {
	for _, number := range p.numbers {
		f := facet{number, p.table.Triangle(number)}
		for k, at := range f.corners {
			f.corners[k] = p.origin.AddScaled(p.axes[0], float64(at[0])).AddScaled(p.axes[1], float64(at[1])).AddScaled(p.axes[2], float64(at[2])).Rounded()
		}
		if p.isTurned {
			f.corners[1], f.corners[2] = f.corners[2], f.corners[1]
		}
		facets = append(facets, f)
	}
	return facets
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

// loneLookup finds the one of which a tape is just a multiple, and the sign of that. Its position is 0 if there is none.
func loneLookup(code []tape.Instr) (position uint32, sign float32) {
	position, sign = code[len(code)-1].A, 1
	for position >= tape.First {
		in, op := &code[position], code[position].Code.Op().Plain()
		hasZero := min(in.A, in.B) == 0 && f32.Abs(in.Imm) < table.Negligible // scaling leaves a limit that is not quite zero
		switch {
		case op == expr.Lookup:
			return position, sign
		case op == expr.Neg, op == expr.Sub && hasZero && in.A == 0:
			position, sign = in.B, -sign
		case (op == expr.Sub || op == expr.Add) && hasZero:
			position = max(in.A, in.B)
		case op == expr.Mul && min(in.A, in.B) == 0 && (in.Imm < 0 || in.Imm > 0):
			position, sign = max(in.A, in.B), sign*float32(math.Copysign(1, float64(in.Imm)))
		default:
			return 0, 0
		}
	}
	return 0, 0
}

// findPolyhedron gives the triangles near the box that was entered, if they are few and are all of a tape's surface there.
func (x *examiner) findPolyhedron(t *vm.Tape) *polyhedron {
	if tape.Ops(t)&(1<<expr.Lookup) == 0 || t.Len() > longestPlacing {
		return nil
	}
	code, box := tape.Instructions(t), x.box.Grown(x.tolerance/2)
	position, sign := loneLookup(code)
	if position == 0 {
		return nil
	}
	data, at := tape.Arguments(t, int(position))
	source, ok := data.(table.Polyhedral)
	if !ok {
		return nil
	}
	values := [tape.First + longestPlacing]linear{{}, {slope: geom.Axis(0)}, {slope: geom.Axis(1)}, {slope: geom.Axis(2)}}
	for i := tape.First; i < int(position); i++ {
		values[0] = linear{offset: float64(code[i].Imm)}
		values[i] = applyLinear(code[i].Code.Op(), values[code[i].A], values[code[i].B], box)
	}
	u, v, w := values[at[0]], values[at[1]], values[at[2]]
	volume, shift := u.slope.Dot(v.slope.Cross(w.slope)), geom.XYZ(u.offset, v.offset, w.offset)
	if !(math.Abs(volume) > 1e-9*u.slope.Len()*v.slope.Len()*w.slope.Len() && shift.Norm1() < expr.TableReach) {
		return nil
	}
	toTable := func(d geom.Vec) geom.Vec { return geom.XYZ(u.slope.Dot(d), v.slope.Dot(d), w.slope.Dot(d)) }
	region := geom.ParallelepipedOf(box)
	region.Center, region.Axes = toTable(region.Center).Add(shift), [3]geom.Vec{toTable(region.Axes[0]), toTable(region.Axes[1]), toTable(region.Axes[2])}
	numbers := source.TrianglesIn(&region, mostFacets)
	if len(numbers) == 0 {
		return nil
	}
	p := &polyhedron{table: source, numbers: numbers, isTurned: sign < 0 != (volume < 0)}
	p.axes = [3]geom.Vec{v.slope.Cross(w.slope).Scale(1 / volume), w.slope.Cross(u.slope).Scale(1 / volume), u.slope.Cross(v.slope).Scale(1 / volume)}
	p.origin = p.axes[0].Scale(-shift.X).AddScaled(p.axes[1], -shift.Y).AddScaled(p.axes[2], -shift.Z)
	return p
}

// isPolyhedral finishes the finding for a bud that can be such a cell.
func (x *examiner) isPolyhedral(b *bud, f *finding) bool {
	if x.whole || b.shunsPolyhedra || max(b.side(0), b.side(1), b.side(2)) <= 2*x.tiny {
		return false
	}
	p := x.findPolyhedron(b.tape)
	if p == nil || f.cut && x.addCaps(b.tape) {
		return false
	}
	x.models, x.sheets, f.cut, f.polyhedron = x.models[:0], x.sheets[:0], false, p
	return true
}
