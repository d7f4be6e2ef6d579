package mesh

import (
	"math/bits"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/eval/tape"
	"github.com/zeroset3d/zeroset/vm"
)

// Where there are no models, the evidence is a block of 8 × 8 × 4 samples that are no further apart than a cell.

// sampleBlock takes a block of signs, evenly over a bud.
func (x *examiner) sampleBlock(b *bud) signs {
	box := x.lattice.box(&b.extent)
	for axis, count := range x.block.Shape() {
		for i := range count {
			x.block.Coords[axis][i] = float32(box.Lo.At(axis) + box.Size().At(axis)*float64(i)/float64(count-1))
		}
	}
	x.Block(b.tape, &x.block, x.values[:])
	return x.values[0].Inside
}

// signs has a bit for each sample of a block, which is set if that is inside.
type signs [vm.BatchSize / 64]uint64

// These are masks of a layer.
const butLastColumn, butLastRow = 0x7f7f7f7f7f7f7f7f, 1<<56 - 1

// judgeSamples is for a bud whose surface varies along some axes in a way that models do not show. It may be a cell
// if its samples are all on one side. So it may if it is small, and they show one surface that does not double back.
// It may not if they hint at something small that its edges would not cross.
func (x *examiner) judgeSamples(b *bud, f *finding, axes tape.Kind) (blame geom.Vec) {
	const widestGraph = 3.5 // cells
	const finestSearch = 2  // tolerances
	sides := times(x.half.Scale(2/x.cell), along(axes))
	if sides.X > 7 || sides.Y > 7 || sides.Z > widestGraph {
		return times(sides, geom.XYZ(1, 1, 2))
	}
	inside, all := x.sampleBlock(b), ^uint64(0)
	f.hasFalseSlopes = b.isBlind || isSteep(&x.values[0])
	switch widest := sides.At(largest(sides)); {
	case widest*x.cell > finestSearch*x.tolerance && (inside.missesEdges() || hasDip(&x.values[0])):
		return times(sides, geom.XYZ(1, 1, 1.5))
	case inside == signs{} || inside == signs{all, all, all, all} && b.isClear:
	case widest > widestGraph || widest > 1 && !inside.isGraph():
		return sides
	case inside.isNoisy():
		return x.blame(sides, axes)
	}
	return geom.Vec{}
}

// isSteep reports whether a block's values go far further from zero on one side of the surface than on the other, though many are on each.
func isSteep(values *vm.Values) bool {
	const ratio, many = 1000, vm.BatchSize / 8
	inside := 0
	for _, layer := range values.Inside {
		inside += bits.OnesCount64(layer)
	}
	if inside < many || inside > vm.BatchSize-many {
		return false
	}
	lo, hi := slices.Min(values.V[:]), slices.Max(values.V[:])
	return !(max(-lo, hi) < ratio*min(-lo, hi))
}

// steps gives, for each axis, the samples of a layer that are inside while the next is not, and the reverse.
func (s signs) steps(z int) (out, in [3]uint64) {
	layer := s[z]
	for axis, next := range [...]uint64{layer >> 1, layer >> 8, s[min(z+1, len(s)-1)]} {
		has := [...]uint64{butLastColumn, butLastRow, 1<<64 - 1}[axis]
		out[axis], in[axis] = layer&^next&has, next&^layer&has
	}
	return out, in
}

// isGraph reports whether the signs change along some axis, and always in the same direction.
func (s signs) isGraph() bool {
	var leaves, enters [3]uint64
	for z := range s {
		out, in := s.steps(z)
		for axis := range out {
			leaves[axis], enters[axis] = leaves[axis]|out[axis], enters[axis]|in[axis]
		}
	}
	return leaves[0] == 0 != (enters[0] == 0) || leaves[1] == 0 != (enters[1] == 0) || leaves[2] == 0 != (enters[2] == 0)
}

// isNoisy reports whether neighbouring samples differ much more often than one surface would make them.
func (s signs) isNoisy() bool {
	const mostChanges = 150
	changes := 0
	for z := range s {
		out, in := s.steps(z)
		for axis := range out {
			changes += bits.OnesCount64(out[axis] | in[axis])
		}
	}
	return changes > mostChanges
}
