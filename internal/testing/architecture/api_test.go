package architecture

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/reference"
)

var update = flag.Bool("update", false, "write the listing of the API again")

const listing = "testdata/api.txt"

// The listing has the Go library, and the signatures of the language's own.
func TestTheAPIIsAsListed(t *testing.T) {
	var now []string
	for _, p := range library(t) {
		for _, feature := range features(p) {
			now = append(now, strings.TrimPrefix(p.Path(), module)+": "+feature)
		}
	}
	for _, group := range reference.Groups() {
		for _, entry := range group.Entries {
			now = append(now, ".zs: "+entry.Signature)
		}
	}
	slices.Sort(now)
	if *update {
		if err := os.WriteFile(listing, []byte(strings.Join(now, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range listed {
		if !slices.Contains(now, line) {
			t.Errorf("gone or changed, which breaks its users: %s", line)
		}
	}
	for _, line := range now {
		if !slices.Contains(listed, line) {
			t.Errorf("not listed; if it is to be kept for good, run make api: %s", line)
		}
	}
}

// library reads what the compiler makes of the packages that users may import.
func library(t *testing.T) (packages []*types.Package) {
	var paths []string
	for _, folder := range libraryFolders {
		paths = append(paths, module+folder)
	}
	command := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-f", "{{.Export}}"}, paths...)...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := strings.Split(string(output), "\n")
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[slices.Index(paths, path)])
	})
	for _, path := range paths {
		p, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// features has a line for each exported name, field and method.
func features(p *types.Package) (lines []string) {
	qualify := func(other *types.Package) string {
		if other == p {
			return ""
		}
		return other.Name()
	}
	for _, name := range slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprint(types.ObjectString(object, qualify), " = ", object.Val()))
		case *types.TypeName:
			lines = append(lines, typeFeatures(object, qualify)...)
		default:
			lines = append(lines, types.ObjectString(object, qualify))
		}
	}
	return lines
}

// typeFeatures looks through an alias of an internal type, whose fields and methods are promised with it.
func typeFeatures(object *types.TypeName, qualify types.Qualifier) []string {
	name, t := "type "+object.Name(), types.Unalias(object.Type())
	if named, ok := t.(*types.Named); object.IsAlias() && (!ok || !isInternal(named.Obj().Pkg().Path())) {
		return []string{name + " = " + types.TypeString(t, qualify)}
	}
	var lines []string
	switch under := t.Underlying().(type) {
	case *types.Struct:
		lines = append(lines, name+" struct")
		for _, field := range fields(under) {
			lines = append(lines, name+", field "+field.Name()+" "+types.TypeString(field.Type(), qualify))
		}
	default: // so one more method of an interface counts as a change
		lines = append(lines, name+" "+types.TypeString(under, qualify))
	}
	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method := selection.Obj(); method.Exported() {
			kind := ", method "
			if ofValue.Lookup(nil, method.Name()) == nil {
				kind = ", pointer method "
			}
			lines = append(lines, name+kind+method.Name()+strings.TrimPrefix(types.TypeString(selection.Type(), qualify), "func"))
		}
	}
	return lines
}

// fields has those that come from a hidden embedded struct too.
func fields(s *types.Struct) (found []*types.Var) {
	for field := range s.Fields() {
		t := field.Type().Underlying()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem().Underlying()
		}
		if field.Exported() {
			found = append(found, field)
		} else if inner, ok := t.(*types.Struct); ok && field.Embedded() {
			found = append(found, fields(inner)...)
		}
	}
	return found
}
