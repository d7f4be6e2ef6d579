package architecture

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheWindowKnowsFyne(t *testing.T) {
	for _, f := range readSource(t) {
		for imported := range maps.Values(f.imports()) {
			if isWithin(imported, "fyne.io", "ui") && f.folder() != "." && !isWithin(f.folder(), "ui") {
				t.Errorf("%s imports %s", f.path, imported)
			}
			if isWithin(imported, "fyne.io") && isWithin(f.folder(), "ui/internal/core") {
				t.Errorf("%s is the window's logic, and imports %s", f.path, imported)
			}
		}
	}
}

func TestOnlyProgramsPrintOrExit(t *testing.T) {
	forbidden := []string{"os.Exit", "os.Stdout", "os.Stderr", "fmt.Print", "log.Print", "log.Fatal"}
	for _, f := range readSource(t) {
		// The logger that quietstart silences is Fyne's.
		if f.Name.Name == "main" || isWithin(f.folder(), "app", "ui", "internal/base/quietstart") {
			continue
		}
		f.eachImported(f.File, func(from, name string) {
			if slices.ContainsFunc(forbidden, func(start string) bool { return strings.HasPrefix(from+"."+name, start) }) {
				t.Errorf("%s uses %s.%s", f.path, from, name)
			}
		})
	}
}

// The library uses no C even where cgo is allowed, nor does anything that it imports.
func TestTheLibraryNeedsNoCgo(t *testing.T) {
	command := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}")
	for _, folder := range libraryFolders {
		if folder != "render/gpu" {
			command.Args = append(command.Args, module+folder)
		}
	}
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=1"), t.Output()
	if output, err := command.Output(); err != nil || len(output) > 0 {
		t.Errorf("these have C: %s(%v)", output, err)
	}
}
