//go:build cgo && linux

package gpu

import (
	"context"
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/gpu/internal/egl"
)

func mask(ctx context.Context, t *testing.T, d *render.Device, script string) error {
	return rendererOn(d).Mask(ctx, compile(t, script).Solid.Signs, awkward, image.NewGray(image.Rect(0, 0, 20, 20)))
}

func TestAFailureLeavesTheDeviceWorking(t *testing.T) {
	onBoth(t, func(t *testing.T, d *render.Device) {
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if err := mask(cancelled, t, d, "x < y"); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled picture gave %v", err)
		}
		if err := mask(t.Context(), t, d, "sum(for i in range(6000) { sin(i * x + y) })"); !errors.Is(err, gpuplan.ErrTooLarge) {
			t.Errorf("a huge tape gave %v", err)
		}
		wide := image.NewRGBA(image.Rect(0, 0, driverOf(d).largestImage+1, 1))
		if err := rendererOn(d).Field(t.Context(), compile(t, "x").Solid.Field, awkward, wide); err == nil || !strings.Contains(err.Error(), "pixels a side") {
			t.Errorf("a huge picture gave %v", err)
		}
		broken := &pass{name: "missing"}
		if err := driverOf(d).do(t.Context(), func() { driverOf(d).use(broken) }); err == nil || !strings.Contains(err.Error(), "cannot compile the shader missing: ") {
			t.Errorf("a broken shader gave %v", err)
		}
		check(t, mask(t.Context(), t, d, "x < y"))
	})
}

func TestLoopsThatAreCutShortAreAnErrorAndNotAWrongPicture(t *testing.T) {
	onBoth(t, func(t *testing.T, d *render.Device) {
		plan, out := new(gpuplan.Plan), make([]gpuplan.TileBits, 1)
		check(t, plan.Whole(compile(t, "x - 1").Solid.Field.Tape()))
		plan.Routines[0].Start = int32(len(plan.Steps))
		add := gpuplan.Step{From: gpuplan.None, With: 1, To: gpuplan.None}
		for range 20_000 { // four times this is more than llvmpipe allows
			plan.Steps = append(plan.Steps, add)
		}
		plan.Steps = append(plan.Steps, gpuplan.LastStep)
		err := driverOf(d).Inside(t.Context(), plan, gpuplan.Grid{{19_999}, {-1}, {0}}, out)
		if isRight := err == nil && out[0][0][0] == 0xffff; !isRight && !errors.Is(err, errCutShort) {
			t.Errorf("got %#x and %v", out[0][0][0], err)
		}
	})
}

// A losable context can be taken from under its device.
type losable struct {
	*egl.Context
	isLost bool
}

func (c *losable) Release() {
	if !c.isLost {
		c.isLost = true
		c.Context.Release()
	}
}

func TestALostOrClosedDeviceSaysSo(t *testing.T) {
	for _, hasCompute := range []bool{true, false} {
		inner, err := egl.NewContext()
		check(t, err)
		c := &losable{Context: inner}
		d := must(OpenOn(c))
		driverOf(d).hasCompute = hasCompute
		check(t, mask(t.Context(), t, d, "x < y"))
		check(t, driverOf(d).do(t.Context(), c.Release))
		if err := mask(t.Context(), t, d, "x < y"); !errors.Is(err, errLost) {
			t.Errorf("a lost context gave %v", err)
		}
		d.Close()
		if err := mask(t.Context(), t, d, "x < y"); !errors.Is(err, errClosed) {
			t.Errorf("a closed device gave %v", err)
		}
	}
}
