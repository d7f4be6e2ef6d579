package mesh

import (
	"context"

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
