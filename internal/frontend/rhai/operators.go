package rhai

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/vm/expr"
)

const powers = "numbers have **; for a Tree, write square(a), a * a * a or exp(b * ln(a))"

// sign applies a prefix operator.
func (m *machine) sign(operator string, v value) value {
	_, isNumber := asNumber(v)
	switch {
	case operator == "!":
		return !m.needBoolean(v)
	case operator == "+" && isNumber:
		return v
	case operator == "+":
		m.fail("only a number can have + before it, not "+v.describe(), "remove the +")
	case isNumber || is[vector](v):
		return m.operate("*", v, integer(-1))
	}
	return m.unary(expr.Neg, m.needTree(v))
}

// settles reports whether the left operand is the result, so that the right is not evaluated.
func (m *machine) settles(operator string, left value) bool {
	switch operator {
	case "&&", "||":
		return bool(m.needBoolean(left)) == (operator == "||")
	case "??":
		return left != unit{}
	}
	return false
}

func (m *machine) operate(operator string, a, b value) value {
	var result value
	switch operator {
	case "??":
		return b
	case "&&", "||":
		return m.needBoolean(b)
	case "==", "!=", "<", "<=", ">", ">=":
		result = m.compare(operator, a, b)
	case "in", "!in":
		result = m.contains(b, a)
		if result != nil && operator == "!in" {
			return !result.(boolean)
		}
	default:
		result = m.arithmetic(operator, a, b)
	}
	if result == nil {
		m.fail(fmt.Sprintf("%s cannot take %s", operator, describeAll(a, b)), m.operatorHint(operator, a, b))
	}
	return result
}

func (m *machine) operatorHint(operator string, a, b value) string {
	switch hasTree := is[tree](a) || is[tree](b); {
	case operator == "^":
		return "^ is exclusive or. For a power, " + powers
	case operator == "**":
		return powers
	case operator == ".." || operator == "..=":
		return "its ends are integers; for floats, write range(0.0, 1.0, 0.1)"
	case hasTree && (operator == "|" || operator == "&"):
		return "join shapes with union(a, b) or intersection(a, b)"
	case hasTree && (is[vector](a) || is[vector](b)):
		return "vectors hold only numbers: work with .x, .y and .z one at a time"
	case is[*array](a) || is[*array](b):
		return "for arithmetic on each component, make a vector with vec2 or vec3"
	}
	return cmp.Or(m.kindHint(a, b), "check what each side is, with print")
}

func treeOperator(operator string) (op expr.Op, ok bool) {
	switch operator {
	case "+":
		return expr.Add, true
	case "-":
		return expr.Sub, true
	case "*":
		return expr.Mul, true
	case "/":
		return expr.Div, true
	}
	return expr.Mod, operator == "%"
}

// arithmetic gives nil if the operator is not for such values.
func (m *machine) arithmetic(operator string, a, b value) value {
	x, aIsNumber := asNumber(a)
	y, bIsNumber := asNumber(b)
	switch {
	case is[tree](a) && is[tree](b): // the commonest, which needs none of these tests
	case is[integer](a) && is[integer](b):
		return m.onIntegers(operator, a.(integer), b.(integer))
	case aIsNumber && bIsNumber && onFloats[operator] != nil:
		return float(onFloats[operator](x, y))
	case is[boolean](a) && is[boolean](b):
		p, q := a.(boolean), b.(boolean)
		return map[string]value{"&": p && q, "|": p || q, "^": boolean(p != q)}[operator]
	case operator == "+" && (is[text](a) || is[text](b) && !is[tree](a) || is[char](a) && is[char](b)):
		return text(m.show(a) + m.show(b))
	case operator == "+" && is[*array](a) && is[*array](b):
		return m.newArray(slices.Concat(a.(*array).items, b.(*array).items))
	case operator == "+" && is[*object](a) && is[*object](b):
		joined := m.own(hold(hold(a))).(*object)
		maps.Copy(joined.entries, m.own(hold(hold(b))).(*object).entries)
		return joined
	case (is[vector](a) || is[vector](b)) && onVectors[operator]:
		return combine(a, b, onFloats[operator])
	}
	if op, ok := treeOperator(operator); ok {
		return m.onTrees(op, a, b)
	}
	return nil
}

var onVectors = set("+ - * /")

var onFloats = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b },
	"-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b },
	"/": func(a, b float64) float64 { return a / b },
	"%": math.Mod, "**": math.Pow,
}

func (m *machine) onIntegers(operator string, a, b integer) value {
	switch operator {
	case "+":
		return m.checked(a+b, a+b > a == (b > 0))
	case "-":
		return m.checked(a-b, a-b < a == (b > 0))
	case "*":
		return m.product(a, b)
	case "/", "%":
		if b == 0 {
			m.fail("an integer cannot be divided by zero", "")
		}
		m.checked(0, a != math.MinInt64 || b != -1)
		if operator == "%" {
			return a % b
		}
		return a / b
	case "**":
		return m.power(a, b)
	case "<<":
		return shift(a, b)
	case ">>":
		return shift(a, -max(b, -64))
	case "&":
		return a & b
	case "|":
		return a | b
	case "^":
		return a ^ b
	}
	return intRange{a, b, operator == "..="}
}

func (m *machine) checked(result integer, fits bool) integer {
	if !fits {
		m.fail("the result is too large for an integer", "use floats: write 2.0 for 2")
	}
	return result
}

func (m *machine) product(a, b integer) integer {
	return m.checked(a*b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64))
}

func (m *machine) power(base, exponent integer) integer {
	if exponent < 0 {
		m.fail("an integer cannot be raised to a negative power", fmt.Sprintf("write %d.0 for %[1]d", base))
	}
	result := integer(1)
	for range min(exponent, 64+exponent%2) { // by then it has overflowed, or it repeats
		result = m.product(result, base)
	}
	return result
}

func shift(a, left integer) integer {
	if left < 0 {
		return a >> -max(left, -64)
	}
	return a << left
}
