package document

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"
)

func TestEditing(t *testing.T) {
	b := NewBuffer("π = 1\r\n\tlong line\nx")
	for i, step := range []struct {
		do   func()
		want string
	}{
		{func() { b.Move(Right, false); b.Insert("r") }, "πr = 1\n\tlong line\nx"},
		{func() { b.Move(LineEnd, false); b.MoveLines(2, false); b.MoveLines(-1, false); b.Insert("|") }, "πr = 1\n\tlo|ng line\nx"},
		{func() { b.Move(LineEnd, false); b.Delete(WordLeft); b.Insert("{"); b.NewLine() }, "πr = 1\n\tlo|ng {\n\t  \nx"},
		{func() { b.Move(TextEnd, false); b.Move(LineStart, false); b.Delete(Left) }, "πr = 1\n\tlo|ng {\n\t  x"},
		{func() { b.MoveTo(b.At(0, 1), false); b.SelectWord(); b.Insert("a\r\nb") }, "a\nb = 1\n\tlo|ng {\n\t  x"},
		{func() { b.MoveLines(-1, true); b.Indent(true) }, "  a\n  b = 1\n\tlo|ng {\n\t  x"},
		{func() { b.SelectAll(); b.Indent(false) }, "a\nb = 1\nlo|ng {\n x"},
		{func() {
			b.SelectAll()
			for _, key := range "two words" {
				b.Insert(string(key))
			}
			b.Undo()
		}, "two"},
		{b.Undo, "a\nb = 1\nlo|ng {\n x"},
	} {
		if step.do(); b.Text() != step.want {
			t.Fatalf("step %d: got %q, want %q", i, b.Text(), step.want)
		}
	}
}

func TestNoEditIsLost(t *testing.T) {
	const start = "first é\n\n  second"
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		b := NewBuffer(start)
		for range 60 {
			motion, flag := Motion(random.IntN(int(TextEnd)+1)), random.IntN(2) == 0
			[]func(){
				func() { b.Insert([]string{"a", " ", "²", "\t", "x\ny", ""}[random.IntN(6)]) }, func() { b.Insert("b") },
				func() { b.Move(motion, flag) }, func() { b.MoveLines(random.IntN(5)-2, flag) }, func() { b.Delete(motion) },
				func() { b.Indent(flag) }, b.NewLine, b.SelectWord, b.Undo, b.Redo,
			}[random.IntN(10)]()
			if !utf8.ValidString(b.Text()) || !utf8.ValidString(b.Selected()) {
				t.Fatalf("a character was split: %q", b.Text())
			}
		}
		end, changes := b.Text(), len(b.done)
		for range changes {
			b.Undo()
		}
		undone := b.Text()
		for range changes {
			b.Redo()
		}
		if undone != start || b.Text() != end {
			t.Fatalf("undoing gives %q, and redoing %q, not %q", undone, b.Text(), end)
		}
	}
}

func TestSaving(t *testing.T) {
	folder, d := t.TempDir(), New("", "")
	d.Insert("sphere(1)")
	if err := d.SaveAs(filepath.Join(folder, "nowhere", "a.zs")); err == nil || !d.Modified() || d.Path != "" {
		t.Fatalf("a failed save left modified %v, path %q; error %v", d.Modified(), d.Path, err)
	}
	if err := d.SaveAs(filepath.Join(folder, "a.zs")); err != nil || d.Modified() {
		t.Fatalf("modified %v; error %v", d.Modified(), err)
	}
	if opened, err := Open(d.Path); err != nil || opened.Text() != "sphere(1)" || opened.Name() != "a.zs" {
		t.Errorf("got %+v; error %v", opened, err)
	}
	if d.Insert("!"); d.ChangedOnDisk() || os.WriteFile(d.Path, []byte("theirs"), 0o600) != nil || !d.ChangedOnDisk() {
		t.Error("another program's change was not told from ours")
	}
}
