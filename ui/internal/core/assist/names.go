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

const (
	// Local names, such as arguments and loop variables, are looked for within this many lines and tokens above the cursor.
	localLines, localTokens = 40, 1000
	// parameterTokens is how far back the start of a function's parameters is looked for.
	parameterTokens = 100
)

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
func (s *Script) ownNames(prefix string, onlyFunctions bool) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		offer := func(name Span) bool {
			rest := strings.TrimLeft(s.Text()[name.To:], " =")
			return onlyFunctions && !strings.HasPrefix(rest, "fn") && !strings.HasPrefix(s.Text()[name.To:], "(") || yield(name)
		}
		depth, closedBlock := 0, -1 // the line on which the last closed block starts: its arguments are out of scope
		for t := range atMost(localTokens, s.before(s.Cursor(), localLines)) {
			if t.kind == syntax.CloseBrace {
				depth++
			} else if t.kind == syntax.OpenBrace && depth > 0 {
				depth, closedBlock = depth-1, s.LineOf(t.From)
			}
			matches := t.kind == syntax.Name && t.To < s.Cursor() && hasPrefix(s.textOf(t), prefix)
			if matches && s.isDefinition(t, s.LineOf(t.From) != closedBlock) && !offer(t.Span) {
				return
			}
		}
		s.definitions(prefix, s.otherLines(onlyFunctions))(offer)
	}
}

// lookUp finds a function by name, among the script's own and then in the library.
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

// otherLines lists all the lines except the cursor's, or only those that may define a function. It goes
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

// definitions finds the names with a prefix that are defined at the starts of some lines. It does not
// tokenise them, since one key may take it through the whole text.
func (s *Script) definitions(prefix string, lines iter.Seq[int]) iter.Seq[Span] {
	return func(yield func(Span) bool) {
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
			if (isDefined || assigns && !strings.HasPrefix(value, "=")) && len(rest) < len(code) && !yield(Span{end - len(code), end - len(rest)}) {
				return
			}
		}
	}
}

// isDefinition reports whether a name is being defined, and not used. A function's parameter counts if orAsArgument is set.
func (s *Script) isDefinition(name token, orAsArgument bool) bool {
	before := s.previous(name.From)
	if (before.kind == syntax.OpenParen || before.kind == syntax.Comma) && s.inParameters(name.From) {
		return orAsArgument
	}
	return s.next(name.To).kind == syntax.Assign || s.isDefiner(before)
}

func (s *Script) inParameters(offset int) bool {
	open, ok := unmatched(atMost(parameterTokens, s.before(offset, 1)), closes, opens)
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
func (s *Script) entryAt(name Span) reference.Entry {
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
		if end, ok := unmatched(s.after(open.To, localLines), opens, closes); ok {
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
