package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

// A builtin is a function that cannot be written in the language.
type builtin struct {
	params []string
	// defaults belong to the last of the params.
	defaults []value
	// variadic gathers all the unnamed arguments in a list, as the first param.
	variadic bool
	run      func(in *interpreter, args []value) value
}

// loneName is bound in each call of a library function, to whether it was given
// just a shape and one unnamed argument: rotate(s, 45) is not rotate(s, x: 45).
const loneName = "_lone"

// The arguments of a call are on the stack, so whatever outlasts the call must copy them.
type arguments struct {
	unnamed []value
	named   []*syntax.Ident
	values  []value // of the named
	// hasSplitNumber says that two may have been meant as one, as in sphere(1,5).
	hasSplitNumber bool
}

// call evaluates the arguments, after the receiver if there is one, and calls f.
func (in *interpreter) call(s *scope, f value, site diag.CallSite, receiver value, written *syntax.Run[syntax.Argument]) value {
	var args arguments
	base, namesBase := len(in.stack), len(in.names)
	if receiver != nil {
		in.stack = append(in.stack, receiver)
	}
	if short, ok := written.Short(); ok {
		for i := range short {
			args.hasSplitNumber = args.hasSplitNumber || short[i].MayBeDecimals
			in.push(in.eval(s, short[i].Value), short[i].Name)
		}
	} else {
		args.hasSplitNumber = in.pushMany(s, written)
	}
	args.named = in.names[namesBase:] // the named ones come last
	firstNamed := len(in.stack) - len(args.named)
	args.unnamed, args.values = in.stack[base:firstNamed], in.stack[firstNamed:]
	outer := in.report.Call
	if !diag.InLibrary(site.Span) {
		in.report.Call = site
	}
	in.at(site.Span)
	result := in.apply(f, site.Name, args)
	in.report.Call = outer
	in.stack = in.stack[:base]
	in.names = in.names[:namesBase]
	in.at(site.Span)
	return in.mark(result, site.Span)
}

// push puts an argument on the stack. Its name may be nil.
func (in *interpreter) push(v value, name *syntax.Ident) {
	in.stack = append(in.stack, v)
	if name != nil {
		in.names = append(in.names, name)
	}
}

func (in *interpreter) pushMany(s *scope, written *syntax.Run[syntax.Argument]) (hasSplitNumber bool) {
	in.stack = slices.Grow(in.stack, written.Len())
	for arg := range written.All {
		hasSplitNumber = hasSplitNumber || arg.MayBeDecimals
		in.push(in.eval(s, arg.Value), arg.Name)
	}
	return hasSplitNumber
}

// callLibrary lets a builtin use a function of the library.
func (in *interpreter) callLibrary(name string, args ...value) value {
	here := in.report.Here
	defer in.at(here)
	return in.apply(*library().private.find(name), name, arguments{unnamed: args})
}

func (in *interpreter) apply(f value, name string, args arguments) (result value) {
	base := len(in.stack)
	switch f := f.(type) {
	case *builtin:
		result = f.run(in, in.matchBuiltin(f, name, args))
	case *closure:
		result = in.applyClosure(f, name, args)
	case number, field:
		in.report.Fail(fmt.Sprintf("%s is %s, not a function", name, f.describe()), "to multiply, put * before the bracket")
	default:
		in.report.Fail(fmt.Sprintf("%s is %s, not a function", name, f.describe()), "remove the brackets after it")
	}
	in.stack = in.stack[:base]
	return result
}

func (in *interpreter) applyClosure(f *closure, name string, args arguments) value {
	names := f.Names
	given, inner := in.match(name, names, args), in.enter(ownScope, f.scope)
	if diag.InLibrary(f.Where()) {
		inner.define(loneName, boolean(len(args.unnamed) == 2 && len(args.named) == 0))
	}
	in.calls++
	in.budget.CheckDepth(in.calls, in.depth)
	for i, param := range f.Params {
		if given[i] == nil && param.Value == nil {
			in.missing(name, names, i)
		}
	}
	for i, param := range f.Params {
		if given[i] == nil {
			given[i] = in.eval(inner, param.Value)
		}
		inner.define(names[i], given[i])
	}
	result := in.block(inner, f.Body)
	in.calls--
	in.leave(inner)
	return in.mark(result, f.Where())
}

func (in *interpreter) matchBuiltin(f *builtin, name string, args arguments) []value {
	if f.variadic && len(args.unnamed) > 0 {
		args.unnamed = []value{in.newList(slices.Clone(args.unnamed))}
	}
	given, required := in.match(name, f.params, args), len(f.params)-len(f.defaults)
	for i := range given {
		if given[i] == nil && i < required {
			in.missing(name, f.params, i)
		} else if given[i] == nil {
			given[i] = f.defaults[i-required]
		}
	}
	return given
}

// match puts the arguments in the order of params, with nil for those left out. They are on the stack.
func (in *interpreter) match(name string, params []string, args arguments) []value {
	in.budget.Spend(len(params) * (1 + len(args.named)) / 4)
	if len(args.unnamed) > len(params) {
		hint := signature(name, params)
		if args.hasSplitNumber {
			hint = syntax.DecimalHint + "; " + hint
		}
		in.report.Fail(fmt.Sprintf("%s was given %d arguments, but takes at most %d", name, len(args.unnamed), len(params)), hint)
	}
	in.stack = append(in.stack, make([]value, len(params))...)
	given := in.stack[len(in.stack)-len(params):]
	copy(given, args.unnamed)
	for k, named := range args.named {
		switch i := slices.Index(params, named.Name); {
		case i < 0:
			in.report.FailAt(named.Where(), fmt.Sprintf("%s has no argument %.60q", name, named.Name),
				cmp.Or(diag.DidYouMean(named.Name, slices.Values(params)), signature(name, params)))
		case given[i] != nil:
			in.report.FailAt(named.Where(), fmt.Sprintf("%s was given %q twice", name, named.Name), signature(name, params))
		default:
			given[i] = args.values[k]
		}
	}
	return given
}

func (in *interpreter) missing(name string, params []string, i int) {
	in.report.Fail(fmt.Sprintf("%s needs its argument %q", name, params[i]), signature(name, params))
}

func signature(name string, params []string) string {
	return fmt.Sprintf("it is called as %s(%s)", name, strings.Join(params, ", "))
}
