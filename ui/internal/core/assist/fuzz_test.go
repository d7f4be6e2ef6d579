package assist

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// FuzzScript asks all that the editor does about a place in any text, and types there.
func FuzzScript(f *testing.F) {
	for kind := range uint8(len(frontend.Extensions())) {
		f.Add("fn first(é, b = [1]) { /* 李 */\n\tbox(1.50, -2e3, round: \"a\\\"\").mo # c\n}", kind, uint16(40), "(\n")
		f.Add("let a = `b ${1}`; /* /* \n */ 0x1f.ci", kind, uint16(99), "r\b")
		f.Add("%1 = mul $a, -0.5 at 1:2-3\n{\"op\": [\"add\", 1e+9]}\n_1 var-x", kind, uint16(15), "\"{")
	}
	f.Fuzz(func(t *testing.T, text string, kind uint8, place uint16, keys string) {
		extension := frontend.Extensions()[int(kind)%len(frontend.Extensions())]
		s := New(document.NewBuffer(text), frontend.FormatOf(extension))
		start := s.Text()
		s.Search("A", false)
		s.MoveTo(int(place), false)
		checkAgainstFresh(t, s, extension)
		typeKeys(s, keys[:min(len(keys), 20)])
		if help, ok := s.Help(); ok && (help.Active.From > help.Active.To || help.Active.To > len(help.Signature)) {
			t.Fatalf("%v is not a part of %q", help.Active, help.Signature)
		}
		if scrub := s.Scrub(s.Cursor()); scrub != nil {
			scrub.Set(-17)
		}
		if list, _ := s.Completions(true); len(list) > 0 {
			s.Complete(list[0])
		}
		s.JumpToBracket()
		s.Comment()
		checkAgainstFresh(t, s, extension)
		if repeat(s, s.Undo); s.Text() != start {
			t.Fatalf("undoing gives %q", s.Text())
		}
	})
}
