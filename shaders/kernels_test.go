package shaders_test

import (
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/need"
	"github.com/zeroset3d/zeroset/shaders"
)

// ragged is not a multiple of the size of a group, and takes an even number of them.
const ragged = 3*shaders.GroupSize + 11

func ball(t *testing.T) model {
	m := compile(t, "ball", "param r = 7\nparam lift = 2\nparam squash = 3\nsqrt(x^2 + squash * y^2 + (z - lift)^2) - r")
	m.params[0].IsArgument, m.params[2].IsArgument = true, true
	return m
}

// kernels has a job for each mode, index width and kind of result that a dialect takes. In
// half of those that are guarded the points run out first, and in the others the room for values.
func kernels(t *testing.T, d shaders.Dialect) (jobs []*job) {
	m := ball(t)
	points := m.samples(t, ragged)
	for _, mode := range []shaders.Mode{shaders.Checked, shaders.Validate, shaders.Unchecked} {
		for _, index := range []shaders.IndexWidth{shaders.U32, shaders.U64} {
			if index == shaders.U64 && (d.Size(shaders.Index64) == 0 || d == shaders.Metal && mode == shaders.Validate) {
				continue
			}
			for variant := range 4 {
				j := newJob(t, m.formula, d, shaders.Options{Params: m.params, Mode: mode, Index: index, Gradient: variant%2 == 1}, points, len(jobs))
				if variant < 2 {
					j.values = slices.Repeat([]float32{untouched}, (ragged+5)*j.stride())
				} else {
					j.values = j.values[:(ragged-30)*j.stride()]
				}
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

func testKernels(t *testing.T, on target) {
	jobs := kernels(t, on.dialect)
	run := on.prepare(t, jobs, "-fsanitize=address")
	for _, j := range jobs {
		if j.options.Mode != shaders.Unchecked {
			continue
		}
		// This shows that the others would be caught.
		if !on.isLoose && on.name != onCUDADevice.name && j.options.Index == shaders.U32 {
			if output, err := run(j); err == nil || !strings.Contains(output, "heap-buffer-overflow") {
				t.Errorf("an unchecked kernel stayed within its buffers: %v\n%s", err, output)
			}
		}
		j.groups, j.points = 2, j.points[:2*shaders.GroupSize]
	}
	if output, err := run(jobs...); err != nil {
		t.Fatalf("%v\n%.3000s", err, output)
	}
	for _, j := range jobs {
		count := min(len(j.points), len(j.values)/j.stride())
		if i := slices.IndexFunc(j.values[count*j.stride():], func(v float32) bool { return v != untouched }); i >= 0 {
			t.Errorf("%+v wrote float %d past the last point's", j.options, i)
		}
		want := []uint64{math.MaxUint32, math.MaxUint64}[j.options.Index]
		if j.options.Mode == shaders.Validate {
			want = uint64(count)
		}
		if j.firstBad != want {
			t.Errorf("%+v reports the index %d, want %d", j.options, j.firstBad, want)
		}
		j.points = j.points[:count]
		ball(t).check(t, j)
	}
}

func TestKernels(t *testing.T) { forEach(t, targets, testKernels) }

func TestValidateReportsNothingOfWholeGroups(t *testing.T) {
	m := ball(t)
	j := newJob(t, m.formula, shaders.C, shaders.Options{Params: m.params, Mode: shaders.Validate}, m.samples(t, shaders.GroupSize), 0)
	if inC.run(t, []*job{j}); j.firstBad != math.MaxUint32 {
		t.Errorf("it reports the index %d", j.firstBad)
	}
	m.check(t, j)
}

// everything uses every op, every kind of table and every kind of kernel.
func everything(t *testing.T, d shaders.Dialect) []*job {
	jobs := kernels(t, d)
	for _, op := range opsWithSource() {
		for _, fast := range []bool{false, true} {
			jobs = append(jobs, newJob(t, formulaOf(op), d, shaders.Options{Gradient: true, FastMath: fast}, nil, len(jobs)))
		}
	}
	for _, m := range append(withTables(t), hardNames()...) {
		jobs = append(jobs, newJob(t, m.formula, d, shaders.Options{Params: m.params, Gradient: true}, nil, len(jobs)))
	}
	return jobs
}

func TestClangCompilesForDevices(t *testing.T) {
	for d, flags := range map[shaders.Dialect][]string{
		shaders.CUDA: {"--cuda-gpu-arch=sm_70", "-nocudainc", "-nocudalib", "-Wno-unknown-cuda-version", "-include", "cuda.h"},
		shaders.HIP:  {"--offload-arch=gfx906", "-nogpuinc", "-nogpulib", "-emit-llvm"},
	} {
		t.Run(d.Title(), func(t *testing.T) {
			t.Parallel()
			folder, jobs := t.TempDir(), everything(t, d)
			write(t, filepath.Join(folder, "all"+d.Extension()), []byte(pasted(jobs)))
			mustRun(t, folder, "clang++", append(flags, "--cuda-device-only", "-Wall", "-Werror", "-I"+testdata(t, "shim"), "-S", "all"+d.Extension(), "-o", "out")...)
			entry := map[shaders.Dialect]string{shaders.CUDA: ".entry ", shaders.HIP: " amdgpu_kernel void @"}[d]
			if got := strings.Count(string(read(t, filepath.Join(folder, "out"))), entry); got != len(jobs) {
				t.Errorf("it made %d kernels of %d", got, len(jobs))
			}
		})
	}
}

func TestGLSLSuitsOlderVersions(t *testing.T) {
	t.Parallel()
	models := append(withTables(t), hardNames()...)
	for _, op := range opsWithSource() {
		models = append(models, model{formula: formulaOf(op)})
	}
	var text string
	for i, m := range models {
		source, err := shaders.Compile(t.Context(), m.formula, shaders.GLSL, shaders.Options{Name: "m" + strconv.Itoa(i), Params: m.params, Gradient: true})
		if err != nil {
			t.Fatal(err)
		}
		text += source.Text
	}
	var jobs []*job
	for _, version := range []string{"#version 330\n", "#version 300 es\nprecision highp float;\nprecision highp int;\n"} {
		jobs = append(jobs, &job{Source: shaders.Source{Text: version + text + "out vec4 color;\nvoid main() { color = m0_gradient(1.0, 2.0, 3.0); }"}})
	}
	inGLSL.run(t, jobs)
}

func TestOnACUDADevice(t *testing.T) {
	devices, err := exec.CommandContext(t.Context(), "nvidia-smi", "-L").Output()
	if err != nil {
		t.Skip("nvidia-smi finds no device: ", err)
	}
	need.Program(t, "nvcc")
	t.Log(string(devices))
	for name, test := range map[string]func(*testing.T, target){
		"EachOp": testEachOp, "RandomGraphs": testRandomGraphs, "FastMath": testFastMath,
		"Examples": testExamples, "Tables": testTables, "Kernels": testKernels, "Names": testHardNames,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, onCUDADevice)
		})
	}
}
