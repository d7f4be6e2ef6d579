package app

import (
	"bytes"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// FuzzPoints gives eval the field x, so its answers are points that it must read back unchanged.
func FuzzPoints(f *testing.F) {
	for _, seed := range []string{"1 2 3\n-.5e-3 # a\r\n\n−4\r+inf", "\xff\xfe1\x00 \x002\x00", "\ufeff0 1 2 3\t4 5\n1,5"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	x := vm.Compile(expr.NewGraph().Formula(expr.X))
	f.Fuzz(func(t *testing.T, text string, interval bool) {
		eval := func(text string) (string, error) {
			var out bytes.Buffer
			err := (&lineEvaluator{Evaluator: x.NewEvaluator(), tape: x.Tape(), interval: interval}).run(strings.NewReader(text), &out)
			return out.String(), err
		}
		first, err := eval(text)
		if err != nil && !strings.HasPrefix(err.Error(), "standard input, line ") {
			t.Fatalf("the error has no place: %v", err)
		}
		if again, err := eval(first); again != first || err != nil {
			t.Fatalf("%q became %q, error %v", first, again, err)
		}
	})
}

// FuzzValues has what is typed after a flag. Whatever is accepted must be fit for use.
func FuzzValues(f *testing.F) {
	for _, seed := range []string{"640×480", "-1,−2, 3,4e1", "0,0,0,1,1,1", "30,-20", "default,balance"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		flags := renderFlags{sizeText: text, cameraText: text}
		if flags.parseSize() == nil && (flags.Size.X < 1 || flags.Size.Y < 1 || !picture.Fits(flags.Size)) {
			t.Errorf("the size is %v", flags.Size)
		}
		if flags.parseCamera() == nil && !model.IsOrdinary(flags.Camera.Azimuth/2+flags.Camera.Elevation/2) {
			t.Errorf("the camera is %v", flags.Camera)
		}
		if b := new(givenBounds); b.Set(text) == nil && !(b.Box.Lo[0] < b.Box.Hi[0] && b.Box.Lo[1] < b.Box.Hi[1]) {
			t.Errorf("the bounds are %v", b.Box)
		}
		if passes, err := parsePasses(text); (passes == nil) == (err == nil) {
			t.Errorf("the passes are %v, with the error %v", passes, err)
		}
	})
}
