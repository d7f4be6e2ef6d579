//go:build cgo && linux

package gpu

import (
	"image"
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/eval/bounds"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// checkSamples compares a mask, or a depth map if the box has depth, with the CPU's. Where they
// differ, the sample in dispute must be one whose side the CPU cannot tell once it is moved by a
// few roundings. It returns how many pixels were inside, and how many differed.
func checkSamples(t *testing.T, d *render.Device, signs, field vm.Func, box render.Box, size image.Point) (inside, differing int) {
	t.Helper()
	depthSlices := size.X
	if box.Lo[2] == box.Hi[2] {
		depthSlices = 1
	}
	heights := func(d *render.Device) (all []int) {
		mask, depth := image.NewGray(image.Rectangle{Max: size}), image.NewGray16(image.Rectangle{Max: size})
		if depthSlices == 1 {
			check(t, rendererOn(d).Mask(t.Context(), signs, box, mask))
		} else {
			check(t, rendererOn(d).Depth(t.Context(), signs, box, depth))
		}
		for i := range mask.Pix {
			all = append(all, int(mask.Pix[i])/255+int(math.Round(float64(depth.Gray16At(i%size.X, i/size.X).Y)*float64(depthSlices)/65535)))
		}
		return all
	}
	got, e, rounding := heights(d), field.NewEvaluator(), 4e-6*bounds.MaxAbs(box)
	for i, want := range heights(nil) {
		inside += min(want, 1)
		if got[i] == want {
			continue
		}
		differing++
		var around vm.Box
		for axis, share := range [...]float64{
			(float64(i%size.X) + 0.5) / float64(size.X), 1 - (float64(i/size.X)+0.5)/float64(size.Y), (float64(max(got[i], want)) - 0.5) / float64(depthSlices),
		} {
			at := box.Lo[axis] + share*box.Size()[axis]
			around.Lo[axis], around.Hi[axis] = float32(at-rounding), float32(at+rounding)
		}
		if r := e.Interval(field.Tape(), around, nil)[0]; r.Lo > 1e-6 || r.Hi < -1e-6 && r.NaN == expr.NeverNaN || r.NaN == expr.AlwaysNaN {
			t.Fatalf("pixel %d of %v has height %d, not %d, though the field there is %v", i, size, got[i], want, r)
		}
	}
	return inside, differing
}

func TestMasksAndDepthMapsOfTheExamplesAreTheCPUs(t *testing.T) {
	onBoth(t, func(t *testing.T, d *render.Device) {
		eachExample(t, func(t *testing.T, m *model.Model) {
			box := must((&picture.Shot{}).Box(t.Context(), m))
			slice, solid := box, m.Solid
			slice.Lo[2] = box.Lo[2] + 0.31*box.Size()[2]
			slice.Hi[2] = slice.Lo[2]
			inside, differing := checkSamples(t, d, solid.Signs, solid.Field, slice, image.Pt(203, 150).Mul(*scale))
			if m.Dimension == 3 {
				i, k := checkSamples(t, d, solid.Signs, solid.Field, box, image.Pt(77, 70).Mul(*scale))
				inside, differing = inside+i, differing+k
			}
			t.Logf("%d pixels inside, %d differ", inside, differing)
			if inside == 0 && m.Fill != nil || differing*500 > inside {
				t.Fail()
			}
		})
	})
}

var awkward = render.Box{Lo: [3]float64{-4.1, -2.9, -3.3}, Hi: [3]float64{3.7, 4.3, 3.9}}

// Level sets of one op show a wrong interval rule as a hole.
func TestNoOpLosesASampleToCulling(t *testing.T) {
	for _, op := range evaltest.Ops() {
		t.Run(op.String(), func(t *testing.T) {
			g, seen := expr.NewGraph(), 0
			linear := func(a, b expr.ID, k float32) expr.ID { return g.Binary(expr.Add, a, g.Binary(expr.Mul, b, g.Const(k))) }
			a, b := linear(expr.X, expr.Z, 0.5), linear(expr.Y, expr.Z, -0.25)
			for _, operands := range [][2]expr.ID{{a, b}, {g.Unary(expr.Floor, a), g.Const(1.5)}, {g.Unary(expr.Ln, a), b}, {a, g.Const(-0.7)}} {
				v := g.Binary(op, operands[0], operands[1])
				if op.Arity() == 1 {
					v = g.Unary(op, operands[0])
				}
				level := g.Binary(expr.Mul, expr.Y, g.Const(0.7))
				sheet := g.Binary(expr.Sub, g.Unary(expr.Abs, g.Binary(expr.Sub, v, level)), g.Const(0.1))
				f := vm.Compile(g.Formula(sheet))
				inside, _ := checkSamples(t, usual(), f, f, awkward, image.Pt(48, 40).Mul(*scale))
				seen += inside
			}
			if seen == 0 {
				t.Error("nothing was inside")
			}
		})
	}
}

func TestRandomFormulasAreDrawnAsOnTheCPU(t *testing.T) {
	s, inside, differing := evaltest.NewSource(7), 0, 0
	for range 60 * *scale {
		f := vm.Compile(s.Formula(4 + s.IntN(25)))
		i, k := checkSamples(t, usual(), f, f, awkward, image.Pt(40, 33))
		inside, differing = inside+i, differing+k
	}
	t.Logf("%d pixels inside, %d differ", inside, differing)
	if differing*20 > inside {
		t.Fail()
	}
}

func TestEachOpHasTheVMsValueAndGradient(t *testing.T) {
	var at gpuplan.Grid
	numbers := []float32{f32.NaN, f32.Inf, -f32.Inf, 0, 1, -1, 0.5, -0.5, 2.5, -2.5, 0.3, -0.77, 3, 6, 17.25, -80.1}
	for _, x := range numbers {
		for _, y := range numbers {
			at[0], at[1], at[2] = append(at[0], x), append(at[1], y), append(at[2], 0)
		}
	}
	near := func(a, b float32) bool { return evaltest.Same(a, b) || f32.Abs(a-b) <= 2e-5*max(f32.Abs(b), 1) }
	onBoth(t, func(t *testing.T, d *render.Device) {
		for _, op := range evaltest.Ops() {
			g := expr.NewGraph()
			v := g.Binary(op, expr.Y, expr.X)
			if op.Arity() == 1 {
				v = g.Unary(op, expr.Y)
			}
			f, plan := vm.Compile(g.Formula(v)), new(gpuplan.Plan)
			got, want := make([]expr.Dual, len(at[0])), make([]expr.Dual, len(at[0]))
			check(t, plan.Whole(f.Tape()))
			check(t, driverOf(d).Points(t.Context(), plan, at, got))
			check(t, f.NewEvaluator().GradientSlice(f.Tape(), at[0], at[1], at[2], want))
			for i, w := range want {
				hasGradient := f32.IsFinite(at[0][i]+at[1][i]+w.Value) && f32.IsFinite(w.D[0]+w.D[1])
				if !near(got[i].Value, w.Value) || hasGradient && (!near(got[i].D[0], w.D[0]) || !near(got[i].D[1], w.D[1])) {
					t.Errorf("%v(%v, %v) is %v, not %v", op, at[1][i], at[0][i], got[i], w)
					break
				}
			}
		}
	})
}
