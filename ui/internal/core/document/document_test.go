package document

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func fileWith(t *testing.T, contents string) *Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.zs")
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	d, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func onDisk(d *Document) string {
	data, _ := os.ReadFile(d.Path)
	return string(data)
}

func TestASaveKeepsTheEncoding(t *testing.T) {
	for _, c := range []struct{ name, before, after, emptied string }{
		{"plain", "a\nπ", "é\na\nπ", ""},
		{"CRLF", "a\r\nπ", "é\r\na\r\nπ", ""},
		{"CR", "a\rπ", "é\ra\rπ", ""},
		{"mark", "\ufeffa\r\nπ", "\ufeffé\r\na\r\nπ", "\ufeff"},
		{"UTF-16LE", "\xff\xfea\x00\r\x00\n\x00\xc0\x03", "\xff\xfe\xe9\x00\r\x00\n\x00a\x00\r\x00\n\x00\xc0\x03", "\xff\xfe"},
		{"UTF-16BE", "\xfe\xff\x00a\x00\n\x03\xc0", "\xfe\xff\x00\xe9\x00\n\x00a\x00\n\x03\xc0", "\xfe\xff"},
	} {
		d := fileWith(t, c.before)
		if d.Text() != "a\nπ" || d.Modified() || d.File.Loss != "" {
			t.Errorf("%s: read %+v", c.name, d.File)
		}
		d.Insert("é\n")
		if err := d.Save(d.Path, false).Write(); err != nil || onDisk(d) != c.after {
			t.Errorf("%s: wrote %q, want %q; error %v", c.name, onDisk(d), c.after, err)
		}
		d.SetText("")
		if err := d.Save(d.Path, true).Write(); err != nil || onDisk(d) != c.emptied {
			t.Errorf("%s: emptied to %q; error %v", c.name, onDisk(d), err)
		}
	}
	mixed := fileWith(t, "a\r\nb\nc\r\n")
	if err := mixed.Save(mixed.Path, false).Write(); err != nil || onDisk(mixed) != "a\r\nb\r\nc\r\n" || mixed.File.Loss == "" {
		t.Errorf("mixed line ends became %q; error %v", onDisk(mixed), err)
	}
	if fileWith(t, "# caf\xe9").File.Loss == "" {
		t.Error("Latin-1 passed for UTF-8")
	}
}

func TestASaveLosesNothing(t *testing.T) {
	d := fileWith(t, "old")
	d.SetText("mine")
	if err := d.Save(filepath.Join(d.Path+"-nowhere", "a.zs"), true).Write(); err == nil {
		t.Error("it saved into a folder that is not there")
	}
	if err := os.WriteFile(d.Path, []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := d.Save(d.Path, false).Write(); !errors.Is(err, ErrChangedOnDisk) || onDisk(d) != "theirs" {
		t.Errorf("another program's text became %q; error %v", onDisk(d), err)
	}

	save := d.Save(d.Path, true)
	d.SetText("typed meanwhile")
	err := save.Write()
	if d.Saved(save); err != nil || onDisk(d) != "mine" || !d.Modified() {
		t.Errorf("wrote %q, and modified is %v; error %v", onDisk(d), d.Modified(), err)
	}

	if err := os.Chmod(d.Path, 0o400); err != nil {
		t.Fatal(err)
	}
	if err := d.Save(d.Path, true).Write(); err == nil || !strings.Contains(err.Error(), "read-only") || onDisk(d) != "mine" {
		t.Errorf("a read-only file became %q; error %v", onDisk(d), err)
	}
}

// withCursor takes a text in which | marks the cursor.
func withCursor(path, marked string) *Document {
	d := New(path, strings.Replace(marked, "|", "", 1))
	d.MoveTo(strings.Index(marked, "|"), false)
	return d
}

func marking(d *Document) string { return d.Text()[:d.Cursor()] + "|" + d.Text()[d.Cursor():] }

func TestReloadingKeepsTheCursor(t *testing.T) {
	const before = "one\ntw|o\nthree"
	for _, want := range []string{
		"zero\none\ntw|o\nthree",
		"one\ntw|o\nthree\nfour",
		"zero\nhalf\nONE\ntw|o\nTHREE",
		"tw|o\n3",
		"0\n1\ntw|os\n3",
		"1\nTW|O\n3",
		"1\na|é\n3",
		"x|",
		"|",
	} {
		d := withCursor("", before)
		if d.Reload(Contents{Text: strings.Replace(want, "|", "", 1)}); marking(d) != want || d.Modified() {
			t.Errorf("got %q, want %q", marking(d), want)
		}
		if d.Undo(); marking(d) != before || !d.Modified() {
			t.Errorf("undoing %q gave %q", want, marking(d))
		}
	}
}

func TestAddingADataFile(t *testing.T) {
	folder := t.TempDir()
	script, outside := filepath.Join(folder, "work", "a.zs"), filepath.ToSlash(folder)
	for _, c := range []struct{ script, before, file, want string }{
		{script, "|", "work/logo.SVG", "svg(\"logo.SVG\")\n|"},
		{script, "a| = 1", "work/in/a b.stl", "a = 1\nmesh(\"in/a b.stl\")\n|"},
		{script, "|", "far.obj", `mesh("` + outside + "/far.obj\")\n|"},
		{"", "|", `say "hi".svg`, `svg("` + outside + "/say \\\"hi\\\".svg\")\n|"},
		{script, `photo = "sample:mo|untains.png" # mine`, "work/me.jpg", `photo = "me.jpg"| # mine`},
		{script, `color("r|ed")`, "work/a.svg", "color(\"red\")\nsvg(\"a.svg\")\n|"},
	} {
		d := withCursor(c.script, c.before)
		if d.AddDataFile(filepath.Join(folder, c.file)); marking(d) != c.want {
			t.Errorf("got %q, want %q", marking(d), c.want)
		}
		if d.Undo(); marking(d) != c.before {
			t.Errorf("undoing gave %q", marking(d))
		}
	}
}
