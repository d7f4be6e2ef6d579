package assist

import (
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// script has its cursor at the ‸, or else at the end.
func script(extension, text string) *Script {
	before, after, _ := strings.Cut(text, "‸")
	s := New(document.NewBuffer(before+after), frontend.FormatOf(extension))
	s.MoveTo(len(before), false)
	return s
}

func shown(s *Script) string { return s.Text()[:s.Cursor()] + "‸" + s.Text()[s.Cursor():] }

func typeKeys(s *Script, keys string) {
	for _, r := range keys {
		if r == '\b' {
			s.Backspace()
		} else {
			s.TypeRune(r)
		}
	}
}
