// Package script runs the .zs language, which docs/language.md describes.
//
// It is a tree-walking interpreter. x, y and z stand for nodes of the graph, and whatever is
// computed from them adds nodes, so one run of a script traces out its whole field. Plain numbers
// are computed at once, in float64.
//
// Most of what a script calls is the library, which is written in .zs (assets/library). What
// cannot be said there is a builtin; builtins.go lists those. The interpreter itself only evaluates:
// the graph, the limits, parameters, files and searches are the business of its [Env].
package script

import (
	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/internal/frontend/param"
	"github.com/zeroset3d/zeroset/internal/frontend/query"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Lines are the polygons, strokes and tubes of one run. The long ones become tables.
type Lines struct {
	Polygons *PolygonCache
	Wires    *WireCache
	// StayFormulas says that none may.
	StayFormulas bool
	// HasTables says that some have.
	HasTables bool
}

// Stated is what a run says besides its shapes.
type Stated struct {
	// View is nil if it gives none.
	View *studio.View
}

// An Env is what a script runs in.
type Env struct {
	Builder  *build.Builder
	Params   *param.Set
	Grids    *build.Grids
	Files    *load.Loader
	Geometry *query.Service
	Solids   *Solids
	Texts    *TextCache
	Lines    *Lines
	Stated   *Stated
	// Identify is asked about a file that cannot be parsed. If that was never meant as a script,
	// it says what it is. Otherwise the message is "".
	Identify func(diag.Source) (message, hint string)
}

// An interpreter is a script that is running.
type interpreter struct {
	env Env
	// These three are the env's builder and its parts, which nearly every operation needs.
	builder *build.Builder
	report  *diag.Reporter
	budget  *build.Budget

	// used has the names of each file that was used, or nil while it runs.
	used map[string]*scope
	// calls and depth are how many calls and expressions are under way, openMaps how many calls of map, and openUses how many used files.
	calls, depth, openMaps, openUses int
	// stack has the arguments of the calls under way, names the names of those that have one, and spare
	// the scopes that are done with. Together they keep a call from allocating.
	stack []value
	names []*syntax.Ident
	spare []*scope
	// closures counts those made so far. Only they can keep a scope in use.
	closures int
	// markedLists is nil unless the builder tracks marks.
	markedLists map[listUse]value
}

func newInterpreter(env Env) *interpreter {
	b := env.Builder
	in := &interpreter{env: env, builder: b, report: b.Report, budget: b.Budget, used: map[string]*scope{}}
	b.Surveyor = &surveyor{in: in, measured: map[expr.ID]expr.ID{}}
	if b.TracksMarks() {
		in.markedLists = map[listUse]value{}
	}
	return in
}

// at says which operation is being done, for errors and for the nodes that it adds.
func (in *interpreter) at(span expr.Span) { in.report.Here = span }
