package rhai

import (
	"fmt"
	"math"
)

// only gives the arguments if there are so many, and all are of one type.
func only[T value](args []value, n int) (all []T, ok bool) {
	for _, arg := range args {
		if v, ok := arg.(T); ok {
			all = append(all, v)
		}
	}
	return all, len(args) == n && len(all) == n
}

// numberFunctions are Rhai's own. Most take floats and no integers, and then a
// function of trees with the same name has its turn.
func numberFunctions() map[string]builtin {
	all := map[string]builtin{
		"abs":      {usage: "abs(number)", run: ofNumber(absolute)},
		"min":      {usage: "min(number, number)", run: extreme(func(a, b float64) bool { return a <= b })},
		"max":      {usage: "max(number, number)", run: extreme(func(a, b float64) bool { return a >= b })},
		"sign":     {usage: "sign(number)", run: ofNumber(sign)},
		"to_int":   {usage: "to_int(number)", run: ofNumber(truncate)},
		"to_float": {usage: "to_float(number)", run: ofNumber(func(_ *machine, _ value, a float64) value { return float(a) })},
		"range":    {usage: "range(from, to) or range(from, to, step), with all integers, or three floats", run: steps},
		"PI":       {usage: "PI()", run: constant(math.Pi)},
		"E":        {usage: "E()", run: constant(math.E)},
	}
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "exp": math.Exp, "ln": math.Log, "log": math.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"floor": math.Floor, "ceiling": math.Ceil, "round": math.Round, "int": math.Trunc,
		"fraction":   func(a float64) float64 { return a - math.Trunc(a) },
		"to_radians": func(a float64) float64 { return a * (math.Pi / 180) },
		"to_degrees": func(a float64) float64 { return a * (180 / math.Pi) },
	} {
		all[name] = builtin{usage: name + "(float)", run: func(_ *machine, args []value) value {
			if a, ok := only[float](args, 1); ok {
				return float(f(float64(a[0])))
			}
			return nil
		}}
	}
	return all
}

// pairFunctions take two floats.
func pairFunctions() map[string]builtin {
	all := map[string]builtin{}
	for name, f := range map[string]func(a, b float64) float64{
		"atan": math.Atan2, "hypot": math.Hypot, "log": func(a, base float64) float64 { return math.Log(a) / math.Log(base) },
	} {
		all[name] = builtin{usage: name + "(float, float)", run: func(_ *machine, args []value) value {
			if a, ok := only[float](args, 2); ok {
				return float(f(float64(a[0]), float64(a[1])))
			}
			return nil
		}}
	}
	return all
}

func constant(v float) func(*machine, []value) value {
	return func(_ *machine, args []value) value {
		if len(args) > 0 {
			return nil
		}
		return v
	}
}

// ofNumber makes a function of one integer or float, which gets it both as it is and as a float64.
func ofNumber(f func(m *machine, v value, a float64) value) func(*machine, []value) value {
	return func(m *machine, args []value) value {
		if len(args) == 1 {
			if a, ok := asNumber(args[0]); ok {
				return f(m, args[0], a)
			}
		}
		return nil
	}
}

func absolute(m *machine, v value, a float64) value {
	if math.Signbit(a) {
		return m.sign("-", v)
	}
	return v
}

func sign(m *machine, _ value, a float64) value {
	switch {
	case a < 0:
		return integer(-1)
	case a > 0:
		return integer(1)
	case a != 0:
		m.fail("NaN has no sign", "look for a division by zero, or the root of a negative")
	}
	return integer(0)
}

func truncate(m *machine, v value, a float64) value {
	if is[integer](v) {
		return v
	}
	if !(math.Abs(a) < 0x1p63) {
		m.fail(fmt.Sprintf("%g cannot be an integer", a), "look for a division by zero, or the root of a negative")
	}
	return integer(a)
}

func extreme(firstWins func(a, b float64) bool) func(*machine, []value) value {
	return func(_ *machine, args []value) value {
		if len(args) != 2 {
			return nil
		}
		a, aIsNumber := asNumber(args[0])
		b, bIsNumber := asNumber(args[1])
		if !aIsNumber || !bIsNumber {
			return nil
		}
		winner, v := args[1], b
		if firstWins(a, b) {
			winner, v = args[0], a
		}
		if is[integer](args[0]) && is[integer](args[1]) {
			return winner
		}
		return float(v)
	}
}

func steps(m *machine, args []value) value {
	if a, ok := only[integer](args, 2); ok {
		return intRange{from: a[0], to: a[1]}
	}
	if a, ok := only[integer](args, 3); ok {
		return newStepped(m, a)
	}
	if a, ok := only[float](args, 3); ok {
		return newStepped(m, a)
	}
	return nil
}

func newStepped[T number](m *machine, a []T) value {
	if a[0]+a[2] == a[0] {
		m.fail("range cannot step by zero", "")
	}
	return stepped[T]{a[0], a[1], a[2]}
}
