package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

var (
	codeSpan = regexp.MustCompile("``.*?``|`[^`\n]*`")
	link     = regexp.MustCompile(`\]\(([^)\s]*)\)|\b(?:href|src)="([^"]*)"`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

// withoutBlocks reads a page, and leaves out its fenced code.
func withoutBlocks(t *testing.T, page string) string {
	t.Helper()
	text, err := files.ReadText(page)
	check(t, err)
	return regexp.MustCompile("(?ms)^```.*?^```$").ReplaceAllString(text, "")
}

// A target is where a link leads within the repository.
type target struct{ path, anchor string }

func targetsOf(t *testing.T, page string) (targets []target) {
	t.Helper()
	text := codeSpan.ReplaceAllString(withoutBlocks(t, page), "")
	for _, match := range link.FindAllStringSubmatch(text, -1) {
		path, anchor, _ := strings.Cut(match[1]+match[2], "#")
		switch {
		case path == "":
			targets = append(targets, target{page, anchor})
		case !strings.Contains(path, "://"):
			targets = append(targets, target{filepath.Join(filepath.Dir(page), path), anchor})
		}
	}
	return targets
}

// anchorsOf numbers a heading that is repeated, as GitHub does.
func anchorsOf(t *testing.T, page string) (anchors []string) {
	t.Helper()
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(withoutBlocks(t, page), -1) {
		name := anchor(match[1])
		if seen[name] == 0 {
			anchors = append(anchors, name)
		} else {
			anchors = append(anchors, fmt.Sprintf("%s-%d", name, seen[name]))
		}
		seen[name]++
	}
	return anchors
}

func TestEveryLinkResolves(t *testing.T) {
	pages, err := pagesUnder(docs)
	check(t, err)
	atTheRoot, err := filepath.Glob(filepath.Join(docs, "..", "*.md"))
	check(t, err)
	links := 0
	for _, page := range slices.Concat(atTheRoot, pages) {
		for _, to := range targetsOf(t, page) {
			links++
			if _, err := os.Stat(to.path); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if to.anchor != "" && !slices.Contains(anchorsOf(t, to.path), to.anchor) {
				t.Errorf("%s: %s has no heading #%s", page, to.path, to.anchor)
			}
		}
	}
	if links < 300 {
		t.Errorf("only %d links were found", links)
	}
}

// A page's index is the README.md of its folder. An index is itself listed in the one above it.
func TestEveryPageIsInAnIndex(t *testing.T) {
	pages, err := pagesUnder(docs)
	check(t, err)
	for _, page := range pages {
		index := filepath.Join(filepath.Dir(page), "README.md")
		if page == index {
			index = filepath.Join(filepath.Dir(page), "..", "README.md")
		}
		if !slices.ContainsFunc(targetsOf(t, index), func(to target) bool { return to.path == page }) {
			t.Errorf("%s does not link to %s", index, page)
		}
	}
}

func TestAnchorsAreThoseOfGitHub(t *testing.T) {
	for title, want := range map[string]string{
		"Text, pictures and meshes": "text-pictures-and-meshes",
		"`.vm` files":               "vm-files",
		"The window's own thread":   "the-windows-own-thread",
		"rotate_x":                  "rotate_x",
		"3. Bézier":                 "3-bézier",
	} {
		if got := anchor(title); got != want {
			t.Errorf("%s: got %s, want %s", title, got, want)
		}
	}
}
