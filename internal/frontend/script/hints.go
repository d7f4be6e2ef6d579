package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/colornames"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
)

const notFiniteHint = "look for a division by zero, or the root of a negative"

// kindHint says how to get from v to the kind of value that is wanted.
func kindHint(v value, wanted string) string {
	switch v.(type) {
	case nothing:
		return "a function or block gives its last expression; a binding, or an if without else, gives nothing"
	case *closure, *builtin:
		return "call it, with its arguments in round brackets; a power comes after them, as in sin(x)^2"
	case gridValue:
		return "read it with sample(g, u, v), change its cells with map, or make a plate of it with relief"
	case *list:
		return "pick one item, as in v[0] or v.x"
	}
	if wanted == "a string" {
		return `a string has quotes round it, as in "logo.svg"`
	}
	if wanted == "a shape" {
		if _, ok := v.(text); ok {
			return `to make a shape of words, use text("Hello", 10)`
		}
		return "a shape comes from the library, as in sphere(5), or from x, y and z, as in x^2 + y^2 < 25"
	}
	switch v.(type) {
	case text:
		return "write a number without quotes, and a length in millimetres"
	case boolean:
		return "to make a number of it, write: if … { 1 } else { 0 }"
	}
	return "whatever is computed from x, y or z has another value at every point"
}

// otherNames are what other tools call things.
var otherNames = map[string]string{
	"cube": "box", "translate": "move", "log": "ln", "lerp": "mix", "colour": "color", "rectangle": "rect",
	"linear_extrude": "extrude", "rotate_extrude": "revolve", "arcsin": "asin", "arccos": "acos", "arctan": "atan",
	"echo": "print", "surface": "relief", "projection": "shadow", "norm": "length", "resize": "scale",
	"subtract": "difference", "intersect": "intersection", "hollow": "shell", "sweep": "tube", "polyline": "stroke",
	"convex_hull": "hull", "convexhull": "hull", "silhouette": "shadow", "project": "shadow",
}

// otherWays are for what other tools have a function for.
var otherWays = map[string]string{
	"minkowski":  "offset(s, r) is the sum with a ball or a disc; there is no other",
	"polyhedron": "write the faces as an OBJ file, and read it with mesh(path)",
	"import":     "read a file with svg(path), mesh(path) or image(path), and a script with use",
}

func (s *scope) suggest(typed string, toCall bool) string {
	var names []string
	for outer := s; outer != nil; outer = outer.parent {
		for _, b := range outer.bindings {
			names = append(names, b.name)
		}
	}
	if ours, ok := otherNames[strings.ToLower(typed)]; ok {
		return fmt.Sprintf("did you mean %q?", ours)
	}
	if way, ok := otherWays[strings.ToLower(typed)]; ok && toCall {
		return way
	}
	if hint := pastedNameHint(typed, names); hint != "" {
		return hint
	}
	letters := strings.Split(typed, "")
	isProduct := len(letters) <= 4 && strings.ContainsAny(typed, "xyz") &&
		!slices.ContainsFunc(letters, func(letter string) bool { return !slices.Contains(names, letter) })
	if isProduct && !toCall {
		return "to multiply, write " + strings.Join(letters, " * ")
	}
	if _, ok := colornames.Map[typed]; ok && !toCall {
		return fmt.Sprintf("for the colour, put it in quotes: %q", typed)
	}
	if _, ok := material.Named(typed); ok && !toCall {
		return fmt.Sprintf("for the material, put it in quotes: %q", typed)
	}
	if hint := diag.DidYouMean(typed, slices.Values(names)); hint != "" {
		return hint
	}
	if toCall {
		return fmt.Sprintf("define a function with fn, before it is used: fn %.60s(x) { x^2 }", typed)
	}
	return fmt.Sprintf("give it a value on an earlier line: %.60s = 10", typed)
}

// pastedNameHint is for a name from a word processor, another keyboard or another language.
func pastedNameHint(typed string, names []string) string {
	switch plain := syntax.AsTyped(typed); {
	case syntax.UnitHint(typed) != "":
		return syntax.UnitHint(typed)
	case strings.ContainsAny(typed, "ˣʸᶻⁿⁱᵗᵏ"):
		return "write a power with ^, as in e^x"
	case plain != typed && (slices.Contains(names, plain) || strings.ContainsFunc(typed, isMathsLetter)):
		return fmt.Sprintf("these only look like the usual letters: type %.60s", plain)
	case slices.Contains([]string{"Math", "math", "np", "numpy"}, typed):
		return fmt.Sprintf("leave out %q, as in sin(x)", typed+".")
	case typed == "θ" || typed == "theta":
		return "the angle round the origin is atan2(y, x), and the distance from it is length([x, y])"
	}
	return ""
}

// isMathsLetter holds for the italic and bold letters of equation editors.
func isMathsLetter(r rune) bool { return unicode.Is(unicode.Other_Math, r) && unicode.IsLetter(r) }
