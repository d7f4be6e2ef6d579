package architecture

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const page = "docs/contributing/architecture.md"

// libraryFolders are the packages that users may import, and that the listing of the API covers.
var libraryFolders = []string{
	"shape", "vm/lang", "vm/expr", "vm/opt", "vm", "jit", "shaders", "render", "render/mesh", "render/contour", "render/gpu",
}

// section is the text of the manual's page under one heading.
func section(t *testing.T, heading string) string {
	text, err := os.ReadFile(path.Join(root, page))
	if err != nil {
		t.Fatal(err)
	}
	_, rest, ok := strings.Cut(strings.ReplaceAll(string(text), "\r", ""), "\n## "+heading+"\n")
	if !ok {
		t.Fatalf("%s has no heading %q", page, heading)
	}
	rest, _, _ = strings.Cut(rest, "\n## ")
	return rest
}

// layers gives the row of each folder in the manual's table of layers, counting from the bottom layer.
type layers map[string]int

func readLayers(t *testing.T) layers {
	found := layers{}
	rows := regexp.MustCompile(`(?m)^\| \d+ \|([^|]*)\|`).FindAllStringSubmatch(section(t, "Layers"), -1)
	for i, row := range rows {
		for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(row[1], -1) {
			found[name[1]] = i
		}
	}
	return found
}

// entry is the name in the table that covers a package: the package itself, or else the nearest
// folder above it that is written with "/...". It is empty if there is none.
func (l layers) entry(folder string) string {
	if _, ok := l[folder]; ok {
		return folder
	}
	for ; folder != "."; folder = path.Dir(folder) {
		if _, ok := l[folder+"/..."]; ok {
			return folder + "/..."
		}
	}
	return ""
}

func TestEveryPackageHasALayer(t *testing.T) {
	layers, used := readLayers(t), map[string]bool{}
	for _, folder := range folders(readSource(t)) {
		used[layers.entry(folder)] = true
		if folder != "." && layers.entry(folder) == "" {
			t.Errorf("%s is in no layer of %s", folder, page)
		}
	}
	for name := range layers {
		if !used[name] {
			t.Errorf("%s has a layer for %s, which is no package", page, name)
		}
	}
}

// A package may import from lower layers, and from the packages that share its entry in the table.
func TestImportsPointDown(t *testing.T) {
	layers, source := readLayers(t), readSource(t)
	own := folders(source)
	for _, f := range source {
		from := layers.entry(f.folder())
		for imported := range maps.Values(f.imports()) {
			to := layers.entry(imported)
			if f.folder() != "." && slices.Contains(own, imported) && to != from && layers[to] >= layers[from] {
				t.Errorf("%s imports %s, which is not in a lower layer", f.path, imported)
			}
		}
	}
}

// The map has a line for each folder of internal, which names each package in that folder.
func TestTheMapShowsEveryInternalPackage(t *testing.T) {
	var shown, there []string
	for _, line := range regexp.MustCompile(`(?m)^  (\w+)/ +(.*)$`).FindAllStringSubmatch(section(t, "The map"), -1) {
		shown = append(shown, line[1])
		for name := range strings.FieldsSeq(line[2]) {
			shown = append(shown, line[1]+"/"+name)
		}
	}
	for _, folder := range folders(readSource(t)) {
		if name, ok := strings.CutPrefix(folder, "internal/"); ok {
			top, _, _ := strings.Cut(name, "/")
			there = append(there, top, name)
		}
	}
	slices.Sort(shown)
	slices.Sort(there)
	if there = slices.Compact(there); !slices.Equal(shown, there) {
		t.Errorf("%s shows\n%v\nbut internal has\n%v", page, shown, there)
	}
}

func TestOnlyTheLibraryIsPublic(t *testing.T) {
	for _, f := range readSource(t) {
		isProgram := f.Name.Name == "main" || slices.Contains([]string{"app", "ui", "assets", "bench"}, f.folder())
		if !isProgram && !isInternal(f.folder()) && !slices.Contains(libraryFolders, f.folder()) {
			t.Errorf("%s would be promised to users: put its package under an internal, or add it to libraryFolders", f.path)
		}
	}
}

// folders lists the packages of some files.
func folders(source []file) (all []string) {
	for _, f := range source {
		all = append(all, f.folder())
	}
	slices.Sort(all)
	return slices.Compact(all)
}
