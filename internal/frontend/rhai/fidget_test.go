package rhai_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
)

type point = [3]float32

func compile(t *testing.T, script string) (*frontend.Program, error) {
	return frontend.Compile(t.Context(), frontend.Source{Name: "a.rhai", Text: script}, frontend.Options{})
}

func mustCompile(t *testing.T, script string) *frontend.Program {
	t.Helper()
	p, err := compile(t, script)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func valueAt(p *frontend.Program, at point) float32 {
	return evaltest.Value(p.Graph.Formula(p.Solid.Field), at)
}

func readLines(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(files.PlainLines(string(data))), "\n")
}

// A trial is a line of scripts.txt, in its template.
type trial struct {
	script  string
	differs bool
}

func readTrials(t testing.TB) (all []trial) {
	template := "$"
	for _, line := range readLines(t, "testdata/scripts.txt") {
		if rest, ok := strings.CutPrefix(line, "> "); ok {
			template = rest
		} else if line != "" && line != "#" && !strings.HasPrefix(line, "# ") {
			line, differs := strings.CutPrefix(line, "~ ")
			all = append(all, trial{strings.ReplaceAll(template, "$", line), differs})
		}
	}
	return all
}

// An answer is what the fidget crate made of a script. The last has only the points.
type answer struct {
	Script, Refused, Values, Printed string
	Points                           []point
}

// disagreement is nil if the script gives the same here.
func (a answer) disagreement(t *testing.T, script string, points []point) error {
	p, err := compile(t, script)
	if _, isPlaced := errors.AsType[*frontend.Diagnostic](err); isPlaced && a.Refused != "" {
		return nil
	}
	if err != nil {
		return err
	}
	if a.Refused != "" {
		return fmt.Errorf("it runs and prints %q, but Fidget refuses it: %s", p.Printed, a.Refused)
	}
	if got := strings.Join(p.Printed, "\n"); got != a.Printed {
		return fmt.Errorf("printed %s\n   want %s", got, a.Printed)
	}
	for i, at := range points {
		want, err := strconv.ParseFloat(strings.Fields(a.Values)[i], 32)
		if err != nil {
			t.Fatal(err)
		}
		got := valueAt(p, at)
		isNear := !math.IsInf(want, 0) && math.Abs(float64(got)-want) <= 1e-5*max(1, math.Abs(want))
		if !isNear && !evaltest.Same(got, float32(want)) {
			return fmt.Errorf("at %v: got %g, want %g", at, got, want)
		}
	}
	return nil
}

func TestScriptsGiveWhatFidgetGives(t *testing.T) {
	var answers []answer
	if err := json.Unmarshal([]byte("["+strings.Join(readLines(t, "testdata/answers.jsonl"), ",")+"]"), &answers); err != nil {
		t.Fatal(err)
	}
	trials, points := readTrials(t), answers[len(answers)-1].Points
	for i, trial := range trials {
		want := answers[i]
		if want.Script != trial.script || len(points) == 0 {
			t.Fatalf("there is no answer for %s: run make rhai-answers", trial.script)
		}
		if trial.differs {
			if want.disagreement(t, trial.script, points) == nil {
				t.Errorf("%s\nis marked as differing, but does not", trial.script)
			}
			want = answers[i+1]
		}
		if err := want.disagreement(t, trial.script, points); err != nil {
			t.Errorf("%s\n%v", trial.script, err)
		}
	}
}

// The crate's 0.5.0 has no hashes. These are from a later Fidget.
func TestHashes(t *testing.T) {
	const hashOfZero = 0x07bb2fe2
	for script, want := range map[string]float32{
		"rand(x - 1)": float32(hashOfZero>>9) / 0x1p23, "rand(0)": float32(hashOfZero>>9) / 0x1p23,
		"rand(x)": 0.94426405, "rand(1.0)": 0.94426405,
		"mix(x, y)": math.Float32frombits(0x8cd1485f), "mix(1, y)": math.Float32frombits(0x8cd1485f),
		"rand(mix(x, y))": 0.68052745, "x.mix(2).remap(y - 1, y).rand()": 0.68052745, "mix(x, y).remap(sqrt(1), sqrt(4)).rand()": 0.68052745,
	} {
		if got := valueAt(mustCompile(t, script), point{1, 2, 0}); got != want {
			t.Errorf("%s: got %g, want %g", script, got, want)
		}
	}
}

func TestFidgetsOwnModels(t *testing.T) {
	for name, check := range map[string]struct {
		at   point
		want float32
	}{
		"gyroid-sphere": {point{0.33, -0.27, 0.25}, 0.85883},
		"perlin":        {point{0.33, -0.27, 0.25}, -0.09819},
		"sponge":        {point{0.33, -0.27, 0.25}, -0.07107},
		"terrain":       {point{-0.4, 0.3, 0.25}, 0.18900},
		"cabin":         {point{12, 7, 4.5}, 1.13397},
	} {
		t.Run(name, func(t *testing.T) {
			src, err := frontend.ReadFile(evaltest.Extra(t, "models/"+name+".rhai"))
			if err != nil {
				t.Fatal(err)
			}
			p := mustCompile(t, src.Text)
			if got := valueAt(p, check.at); !(math.Abs(float64(got-check.want)) <= 1e-4) || p.Warnings != nil {
				t.Errorf("got %g, want %g; warnings: %v", got, check.want, p.Warnings)
			}
		})
	}
}
