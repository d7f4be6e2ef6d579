package rhai

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// textCost is the bytes of text that count as one step.
const textCost = 4

// show is v as print writes it.
func (m *machine) show(v value) string {
	switch v := v.(type) {
	case unit:
		return ""
	case text:
		m.spend(len(v) / textCost)
		return string(v)
	case float:
		return spellFloat(float64(v)+0, 1e-13, 1e13)
	}
	var out strings.Builder
	m.write(&out, v)
	return out.String()
}

// write adds v as it looks inside an array.
func (m *machine) write(out *strings.Builder, v value) {
	m.descend()
	switch v := v.(type) {
	case *array:
		out.WriteString("[")
		for i, item := range v.items {
			out.WriteString(strings.Repeat(", ", min(i, 1)))
			m.write(out, item)
		}
		out.WriteString("]")
	case *object:
		out.WriteString("#{")
		for i, key := range m.sortedKeys(v) {
			fmt.Fprintf(out, "%s%q: ", strings.Repeat(", ", min(i, 1)), m.show(text(key)))
			m.write(out, v.entries[key])
		}
		out.WriteString("}")
	default:
		word := spell(v)
		m.spend(len(word) / textCost)
		out.WriteString(word)
	}
	m.depth--
}

func spell(v value) string {
	switch v := v.(type) {
	case boolean, integer:
		return fmt.Sprint(v)
	case float:
		return spellFloat(float64(v), 1e-4, 1e16)
	case text:
		return strconv.Quote(string(v))
	case char:
		return string(v)
	case tree:
		if v <= treeZ {
			return "xyz"[v : v+1]
		}
		return "Tree(..)"
	case intRange:
		if v.includesEnd {
			return fmt.Sprintf("%d..=%d", v.from, v.to)
		}
		return fmt.Sprintf("%d..%d", v.from, v.to)
	case vector:
		return spellComponents(v.xyz[:v.size])
	case axis:
		for _, name := range []string{"x", "y", "z"} {
			if v == namedAxes[name] {
				return fmt.Sprintf("axis(%q)", name)
			}
		}
		return "axis(" + spellComponents(v[:]) + ")"
	case plane:
		return spellPlane(v)
	}
	return v.describe()
}

func spellPlane(p plane) string {
	if p.offset != 0 {
		return fmt.Sprintf("plane(%s, %s)", spell(p.normal), decimal(p.offset))
	}
	for _, name := range []text{"xy", "yz", "zx"} {
		if p.normal == namedPlanes[name] {
			return fmt.Sprintf("plane(%q)", name)
		}
	}
	return "plane(" + spell(p.normal) + ")"
}

func spellComponents(components []float64) string {
	words := make([]string, len(components))
	for i, v := range components {
		words[i] = decimal(v)
	}
	return "[" + strings.Join(words, ", ") + "]"
}

func decimal(v float64) string {
	return strings.Replace(strings.TrimPrefix(strconv.FormatFloat(v, 'f', -1, 64), "+"), "Inf", "inf", 1)
}

// spellFloat never looks like an integer. It has an exponent if it is below small, or large or more.
func spellFloat(v, small, large float64) string {
	switch size := math.Abs(v); {
	case math.IsInf(v, 0):
	case size >= large || 0 < size && size < small:
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		return fmt.Sprintf("%se%d", digits, power)
	case v == math.Trunc(v):
		return decimal(v) + ".0"
	}
	return decimal(v)
}
