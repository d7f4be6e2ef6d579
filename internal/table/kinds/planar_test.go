package kinds

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/lookup"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func eachPlanarSpecimen(t *testing.T, check func(t *testing.T, s specimen, r *rand.Rand)) {
	for _, s := range facetSpecimens() {
		switch s.table.(type) {
		case *pathsdf.Outline, grid.Source:
			t.Run(s.name, func(t *testing.T) { check(t, s, rand.New(rand.NewPCG(8, 9))) })
		}
	}
}

func TestPlanarSlabsHoldEveryValue(t *testing.T) {
	tilted := 0
	eachPlanarSpecimen(t, func(t *testing.T, s specimen, r *rand.Rand) {
		variants := []expr.Table{s.table}
		if o, ok := s.table.(*pathsdf.Outline); ok {
			variants = append(variants, o.Sign(), o.Interior())
		}
		for i := range 1500 {
			box, _ := s.randomBox(r)
			var slabs [2]lookup.Slab
			above := geom.Box{Lo: box.Lo, Hi: geom.XYZ(box.Hi.X, box.Hi.Y, box.Hi.Z+1)}
			variants[i%len(variants)].(lookup.Linear).Slabs([]lookup.Region{lookup.RegionOf(above), lookup.RegionOf(box)}, slabs[:])
			least, most := variants[i%len(variants)].Range(box.Lo.Float32(), box.Hi.Float32())
			slab := slabs[1]
			if slab.Error < float64(slab.Hi-slab.Lo)/8 {
				tilted++
			}
			for range 12 {
				p := s.randomPoint(r, box)
				value, _ := evalAt(s.table, p)
				plane := slab.Value + slab.Gradient.Dot(geom.Of(p).Sub(box.Center()))
				isHeld := math.Abs(float64(value)-plane) <= slab.Error
				if i%len(variants) > 0 { // only the sign counts
					isHeld = math.Abs(plane) <= slab.Error || cmp.Compare(plane, 0) == cmp.Compare(value, 0)
				}
				if !(isHeld && max(least, slab.Lo) <= value && value <= min(most, slab.Hi)) {
					t.Fatalf("variant %d is %g at %v, but over %v it is from %g to %g, and %+v", i%len(variants), value, p, box, least, most, slab)
				}
			}
		}
	})
	if tilted < 2000 {
		t.Errorf("only %d slabs are much tighter than their intervals", tilted)
	}
}

func TestAnOutlineHasOneSignHoweverItIsAsked(t *testing.T) {
	eachPlanarSpecimen(t, func(t *testing.T, s specimen, r *rand.Rand) {
		for i := range 5000 {
			signed, ok := s.table.(table.Signed)
			if !ok {
				return
			}
			box, _ := s.randomBox(r)
			p := s.randomPoint(r, box)
			if i%4 == 0 { // where edges are
				p[i/4%2] = float32(math.Round(float64(p[i/4%2])))
			}
			want, gradient := evalAt(s.table, p)
			interior := s.table.(table.Solid).Interior()
			for _, variant := range []expr.Table{signed.Sign(), interior} {
				if got := lookup.Value(variant, p); cmp.Compare(got, 0) != cmp.Compare(want, 0) {
					t.Fatalf("%T is %g at %v, and the distance is %g", variant, got, p, want)
				}
			}
			if got, itsGradient := evalAt(interior, p); want < 0 && (got != want || itsGradient != gradient) || want >= 0 && got < 0 {
				t.Fatalf("the interior is %g with %v at %v, want %g with %v", got, itsGradient, p, want, gradient)
			}
		}
	})
}
