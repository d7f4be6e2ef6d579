package script

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/param"
)

// checkBuiltins let the library refuse a wrong argument. Each check gives its first argument back.
// Only _whole fixes a parameter: the rest leave a guard, which is tried whenever that changes.
func checkBuiltins() map[string]*builtin {
	named := func(check func(in *interpreter, v value, name string)) *builtin {
		return takes("v name", func(in *interpreter, args []value) value {
			check(in, args[0], in.needText(args[1]))
			return args[0]
		})
	}
	limited := func(strictly bool) *builtin {
		return takes("v limit message hint", func(in *interpreter, args []value) value {
			checkLimit(in, args[0], args[1], strictly, in.needText(args[2]), in.needText(args[3]))
			return args[0]
		})
	}
	return map[string]*builtin{
		"_size":     named(checkNotNegative),
		"_positive": named(checkPositive),
		"_number":   named(checkIsSize),
		"_above":    limited(true),
		"_at_least": limited(false),
		"_whole": takes("v name least", func(in *interpreter, args []value) value {
			return plain(float64(needWhole(in, args[0], in.needText(args[1]), int(in.needNumber(args[2])))))
		}),
		"_fail": takes("message hint", func(in *interpreter, args []value) value {
			in.report.Fail(in.needText(args[0]), in.needText(args[1]))
			return nil
		}),
		// It compares without fixing a parameter, so it is only for choosing to warn.
		"_exceeds": takes("a b", func(_ *interpreter, args []value) value {
			a, aIsNumber := args[0].(number)
			b, bIsNumber := args[1].(number)
			return boolean(aIsNumber && bIsNumber && a.v > b.v)
		}),
		"_warn": takes("message hint", func(in *interpreter, args []value) value {
			in.report.Warn(in.needText(args[0]), in.needText(args[1]))
			return nothing{}
		}),
	}
}

// checkLimit fails unless v is at least limit. A field passes, since it has no one value.
// In the message and the hint, {v} and {limit} stand for the numbers.
func checkLimit(in *interpreter, v, limit value, strictly bool, message, hint string) {
	_, _ = in.node(v), in.node(limit) // which refuses other kinds of value
	a, aIsNumber := v.(number)
	b, bIsNumber := limit.(number)
	switch {
	case !aIsNumber || !bIsNumber:
	case !(a.v > b.v || a.v == b.v && !strictly):
		short := func(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) }
		numbers := strings.NewReplacer("{v}", short(a.v), "{limit}", short(b.v))
		in.report.Fail(numbers.Replace(message), numbers.Replace(hint))
	case a.node != 0 || b.node != 0:
		in.env.Params.Require(param.Guard{Value: in.node(a), Limit: in.node(b), Strictly: strictly})
	}
}

func checkNotNegative(in *interpreter, v value, name string) {
	checkIsSize(in, v, name)
	if !isPlainlyPositive(v) && !isZero(v) {
		checkLimit(in, v, plain(0), false, name+" cannot be {v}", "a size is zero or more")
	}
}

func checkPositive(in *interpreter, v value, name string) {
	checkIsSize(in, v, name)
	if !isPlainlyPositive(v) {
		checkLimit(in, v, plain(0), true, name+" cannot be {v}", "it must be above zero")
	}
}

func isPlainlyPositive(v value) bool {
	n, ok := v.(number)
	return ok && n.node == 0 && n.v > 0
}

func checkIsSize(in *interpreter, v value, name string) {
	var hint string
	switch v := v.(type) {
	case field:
		return
	case number:
		if math.Abs(v.v) <= math.MaxFloat32 {
			return
		}
		in.report.Fail(fmt.Sprintf("%s cannot be %g", name, v.v), notFiniteHint)
	case *list:
		hint = "each number is an argument of its own; to pick one from a list, write v[0] or v.x"
	case shape:
		hint = "bounds(s) gives a shape's corners, and field(s) its field"
	default:
		hint = kindHint(v, "a number")
	}
	in.report.Fail(fmt.Sprintf("%s must be a number, not %s", name, v.describe()), hint)
}

// needWhole gives a count, which fixes any parameter that it came from.
func needWhole(in *interpreter, v value, name string, least int) int {
	hint := func() string { return fmt.Sprintf("it is a whole number, %d or more", least) }
	if _, ok := v.(number); !ok {
		in.report.Fail(fmt.Sprintf("%s cannot be %s", name, v.describe()), hint())
	}
	const rounding = 1e-9 // so that 0.3 / 0.1 is 3
	in.noteCount(v)
	n := in.needFinite(v)
	if math.Abs(n-math.Round(n)) > rounding*math.Abs(n) || math.Round(n) < float64(least) {
		in.report.Fail(fmt.Sprintf("%s cannot be %g", name, n), hint())
	}
	return int(min(math.Round(n), math.MaxInt32))
}
