package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/gpu"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var errNotForGPU = errors.New("cannot use the gpu back end: it draws pictures, and gives values and gradients at points; " +
	"meshes, bounds and intervals need the CPU's exact arithmetic, so use --backend auto, jit or vm")

// openDevice is for the commands that can use a GPU, and opens one if that was asked for. Auto does
// not: compiling the shaders takes longer than most pictures.
func (j *job) openDevice() (err error) {
	if j.options.Backend != "gpu" {
		return nil
	}
	if j.device, err = gpu.Open(); err != nil {
		return fmt.Errorf("cannot use the gpu back end: %w", err)
	}
	return nil
}

func (j *job) closeDevice() {
	if j.device != nil {
		j.device.Close()
	}
}

// newRenderer opens the job's device, which must be closed.
func (j *job) newRenderer(threads int) (*render.Renderer, error) {
	r, err := render.New(threads), j.openDevice()
	r.Use(j.device)
	return r, err
}

// A pointsFunc gives values and gradients.
type pointsFunc func(x, y, z []float32, out []expr.Dual) error

func pointsOn(ctx context.Context, device *render.Device, t *vm.Tape) (pointsFunc, error) {
	plan := new(gpuplan.Plan)
	return func(x, y, z []float32, out []expr.Dual) error {
		return gpuplan.DriverOf(device).Points(ctx, plan, gpuplan.Grid{x, y, z}, out)
	}, plan.Whole(t)
}
