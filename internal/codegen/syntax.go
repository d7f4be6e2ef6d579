package codegen

import (
	"math"
	"strconv"
	"strings"
)

// A phrase is an expression in a dialect, and how tightly its outermost operator binds.
type phrase struct {
	text  string
	binds binding
}

type binding uint8

// Go, C and WGSL disagree on the loosest of these, which therefore get brackets wherever they meet.
const (
	conditional binding = iota
	bitwise
	disjunction
	conjunction
	comparison
	additive
	multiplicative
	prefixed
	atomic
)

func atom(text string) phrase { return phrase{text, atomic} }

// atLeast brackets p if it binds less tightly.
func (p phrase) atLeast(b binding) string {
	if p.binds < b {
		return "(" + p.text + ")"
	}
	return p.text
}

func prefix(operator string, p phrase) phrase { return phrase{operator + p.atLeast(atomic), prefixed} }

func infix(a phrase, operator string, b phrase) phrase {
	binds, left, right := bitwise, prefixed, prefixed
	switch operator {
	case "*", "/", "%":
		binds, left = multiplicative, multiplicative
	case "+", "-":
		binds, left, right = additive, additive, multiplicative
		if size, isNegative := strings.CutPrefix(b.text, "-"); isNegative && b.binds >= right { // a + -2 * b is a - 2 * b, exactly
			operator, b.text = map[string]string{"+": "-", "-": "+"}[operator], size
		}
	case "==", "!=", "<", "<=", ">", ">=":
		binds, left, right = comparison, additive, additive
	case "&&":
		binds, left, right = conjunction, conjunction, comparison
	case "||":
		binds, left, right = disjunction, comparison, comparison
		if a.binds == disjunction {
			left = disjunction
		}
	}
	return phrase{a.atLeast(left) + " " + operator + " " + b.atLeast(right), binds}
}

func list(items []phrase) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.text
	}
	return strings.Join(texts, ", ")
}

func call(function string, arguments ...phrase) phrase {
	return atom(function + "(" + list(arguments) + ")")
}

// number spells a finite float32 in the fewest digits that read back the same.
func (d *Dialect) number(v float32) phrase {
	size, format := math.Abs(float64(v)), byte('f')
	if size != 0 && (size < 1e-5 || size >= 1e9) {
		format = 'e'
	}
	text := strconv.FormatFloat(size, format, -1, 32)
	if size == math.MaxFloat32 { // its shortest form is a little too large for WGSL
		text = "3.4028234e+38"
	}
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	text += d.floatSuffix
	if math.Signbit(float64(v)) {
		return prefix("-", atom(text))
	}
	return atom(text)
}

func (d *Dialect) pick(condition, ifTrue, ifFalse phrase) phrase {
	if d.family == familyWGSL {
		return call("select", ifFalse, ifTrue, condition)
	}
	return phrase{condition.atLeast(disjunction) + " ? " + ifTrue.atLeast(additive) + " : " + ifFalse.atLeast(additive), conditional}
}

func (d *Dialect) convert(typeName string, p phrase) phrase {
	if d.family == familyC || d.family == familyCPP {
		return phrase{"(" + typeName + ")" + p.atLeast(atomic), prefixed}
	}
	return call(typeName, p)
}

func (d *Dialect) construct(typeName string, fields ...phrase) phrase {
	switch d.family {
	case familyC:
		return atom("(" + typeName + "){" + list(fields) + "}")
	case familyCPP:
		return atom(typeName + "{" + list(fields) + "}")
	default:
		return call(typeName, fields...)
	}
}

// typed is a name with its type, as a parameter or a field is written.
func (d *Dialect) typed(typeName, name string) string {
	if d.family == familyWGSL {
		return name + ": " + typeName
	}
	return typeName + " " + name
}

// local declares a variable, with no semicolon.
func (d *Dialect) local(typeName, name string, value phrase, changes bool) string {
	if d.family == familyWGSL {
		typeName = "let"
		if changes {
			typeName = "var"
		}
	}
	return typeName + " " + name + " = " + value.text
}

func (d *Dialect) signature(result, name string, parameters []string) string {
	all := strings.Join(parameters, ", ")
	if d.family == familyWGSL {
		return "fn " + name + "(" + all + ") -> " + result
	}
	if all == "" && d.family == familyC {
		all = "void"
	}
	return result + " " + name + "(" + all + ")"
}

func (d *Dialect) structure(name string, fields []string) string {
	switch d.family {
	case familyC:
		return "typedef struct { " + strings.Join(fields, "; ") + "; } " + name + ";"
	case familyWGSL:
		return "struct " + name + " { " + strings.Join(fields, ", ") + " }"
	default:
		return "struct " + name + " { " + strings.Join(fields, "; ") + "; };"
	}
}

// quoted makes any text safe within a // comment: it has no line end, and no backslash at its end.
func (d *Dialect) quoted(text string) string {
	if d.asciiOnly {
		return strconv.QuoteToASCII(text)
	}
	return strconv.Quote(text)
}
