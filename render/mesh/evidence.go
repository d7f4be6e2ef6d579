package mesh

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/internal/eval/taylor"
	"github.com/zeroset3d/zeroset/vm"
)

// A long blend that is opaque in a box whose half diagonal is so few cells is left to samples in all of its parts.
const intricateCells = 5

// A verdict is what is known of the surface in a cell, before it is sampled.
type verdict struct {
	// witnesses are points that the mesh must pass near. Only a cell with three sheets or more has any.
	witnesses []geom.Vec
	// extremes are others, in a cell that has only been sounded.
	extremes []geom.Vec
	// polyhedron is nil unless the cell is polyhedral.
	polyhedron     *polyhedron
	shunsPolyhedra bool
	// tolerance is below the mesh's at a thin wall.
	tolerance float32
	// varies has the axes along which the surface may change.
	varies tape.Kind
	regularity
	rounding rounding
	// isBlind says that the field's formula shows nothing, so that only samples count.
	isBlind bool
	// isSampled says that samples stand in for the models of some of the surface.
	isSampled bool
	// hasFalseSlopes is as the lattice's.
	hasFalseSlopes bool
	// isIntricate says that samples have stood in for the models of some shape, here or in a larger box.
	isIntricate bool
	// isTiny says that it is a cell only for being so small.
	isTiny bool
}

// A regularity says which checks a cell can do without.
type regularity struct {
	// isSmooth says that there is one sheet, and so no crease.
	isSmooth bool
	// isQuadric says that normals tell all about that sheet, and isLevel that this is next to flat too.
	isQuadric, isLevel bool
}

// A finding is a verdict, or the reason why there is none.
type finding struct {
	verdict
	isEmpty, cut bool
	// isComplete says that the examiner's models hold all of the surface.
	isComplete bool
	// isInherited says that they were made for a larger box.
	isInherited bool
	// hasOpaque says that some of the surface has no model.
	hasOpaque bool
	// isCrowded says that the field itself has shown too many surfaces.
	isCrowded bool
	// blame is zero if the box may be a cell. Otherwise it says how much good it would do to halve each axis.
	blame geom.Vec
}

// An examiner decides what a box holds.
type examiner struct {
	*probe
	taylor    taylor.Evaluator
	trace     vm.Trace
	dissector taylor.Dissector
	facings   []facing
	models    []taylor.Model
	sheets    []sheet
	pieces    arrangement
	soundings []sounding

	box           geom.Box
	half, perHalf geom.Vec
	// open is 1 for each axis that may still be halved, and givenUp has those of the sheets that need another to be.
	open    geom.Vec
	givenUp tape.Kind
	// muddled has the axes of those that are left to samples.
	muddled tape.Kind
}

func times(a, b geom.Vec) geom.Vec { return geom.Vec{X: a.X * b.X, Y: a.Y * b.Y, Z: a.Z * b.Z} }

func along(axes tape.Kind) geom.Vec {
	return geom.Vec{X: float64(axes & 1), Y: float64(axes >> 1 & 1), Z: float64(axes >> 2 & 1)}
}

func (x *examiner) enter(b *bud) {
	x.open, x.givenUp, x.taylor.IsHasty = geom.Vec{}, 0, b.isIntricate
	for axis := range 3 {
		if b.side(axis) > x.tiny {
			x.open.Set(axis, 1)
		}
	}
	x.box = x.lattice.box(&b.extent).Grown(2 * x.gap) // samples are nudged
	x.half = x.box.Size().Scale(0.5)
	x.perHalf = geom.XYZ(1/x.half.X, 1/x.half.Y, 1/x.half.Z)
}

// blame keeps the axes that may be halved. If they have next to none of it, it gives up on what varies along some axes.
func (x *examiner) blame(all geom.Vec, axes tape.Kind) geom.Vec {
	const negligible = 1.0 / 64
	if open := times(all, x.open); open.Norm1() > negligible*all.Norm1() {
		return open
	}
	x.givenUp |= axes
	return geom.Vec{}
}

// knowingNothing is the finding for the bud that has been entered, by the bounds alone.
func (x *examiner) knowingNothing(b *bud) finding {
	cut := !b.isClear && !x.bounds.Holds(x.box)
	return finding{verdict: verdict{tolerance: float32(x.tolerance), varies: tape.AllAxes, isIntricate: b.isIntricate, shunsPolyhedra: b.shunsPolyhedra}, cut: cut, isEmpty: cut && x.box.Gap(x.bounds) > 0}
}

// examine leaves in x.models those that the finding rests on. A bud may have inherited some.
// It may prune the bud's tape into some storage.
func (x *examiner) examine(b *bud, storage *vm.Tape) finding {
	x.enter(b)
	f := x.knowingNothing(b)
	if f.isEmpty {
		return f
	}
	if lone, ok := findLoneMesh(b.tape, x.box.Grown(x.tolerance/2)); ok && !x.whole && (x.isPolyhedral(b, &lone, &f) || x.isSounded(b, &lone, &f)) {
		return f
	}
	if b.isBlind {
		x.models, x.sheets, f.blame = x.models[:0], x.sheets[:0], times(x.judgeSamples(b, &f, tape.AllAxes), x.open)
		return f
	}
	if x.models = append(x.models[:0], b.models...); len(x.models) > 0 && !f.cut {
		inherited := f
		if inherited.isComplete, inherited.isInherited = b.isComplete, true; x.judgeHeirlooms(b, &inherited) {
			return inherited
		}
		x.givenUp = 0
	}
	atoms := x.taylor.Atoms(b.tape)
	if x.taylor.HasLongBlend() && times(x.half, along(bounds.Piece{Tape: b.tape}.Axes())).Len() < intricateCells*x.cell {
		f.isIntricate = true
	}
	if len(atoms) > taylor.MostAtoms {
		x.models = x.models[:0]
		f.blame = x.blame(times(shares(atoms), x.half), tape.AllAxes)
		return f
	}
	known := x.taylor.Enclose(b.tape, x.box, mostRough*x.tolerance)
	if known.Outside() || !f.cut && (known.Inside() || known.IsComplete && len(known.Sheets) == 0) {
		x.models, x.sheets, f.isEmpty = x.models[:0], x.sheets[:0], !x.isWary
		return f
	}
	if x.models, f.hasOpaque = append(x.models[:0], known.Sheets...), known.Opaque != 0; !x.isWary {
		b.tape, f.isComplete = x.taylor.Prune(b.tape, &x.trace, storage), known.IsComplete
	}
	if f.blame = x.findSheets(); f.blame != (geom.Vec{}) {
		return f
	}
	if f.cut {
		if f.cut = x.addCaps(b.tape); !f.cut && known.Inside() && !x.isWary {
			return finding{isEmpty: true}
		}
	}
	x.judgeSheets(b.tape, &f)
	if sampled := known.Opaque | x.muddled; sampled != 0 && f.blame == (geom.Vec{}) {
		f.blame, f.varies, f.regularity = times(x.judgeSamples(b, &f, sampled), x.open), f.varies|sampled, regularity{}
	}
	return f
}

// judgeHeirlooms tries to do with the models that a box has from a larger. It can if they are close
// enough as they are, or if they show that the box is too large.
func (x *examiner) judgeHeirlooms(b *bud, f *finding) bool {
	if f.blame = x.findSheets(); f.blame == (geom.Vec{}) && x.givenUp == 0 {
		// A whole mesh goes on to cells of one size, and a thick sheet would leave many that are empty.
		if x.whole && x.half.Len() > x.cell && slices.ContainsFunc(x.sheets, func(s sheet) bool { return s.Remainder > x.tolerance }) {
			return false
		}
		x.judgeSheets(b.tape, f)
	}
	if f.blame != (geom.Vec{}) && f.isCrowded {
		return true
	}
	// Of several, some may be hidden by now, which only new models would show.
	if isSure := len(x.models) == 1 || !b.isSecondhand; x.givenUp != 0 || !isSure || f.blame == (geom.Vec{}) {
		return x.givenUp == 0 && f.blame == geom.Vec{}
	}
	for i := range x.models {
		if x.isHopeless(&x.models[i], b.isSecondhand) {
			return true
		}
	}
	return false
}

// isHopeless reports whether an inherited model shows that a new one would fail too.
func (x *examiner) isHopeless(m *taylor.Model, isSecondhand bool) bool {
	const blurred, margin = 0.3, 2
	slope, change := x.slopeOf(m)
	limit := mostSag * x.tolerance * slope
	if m.Remainder < blurred*m.Linear.Norm1() {
		if sag, _ := sagOf(m); max(m.Blame.Norm1()/looseShare, sag) > limit {
			return true
		}
	}
	if m.Remainder < blurred*(m.Linear.Norm1()+m.Bend()) && change > 1.1*mostTurn*slope {
		return true
	}
	// A blurred model clears neither half, so they go by its forecast only at every other level.
	return !isSecondhand && (!m.IsMuddled || x.half.Len() > muddledCells*x.cell) && m.Blame.Norm1() > margin*looseShare*limit && m.Remainder < m.Linear.Norm1()*4
}

// shares says how many atoms depend on each axis, as a share of the most. A lone plane is in no other's way.
func shares(atoms []tape.Kind) geom.Vec {
	var count geom.Vec
	var lone tape.Kind
	for _, axes := range atoms {
		if count = count.Add(along(axes)); axes&(axes-1) == 0 {
			lone |= axes
		}
	}
	return count.Sub(along(lone).Scale(0.99)).Scale(1 / float64(len(atoms)))
}

// addCaps adds a sheet for each face of the bounds that the solid may go beyond, and reports whether there is one.
func (x *examiner) addCaps(t *vm.Tape) (cut bool) {
	for side := range 6 {
		axis, outwards, beyond, level := side/2, 1.0, x.box, x.bounds.Hi.At(side/2)
		if side%2 == 0 {
			outwards, level = -1, x.bounds.Lo.At(axis)
			beyond.Hi.Set(axis, level-x.gap/4)
		} else {
			beyond.Lo.Set(axis, level+x.gap/4)
		}
		if beyond.Size().At(axis) <= 0 {
			continue
		}
		if !x.taylor.Enclose(t, beyond, mostRough*x.tolerance).Outside() {
			normal := geom.Axis(axis).Scale(outwards)
			x.addSheet(&sheet{Model: taylor.Model{Center: outwards * (x.box.Center().At(axis) - level), Linear: times(normal, x.half)}, normal: normal})
			cut = true
		}
	}
	return cut
}
