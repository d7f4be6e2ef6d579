package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/app"
	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/reference"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

const docs = "../../docs"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGeneratedPagesAreUpToDate(t *testing.T) {
	for name, page := range generatedPages() {
		if text, err := files.ReadText(filepath.Join(docs, name)); err != nil || text != page.text {
			t.Errorf("%s is out of date (%v): run make docs", name, err)
		}
	}
	pictures, err := allPictures(docs)
	check(t, err)
	var want []string
	for _, p := range pictures {
		want = append(want, filepath.Join(docs, p.link()))
	}
	got, err := filepath.Glob(filepath.Join(docs, picturesFolder, "*"))
	if slices.Sort(want); err != nil || !slices.Equal(got, want) {
		t.Errorf("the pictures are %v, want %v: run make docs", got, want)
	}
}

// draws fails unless a script compiles without a warning, and has something inside.
func draws(t *testing.T, src frontend.Source) {
	t.Helper()
	m, err := model.Compile(t.Context(), src, model.Options{})
	if err != nil {
		t.Error(err)
		return
	}
	extent, err := m.Extent(t.Context(), nil, render.Quick)
	if err != nil || extent.Empty || m.Warnings != nil {
		t.Errorf("%s: %s\nis empty (%v), or gives %v %v", src.Name, src.Text, extent.Empty, err, m.Warnings)
	}
}

func TestEveryScriptInTheManualDrawsSomething(t *testing.T) {
	blocks, err := readBlocks(docs)
	check(t, err)
	scripts := 0
	for _, b := range blocks {
		switch b.language {
		case "zs", "rhai", "ir", "json":
			draws(t, frontend.Source{Name: b.page + "." + b.language, Text: b.text})
			scripts++
		case "sh", "text", "go": // package shape runs the Go
		default:
			t.Errorf("%s has a block that is not marked zs, rhai, ir, json, go, sh or text:\n%s", b.page, b.text)
		}
	}
	for _, g := range reference.Groups() {
		for _, e := range g.Entries {
			draws(t, frontend.Source{Name: e.Name, Text: e.Example})
		}
	}
	if scripts < 50 {
		t.Errorf("only %d scripts were found", scripts)
	}
}

func TestTheTableForOpenSCAD(t *testing.T) {
	text, err := files.ReadText(filepath.Join(docs, "openscad.md"))
	check(t, err)
	table, _, _ := strings.Cut(text, "\n## ")
	rows := regexp.MustCompile("(?m)^\\| `.*?` \\| (`.*?`) \\|").FindAllStringSubmatch(table, -1)
	for _, row := range rows {
		for _, code := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(row[1], -1) {
			draws(t, frontend.Source{Name: "openscad.md", Text: "a = box(9, 9, 9); b = sphere(4).move(x: 4); s = circle(3).move(x: 9)\n" + code[1]})
		}
	}
	if want := strings.Count(table, "\n| `"); len(rows) != want {
		t.Errorf("%d of %d rows were read", len(rows), want)
	}
}

func TestTheTutorialsCommands(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws and exports at full size")
	}
	blocks, err := readBlocks(docs)
	check(t, err)
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return b.page != "tutorial.md" })
	script, commands := blocks[len(blocks)-2], blocks[len(blocks)-1]
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("cup.zs", []byte(script.text), 0o666))
	for line := range strings.Lines(commands.text) {
		command, _, _ := strings.Cut(line, "#")
		if status := app.Main(strings.Fields(command)[1:], nil); status != 0 {
			t.Errorf("%s: status %d", command, status)
		}
	}
	if written, _ := filepath.Glob("*"); !slices.Equal(written, []string{"base.svg", "cup.3mf", "cup.png", "cup.zs"}) {
		t.Errorf("the files are %v", written)
	}
}
