package shape_test

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

// TestTheManualsProgram builds the first program of docs/library.md as a user would: in a module of its own, without cgo.
func TestTheManualsProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the engine again")
	}
	const module = "github.com/zeroset3d/zeroset"
	_, program, _ := strings.Cut(string(must(os.ReadFile("../docs/library.md"))), "```go\n")
	program, _, _ = strings.Cut(program, "```")
	if lines := strings.Count(program, "\n"); lines >= 30 {
		t.Errorf("the program has %d lines", lines)
	}
	folder := t.TempDir()
	// With our own requirements, it needs nothing that is not already downloaded.
	for name, data := range map[string][]byte{"main.go": []byte(program), "go.mod": must(os.ReadFile("../go.mod")), "go.sum": must(os.ReadFile("../go.sum"))} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{
		{"mod", "edit", "-module=wheel", "-require=" + module + "@v0.0.0", "-replace=" + module + "=" + must(filepath.Abs(".."))},
		{"run", "."},
	} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Env = folder, append(os.Environ(), "CGO_ENABLED=0", "GOPROXY=off", "GOWORK=off")
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, output)
		}
	}

	report := must(meshtest.Check(must(meshtest.ReadSTL(must(os.ReadFile(filepath.Join(folder, "wheel.stl")))))))
	if holes := 1 - report.Euler/2; report.Shells != 1 || holes != 6 {
		t.Errorf("the mesh has %d shells and %d holes; want one, with five between the spokes and one for the shaft", report.Shells, holes)
	}
	for axis, half := range [...]float64{37, 37, 8} {
		if math.Abs(float64(report.Hi[axis])-half) > 0.1 || math.Abs(float64(report.Lo[axis])+half) > 0.1 {
			t.Errorf("the mesh goes from %v to %v, want ±%g along axis %d", report.Lo, report.Hi, half, axis)
		}
	}

	// The manual shows the picture, which may differ by a rounding here and there.
	got := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, "wheel.png"))))))
	shown := must(png.Decode(bytes.NewReader(must(os.ReadFile("../docs/wheel.png")))))
	if got.Bounds() != shown.Bounds() {
		t.Fatalf("the picture is %v, and the manual's is %v", got.Bounds(), shown.Bounds())
	}
	isRed := func(r, g, _, _ uint32) bool { return r > 3*g/2 }
	red, differing := 0, 0
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			here := isRed(got.At(x, y).RGBA())
			if here {
				red++
			}
			if here != isRed(shown.At(x, y).RGBA()) {
				differing++
			}
		}
	}
	if pixels := got.Bounds().Dx() * got.Bounds().Dy(); red < pixels/10 || red > pixels/2 || differing > red/50 {
		t.Errorf("%d of %d pixels are red, and %d differ from docs/wheel.png", red, pixels, differing)
	}
}
