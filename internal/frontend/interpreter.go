package frontend

import (
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

type interpreter struct {
	ctx context.Context
	draft
	files   []file
	formats []*Format
	// used has the names of each file that was used, or nil while it runs.
	used map[string]*scope
	// read has their text, by the path as it was written.
	read   map[string]Source
	onFile func(path string)

	cache   *Cache
	backend func(expr.Formula) vm.Func

	partNames map[string]bool
	// tracksParts is set only for [Program.Parts]. Otherwise no shape has parts.
	tracksParts bool
	// tracksMarks is set only for [Program.Marked].
	tracksMarks bool
	marks       []Mark
	markedLists map[listUse]value

	set    map[string]string
	params []Param
	// declared has their names.
	declared map[string]bool
	// fixed are the nodes whose numbers have steered the script.
	fixed map[expr.ID]bool
	// counts are those of them that said how many of something there are.
	counts map[expr.ID]bool
	guards map[guard]bool

	warnings []*Diagnostic
	warned   map[expr.Span]bool
	printed  []string

	// here is the operation being done, and site the user's latest call.
	here expr.Span
	site callSite

	steps, nextCheck, calls, depth int
	// searched are the searches for bounds that have been paid for.
	searched map[searchKey]bool
	// stack has the arguments of the calls under way, and spare the scopes that are done with.
	// Together they keep a call from allocating.
	stack []value
	spare []*scope
	// closures counts those made so far. Only they can keep a scope in use.
	closures int
	gridUse
}

func newInterpreter(ctx context.Context, o Options) *interpreter {
	if o.Cache == nil {
		o.Cache = new(Cache)
	}
	if o.Backend == nil {
		o.Backend = vm.Compile
	}
	if o.OnFile == nil {
		o.OnFile = func(string) {}
	}
	return &interpreter{
		ctx: ctx, draft: draft{graph: expr.NewGraph()}, set: o.Set, cache: o.Cache, backend: o.Backend, guards: map[guard]bool{},
		used: map[string]*scope{}, fixed: map[expr.ID]bool{}, warned: map[expr.Span]bool{},
		read: map[string]Source{}, onFile: o.OnFile, partNames: map[string]bool{}, counts: map[expr.ID]bool{},
		declared: map[string]bool{}, searched: map[searchKey]bool{},
	}
}

// spend counts work against the budget, and now and then checks the other limits.
// Whatever takes much more time or memory than an addition does costs more than one step.
func (in *interpreter) spend(steps int) {
	if in.steps += steps; in.steps >= in.nextCheck {
		in.checkBudget()
	}
}

func (in *interpreter) checkBudget() {
	const checkEvery = 4096
	in.nextCheck = in.steps + checkEvery
	if in.steps > maxSteps {
		in.outOfSteps("look for a loop or a recursion that runs too long")
	}
	in.checkSize(in.graph.Len())
}

func (in *interpreter) outOfSteps(hint string) {
	in.fail(in.here, fmt.Sprintf("the script was stopped after %d million steps", maxSteps/1_000_000), hint)
}

func (in *interpreter) checkSize(nodes int) {
	if err := in.ctx.Err(); err != nil {
		panic(stop{err})
	}
	if nodes > maxNodes {
		in.fail(in.here, fmt.Sprintf("the model has more than %d million operations", maxNodes/1_000_000), "use fewer copies, or fewer levels of recursion")
	}
}

// at says which operation is being done, for errors and for the nodes that it adds.
func (in *interpreter) at(span expr.Span) { in.here = span }

// operation adds a node that comes from the current place.
func (in *interpreter) operation(op expr.Op, a, b expr.ID) expr.ID {
	in.graph.SetSpan(in.blame(in.here))
	id := in.graph.Binary(op, a, b)
	if in.spend(1); int(id) < in.graph.Len()-1 { // it was there, and now has one more span
		in.spend(2)
	}
	return id
}

func (in *interpreter) unary(op expr.Op, a expr.ID) expr.ID { return in.operation(op, a, a) }

// lookup adds the value of a table, as operation does.
func (in *interpreter) lookup(table expr.Table, a, b, c expr.ID) expr.ID {
	in.spend(4)
	in.graph.SetSpan(in.blame(in.here))
	return in.graph.Lookup(table, a, b, c)
}
