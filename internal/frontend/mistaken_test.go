package frontend_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/tiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

// inFolder writes a file in a new folder, and gives its path.
func inFolder(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func encoded(t *testing.T, e encoding.Encoding) string {
	data, err := e.NewEncoder().String("# a\nv 1 2 3")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// diagnoseFile opens a model, or else has script read the file.
func diagnoseFile(t *testing.T, name, content, script string) *frontend.Diagnostic {
	t.Helper()
	path := inFolder(t, name, content)
	if script != "" {
		return diagnose(t, frontend.Source{Name: filepath.Join(filepath.Dir(path), "main.zs"), Text: script})
	}
	src, err := frontend.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return diagnose(t, src)
}

func TestAFileOfAnotherKindIsNamed(t *testing.T) {
	made := func(write func(io.Writer) error) string {
		var data bytes.Buffer
		if err := write(&data); err != nil {
			t.Fatal(err)
		}
		return data.String()
	}
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	asPNG, photo := made(func(w io.Writer) error { return png.Encode(w, img) }), made(func(w io.Writer) error { return jpeg.Encode(w, img, nil) })
	photo = photo[:2] + "\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00" + photo[2:]
	archive := made(func(w io.Writer) error {
		z := zip.NewWriter(w)
		_, err := z.Create("a")
		return errors.Join(err, z.Close())
	})
	readers := map[string]string{
		"a.zs": "", "a.vm": "", "a.rhai": "", "a.json": "", "a.ir": "", "b.zs": `use "b.zs"`,
		"a.svg": `svg("a.svg")`, "a.stl": `mesh("a.stl")`, "a.obj": `mesh("a.obj")`, "a.png": `image("a.png")`, "a.ttf": `text("a", 1, "a.ttf")`,
	}
	for _, c := range [][2]string{
		{"a PNG", asPNG},
		{"a JPEG", photo},
		{"a GIF", made(func(w io.Writer) error { return gif.Encode(w, img, nil) })},
		{"a TIFF", made(func(w io.Writer) error { return tiff.Encode(w, img, nil) })},
		{"a ZIP", archive},
		{"compressed", made(func(w io.Writer) error { return gzip.NewWriter(w).Close() })},
		{"a WebP", "RIFF\xa4\x01\x00\x00WEBPVP8 "},
		{"a HEIC", "\x00\x00\x00\x18ftypheic"},
		{"a WOFF2", "wOF2\x00\x01\x00\x00"},
		{"a PDF", "%PDF-1.5\r%\xe2\xe3"},
		{"rich text", `{\rtf1\ansi x^2}`},
		{"a web page", "\n\n<!DOCTYPE html>\n<html></html>"},
		{"a Git LFS", "version https://git-lfs.github.com/spec/v1\nsize 12\n"},
		{"UTF-16 with no", encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))},
		{"UTF-16 with no", encoded(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM))},
		{"UTF-16 with no byte-order mark, or UTF-32", encoded(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM))},
		{"UTF-16 with no byte-order mark, or UTF-32", encoded(t, utf32.UTF32(utf32.BigEndian, utf32.UseBOM))},
	} {
		for name, script := range readers {
			if name == "a.png" && (c[1] == asPNG || c[1] == photo) {
				continue
			}
			if d := diagnoseFile(t, name, c[1], script); !strings.Contains(d.Message, "it is "+c[0]) || d.Hint == "" {
				t.Errorf("%s as %s: got %v", c[0], name, d)
			}
		}
	}
	for _, c := range [][4]string{
		{"a.png", asPNG[:40], readers["a.png"], "damaged"},
		{"a.stl", "", readers["a.stl"], "it is empty"},
		{"a.PNG", asPNG, "", `image("a.PNG")`},
		{"a.svg", "<svg/>", "", `svg("a.svg")`},
		{"a.stl", "solid a", "", `mesh("a.stl")`},
		{"a.vm.txt", "# a\n_0 var-x\n", "", "ends in .vm"},
		{"a.zs", `{"version": 1}`, "", "ends in .json"},
		{"a", "zeroset ir 1\n", "", "ends in .ir"},
		{"parts.zs", "x", `use "prts.zs"`, `did you mean "parts.zs"`},
		{"a.svg.txt", "", readers["a.svg"], `did you mean "a.svg.txt"`},
		{"a.svg", "", `svg("C:\temp\new.svg")`, "write / between"},
		{"a.svg", "", `svg("file:///a.svg")`, "not an address"},
	} {
		if d := diagnoseFile(t, c[0], c[1], c[2]); !strings.Contains(d.Error(), c[3]) {
			t.Errorf("%s %s: got %v, want %q", c[0], c[2], d, c[3])
		}
	}
}

func TestAccentsStoredAnotherWayAreNamed(t *testing.T) {
	path := inFolder(t, "cafe\u0301.zs", "x")
	_, err := frontend.ReadFile(filepath.Join(filepath.Dir(path), "caf\u00e9.zs"))
	if err == nil {
		t.Skip("this file system takes the two for one name")
	}
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "accents") {
		t.Errorf("got %v", err)
	}
}

func TestAScriptReadsFromTheHomeFolder(t *testing.T) {
	home := filepath.Dir(besideFiles(t, "").Name)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	p := compile(t, `svg("~/disc.svg")`)
	if got := valueAt(p, p.Solid.Field, point{}); got > -4.99 || got < -5.01 {
		t.Errorf("got %g, want -5", got)
	}
}
