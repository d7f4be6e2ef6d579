package assist

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/zeroset3d/zeroset/internal/base/reference"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// The names of arguments and loops are looked for over some lines or tokens above the cursor, and
// the start of a function's arguments over some tokens.
const localReach, localTokens, parameterTokens = 40, 1000, 100

// library has the entries in the order of their names.
var library = sync.OnceValue(func() (entries []reference.Entry) {
	for _, group := range reference.Groups() {
		entries = append(entries, group.Entries...)
	}
	slices.SortFunc(entries, func(a, b reference.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
})

func hasPrefix(name, prefix string) bool {
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
}

func (s *Script) library() []reference.Entry {
	if s.language != zsLanguage {
		return nil
	}
	return library()
}

// ownNames lists where the script defines names, or only functions, that start with prefix, the
// nearest to the cursor first. A name may come more than once.
func (s *Script) ownNames(prefix string, onlyFunctions bool) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		goOn := func(name Range) bool {
			rest := strings.TrimLeft(s.Text()[name.To:], " =")
			return onlyFunctions && !strings.HasPrefix(rest, "fn") && !strings.HasPrefix(s.Text()[name.To:], "(") || yield(name)
		}
		depth, closedBlock := 0, -1 // the line on which the last closed block starts: its arguments are out of scope
		for t := range atMost(localTokens, s.before(s.Cursor(), localReach)) {
			if t.kind == syntax.CloseBrace {
				depth++
			} else if t.kind == syntax.OpenBrace && depth > 0 {
				depth, closedBlock = depth-1, s.LineOf(t.From)
			}
			if t.kind == syntax.Name && t.To < s.Cursor() && hasPrefix(s.textOf(t), prefix) && s.isDefinition(t, s.LineOf(t.From) != closedBlock) && !goOn(t.Range) {
				return
			}
		}
		s.definitions(prefix, s.otherLines(onlyFunctions))(goOn)
	}
}

// lookUp finds a function.
func (s *Script) lookUp(name string) (reference.Entry, bool) {
	for own := range s.ownNames(name, true) {
		if s.Text()[own.From:own.To] == name {
			entry := s.entryAt(own)
			return entry, isFunction(entry)
		}
	}
	for _, entry := range s.library() {
		if entry.Name == name {
			return entry, isFunction(entry)
		}
	}
	return reference.Entry{}, false
}

func isFunction(e reference.Entry) bool { return strings.HasPrefix(e.Signature, e.Name+"(") }

// otherLines lists the lines but the cursor's, or only those that may define a function. It goes
// up from the cursor, and then from the end.
func (s *Script) otherLines(onlyFunctions bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		here := s.LineOf(s.Cursor())
		if !onlyFunctions {
			for i := 1; i < s.LineCount(); i++ {
				if !yield((here - i + s.LineCount()) % s.LineCount()) {
					return
				}
			}
			return
		}
		var lines []int
		for _, rest, ok := strings.Cut(s.Text(), "fn"); ok; _, rest, ok = strings.Cut(rest, "fn") {
			lines = append(lines, s.LineOf(len(s.Text())-len(rest)))
		}
		above, _ := slices.BinarySearch(lines, here)
		for _, line := range slices.Backward(slices.Concat(lines[above:], lines[:above])) {
			if line != here && !yield(line) {
				return
			}
		}
	}
}

// definitions finds those that start lines. It splits no tokens, as it may go through the whole
// text on a key.
func (s *Script) definitions(prefix string, lines iter.Seq[int]) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		for line := range lines {
			code, isDefined := strings.TrimLeft(s.Line(line), " \t"), s.language == vmLanguage
			for _, definer := range s.language.definers {
				if rest, ok := strings.CutPrefix(code, definer); ok && strings.HasPrefix(rest, " ") {
					code, isDefined = strings.TrimLeft(rest, " "), true
				}
			}
			if !hasPrefix(code, prefix) {
				continue
			}
			rest := strings.TrimLeftFunc(code, document.InWord)
			value, assigns := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "=")
			end := s.EndOf(line)
			if (isDefined || assigns && !strings.HasPrefix(value, "=")) && len(rest) < len(code) && !yield(Range{end - len(code), end - len(rest)}) {
				return
			}
		}
	}
}

// isDefinition reports whether a name is bound here.
func (s *Script) isDefinition(name token, orAsArgument bool) bool {
	before := s.previous(name.From)
	if (before.kind == syntax.OpenParen || before.kind == syntax.Comma) && s.inParameters(name.From) {
		return orAsArgument
	}
	return s.next(name.To).kind == syntax.Assign || s.isDefiner(before)
}

func (s *Script) inParameters(place int) bool {
	open, ok := unmatched(atMost(parameterTokens, s.before(place, 1)), closes, opens)
	return ok && s.startsParameters(open)
}

func (s *Script) isDefiner(t token) bool { return slices.Contains(s.language.definers, s.textOf(t)) }

// startsParameters reports whether a bracket is that of "fn(" or "fn name(".
func (s *Script) startsParameters(open token) bool {
	t := s.previous(open.From)
	if t.kind == syntax.Name {
		t = s.previous(t.From)
	}
	return s.textOf(t) == "fn"
}

// entryAt describes a name of the script's. The comment above its line is its text.
func (s *Script) entryAt(name Range) reference.Entry {
	line := s.LineOf(name.From)
	entry := reference.Entry{Name: strings.Clone(s.Text()[name.From:name.To])}
	entry.Signature = entry.Name
	open := s.next(name.To)
	if open.kind == syntax.Assign {
		if fn := s.next(open.To); s.textOf(fn) == "fn" {
			open = s.next(fn.To)
		} else {
			entry.Signature = strings.Clone(strings.TrimSpace(s.Text()[name.From:s.previous(s.EndOf(line)).To]))
		}
	}
	if open.kind == syntax.OpenParen {
		if end, ok := unmatched(s.after(open.To, localReach), opens, closes); ok {
			entry.Signature += strings.Join(strings.Fields(s.Text()[open.From:end.To]), " ")
		}
	}
	for above := line - 1; above >= max(line-5, 0); above-- {
		t := first(s.inLine(above))
		if t.kind != syntax.Comment {
			break
		}
		entry.Text = strings.TrimSpace(strings.TrimLeft(s.textOf(t), "#/") + " " + entry.Text)
	}
	return entry
}
