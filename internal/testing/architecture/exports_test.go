package architecture

import (
	"go/ast"
	"testing"
)

// An alias is how a public package gives an internal type a name that users can write.
func TestNoExportedSignatureHasAnInternalType(t *testing.T) {
	for _, f := range readSource(t) {
		if isInternal(f.folder()) {
			continue
		}
		for name, types := range exportedTypes(f.File) {
			for _, node := range types {
				f.eachImported(node, func(from, used string) {
					if isInternal(from) {
						t.Errorf("%s: %s shows %s.%s", f.path, name, from, used)
					}
				})
			}
		}
	}
}

// exportedTypes gives the types that each exported declaration shows.
func exportedTypes(f *ast.File) map[string][]ast.Node {
	types := map[string][]ast.Node{}
	ast.FileExports(f)
	ast.Inspect(f, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil || isExported(n.Recv.List[0].Type) {
				types[n.Name.Name] = append(types[n.Name.Name], n.Type)
			}
			return false
		case *ast.TypeSpec:
			if !n.Assign.IsValid() {
				types[n.Name.Name] = append(types[n.Name.Name], n.Type)
			}
		case *ast.ValueSpec:
			if n.Type != nil {
				types[n.Names[0].Name] = append(types[n.Names[0].Name], n.Type)
			}
		}
		return true
	})
	return types
}

// isExported goes by a receiver's first name, which is that of its type.
func isExported(receiver ast.Expr) bool {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.IsExported()
		}
	}
	return false
}
