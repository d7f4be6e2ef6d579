package rhai

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// A variable is a name that the parser has given a slot.
type variable struct {
	name       string
	slot       int
	isConstant bool
	// hides had the name before. older leads to all that was in sight, for suggestions.
	hides, older *variable
}

// A scope is the variables of the function being parsed.
type scope struct {
	function *function
	outer    *scope // only a closure has one
	visible  map[string]*variable
	captured map[string]*variable
	newest   *variable
	loops    int
	// recent caches meanings, by the last character of the name.
	recent [32]*meaning
}

func newScope(f *function, outer *scope) *scope {
	s := &scope{function: f, outer: outer, visible: map[string]*variable{}, captured: map[string]*variable{}}
	if outer != nil {
		s.newest = outer.newest
	}
	return s
}

func (s *scope) newSlot() int {
	s.function.slots++
	return s.function.slots - 1
}

func (s *scope) declare(name string) *variable {
	s.newest = &variable{name: name, slot: s.newSlot(), hides: s.visible[name], older: s.newest}
	s.visible[name] = s.newest
	return s.newest
}

// restore forgets what was declared after a variable.
func (s *scope) restore(newest *variable) {
	for ; s.newest != newest; s.newest = s.newest.older {
		s.visible[s.newest.name] = s.newest.hides
	}
}

// find gives nil if there is no such variable. A closure captures one that is round it.
func (s *scope) find(name string) *variable {
	if v := cmp.Or(s.visible[name], s.captured[name]); v != nil || s.outer == nil {
		return v
	}
	outer := s.outer.find(name)
	if outer == nil {
		return nil
	}
	v := &variable{name: name, slot: s.newSlot(), isConstant: outer.isConstant}
	s.captured[name], s.function.captures = v, append(s.function.captures, capture{outer.slot, v.slot})
	return v
}

func (v *variable) namesInSight() (names []string) {
	for ; v != nil; v = v.older {
		names = append(names, v.name)
	}
	return names
}

// globals are seen wherever no variable hides them.
var globals = map[string]value{
	"x": treeX, "y": treeY, "z": treeZ,
	"PI": float(math.Pi), "E": float(math.E), "TAU": float(2 * math.Pi), "PHI": float(math.Phi), "GOLDEN_RATIO": float(math.Phi),
	"SQRT_2": float(math.Sqrt2), "FRAC_1_SQRT_2": float(1 / math.Sqrt2),
	"LN_2": float(math.Ln2), "LN_10": float(math.Ln10), "LOG2_E": float(math.Log2E), "LOG10_E": float(math.Log10E),
	"FRAC_PI_2": float(math.Pi / 2), "FRAC_PI_3": float(math.Pi / 3), "FRAC_PI_4": float(math.Pi / 4),
	"FRAC_PI_6": float(math.Pi / 6), "FRAC_PI_8": float(math.Pi / 8),
	"FRAC_1_PI": float(1 / math.Pi), "FRAC_2_PI": float(2 / math.Pi), "FRAC_2_SQRT_PI": float(2 / math.SqrtPi),
}

// A reference is a name, or "this", used as a value.
type reference struct {
	place
	*meaning
}

// A meaning is what a name stands for at some point of the script. References share it, to keep a long script's tree small.
type meaning struct {
	name     string
	variable *variable // nil if the script declares none
	global   value     // nil if there is none
	inSight  *variable
	// asOperand is the first reference that was the right side of an operator.
	asOperand *reference
}

// resolve gives the meaning of a name at the parser's place.
func (s *scope) resolve(name string) *meaning {
	recent := &s.recent[int(name[len(name)-1])%len(s.recent)]
	if *recent == nil || (*recent).name != name || (*recent).inSight != s.newest {
		*recent = &meaning{name: name, variable: s.find(name), global: globals[name], inSight: s.newest}
	}
	return *recent
}

// cell gives nil if n is not a variable.
func (n *reference) cell(m *machine) *value {
	switch {
	case n.variable != nil:
		return m.frame.cells[n.variable.slot]
	case n.name == "this":
		return m.frame.this
	}
	return nil
}

func (n *reference) eval(m *machine) value {
	if cell := n.cell(m); cell != nil {
		return *cell
	}
	if n.global != nil {
		return n.global
	}
	m.here = n.where()
	if m.defines(n.name) {
		return &closure{name: n.name}
	}
	m.unknownVariable(n)
	return nil
}

func (m *machine) unknownVariable(n *reference) {
	if n.name == "this" {
		m.fail("there is no this here", "it is the value before the point, in a fn that is called as value.name()")
	}
	hint := diag.DidYouMean(n.name, slices.Values(slices.AppendSeq(n.inSight.namesInSight(), maps.Keys(globals))))
	switch {
	case isBuiltin(n.name):
		hint = n.name + " is a function: call it, with its arguments in brackets"
	case n.name == "SQRT_3":
		hint = "write sqrt(3.0)"
	case m.calls > 1:
		hint = cmp.Or(hint, "a fn sees none of the variables outside it: pass it as an argument")
	}
	m.fail(fmt.Sprintf("unknown name %.60q", n.name), cmp.Or(hint, fmt.Sprintf("give it a value on an earlier line: let %.60s = 10;", n.name)))
}
