// Package assist is what an editor knows about code: colours, brackets, indents, names, help,
// numbers and searches. It knows nothing of any window.
//
// It works on tokens and never on a tree, since text that is being typed seldom parses. Lines
// are split only when they are looked at, so a key costs the same in a long script as in a short one.
package assist

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// A Script is a buffer that holds code.
type Script struct {
	*document.Buffer
	language *language
	// split has the tokens of the lines seen lately, by their text.
	split      map[string][]syntax.Token
	splitBytes int
	// comments says how many block comments are open at the start of the first few lines.
	comments []int

	// pairs are the brackets that were closed for the typist, the innermost last.
	pairs []Range
	// fresh is the buffer's version when Return last indented a line.
	fresh int

	search search
	// Marks stay with their text, until that is edited.
	Marks []Mark
}

// A Range is the bytes from From up to To.
type Range struct{ From, To int }

// A Mark is the place of an error or a warning.
type Mark struct {
	Range
	Warning bool
}

// New takes the extension of the buffer's file, with its dot.
func New(b *document.Buffer, extension string) *Script {
	s := &Script{Buffer: b, language: languageOf(extension), split: map[string][]syntax.Token{}, comments: []int{0}}
	b.OnEdit = s.edited
	return s
}

func (s *Script) edited(e document.Edit) {
	s.comments = s.comments[:min(len(s.comments), s.LineOf(e.From)+1)]
	s.search.edited(s.Buffer, e)
	s.movePairs(e)
	s.Marks = slices.DeleteFunc(s.Marks, func(m Mark) bool { return e.From <= m.To && e.To >= m.From })
	for i, m := range s.Marks {
		s.Marks[i].Range = Range{e.Moved(m.From), e.Moved(m.To)}
	}
}

// Comment toggles the comment on the selected lines.
func (s *Script) Comment() { s.ToggleComment(s.language.commentMarks...) }
