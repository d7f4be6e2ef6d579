package main

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/reference"
)

type page struct {
	text     string
	pictures []picture
}

func generatedPages() map[string]page {
	return map[string]page{"reference.md": referencePage(), "gallery.md": galleryPage()}
}

const referenceOpening = `# Reference

Every name in the library, with an example that is a whole script. [The language](language.md) says how to put them together.
` + "`make docs`" + ` writes this page from the comments in [assets/library](../assets/library).

Lengths are millimetres and angles are degrees, except in [Maths](#maths).

| Group | Names |
|---|---|
`

func referencePage() (p page) {
	var text strings.Builder
	text.WriteString(referenceOpening)
	for _, g := range reference.Groups() {
		var names []string
		for _, e := range g.Entries {
			if isTable(g) {
				names = append(names, e.Name)
			} else {
				names = append(names, fmt.Sprintf("[%s](#%[1]s)", e.Name))
			}
		}
		fmt.Fprintf(&text, "| [%s](#%s) | %s |\n", g.Title, anchor(g.Title), strings.Join(names, " "))
	}
	for _, g := range reference.Groups() {
		fmt.Fprintf(&text, "\n## %s\n", g.Title)
		if g.Text != "" {
			fmt.Fprintf(&text, "\n%s\n", prose(g.Text))
		}
		if isTable(g) {
			writeTable(&text, g.Entries)
			continue
		}
		for _, e := range g.Entries {
			shown := picture{e.Name, e.Example, "320x240", nil}
			p.pictures = append(p.pictures, shown)
			writeEntry(&text, e, shown)
		}
	}
	p.text = text.String()
	return p
}

// isTable holds for the one group whose names need no pictures.
func isTable(g reference.Group) bool { return g.Title == "Maths" }

func writeTable(text *strings.Builder, entries []reference.Entry) {
	cell := strings.NewReplacer("|", `\|`, "\n", "; ").Replace
	text.WriteString("\n| Name | Meaning | Example |\n|---|---|---|\n")
	for _, e := range entries {
		fmt.Fprintf(text, "| `%s` | %s | `%s` |\n", e.Signature, cell(prose(e.Text)), cell(e.Example))
	}
}

func writeEntry(text *strings.Builder, e reference.Entry, shown picture) {
	fmt.Fprintf(text, "\n### %s\n\n<img src=%q alt=\"The example of %[1]s\" align=\"right\" width=\"240\">\n\n`%[3]s`\n\n%s\n", e.Name, shown.link(), e.Signature, prose(e.Text))
	fmt.Fprintf(text, "\n```zs\n%s\n```\n<br clear=\"right\">\n", e.Example)
}

// prose keeps a comment's signs from being read as Markdown.
var prose = strings.NewReplacer("*", `\*`, "_", `\_`, "<", "&lt;", "[", `\[`).Replace

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor is the name by which a link leads to a heading, as GitHub makes it.
func anchor(title string) string {
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
}

// photographed has the flags for each example that is a solid.
var photographed = map[string]string{
	"bolt": "--camera 25,25", "bracket": "--camera 50,25 --samples 64", "coaster": "--camera 30,35", "cradle": "--camera 30,18", "cutter": "--camera 20,40",
	"heart": "--camera 25,12", "jar": "--camera 15,25", "lamp": "--camera 30,24 --samples 128", "lattice": "--camera 30,20",
	"lithophane": "--camera 12,8 --set lit=false --samples 64", "mug": "--camera 25,25", "pendant": "--camera 12,48", "planter": "--camera 30,25",
	"sign": "--camera 12,50", "stamp": "--camera 30,25", "surface": "--camera 40,32", "teapot": "--camera 20,20", "vase": "--camera 30,20",
}

func galleryPage() (p page) {
	const columns = 3
	var text strings.Builder
	text.WriteString("# Gallery\n\nEach of these is in the window's Examples menu, and its picture leads to its script. The solids are [photographs](photos.md).\n`make docs` writes this page.\n")
	for _, shelf := range bundled.Shelves() {
		fmt.Fprintf(&text, "\n## %s\n\n<table>\n", shelf.Title)
		for row := range slices.Chunk(shelf.Examples, columns) {
			text.WriteString("<tr valign=\"top\">\n")
			for _, e := range row {
				shown := picture{"example-" + e.Name, e.Text, "480x400", nil}
				if flags, ok := photographed[e.Name]; ok {
					shown.size, shown.photo = "720x600", strings.Fields(flags)
				}
				p.pictures = append(p.pictures, shown)
				fmt.Fprintf(&text, "<td width=\"300\"><a href=\"../assets/examples/%s.zs\"><img src=%q alt=\"%[1]s\"></a><br><b>%[1]s</b><br>%[3]s</td>\n",
					e.Name, shown.link(), html.EscapeString(e.About()))
			}
			text.WriteString("</tr>\n")
		}
		text.WriteString("</table>\n")
	}
	p.text = text.String()
	return p
}
