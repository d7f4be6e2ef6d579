// Package assist is what an editor knows about code: colours, brackets, indents, names, help,
// numbers and searches. It knows nothing of any window.
//
// It works on tokens and never on a tree, since text that is being typed seldom parses. Lines
// are tokenised only when they are looked at, so a key costs the same in a long script as in a short one.
package assist

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// A Script is a buffer that holds code.
type Script struct {
	*document.Buffer
	format   *frontend.Format
	language *language
	// tokenCache has the tokens of the lines seen lately, keyed by their text.
	tokenCache  map[string][]syntax.Token
	cachedBytes int
	// commentDepths says how many block comments are open at the start of each line. It is filled in from
	// the top as far as it is needed, and an edit cuts it back.
	commentDepths []int

	// autoClosed are the brackets that were closed automatically, the innermost last. Each runs from the offset of
	// the opening bracket to that of the closing one.
	autoClosed []Span
	// indentedAt is the buffer's version when Return last indented a line.
	indentedAt int

	search search
	// Marks move with their text, and are dropped when that is edited.
	Marks []Mark
}

// A Span is the bytes from From up to To.
type Span struct{ From, To int }

// A Mark is the span of an error or a warning.
type Mark struct {
	Span
	Warning bool
}

// New treats a buffer as code in a format. It takes over the buffer's OnEdit.
func New(b *document.Buffer, format *frontend.Format) *Script {
	s := &Script{Buffer: b, format: format, language: languages[format], tokenCache: map[string][]syntax.Token{}, commentDepths: []int{0}}
	b.OnEdit = s.edited
	return s
}

func (s *Script) edited(e document.Edit) {
	s.commentDepths = s.commentDepths[:min(len(s.commentDepths), s.LineOf(e.From)+1)]
	s.search.edited(s.Buffer, e)
	s.movePairs(e)
	s.Marks = slices.DeleteFunc(s.Marks, func(m Mark) bool { return e.From <= m.To && e.To >= m.From })
	for i, m := range s.Marks {
		s.Marks[i].Span = Span{e.Moved(m.From), e.Moved(m.To)}
	}
}

// Comment toggles the comment on the selected lines.
func (s *Script) Comment() { s.ToggleComment(s.language.commentMarks...) }
