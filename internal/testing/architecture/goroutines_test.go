package architecture

import (
	"go/ast"
	"slices"
	"testing"
)

// unguarded are the files whose goroutines only pass on a signal.
var unguarded = []string{"app/app.go", "ui/run.go"}

// A panic on any goroutine ends the process. This finds one that was started with no thought of that: there is
// no guard in its function, or in any of the same package that it calls. It does not prove that all is guarded.
func TestEveryGoroutineHasAGuard(t *testing.T) {
	source, count := readSource(t), 0
	functions := map[string][]ast.Node{} // by folder and name
	for _, f := range source {
		for node := range ast.Preorder(f.File) {
			if declared, ok := node.(*ast.FuncDecl); ok {
				key := f.folder() + " " + declared.Name.Name
				functions[key] = append(functions[key], declared)
			} else if assigned, ok := node.(*ast.AssignStmt); ok {
				if literal, ok := assigned.Rhs[0].(*ast.FuncLit); ok {
					key := f.folder() + " " + lastName(assigned.Lhs[0])
					functions[key] = append(functions[key], literal)
				}
			}
		}
	}
	for _, f := range source {
		if isWithin(f.folder(), "bench", "scripts") || slices.Contains(unguarded, f.path) {
			continue
		}
		for node := range ast.Preorder(f.File) {
			started := startedBy(node)
			if started == nil || onlyPosts(started) || lastName(started) == "cancel" {
				continue
			}
			count++
			names := namesIn(started)
			for range 2 { // calls deep
				for _, name := range slices.Clone(names) {
					if !isLater(name) { // whose guard is on another goroutine
						names = append(names, namesIn(functions[f.folder()+" "+name]...)...)
					}
				}
			}
			if !slices.Contains(names, "Guard") && !slices.Contains(names, "Recover") {
				t.Errorf("%s starts a goroutine with no parallel.Guard or parallel.Recover", f.path)
			}
		}
	}
	if count == 0 {
		t.Error("no goroutine was found")
	}
}

// startedBy is the function that a node runs on another goroutine, if any.
func startedBy(node ast.Node) ast.Expr {
	switch n := node.(type) {
	case *ast.GoStmt:
		return n.Call.Fun
	case *ast.CallExpr:
		if name := lastName(n.Fun); name == "Go" || name == "AfterFunc" {
			return n.Args[len(n.Args)-1]
		}
	}
	return nil
}

// onlyPosts reports whether a function does nothing but hand work to the window's goroutine.
func onlyPosts(function ast.Expr) bool {
	literal, ok := function.(*ast.FuncLit)
	if !ok || len(literal.Body.List) != 1 {
		return false
	}
	names := namesIn(literal.Body)
	return slices.ContainsFunc(names[:min(len(names), 2)], isLater)
}

func isLater(name string) bool { return name == "later" || name == "Later" }

func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.Ident:
		return e.Name
	}
	return ""
}

func namesIn(nodes ...ast.Node) (names []string) {
	for _, root := range nodes {
		for node := range ast.Preorder(root) {
			if name, ok := node.(*ast.Ident); ok {
				names = append(names, name.Name)
			}
		}
	}
	return names
}
