package shaders_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/need"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type point = [3]float32

// A job is one launch of a kernel.
type job struct {
	shaders.Source
	options shaders.Options
	points  []point
	groups  int
	// values and firstBad are the buffers, before the launch and after it.
	values   []float32
	firstBad uint64
}

// untouched is what a buffer of values holds before a launch.
const untouched = -12345

// newJob launches just enough groups, with a name that lets the job share a file with others.
func newJob(t *testing.T, f expr.Formula, d shaders.Dialect, o shaders.Options, points []point, number int) *job {
	t.Helper()
	if o.Kernel = true; o.Name == "" {
		o.Name = "m" + strconv.Itoa(number)
	}
	source, err := shaders.Compile(t.Context(), f, d, o)
	if err != nil {
		t.Fatal(err)
	}
	j := &job{Source: source, options: o, points: points, groups: (len(points) + shaders.GroupSize - 1) / shaders.GroupSize, firstBad: math.MaxUint64}
	j.values = slices.Repeat([]float32{untouched}, len(points)*j.stride())
	return j
}

// stride is the number of floats that a point gives.
func (j *job) stride() int {
	if j.options.Gradient {
		return shaders.C.Size(shaders.Gradient) / 4
	}
	return shaders.C.Size(shaders.Value) / 4
}

func (j *job) arguments() (values []float32) {
	for _, p := range j.options.Params {
		if p.IsArgument {
			values = append(values, p.Value)
		}
	}
	return values
}

// A target is a way to run a dialect.
type target struct {
	name    string
	dialect shaders.Dialect
	// build makes a program in a folder, whose arguments are the numbers of the jobs to run.
	build func(t *testing.T, folder string, d shaders.Dialect, jobs []*job, flags ...string)
	// isLoose says that it has only the arithmetic that shaders promise.
	isLoose bool
}

var (
	inC          = target{"C", shaders.C, buildWithGCC, false}
	inGLSL       = target{"GLSL", shaders.GLSL, buildForOpenGL, true}
	inWGSL       = target{"WGSL", shaders.WGSL, buildForOpenGL, true}
	onCUDADevice = target{"nvcc", shaders.CUDA, buildWithNVCC, false}
	onTheCPU     = []target{inC, {"CUDA", shaders.CUDA, buildWithGCC, false}, {"HIP", shaders.HIP, buildWithGCC, false}, {"Metal", shaders.Metal, buildWithGCC, false}}
	targets      = append(slices.Clone(onTheCPU), inGLSL, inWGSL)
)

func forEach(t *testing.T, targets []target, test func(*testing.T, target)) {
	for _, on := range targets {
		t.Run(on.name, func(t *testing.T) {
			t.Parallel()
			test(t, on)
		})
	}
}

func command(t *testing.T, folder, program string, args ...string) *exec.Cmd {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs other compilers")
	}
	if runtime.GOOS != "linux" {
		t.Skip("the programs that run generated code are built for Linux")
	}
	c := exec.CommandContext(t.Context(), program, args...)
	c.Dir = folder
	if errors.Is(c.Err, exec.ErrNotFound) {
		need.Missing(t, "the program "+program)
	}
	return c
}

func mustRun(t *testing.T, folder, program string, args ...string) {
	t.Helper()
	if output, err := command(t, folder, program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %s: %v\n%.3000s", program, strings.Join(args, " "), err, output)
	}
}

func write(t *testing.T, path string, contents []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, contents, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func pasted(jobs []*job) (text string) {
	for _, j := range jobs {
		text += j.Text
	}
	return text
}

// launch is the statement of testdata/launch.h that starts a job.
func (j *job) launch(d shaders.Dialect) string {
	counts := fmt.Sprintf("%d, values, %d", len(j.points), len(j.values)/j.stride())
	if d == shaders.Metal {
		counts = fmt.Sprintf("values, %d, %d", len(j.points), len(j.values)/j.stride())
	}
	index := map[shaders.Dialect][2]string{shaders.C: {"uint32_t", "uint64_t"}, shaders.Metal: {"atomic_uint"}}[d][j.options.Index]
	if index == "" {
		index = []string{"unsigned", "unsigned long long"}[j.options.Index]
	}
	arguments := map[shaders.Mode]string{
		shaders.Checked: counts, shaders.Validate: counts + ", (" + index + " *)first_bad", shaders.Unchecked: "values",
	}[j.options.Mode]
	for k := range j.Arguments {
		if d != shaders.Metal {
			arguments += fmt.Sprintf(", params[%d]", k)
		} else if k == 0 {
			arguments += ", params"
		}
	}
	return fmt.Sprintf("LAUNCH(%s_kernel, points, %s)", j.Name, arguments)
}

func writeProgram(t *testing.T, folder string, d shaders.Dialect, jobs []*job) (name string) {
	var launches string
	for i, j := range jobs {
		launches += fmt.Sprintf("case %d: %s; break;\n", i, j.launch(d))
	}
	name = "main" + d.Extension()
	write(t, filepath.Join(folder, "launches.h"), []byte(launches))
	write(t, filepath.Join(folder, name), []byte(pasted(jobs)+"#include \"launch.h\"\n"))
	return name
}

// buildWithGCC takes C as it is, and the others as C++ behind a shim. It allows no warning.
func buildWithGCC(t *testing.T, folder string, d shaders.Dialect, jobs []*job, flags ...string) {
	flags = append(flags, "-Wall", "-Wextra", "-Werror", "-ffp-contract=off", "-I.", "-I"+testdata(t, ""), "-I"+testdata(t, "shim"))
	compiler, language := "g++", []string{"-xc++", "-Wno-attributes"}
	switch d {
	case shaders.C:
		compiler, language = "gcc", []string{"-std=c99", "-pedantic"}
	case shaders.CUDA:
		language = append(language, "-include", "cuda.h")
	}
	mustRun(t, folder, compiler, slices.Concat(flags, language, []string{writeProgram(t, folder, d, jobs), "-o", "run", "-lm"})...)
}

func buildWithNVCC(t *testing.T, folder string, d shaders.Dialect, jobs []*job, _ ...string) {
	mustRun(t, folder, "nvcc", "--fmad=false", "-arch=native", "-I.", "-I"+testdata(t, ""), writeProgram(t, folder, d, jobs), "-o", "run")
}

// naga leaves it to the caller to bind buffers, and puts their places in their names.
var nagaBuffer = regexp.MustCompile(`layout\(std430\)([^{]*\{[^}]* _group_(\d)_binding_(\d)_cs)`)

// buildForOpenGL takes GLSL as it is, and WGSL once naga has validated and translated it.
func buildForOpenGL(t *testing.T, folder string, d shaders.Dialect, jobs []*job, _ ...string) {
	mustRun(t, folder, "gcc", "-std=gnu17", testdata(t, "glrun.c"), "-o", "run", "-ldl")
	for i, j := range jobs {
		own, text := filepath.Join(folder, strconv.Itoa(i)), j.Text
		if d == shaders.WGSL {
			write(t, filepath.Join(own, "in.wgsl"), []byte(text))
			mustRun(t, own, "naga", "--profile", "core430", "--entry-point", j.Name+"_kernel", "in.wgsl", "out.comp")
			text = nagaBuffer.ReplaceAllStringFunc(string(read(t, filepath.Join(own, "out.comp"))), func(found string) string {
				parts := nagaBuffer.FindStringSubmatch(found)
				return fmt.Sprintf("layout(std430, binding = %d)%s", 4*(parts[2][0]-'0')+parts[3][0]-'0', parts[1])
			})
		}
		write(t, filepath.Join(own, "shader"), []byte(text))
	}
}

func encode[T []float32 | []point | uint32 | uint64](v T) []byte {
	encoded, _ := binary.Append(nil, binary.NativeEndian, v) // these all have a fixed size
	return encoded
}

// prepare builds the jobs, and returns a function that runs some of them and gives what was printed.
func (on target) prepare(t *testing.T, jobs []*job, flags ...string) (run func(...*job) (string, error)) {
	folder := t.TempDir()
	on.build(t, folder, on.dialect, jobs, flags...)
	return func(chosen ...*job) (string, error) {
		var numbers []string
		for _, j := range chosen {
			number := strconv.Itoa(slices.Index(jobs, j))
			for name, contents := range map[string][]byte{
				"points": encode(j.points), "values": encode(j.values), "params": encode(j.arguments()), "data": encode(j.Data),
				"first_bad": encode(j.firstBad), "groups": encode(uint32(j.groups)),
			} {
				write(t, filepath.Join(folder, number, name), contents)
			}
			numbers = append(numbers, number)
		}
		c := command(t, folder, filepath.Join(folder, "run"), numbers...)
		c.Env = append(os.Environ(), "ASAN_OPTIONS=detect_leaks=0")
		output, err := c.CombinedOutput()
		if on.isLoose && c.ProcessState.ExitCode() == 3 {
			need.Missing(t, "OpenGL ES through EGL: "+string(output))
		}
		for i, j := range chosen {
			own := filepath.Join(folder, numbers[i])
			err = errors.Join(err, binary.Read(bytes.NewReader(read(t, filepath.Join(own, "values"))), binary.NativeEndian, j.values))
			if j.firstBad = binary.NativeEndian.Uint64(read(t, filepath.Join(own, "first_bad"))); j.options.Index == shaders.U32 {
				j.firstBad &= math.MaxUint32
			}
		}
		return string(output), err
	}
}

func (on target) run(t *testing.T, jobs []*job, flags ...string) {
	t.Helper()
	output, err := on.prepare(t, jobs, flags...)(jobs...)
	if err != nil {
		t.Fatalf("%v\n%.3000s", err, output)
	}
	if output != "" {
		t.Log(strings.TrimSpace(output))
	}
}
