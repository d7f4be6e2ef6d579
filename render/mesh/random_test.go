package mesh_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

var all = flag.Bool("all", false, "mesh 1,000 random models, and the examples and outside models at full size, for the outside checker alone")

func randomJob(seed int, whole bool) job {
	m := meshtest.Random(seed)
	return job{script: m.Script, half: meshtest.Reach, cell: m.Cell, whole: whole, threads: 1}
}

// bothWays runs a test with and without simplifying.
func bothWays(t *testing.T, name string, test func(t *testing.T, whole bool)) {
	for _, whole := range []bool{false, true} {
		t.Run(fmt.Sprint(name, ", whole: ", whole), func(t *testing.T) {
			if t.Parallel(); whole { // a simplified mesh has been through all the same steps
				long(t)
			}
			test(t, whole)
		})
	}
}

func TestRandomModelsAreValid(t *testing.T) {
	seeds := 6 * len(meshtest.Kinds)
	if testing.Short() {
		seeds = len(meshtest.Kinds)
	}
	for seed := range seeds {
		bothWays(t, fmt.Sprint(seed), func(t *testing.T, whole bool) {
			j := randomJob(seed, whole)
			j.cell = max(j.cell, 0.375)
			j.run(t)
		})
	}
}

func TestTwoFacetsDoNotTakeOneDiagonal(t *testing.T) { randomJob(949, false).run(t) }

// examples are the solid ones.
func examples(t *testing.T) (jobs []job) {
	paths, _ := filepath.Glob("../../assets/examples/*.zs")
	for _, path := range paths {
		if m, s, _ := (job{script: path}).prepare(t); m.Dimension == 3 {
			jobs = append(jobs, job{script: path, cell: s.Cell})
		}
	}
	if len(jobs) == 0 {
		t.Fatal("there are no examples")
	}
	return jobs
}

func TestTheExamplesAreValidAndWhole(t *testing.T) {
	long(t)
	for _, j := range examples(t) {
		t.Run(filepath.Base(j.script), func(t *testing.T) {
			t.Parallel()
			j.cell *= 4
			if r := j.run(t); r.Capped || len(r.Unsettled) > 0 {
				t.Error(r.warnings)
			}
		})
	}
}

// TestAnOutsideCheckerAgrees uses an independent program, where there is one.
func TestAnOutsideCheckerAgrees(t *testing.T) {
	long(t)
	checker, models := evaltest.Extra(t, "meshcheck/meshcheck"), evaltest.Extra(t, "models")
	jobs := append(examples(t),
		job{script: filepath.Join(models, "bear.vm"), half: 1, cell: 2.0 / 256}, job{script: filepath.Join(models, "colonnade.vm"), half: 1, cell: 2.0 / 256},
		job{script: filepath.Join(models, "tanglecube.vm"), half: 4.5, cell: 9.0 / 256},
	)
	seeds := 1000
	if !*all {
		for i := range jobs {
			jobs[i].cell *= 8
		}
		seeds = len(meshtest.Kinds)
	}
	for seed := range seeds {
		jobs = append(jobs, randomJob(seed, false))
	}
	for i, j := range jobs {
		bothWays(t, fmt.Sprint(i), func(t *testing.T, whole bool) {
			j, path := j, filepath.Join(t.TempDir(), "mesh.stl")
			j.whole = whole
			if err := os.WriteFile(path, j.write(t).stl, 0o666); err != nil {
				t.Fatal(err)
			}
			const couldNotBuild = 3
			command := exec.CommandContext(t.Context(), checker, path)
			if output, err := command.CombinedOutput(); command.ProcessState.ExitCode() == couldNotBuild && !*all {
				t.Skipf("%s", output)
			} else if err != nil {
				t.Errorf("%+v: %v: %s", j, err, strings.TrimSpace(string(output)))
			}
		})
	}
}
