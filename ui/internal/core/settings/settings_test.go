package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func folderWith(t *testing.T, text string) (folder, path string) {
	folder = t.TempDir()
	path = filepath.Join(folder, "settings.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder, path
}

func open(t *testing.T, folder string) *Store {
	return Open(folder, func(err error) { t.Error(err) })
}

func change(s *Store, edit func(*Settings)) {
	s.Change(edit)
	s.Flush()
}

func contents(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// The fixture is as the first release wrote it, and must never be edited.
func TestVersion1IsRead(t *testing.T) {
	fixture := contents("testdata/version1.json")
	for _, text := range []string{fixture, "\ufeff" + strings.ReplaceAll(fixture, "\n", "\r\n")} {
		folder, _ := folderWith(t, text)
		if s := open(t, folder).Get(); s.Theme != "light" || s.Width != 900 || s.Height != 600 || s.Split != 0.5 || s.FontSize != 18 ||
			s.Density != 2.7 || s.Grid || s.Collisions || s.Parameters || !s.Orthographic || !s.Overhangs ||
			s.Backend != "vm" || !s.Inspector || s.InspectorSplit != 0.75 ||
			!slices.Equal(s.Recent, []string{"/models/jar.zs", "/models/mug.zs"}) {
			t.Errorf("read %+v", s)
		}
	}
}

func TestEveryKeyIsInAFixture(t *testing.T) {
	unseen, _ := objectOf(defaults())
	paths, _ := filepath.Glob("testdata/*.json")
	for _, path := range paths {
		folder, _ := folderWith(t, contents(path))
		read, _ := objectOf(open(t, folder).Get())
		maps.DeleteFunc(unseen, func(key string, usual json.RawMessage) bool { return string(read[key]) != string(usual) })
	}
	for key := range unseen {
		t.Errorf("no file in testdata changes %q; add one", key)
	}
}

func TestEveryKeyIsInTheManual(t *testing.T) {
	keys, err := objectOf(defaults())
	if err != nil {
		t.Fatal(err)
	}
	for key := range keys {
		if !strings.Contains(contents("../../../../docs/window.md"), "`"+key+"`") {
			t.Errorf("docs/window.md does not describe %q", key)
		}
	}
}

func TestChangesLast(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	change(open(t, folder), func(s *Settings) { s.Theme = "dark" })
	if got := contents(filepath.Join(folder, "settings.json")); got != "{\n  \"theme\": \"dark\",\n  \"version\": 1\n}\n" {
		t.Errorf("wrote %q", got)
	}
	if s := open(t, folder).Get(); s.Theme != "dark" || s.Width != defaults().Width {
		t.Errorf("read %+v", s)
	}
}

func TestWhatIsNotUnderstoodSurvives(t *testing.T) {
	folder, path := folderWith(t, `{"version": 7, "future": {"a": 12345678901234567890}, "width": "wide", "height": 500, "theme": "Light"}`)
	var told error
	store := Open(folder, func(err error) { told = err })
	if s := store.Get(); s.Width != defaults().Width || s.Height != 500 || s.Theme != "light" || !strings.Contains(fmt.Sprint(told), `"width"`) {
		t.Errorf("read %+v, and told %v", s, told)
	}
	change(store, func(s *Settings) { s.Theme = "dark" })
	for _, want := range []string{`"version": 7`, `"a": 12345678901234567890`, `"width": "wide"`, `"theme": "dark"`} {
		if !strings.Contains(contents(path), want) {
			t.Errorf("%s is not in %s", want, contents(path))
		}
	}
}

func TestADamagedFileIsSetAside(t *testing.T) {
	folder, path := folderWith(t, "")
	for i, c := range []struct{ text, cause string }{
		{"{\n\"theme\": \"dark\",\n}", "line 3"}, {`{"theme": "da`, "line 1"}, {"[1]", "not a JSON object"}, {"null", "not a JSON object"}, {"\x00\x00", "line 1"},
	} {
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		var told error
		store := Open(folder, func(err error) { told = err })
		change(store, func(s *Settings) { s.Width = 700 })
		aside := strings.TrimSuffix(fmt.Sprintf("%s.damaged-%d", path, i+1), "-1")
		if message := fmt.Sprint(told); !strings.Contains(message, c.cause) || !strings.HasSuffix(message, aside) || contents(aside) != c.text {
			t.Errorf("%q: told %q, and kept %q", c.text, message, contents(aside))
		}
		if s := open(t, folder).Get(); s.Width != 700 || s.Theme != "system" {
			t.Errorf("%q: then read %+v", c.text, s)
		}
	}
}

func TestAFolderThatCannotBeWrittenIsReported(t *testing.T) {
	_, notAFolder := folderWith(t, "")
	var told error
	store := Open(notAFolder, func(err error) { told = err })
	if change(store, func(s *Settings) { s.Theme = "dark" }); !strings.Contains(fmt.Sprint(told), "were not kept") || store.Get().Theme != "dark" {
		t.Errorf("told %v", told)
	}
}

func TestTwoWindowsKeepEachOthersChanges(t *testing.T) {
	folder, _ := folderWith(t, `{"recent": ["a", "b", "c"]}`)
	first, second := open(t, folder), open(t, folder)
	change(first, func(s *Settings) { s.Theme = "dark"; s.Remember("d") })
	change(second, func(s *Settings) { s.Width = 700; s.Remember("c"); s.Forget("a") })
	if s := open(t, folder).Get(); s.Theme != "dark" || s.Width != 700 || !slices.Equal(s.Recent, []string{"c", "d", "b"}) {
		t.Errorf("read %+v", s)
	}
}

func TestOnlyTheLatestAreRecent(t *testing.T) {
	var s Settings
	for _, path := range "abcdefghijklc" {
		s.Remember(string(path))
	}
	if got := strings.Join(s.Recent, ""); got != "clkjihgfed" {
		t.Errorf("got %s", got)
	}
}

func TestWindowsThatCloseAtOnceKeepEachOthersChanges(t *testing.T) {
	folder, want := t.TempDir(), strings.Split("abcdefgh", "")
	var stores []*Store
	for range want {
		stores = append(stores, open(t, folder))
	}
	var closing sync.WaitGroup
	for i, store := range stores {
		closing.Go(func() { change(store, func(s *Settings) { s.Remember(want[i]) }) })
	}
	closing.Wait()
	if got := open(t, folder).Get().Recent; !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("the recent files are %q", got)
	}
}

func TestAnUnknownThemeIsNamed(t *testing.T) {
	folder, _ := folderWith(t, `{"theme": "drak"}`)
	var told error
	if s := Open(folder, func(err error) { told = err }).Get(); s.Theme != "system" || !strings.Contains(fmt.Sprint(told), `"drak"`) {
		t.Errorf("the theme is %q, and the error %v", s.Theme, told)
	}
}
