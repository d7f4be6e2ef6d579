package architecture

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers has every package that another module could import, and the two internal ones that join
// the stages. Each may reach only those in earlier rows. Any other is held by those that import it.
var layers = [][]string{
	{"vm/expr", "assets"},
	{"vm/opt"},
	{"vm"},
	{"vm/lang", "jit", "render", "shaders"},
	{"render/mesh", "render/contour"},
	{"internal/model"},
	{"internal/export"},
	{"shape", "render/gpu"},
	{"app"},
	{"ui"},
}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, folder) })
}

// routes gives, for each package that one reaches, a shortest chain of imports to it.
func routes(files []file, from string) map[string]string {
	found := map[string]string{from: from}
	for todo := []string{from}; len(todo) > 0; todo = todo[1:] {
		for _, f := range files {
			if f.folder() != todo[0] {
				continue
			}
			for _, next := range f.imports() {
				if found[next] == "" {
					found[next], todo = found[todo[0]]+" → "+next, append(todo, next)
				}
			}
		}
	}
	delete(found, from)
	return found
}

func TestImportsPointOneWay(t *testing.T) {
	files := readSource(t)
	for _, from := range slices.Concat(layers...) {
		for to, route := range routes(files, from) {
			if layerOf(to) >= layerOf(from) {
				t.Errorf("%s goes against the layers", route)
			}
		}
	}
}

func TestEachPublicPackageHasALayer(t *testing.T) {
	for _, f := range readSource(t) {
		if f.Name.Name != "main" && f.folder() != "bench" && !isInternal(f.folder()) && layerOf(f.folder()) < 0 {
			t.Errorf("%s would be promised to users: give its package a layer, or put it under an internal", f.path)
		}
	}
}

func TestOnlyTheWindowKnowsFyne(t *testing.T) {
	for _, f := range readSource(t) {
		for imported := range maps.Values(f.imports()) {
			if isWithin(imported, "fyne.io", "ui") && f.folder() != "." && !isWithin(f.folder(), "ui") {
				t.Errorf("%s imports %s", f.path, imported)
			}
		}
	}
}

func TestOnlyProgramsPrintOrExit(t *testing.T) {
	forbidden := []string{"os.Exit", "os.Stdout", "os.Stderr", "fmt.Print", "log.Print", "log.Fatal"}
	for _, f := range readSource(t) {
		// The logger that quietstart silences is Fyne's.
		if f.Name.Name == "main" || isWithin(f.folder(), "app", "ui", "internal/quietstart") {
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
	for _, f := range readSource(t) {
		if folder := f.folder(); layerOf(folder) >= 0 && !isWithin(folder, "render/gpu", "app", "ui") {
			command.Args = append(command.Args, module+folder)
		}
	}
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=1"), t.Output()
	if output, err := command.Output(); err != nil || len(output) > 0 {
		t.Errorf("these have C: %s(%v)", output, err)
	}
}
