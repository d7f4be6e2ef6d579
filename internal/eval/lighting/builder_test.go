package lighting

import (
	"math"
	"testing"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestTheFitsAreSRGB(t *testing.T) {
	b := builder{expr.NewGraph()}
	f := vm.Compile(b.Formula(b.encoded(expr.X), b.encoded(b.decoded(expr.Y))))
	for level := range 256 {
		v := float64(level) / 255
		light := v / 12.92
		if v > 0.04045 {
			light = math.Pow((v+0.055)/1.055, 2.4)
		}
		for i, got := range f.NewEvaluator().Point(f.Tape(), [3]float32{float32(light), float32(v)}, nil) {
			if math.Abs(float64(got)-v) > 0.15/255 {
				t.Errorf("output %d of level %d is %g", i, level, 255*got)
			}
		}
	}
}
