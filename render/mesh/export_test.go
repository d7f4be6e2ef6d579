package mesh

import (
	"context"
	"errors"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
)

// BuildWarily makes the mesh that [Build] does once it has had to start again.
func BuildWarily(ctx context.Context, signs vm.Func, s render.Sampling) (*Mesh, error) {
	p, err := newPlan(ctx, signs, s)
	if err != nil {
		return nil, err
	}
	p.lattice.isWary = true
	return p.build(ctx)
}

// LatticePlane is the x of a plane so many units from the lattice's origin.
func LatticePlane(s render.Sampling, units int32) (float64, error) {
	l, err := newLattice(s)
	if err != nil {
		return 0, err
	}
	return l.plane(0, units), nil
}

// IsTorn reports whether the first try of [Build] finds samples that contradict its models.
func IsTorn(ctx context.Context, signs vm.Func, s render.Sampling) bool {
	p, err := newPlan(ctx, signs, s)
	if err == nil {
		err = (&builder{lattice: p.lattice, ctx: ctx, signs: signs, advance: func(float64) {}, budget: p.newBudget(ctx)}).build()
	}
	return errors.Is(err, errTorn)
}
