package svg

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

type declaration struct {
	property, value string
	important       bool
}

// A rule has one selector: compound selectors, from an ancestor down to the element. Each of those
// is names that one element must all have, such as "path", ".dark" or "#logo".
type rule struct {
	compounds          [][]string
	specificity, order int
	declarations       []declaration
}

// A sheet files each rule under the last name of its selector.
type sheet map[string][]*rule

var (
	compoundSelector = regexp.MustCompile(`^(\*|[\pL][\pL\pN_-]*)?([.#][\pL\pN_-]+)*$`)
	simpleSelector   = regexp.MustCompile(`[.#]?[^.#]+`)
)

// applyStyles writes what the style sheets and attributes say into each element's values.
func (r *reader) applyStyles(all []*element) error {
	rules, count := sheet{}, 0
	for _, e := range all {
		if e.name != "style" {
			continue
		}
		for selectors, declarations := range r.rulesets(e, string(e.text), false) {
			for selector := range strings.SplitSeq(selectors, ",") {
				count++
				if !rules.add(selector, count, declarations) {
					r.warn(e, "a style rule with a selector other than names, classes and ids is ignored")
				}
			}
		}
	}
	work := 0
	for _, e := range all {
		e.names = append(e.names, "*", e.name, "#"+e.values["id"])
		for class := range strings.FieldsSeq(e.values["class"]) {
			e.names = append(e.names, "."+class)
		}
		declarations := rules.match(e, &work)
		if work > maxMatches {
			return errors.New("its style rules take too long to apply")
		}
		for _, inline := range r.rulesets(e, e.values["style"], true) {
			declarations = append(declarations, inline...)
		}
		for _, important := range []bool{false, true} {
			for _, d := range declarations {
				if d.important == important {
					e.values[d.property] = d.value
				}
			}
		}
	}
	return nil
}

// rulesets yields the selectors and declarations that have a bearing on outlines.
func (r *reader) rulesets(e *element, text string, inline bool) func(func(string, []declaration) bool) {
	return func(yield func(string, []declaration) bool) {
		if text == "" {
			return
		}
		parser := css.NewParser(parse.NewInputString(text), inline)
		values := func() string {
			var joined strings.Builder
			for _, token := range parser.Values() {
				joined.Write(token.Data)
			}
			return joined.String()
		}
		var selectors string
		var declarations []declaration
		for conditions := 0; ; {
			kind, _, name := parser.Next()
			ended := kind == css.ErrorGrammar && !parser.HasParseError()
			switch {
			case ended, kind == css.EndRulesetGrammar:
				if len(declarations) > 0 && !yield(selectors, declarations) || ended {
					return
				}
				declarations = nil
			case kind == css.BeginAtRuleGrammar: // such as a dark theme, or an animation
				conditions++
			case kind == css.EndAtRuleGrammar:
				conditions--
			case kind == css.BeginRulesetGrammar:
				selectors = values()
			case kind == css.DeclarationGrammar && isProperty(string(name)) && conditions > 0:
				r.warn(e, "style rules under an @ condition are ignored")
			case kind == css.DeclarationGrammar && isProperty(string(name)):
				value, important := strings.CutSuffix(values(), "!important")
				declarations = append(declarations, declaration{string(name), strings.TrimSpace(value), important})
			case kind == css.ErrorGrammar:
				r.warn(e, "a damaged style is ignored")
			}
		}
	}
}

func (s sheet) add(selector string, order int, declarations []declaration) (ok bool) {
	added, last := &rule{order: order, declarations: declarations}, ""
	for compound := range strings.FieldsSeq(strings.ReplaceAll(selector, ":root", "svg")) {
		if !compoundSelector.MatchString(compound) {
			return false
		}
		names := simpleSelector.FindAllString(compound, -1)
		added.compounds, last = append(added.compounds, names), names[len(names)-1]
		for _, name := range names {
			switch name[0] {
			case '#':
				added.specificity += 1 << 20
			case '.':
				added.specificity += 1 << 10
			case '*':
			default:
				added.specificity++
			}
		}
	}
	s[last] = append(s[last], added)
	return last != ""
}

// match gives the declarations for e in the order of the cascade, the weakest first.
func (s sheet) match(e *element, work *int) (declarations []declaration) {
	var matched []*rule
	for _, name := range e.names {
		for _, candidate := range s[name] {
			if *work <= maxMatches && candidate.matches(e, work) {
				matched = append(matched, candidate)
				*work += 10 * len(candidate.declarations)
			}
		}
	}
	slices.SortFunc(matched, func(a, b *rule) int { return cmp.Or(a.specificity-b.specificity, a.order-b.order) })
	for _, m := range matched {
		declarations = append(declarations, m.declarations...)
	}
	return declarations
}

func (r *rule) matches(e *element, work *int) bool {
	compound := len(r.compounds) - 1
	for at := e; at != nil && compound >= 0; at = at.parent {
		*work += len(r.compounds[compound]) * len(at.names)
		if !slices.ContainsFunc(r.compounds[compound], func(name string) bool { return !slices.Contains(at.names, name) }) {
			compound--
		} else if at == e {
			return false
		}
	}
	return compound < 0
}
