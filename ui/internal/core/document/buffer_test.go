package document

import (
	"slices"
	"strings"
	"testing"
)

// buffer has its cursor at the ‸, and its anchor at the ⌖ if there is one.
func buffer(text string) *Buffer {
	b := NewBuffer(strings.NewReplacer("‸", "", "⌖", "").Replace(text))
	b.MoveTo(strings.Index(strings.ReplaceAll(text, "⌖", ""), "‸"), false)
	if anchor := strings.Index(strings.ReplaceAll(text, "‸", ""), "⌖"); anchor >= 0 {
		b.Select(anchor, b.Cursor())
	}
	return b
}

func TestCommands(t *testing.T) {
	move := func(m Motion) func(*Buffer) { return func(b *Buffer) { b.Move(m, false) } }
	erase := func(m Motion) func(*Buffer) { return func(b *Buffer) { b.Delete(m) } }
	comment := func(b *Buffer) { b.ToggleComment("#", "//") }
	for _, c := range []struct {
		start string
		do    func(*Buffer)
		want  string
	}{
		{"Zo‸e\u0308!", move(Right), "Zoe\u0308‸!"},
		{"a👩‍🔬‸", erase(Left), "a‸"},
		{"a\n‸b", erase(Left), "a‸b"},
		{"‸  Zoe\u0308_1.x", move(WordRight), "  Zoe\u0308_1‸.x"},
		{"f(a)).  ‸", erase(WordLeft), "f(a‸"},
		{"  a‸", move(LineStart), "  ‸a"},
		{"  ‸a", move(LineStart), "‸  a"},
		{"李李‸\n\n\tabcdef", func(b *Buffer) { b.MoveLines(1, false); b.MoveLines(1, false) }, "李李\n\n\t‸abcdef"},
		{"a bc‸d e", func(b *Buffer) { b.Select(b.WordAt(b.Cursor())) }, "a ⌖bcd‸ e"},
		{"⌖a‸", func(b *Buffer) { b.Insert("b\r\nc") }, "b\nc‸"},
		{"⌖a\n\nb\n‸c", func(b *Buffer) { b.Indent(true) }, "⌖  a\n\n  b\n‸c"},
		{"   ⌖a\n\tb‸", func(b *Buffer) { b.Indent(false) }, " ⌖a\nb‸"},
		{"⌖  a\n\n    # b‸", comment, "⌖  # a\n\n  #   # b‸"},
		{"⌖  # a\n\n//b‸", comment, "⌖  a\n\nb‸"},
		{"‸", comment, "# ‸"},
		{"⌖a\nb‸\nc", func(b *Buffer) { b.ShiftLines(true) }, "c\n⌖a\nb‸"},
		{"a\nb‸", func(b *Buffer) { b.ShiftLines(false); b.ShiftLines(false) }, "b‸\na"},
		{"a‸b\nc", (*Buffer).DuplicateLines, "ab\na‸b\nc"},
		{"a\nb‸", (*Buffer).DeleteLines, "‸a"},
		{"a = 1; b‸ = 2", func(b *Buffer) { b.Replace(Edit{11, 12, "3"}, Edit{4, 5, "100"}) }, "a = 100; b‸ = 3"},
		{"é\nb‸c", func(b *Buffer) { b.SetText("è new\r\nbc") }, "è new\nb‸c"},
	} {
		b, want := buffer(c.start), buffer(c.want)
		if c.do(b); b.text != want.text || b.selection != want.selection {
			t.Errorf("%q became %q with %v, want %q", c.start, b.text, b.selection, c.want)
		}
	}
}

func TestColumns(t *testing.T) {
	b := NewBuffer("e\u0308李\ta")
	for place, column := range map[int]int{0: 0, 3: 1, 6: 3, 7: 4, 8: 5} {
		if b.Column(place) != column || b.At(0, column) != place {
			t.Errorf("byte %d is in column %d, and column %d at byte %d", place, b.Column(place), column, b.At(0, column))
		}
	}
	if b.Nearest(0, 1.9) != 3 || b.Nearest(0, 2.1) != 6 || b.AtCharacter(0, 3) != 6 {
		t.Error("a wide character is not split at its middle, or code points are miscounted")
	}
}

func TestUndoGroups(t *testing.T) {
	b := NewBuffer("")
	for _, r := range "two  words" {
		b.Insert(string(r))
	}
	b.Delete(Left)
	b.Delete(Left)
	b.Insert("pasted")
	var drag, idle Gesture
	b.ReplaceDuring(&drag, Edit{0, 3, "1"})
	b.ReplaceDuring(&drag, Edit{0, 1, "22"}, Edit{3, 6, "-"})
	b.ReplaceDuring(&idle, Edit{0, 2, "23"})
	b.ReplaceDuring(&idle, Edit{0, 2, "22"})
	var got []string
	for range 6 {
		got = append(got, b.Text())
		b.Undo()
	}
	if want := []string{"22  -pasted", "two  worpasted", "two  wor", "two  words", "two", ""}; !slices.Equal(got, want) {
		t.Errorf("undoing goes through %q", got)
	}
}
