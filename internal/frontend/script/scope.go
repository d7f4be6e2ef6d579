package script

import (
	"fmt"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A scopeKind says what a binding does to a name that an outer scope has.
type scopeKind uint8

const (
	ownScope       scopeKind = iota // a file or a call: it hides it
	loopScope                       // it rebinds it
	piecewiseScope                  // an error, since both branches run
)

type binding struct {
	name  string
	value value
}

type scope struct {
	kind     scopeKind
	parent   *scope
	bindings []binding
	// index finds a binding once there are too many to search.
	index map[string]int
	// closures is how many had been made when it was entered.
	closures int
}

// enter gives an empty scope, for a call or a turn of a loop.
func (in *interpreter) enter(kind scopeKind, parent *scope) *scope {
	var s *scope
	if last := len(in.spare) - 1; last >= 0 {
		s, in.spare = in.spare[last], in.spare[:last]
	} else {
		s = new(scope)
	}
	s.kind, s.parent, s.bindings, s.index, s.closures = kind, parent, s.bindings[:0], nil, in.closures
	return s
}

// leave lets s be used again, unless a closure that was made meanwhile may hold it.
func (in *interpreter) leave(s *scope) {
	if s.closures == in.closures {
		in.spare = append(in.spare, s)
	}
}

// freeScopes is how many scopes a search may pass at no cost.
const freeScopes = 8

// seek is [scope.find], at a cost if the name is long or the search has come far.
func (in *interpreter) seek(s *scope, name string, passed int) *value {
	in.budget.Charge(min(passed/freeScopes, 1) + len(name)/64)
	return s.find(name)
}

// axes are the library's x, y and z. They are the commonest names, and are found without hashing.
var axes = [...]value{field(expr.X), field(expr.Y), field(expr.Z)}

func (s *scope) find(name string) *value {
	if s.index != nil {
		if i, ok := s.index[name]; ok {
			return &s.bindings[i].value
		}
		return nil
	}
	for i := range s.bindings {
		if s.bindings[i].name == name {
			return &s.bindings[i].value
		}
	}
	return nil
}

// define binds name in s itself.
func (s *scope) define(name string, v value) {
	const searchable = 12
	if slot := s.find(name); slot != nil {
		*slot = v
		return
	}
	s.bindings = append(s.bindings, binding{name, v})
	if s.index == nil && len(s.bindings) > searchable {
		s.index = map[string]int{}
	}
	for i := len(s.index); s.index != nil && i < len(s.bindings); i++ {
		s.index[s.bindings[i].name] = i
	}
}

func (in *interpreter) bind(s *scope, name *syntax.Ident, v value) {
	inPiecewise := false
	for outer, passed := s, 0; ; outer, passed = outer.parent, passed+1 {
		if slot := in.seek(outer, name.Name, passed); slot != nil {
			if inPiecewise {
				in.report.FailAt(name.Where(), fmt.Sprintf("%q cannot be rebound where the condition is a shape", name.Name),
					fmt.Sprintf("both branches run, so write %s = if … { … } else { … }", name.Name))
			}
			*slot = v
			return
		}
		inPiecewise = inPiecewise || outer.kind == piecewiseScope
		if outer.kind == ownScope {
			s.define(name.Name, v)
			return
		}
	}
}

// lookUp finds a name. For a call it passes over values that are not functions,
// so that scale = 2 leaves s.scale(scale) working.
func (in *interpreter) lookUp(s *scope, name *syntax.Ident, toCall bool) value {
	var nearest value
	for outer, passed := s, 0; outer != nil; outer, passed = outer.parent, passed+1 {
		if outer.parent == nil && nearest == nil && len(name.Name) == 1 && 'x' <= name.Name[0] && name.Name[0] <= 'z' {
			in.budget.Charge(min(passed/freeScopes, 1))
			return axes[name.Name[0]-'x']
		}
		if slot := in.seek(outer, name.Name, passed); slot != nil {
			if !toCall || isFunction(*slot) {
				return *slot
			}
			if nearest == nil {
				nearest = *slot
			}
		}
	}
	if nearest == nil {
		in.report.FailAt(name.Where(), fmt.Sprintf("unknown name %.60q", name.Name), s.suggest(name.Name, toCall))
	}
	return nearest
}
