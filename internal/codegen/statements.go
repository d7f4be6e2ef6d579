package codegen

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const indent = "    "

// A function is a Go function being translated. Each of its variables gets a name of its own,
// since the languages disagree on shadowing.
type function struct {
	scope
	names   namespace
	changes map[types.Object]bool
	lines   []string
	depth   int
}

// translate gives the definition of a function, after adding those that it needs to the unit.
func (u *unit) translate(decl *ast.FuncDecl, name string) string {
	object := u.info.Defs[decl.Name].(*types.Func)
	signature := object.Signature()
	if decl.Body == nil || signature.Results().Len() != 1 || signature.Results().At(0).Name() != "" {
		panic(u.outsideSubset(decl))
	}
	f := &function{scope: scope{u, map[types.Object]phrase{}}, names: namespace{}, changes: u.assigned(decl.Body), depth: 1}
	variables := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		variables = slices.Insert(variables, 0, signature.Recv())
	}
	var parameters []string
	for _, p := range variables {
		switch {
		case isMemory(p.Type()):
		case f.changes[p] && u.family == familyWGSL: // where parameters are constant
			given := f.name("given_" + p.Name())
			parameters = append(parameters, u.typed(u.typeName(p.Type()), given))
			f.line(f.declare(p, atom(given)) + ";")
		default:
			f.variables[p] = atom(f.name(p.Name()))
			parameters = append(parameters, u.typed(u.typeName(p.Type()), f.variables[p].text))
		}
	}
	f.statements(decl.Body.List)
	var comment string
	if object.Pkg() != u.shader { // whose one-line functions need none
		for line := range strings.Lines(strings.Replace(decl.Doc.Text(), decl.Name.Name, name, 1)) {
			comment += strings.TrimSpace("// "+line) + "\n"
		}
	}
	head := u.private + u.signature(u.typeName(signature.Results().At(0).Type()), name, parameters)
	return comment + head + " {\n" + strings.Join(f.lines, "\n") + "\n}"
}

// assigned finds the variables that change after they are declared.
func (l *library) assigned(body *ast.BlockStmt) map[types.Object]bool {
	changes := map[types.Object]bool{}
	var mark func(ast.Expr)
	mark = func(target ast.Expr) {
		switch e := target.(type) {
		case *ast.Ident:
			changes[l.info.Uses[e]] = true
		case *ast.SelectorExpr:
			mark(e.X)
		}
	}
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				mark(target)
			}
		case *ast.IncDecStmt:
			mark(n.X)
		}
	}
	delete(changes, nil)
	return changes
}

func (f *function) line(text string) { f.lines = append(f.lines, strings.Repeat(indent, f.depth)+text) }

func (f *function) name(wanted string) string {
	return f.names.unique(localName(snakeCase(wanted), f.prefix))
}

func (f *function) declare(v types.Object, value phrase) string {
	f.variables[v] = atom(f.name(v.Name()))
	return f.local(f.typeName(v.Type()), f.variables[v].text, value, f.changes[v])
}

func (f *function) statements(all []ast.Stmt) {
	for _, s := range all {
		f.statement(s)
	}
}

// block writes the head of a block and its body, and leaves it open.
func (f *function) block(head string, body []ast.Stmt) {
	f.line(head + "{")
	f.depth++
	f.statements(body)
	f.depth--
}

func (f *function) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.AssignStmt, *ast.IncDecStmt:
		for _, text := range f.simple(s) {
			f.line(text + ";")
		}
	case *ast.ReturnStmt:
		f.line("return " + f.expression(s.Results[0]).text + ";")
	case *ast.BranchStmt:
		if s.Label != nil || s.Tok == token.FALLTHROUGH {
			panic(f.outsideSubset(s))
		}
		f.line(s.Tok.String() + ";")
	case *ast.BlockStmt:
		f.statements(s.List)
	case *ast.IfStmt:
		f.statement(s.Init)
		f.branches("", s)
	case *ast.ForStmt:
		f.loop(s)
	default:
		panic(f.outsideSubset(s))
	}
}

// simple translates an assignment, or the definition of one or more variables, with no semicolons.
func (f *function) simple(s ast.Stmt) (texts []string) {
	if step, ok := s.(*ast.IncDecStmt); ok {
		return []string{f.expression(step.X).text + step.Tok.String()}
	}
	a, ok := s.(*ast.AssignStmt)
	if !ok || len(a.Lhs) != len(a.Rhs) || a.Tok >= token.SHL_ASSIGN && a.Tok <= token.AND_NOT_ASSIGN {
		panic(f.outsideSubset(s))
	}
	for i, target := range a.Lhs {
		switch name, _ := target.(*ast.Ident); {
		case f.info.Defs[name] != nil:
			texts = append(texts, f.declare(f.info.Defs[name], f.expression(a.Rhs[i])))
		case len(a.Lhs) == 1:
			texts = append(texts, f.expression(target).text+" "+a.Tok.String()+" "+f.expression(a.Rhs[i]).text)
		default:
			panic(f.outsideSubset(s))
		}
	}
	return texts
}

func (f *function) branches(before string, s *ast.IfStmt) {
	f.block(before+"if ("+f.expression(s.Cond).text+") ", s.Body.List)
	if next, ok := s.Else.(*ast.IfStmt); ok && next.Init == nil {
		f.branches("} else ", next)
		return
	}
	if s.Else != nil {
		f.block("} else ", []ast.Stmt{s.Else})
	}
	f.line("}")
}

func (f *function) loop(s *ast.ForStmt) {
	clause := func(s ast.Stmt) string {
		if s == nil {
			return ""
		}
		texts := f.simple(s)
		if len(texts) > 1 {
			panic(f.outsideSubset(s))
		}
		return texts[0]
	}
	start, condition := clause(s.Init), ""
	if s.Cond != nil {
		condition = " " + f.expression(s.Cond).text
	}
	if condition+start == "" && s.Post == nil && f.family == familyWGSL {
		f.block("loop ", s.Body.List)
	} else {
		f.block("for ("+strings.TrimSpace(start+";"+condition+"; "+clause(s.Post))+") ", s.Body.List)
	}
	f.line("}")
}
