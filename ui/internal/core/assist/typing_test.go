package assist

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

func TestKeys(t *testing.T) {
	for _, c := range []struct{ start, keys, want string }{
		{"", "f(", "f(‸)"},
		{"", "f([1])", "f([1])‸"},
		{"", "f(\b", "f‸"},
		{"f(‸)", ")", "f()‸)"}, // only a bracket that was closed for the typist is typed over
		{"‸a + b", "(", "(‸a + b"},
		{"", `"(" # [`, `"(" # [‸`},
		{"", `f(")"`, `f(")"‸)`},
		{"", "if a {\n", "if a {\n  ‸\n}"},
		{"", "if a {\nb\n}\nc", "if a {\n  b\n}\nc‸"},
		{"", "if a { # why\nb", "if a { # why\n  b‸\n}"},
		{"", "a # {\nb", "a # {\nb‸"},
		{"\tf(a,\n      b)", "\nc", "\tf(a,\n      b)\n\tc‸"},
		{"", "f(g(a,\nb),\nc).h()\nd", "f(g(a,\n  b),\n  c).h()\nd‸"},
		{"  a", "\n\nb", "  a\n\n  b‸"},
		{"", "a = b\n.f()\n.g()\n\nc", "a = b\n  .f()\n  .g()\n\nc‸"},
		{"a = b\n  + c *", "\nd", "a = b\n  + c *\n  d‸"},
		{"a = if b { 1 }\n  else { 2 }", "\nc", "a = if b { 1 }\n  else { 2 }\nc‸"},
		{"     ", "\b\b", "  ‸"},
	} {
		s := script(".zs", c.start)
		if typeKeys(s, c.keys); shown(s) != c.want {
			t.Errorf("%q after %q gives %q, want %q", c.keys, c.start, shown(s), c.want)
		}
	}
}

func TestTypingStraightThroughGivesTheScript(t *testing.T) {
	indents := regexp.MustCompile(`(?m)^[ \t]+`)
	var texts []string
	for _, example := range bundled.Examples() {
		texts = append(texts, example.Text)
	}
	for _, file := range bundled.LibraryFiles() {
		texts = append(texts, file.Text)
	}
	for _, text := range texts {
		s := script(".zs", "")
		typeKeys(s, text)
		got, want := strings.Split(indents.ReplaceAllString(s.Text(), ""), "\n"), strings.Split(indents.ReplaceAllString(text, ""), "\n")
		if !slices.Equal(got, want) {
			t.Fatalf("typing\n%s\ngave\n%s", text, s.Text())
		}
		// Indents decide where statements end.
		typed, _, err := syntax.Parse(s.Text(), 0)
		if original, _, _ := syntax.Parse(text, 0); err != nil || len(typed) != len(original) {
			t.Fatalf("the statements differ in\n%s\nerror %v", s.Text(), err)
		}
	}
}

func TestAnyRunOfEditsUndoesToTheStartAndRedoesToTheEnd(t *testing.T) {
	const start = "fn first(é) { /* 李 */\n\n\tbox(1.50, -2)\n}"
	pieces := []string{"a", "bo", " ", "²", "\t", "x\r\ny", "", "e\u0301", "👩‍🔬", "/*", "*/", "3.5", "\xff"}
	keys := []rune("ab.([{)]}\n\n \"#1,\b")
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 1))
		extension := frontend.Extensions()[int(seed)%len(frontend.Extensions())]
		s := script(extension, start)
		s.Search("A", false)
		var gesture document.Gesture
		for range 80 {
			motion, flag, piece := document.Motion(random.IntN(int(document.TextEnd)+1)), random.IntN(2) == 0, pieces[random.IntN(len(pieces))]
			place := func() int { return random.IntN(len(s.Text())+5) - 2 }
			key := func() { typeKeys(s, string(keys[random.IntN(len(keys))])) }
			actions := []func(){
				key, key, key, key, key, key, s.Undo, s.Redo, s.Comment, s.DuplicateLines, s.DeleteLines, s.JumpToBracket, s.FindPrevious,
				func() { s.Insert(piece) }, func() { s.Move(motion, flag) }, func() { s.MoveLines(random.IntN(5)-2, flag) },
				func() { s.Delete(motion) }, func() { s.Indent(flag) }, func() { s.ShiftLines(flag) }, func() { s.Select(s.WordAt(s.Cursor())) },
				func() { s.MoveTo(place(), flag) }, func() { s.ReplaceFound(piece) }, func() { s.ReplaceAll(piece) },
				func() { s.SetText(piece + s.Text()[s.Cursor():]) },
				func() {
					s.ReplaceDuring(&gesture, document.Edit{From: place(), To: place(), Text: piece}, document.Edit{From: place(), Text: "a"})
				},
				func() {
					if scrub := s.Scrub(s.Cursor()); scrub != nil {
						scrub.Set(7)
						scrub.Set(random.IntN(400) - 200)
					}
				},
				func() {
					if list, _ := s.Completions(flag); len(list) > 0 {
						s.Complete(list[random.IntN(len(list))])
					}
				},
			}
			actions[random.IntN(len(actions))]()
			s.Help()
			checkAgainstFresh(t, s, extension)
		}
		repeat(s, s.Redo)
		end := s.Text()
		if repeat(s, s.Undo); s.Text() != start {
			t.Fatalf("seed %d: undoing gives %q", seed, s.Text())
		}
		if repeat(s, s.Redo); s.Text() != end {
			t.Fatalf("seed %d: redoing gives %q, not %q", seed, s.Text(), end)
		}
	}
}

func repeat(s *Script, action func()) {
	for version := -1; version != s.Version(); action() {
		version = s.Version()
	}
}

// checkAgainstFresh compares what was kept up through edits with what is worked out anew.
func checkAgainstFresh(t *testing.T, s *Script, extension string) {
	t.Helper()
	fresh, all := New(document.NewBuffer(s.Text()), frontend.FormatOf(extension)), Span{0, len(s.Text())}
	fresh.Search("A", false)
	if !utf8.ValidString(s.Text()) || !utf8.ValidString(s.Selected()) || !slices.Equal(s.Found(all), fresh.Found(all)) {
		t.Fatalf("a character is split, or the matches are %v, in %q", s.Found(all), s.Text())
	}
	for i, line := range strings.Split(s.Text(), "\n") {
		if s.Line(i) != line || !slices.Equal(s.Styles(i), fresh.Styles(i)) {
			t.Fatalf("line %d of %q is %q, with %v", i, s.Text(), s.Line(i), s.Styles(i))
		}
	}
}
