package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/zeroset3d/zeroset/internal/testing/need"
)

// fakeZeroset does what its script says, and otherwise exports the script's text.
const fakeZeroset = `package main

import ("os"; "time")

func main() {
	text, _ := os.ReadFile(os.Args[2])
	switch {
	case os.Args[1] != "export":
	case string(text) == "fail":
		os.Stderr.WriteString("no such name\n")
		os.Exit(1)
	case string(text) == "hang":
		time.Sleep(time.Minute)
	default:
		os.WriteFile(os.Args[4], text, 0o666)
	}
}`

// repository has a commit with the first text of each example, and a checkout with the second. An empty text is no file.
func repository(t *testing.T, examples map[string][2]string) *bench {
	need.Program(t, "git")
	b := &bench{root: t.TempDir(), commit: "HEAD", rounds: 1, budget: time.Nanosecond, limit: 2 * time.Second, progress: io.Discard}
	write := func(side int) {
		tree := fstest.MapFS{}
		if side == base {
			tree["go.mod"] = &fstest.MapFile{Data: []byte("module example.com/zeroset\n")}
			tree["main.go"] = &fstest.MapFile{Data: []byte(fakeZeroset)}
		} else { // the base has none, and must be lent this
			tree[keybenchFolder+"/main.go"] = &fstest.MapFile{Data: []byte(`package main; import "os"; func main() { os.Stdout.WriteString("0.007\n") }`)}
		}
		for name, texts := range examples {
			if texts[side] != "" {
				tree[examplesFolder+"/"+name+".zs"] = &fstest.MapFile{Data: []byte(texts[side])}
			}
		}
		if err := errors.Join(os.RemoveAll(filepath.Join(b.root, examplesFolder)), os.CopyFS(b.root, tree)); err != nil {
			t.Fatal(err)
		}
	}
	write(base)
	for _, args := range []string{"init", "add .", "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -m base"} {
		if _, _, err := b.git(strings.Fields(args)...).Output(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	write(checkout)
	return b
}

func TestEveryOutcomeIsShown(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds four programs, and waits for one to pass its limit")
	}
	b := repository(t, map[string][2]string{
		"same": {"a", "a"}, "changed": {"a", "b"}, "added": {"", "a"}, "removed": {"a", ""},
		"broken": {"a", "fail"}, "mended": {"fail", "a"}, "hung": {"hang", "a"},
	})
	var out strings.Builder
	b.out, b.only = &out, regexp.MustCompile("^export (example|polar)|^key example same")
	if err := b.run(t.Context()); err == nil || !strings.Contains(err.Error(), "worse than HEAD") {
		t.Errorf("it ended with %v", err)
	}
	for _, want := range []string{
		`---\|\n\| export example broken \|  \| \S+ / fails .*the checkout fails: no such name`,
		`export example mended \|  \| fails / `,
		`export example hung \| > \S+ \| > 2\d\d\d / .*the base is over the limit`,
		`export example removed \| \d`,
		`key example same \| 1.00 \| 7.0 / 7.0 `,
		`export polar \| 60 to 600 holes \| \S+ / `,
		`export, solid examples .*\| 4 of 6 \|`,
		`export, new examples .*\| 1 \|`,
		`Failing only in the checkout: export example broken\.`,
		`Outputs that differ in bytes: export example changed\.`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("nothing matches %s", want)
		}
	}
	if t.Failed() {
		t.Log(&out)
	}
}
