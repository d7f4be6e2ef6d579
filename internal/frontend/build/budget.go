package build

import (
	"context"
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// The limits on one compile, as docs/limits.md lists them.
const (
	MaxSteps       = 20_000_000
	maxNodes       = 4_000_000
	maxScriptBytes = 16 << 20 // with the files that it uses
	maxCalls       = 2_000    // nested calls
	maxDepth       = 40_000   // nested expressions, through all those calls
)

// A Budget stops a compile that is too large, runs too long, or is no longer wanted.
//
// Work is counted in steps, not timed, so that every machine refuses the same scripts. An addition
// is one step, and whatever takes much more time or memory costs more.
type Budget struct {
	ctx    context.Context
	report *diag.Reporter
	graph  *expr.Graph
	// nextCheck is the count of steps at which the limits are next looked at.
	steps, nextCheck int
}

// Context is that of the compile, for work that does not count its steps as it goes.
func (b *Budget) Context() context.Context { return b.ctx }

// Spend counts steps, and now and then checks them, the graph's size and the context.
func (b *Budget) Spend(steps int) {
	b.steps += steps
	if b.steps >= b.nextCheck {
		b.check()
	}
}

// Charge counts steps, and leaves the checks to the next [Budget.Spend].
func (b *Budget) Charge(steps int) { b.steps += steps }

// SpendOn is Spend for one large piece of work, with the hint to give if it is too large.
func (b *Budget) SpendOn(steps int, hint string) {
	if b.steps+steps > MaxSteps {
		b.outOfSteps(hint)
	}
	b.Spend(steps)
}

// CompileCost is the steps that it costs to optimise and compile f.
func CompileCost(f expr.Formula) int { return 500 + 8*f.Size() }

func (b *Budget) check() {
	const checkEvery = 4096
	b.nextCheck = b.steps + checkEvery
	if b.steps > MaxSteps {
		b.outOfSteps("look for a loop or a recursion that runs too long")
	}
	b.CheckGraph()
}

func (b *Budget) outOfSteps(hint string) {
	b.report.Fail(fmt.Sprintf("the script was stopped after %d million steps", MaxSteps/1_000_000), hint)
}

// CheckGraph checks the context and the graph's size now.
func (b *Budget) CheckGraph() { b.checkNodes(b.graph.Len()) }

func (b *Budget) checkNodes(nodes int) {
	diag.Stop(b.ctx.Err())
	if nodes > maxNodes {
		b.report.Fail(fmt.Sprintf("the model has more than %d million operations", maxNodes/1_000_000), "use fewer copies, or fewer levels of recursion")
	}
}

// CheckLines is for a format with a line for each operation. It refuses a text with too many before the work of reading it.
func (b *Budget) CheckLines(text string, startsOperation func(first byte) bool) {
	if strings.Count(text, "\n") < maxNodes {
		return
	}
	count, offset := 0, 0
	for line := range strings.Lines(text) {
		if words := strings.TrimSpace(line); words != "" && startsOperation(words[0]) {
			count++
		}
		if count > maxNodes {
			b.report.Here = expr.Span{Start: int32(offset), End: int32(offset + len(line))}
			b.checkNodes(count)
		}
		offset += len(line)
	}
}

// CheckScript refuses a script that is too long, together with the files that came before it.
func (b *Budget) CheckScript(f diag.File) {
	if int(f.Base)+len(f.Text) > maxScriptBytes {
		b.report.FailAt(f.Start(), fmt.Sprintf("the script is larger than %d MB", maxScriptBytes>>20), "make what repeats with for or fn")
	}
}

// CheckDepth refuses calls, or expressions through all of those, that nest deep enough to exhaust the stack.
func (b *Budget) CheckDepth(calls, expressions int) {
	if calls > maxCalls || expressions > maxDepth {
		b.tooDeep()
	}
}

func (b *Budget) tooDeep() {
	b.report.Fail(fmt.Sprintf("calls are nested too deep: %d calls, or %d expressions, at most", maxCalls, maxDepth),
		"a function that calls itself needs an if that ends it")
}
