package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/zeroset3d/zeroset/"
	root   = "../../.."
)

// A file is Go source, but not a test. Build tags are ignored, so the rules hold for every system.
type file struct {
	*ast.File
	path string
}

func (f file) folder() string { return path.Dir(f.path) }

// imports gives the path for each name. Those of this module are relative to its root.
func (f file) imports() map[string]string {
	paths := map[string]string{}
	for _, spec := range f.Imports {
		imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module)
		name := path.Base(imported)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name == "_" || name == "." || paths[name] != "" { // as for two paths that end in v2
			name = imported
		}
		paths[name] = imported
	}
	return paths
}

// eachImported visits the names within node that come from other packages.
func (f file) eachImported(node ast.Node, visit func(from, name string)) {
	imports := f.imports()
	ast.Inspect(node, func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok && imports[x.Name] != "" {
				visit(imports[x.Name], selector.Sel.Name)
			}
		}
		return true
	})
}

func readSource(t *testing.T) (files []file) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || name == "bench/fidget"):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
		files = append(files, file{parsed, name})
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files were read: %v", len(files), err)
	}
	return files
}

func isInternal(folder string) bool { return slices.Contains(strings.Split(folder, "/"), "internal") }

func isWithin(folder string, tops ...string) bool {
	return slices.ContainsFunc(tops, func(top string) bool { return folder == top || strings.HasPrefix(folder, top+"/") })
}
