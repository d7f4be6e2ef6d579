package codegen

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/zeroset3d/zeroset/internal/codegen/portable"
)

// A library is all the Go that can be translated, with its types. It never changes.
type library struct {
	positions *token.FileSet
	info      types.Info
	functions map[types.Object]*ast.FuncDecl
	// maths is package portable, with the functions that are made from the op table.
	maths *types.Package
	// shader is the package of that name, and readers has the entry to each kind of packed table.
	shader, readers *types.Package
	// aliases are the functions that stand for others.
	aliases map[types.Object]types.Object
}

var theLibrary = sync.OnceValue(newLibrary)

func newLibrary() *library {
	l := &library{
		positions: token.NewFileSet(),
		functions: map[types.Object]*ast.FuncDecl{},
		info: types.Info{
			Types: map[ast.Expr]types.TypeAndValue{},
			Defs:  map[*ast.Ident]types.Object{},
			Uses:  map[*ast.Ident]types.Object{},
		},
	}
	l.maths = l.check("portable", append(l.parseAll(portable.Source), l.parse("ops.go", opFunctions())))
	l.addTables()
	return l
}

// must is for what can fail only if the text built into the program is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Sprint("BUG: ", err))
	}
	return v
}

func (l *library) parse(name, text string) *ast.File {
	file := must(parser.ParseFile(l.positions, name, text, parser.ParseComments|parser.SkipObjectResolution))
	if name == "primitives.go" {
		file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool {
			f, ok := d.(*ast.FuncDecl)
			if ok {
				f.Body = nil
			}
			return !ok
		})
	}
	return file
}

func (l *library) parseAll(folder fs.FS) (files []*ast.File) {
	for _, name := range must(fs.Glob(folder, "*.go")) {
		files = append(files, l.parse(name, string(must(fs.ReadFile(folder, name)))))
	}
	return files
}

func (l *library) check(name string, files []*ast.File) *types.Package {
	checked := must((&types.Config{Importer: l}).Check(name, l.positions, files, &l.info))
	for _, file := range files {
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok {
				l.functions[l.info.Defs[f.Name]] = f
			}
		}
	}
	return checked
}

// Import gives package shader, or package portable in place of f32. A helper may import no other.
func (l *library) Import(importPath string) (*types.Package, error) {
	if path.Base(importPath) == "shader" {
		return l.shader, nil
	}
	if path.Base(importPath) != "f32" {
		return nil, fmt.Errorf("package %s is outside the subset", importPath)
	}
	standIn := types.NewPackage(importPath, "f32")
	for _, name := range l.maths.Scope().Names() {
		standIn.Scope().Insert(l.helper(name))
	}
	standIn.MarkComplete()
	return standIn, nil
}

// helper finds a function or type of package portable.
func (l *library) helper(name string) types.Object { return l.maths.Scope().Lookup(name) }
