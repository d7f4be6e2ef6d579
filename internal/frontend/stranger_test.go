//go:build unix

package frontend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/frontend"
)

// A reader is one of the ways in which a script can name a file, and a file that it accepts.
type reader struct {
	script, extension string
	sound             []byte
}

func eachReader(t *testing.T, check func(t *testing.T, r reader, folder string)) {
	sample := func(name string) []byte {
		data, _ := bundled.Sample(name)
		return data
	}
	for _, r := range []reader{
		{"use %s; x", ".zs", []byte("a = 1")},
		{"sample(image(%s), x, y)", ".png", sample("mountains.png")},
		{"svg(%s)", ".svg", sample("logo.svg")},
		{"mesh(%s)", ".stl", sample("pebble.stl")},
		{`text("a", 1, font: %s)`, ".ttf", bundled.Font("Regular")},
	} {
		t.Run(r.extension, func(t *testing.T) { check(t, r, t.TempDir()) })
	}
}

func (r reader) source(folder, path string) frontend.Source {
	return frontend.Source{Name: filepath.Join(folder, "stranger.zs"), Text: fmt.Sprintf(r.script, `"`+strings.ReplaceAll(path, `\`, `\\`)+`"`)}
}

func (r reader) refuses(t *testing.T, folder, path, cause string) {
	t.Helper()
	src := r.source(folder, path)
	d := diagnose(t, src)
	if checkDiagnostic(t, src.Text, d); !strings.Contains(d.Message, cause) {
		t.Errorf("%q: got %q, want %q", path, d.Message, cause)
	}
}

func setUp(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Each file has sound contents, so only its name keeps it from being read.
func TestAScriptReadsOnlyItsKindsOfFile(t *testing.T) {
	eachReader(t, func(t *testing.T, r reader, folder string) {
		in := func(name string) string { return filepath.Join(folder, name) }
		setUp(t,
			os.WriteFile(in("private.txt"), r.sound, 0o600), os.WriteFile(in("private"), r.sound, 0o600), os.WriteFile(in("sound"+r.extension), r.sound, 0o600),
			os.Symlink("private.txt", in("link"+r.extension)), os.Symlink("link"+r.extension, in("chain"+r.extension)),
			os.Symlink("sound"+r.extension, in("honest"+r.extension)),
		)
		compileSource(t, r.source(folder, "honest"+r.extension))
		for _, path := range []string{"private.txt", "./private", in("private"), "link" + r.extension, "chain" + r.extension} {
			r.refuses(t, folder, path, r.extension)
		}
		for _, tail := range []string{"\x00", "/", "/../private.txt/"} {
			r.refuses(t, folder, "private.txt"+tail+r.extension, "cannot read")
		}
	})
}

// If this fails, it may be by hanging.
func TestAScriptWaitsForNoPipeOrDevice(t *testing.T) {
	eachReader(t, func(t *testing.T, r reader, folder string) {
		in := func(name string) string { return filepath.Join(folder, name+r.extension) }
		setUp(t,
			unix.Mkfifo(in("pipe"), 0o600), os.Symlink(in("pipe"), in("link")), os.Symlink(os.DevNull, in("device")),
			os.Symlink(in("loop"), in("loop")), os.Mkdir(in("folder"), 0o700),
		)
		for name, cause := range map[string]string{
			"pipe": "not an ordinary file", "link": "not an ordinary file", "device": "is a link to", "loop": "symbolic links", "folder": "is a folder",
			"pipe" + r.extension + "/missing": "not a directory", // whose folder is listed for a hint
		} {
			r.refuses(t, folder, name+r.extension, cause)
		}
	})
}

func TestAScriptNamesNoOtherComputer(t *testing.T) {
	eachReader(t, func(t *testing.T, r reader, folder string) {
		// Here these all lead to the test's own folder, or nowhere.
		path := filepath.Join(folder, "sound"+r.extension)
		setUp(t, os.WriteFile(path, r.sound, 0o600))
		for _, start := range []string{"/", `\`, `\\?`, `\\.`, `\??`} {
			_, err := frontend.Compile(t.Context(), r.source(folder, start+path), frontend.Options{OnFile: func(path string) { t.Errorf("%s was looked for", path) }})
			if err == nil || !strings.Contains(err.Error(), "another computer") {
				t.Errorf("%s: got %v", start+path, err)
			}
		}
	})
}

func TestAPathSendsNoEscapeToTheTerminal(t *testing.T) {
	eachReader(t, func(t *testing.T, r reader, folder string) {
		r.refuses(t, folder, "\x1b[2J"+r.extension, "no such file")
		setUp(t, os.WriteFile(filepath.Join(folder, "\x1b[2J"+r.extension), []byte("<\x1b[2J"), 0o600))
		r.refuses(t, folder, "\x1b[2J"+r.extension, "")
	})
}

// Drawings and meshes have their own ways to name a file. Each here is a pipe, so following one would hang.
func TestAFileLeadsToNoOther(t *testing.T) {
	folder := t.TempDir()
	pipe := filepath.Join(folder, "pipe")
	setUp(t, unix.Mkfifo(pipe, 0o600))
	drawing := `<?xml-stylesheet href="PIPE"?><!DOCTYPE svg SYSTEM "PIPE" [<!ENTITY e SYSTEM "PIPE">]>
		<svg xmlns="http://www.w3.org/2000/svg"><style>@import url(PIPE);</style>
		<image href="PIPE" width="1" height="1"/><use href="PIPE#a"/><rect width="2" height="1"/></svg>`
	mesh := "mtllib PIPE\ncall PIPE\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"
	for name, contents := range map[string]string{"a.svg": drawing, "entity.svg": strings.Replace(drawing, "<style>", "<style>&e;", 1), "a.obj": mesh} {
		setUp(t, os.WriteFile(filepath.Join(folder, name), []byte(strings.ReplaceAll(contents, "PIPE", pipe)), 0o600))
	}
	compileSource(t, frontend.Source{Name: filepath.Join(folder, "stranger.zs"), Text: `svg("a.svg"); mesh("a.obj")`})
	reader{script: "svg(%s)"}.refuses(t, folder, "entity.svg", "&e;")
}
