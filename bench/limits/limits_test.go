package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/app"
)

const asZeroset = "ZEROSET_LIMITS_CHILD"

// TestMain lets the tests run their own binary as zeroset.
func TestMain(m *testing.M) {
	if os.Getenv(asZeroset) != "" {
		os.Exit(app.Main(os.Args[1:], nil))
	}
	os.Exit(m.Run())
}

func TestEachLimitRefusesWithItsMessage(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the program up to each limit")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(asZeroset, "1")
	for _, l := range limits() {
		quick := slices.DeleteFunc(l.refusals, func(r refusal) bool { return r.isSlow })
		if len(quick) == 0 {
			t.Errorf("%s has no quick refusal", l.row)
		}
		for _, r := range quick {
			if o, err := r.input.try(self, t.TempDir()); err != nil || !refuses(o, r.words) {
				t.Errorf("%s: got %v, status %d and %.300q; want %q", r.name, err, o.Status, o.Stderr, r.words)
			}
		}
	}
}

var (
	figure = regexp.MustCompile(`\b\d+( million| billion| [KM]B)?`)
	link   = regexp.MustCompile(`\[(.*?)\]\(.*?\)`)
)

func figuresIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(figure.FindAllString(strings.ReplaceAll(text, ",", ""), -1))))
}

// The messages have the figures of the code, so this holds the table to those.
func TestTheTableHasTheFiguresOfTheMessages(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	messages := map[string]string{}
	for _, l := range limits() {
		for _, r := range l.refusals {
			messages[l.row] += r.words + "\n"
		}
	}
	_, table, _ := strings.Cut(link.ReplaceAllString(string(page), "$1"), "|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	for line := range strings.Lines(table) {
		cells := strings.Split(line, "|")
		row := strings.TrimSpace(cells[1])
		if strings.TrimSpace(cells[3]) != "" {
			continue
		}
		if said, ok := messages[row]; !ok {
			t.Errorf("no input is past the limit on %s", row)
		} else if got, want := figuresIn(cells[2]), figuresIn(said); !slices.Equal(got, want) {
			t.Errorf("%s: the table has %q, and the messages %q", row, got, want)
		}
		delete(messages, row)
	}
	for row := range messages {
		t.Errorf("the table has no row for %s", row)
	}
}
