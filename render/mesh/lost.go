package mesh

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/render/mesh/internal/geom"
	"github.com/zeroset3d/zeroset/vm"
)

// These are shares of a cell's longest side. A doubt so near the mesh is only a smooth surface
// that bulges through a face. A lid is looked behind so far, and the mesh must then be further off.
const (
	doubtReach         = 0.4
	lidDepth, lidReach = 0.2, 0.12
	// A crack is let close where it has narrowed to twice this, as it does beside a tangent contact.
	crackShare = 0.02
)

// A lid is a triangle that may close off a wire, or a hole, that goes on.
type lid struct{ at, outwards geom.Vec }

// lost lists the places where the model has something, solid or hollow, that the mesh lacks.
func (f *finder) lost() (places []geom.Vec) {
	side := func(p geom.Vec) float64 {
		size := f.cellBox(f.cellOf(p)).Size()
		return max(size.X, size.Y, size.Z)
	}
	try := func(p geom.Vec, share float64) {
		if reach := share * side(p); f.ctx.Err() == nil && f.distance(f.near(geom.Around(p, reach)), p) >= reach {
			places = append(places, p)
		}
	}
	for _, p := range f.doubts {
		try(p, doubtReach)
	}
	probe := f.wholeProbe()
	for lids := range slices.Chunk(f.lids, vm.BatchSize) {
		for _, l := range lids {
			depth := lidDepth * side(l.at)
			probe.ask(l.at.Moved(l.outwards, depth))
			probe.ask(l.at)
			probe.ask(l.at.Moved(l.outwards, -depth))
		}
		for s := range slices.Chunk(probe.answer(), 3) {
			switch inside := s[1].isInside(); {
			case s[0].isInside() != inside || s[2].isInside() != inside || !(math.Abs(s[1].value) > f.gap*s[1].gradient.Len()):
			case inside:
				try(s[0].at, lidReach)
			case s[1].value > crackShare*f.cell*s[1].gradient.Len():
				try(s[2].at, lidReach)
			}
		}
		if f.ctx.Err() != nil {
			break
		}
	}
	return places
}
