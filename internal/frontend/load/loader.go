// Package load finds, reads and decodes the files that a script names.
//
// [Kinds] lists the sorts of data file. A [Loader] reads them for one compile, and looks in two
// places before it goes to the disk:
//
//   - Its [Snapshot] has what this model has read already, whatever has happened to the file since.
//     So a second run of the script sees just what the first did.
//   - A [Cache] has what recent compiles decoded, for as long as the file's size and time stay the same.
package load

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/format/typeset"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// samplePrefix starts the path of a file that is built in, so that examples work anywhere.
const samplePrefix = "sample:"

// A Cache keeps decoded files from one compile to the next. Goroutines may share one. The zero Cache is empty.
type Cache struct {
	decoded   memo.Map[stamp, *decoding]
	tables    memo.Map[tableKey, memo.Result[expr.Table]]
	installed typeset.Catalogue
}

// A stamp differs once a file has changed.
type stamp struct {
	path    string
	version files.Version
}

// A tableKey is the hash of a table's declaration in a saved graph.
type tableKey [sha256.Size]byte

// Sweep forgets what has gone out of use.
func (c *Cache) Sweep() {
	c.decoded.Sweep()
	c.tables.Sweep()
}

// A Snapshot is all that a compile read. The zero Snapshot is empty.
type Snapshot struct {
	scripts map[string]diag.Source // by path
	data    map[string]Contents    // likewise
	tables  map[tableKey]expr.Table
}

// remember adds to a map that may be nil, so that a script with no files allocates none.
func remember[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// A Watcher is told of a compile's files, as package frontend's options say. Either function may be nil.
type Watcher struct {
	OnFile     func(path string)
	OnProgress func(path string, share float64)
}

// A Loader reads the files of one compile. A file that cannot be read stops the compile.
type Loader struct {
	report *diag.Reporter
	budget *build.Budget
	cache  *Cache
	watch  Watcher
	read   Snapshot
}

// New makes a loader that starts from what an earlier run read, and leaves that snapshot as it is.
func New(b *build.Builder, cache *Cache, earlier Snapshot, watch Watcher) *Loader {
	read := Snapshot{maps.Clone(earlier.scripts), maps.Clone(earlier.data), maps.Clone(earlier.tables)}
	return &Loader{b.Report, b.Budget, cache, watch, read}
}

// Snapshot is for when the compile has ended.
func (l *Loader) Snapshot() Snapshot { return l.read }

// Data gives the contents of a file that the current operation names.
func (l *Loader) Data(k *Kind, written string) Contents {
	if !slices.Contains(k.Extensions, extensionOf(written)) {
		l.report.Fail(fmt.Sprintf("cannot read %.200q: it is not a %s file", written, diag.Alternatives(k.Extensions)), k.hint)
	}
	if name, ok := strings.CutPrefix(written, samplePrefix); ok {
		return l.sample(k, name)
	}
	const cost = 200 // of asking the system
	l.budget.Spend(cost)
	path := l.resolve(written, l.report.Origin())
	if contents, ok := l.read.data[path]; ok {
		return contents
	}
	l.approach(path, k.Extensions, l.report.Here)
	version, err := files.Stat(path)
	if err != nil {
		l.report.Fail(err.Error(), missingFileHint(written, path))
	}
	return l.decode(k, written, stamp{path, version}, func() ([]byte, error) { return files.ReadAll(path, k.maxBytes) })
}

func (l *Loader) sample(k *Kind, name string) Contents {
	// No file has a zero byte in its name.
	key := "\x00" + name
	if contents, ok := l.read.data[key]; ok {
		return contents
	}
	data, ok := bundled.Sample(name)
	if !ok {
		l.report.Fail(fmt.Sprintf("there is no sample %.60q", name), "there are: "+strings.Join(bundled.Samples(), ", "))
	}
	return l.decode(k, samplePrefix+name, stamp{path: key}, func() ([]byte, error) { return data, nil })
}

// decode calls read only if the cache lacks the file.
func (l *Loader) decode(k *Kind, written string, version stamp, read func() ([]byte, error)) Contents {
	decode := func(ctx context.Context, progress func(share float64)) (Contents, error) {
		data, err := read()
		if err != nil {
			return Contents{}, readError{err}
		}
		contents, err := k.decode(ctx, file{data, extensionOf(written), progress})
		return contents, k.explain(data, err)
	}
	isSlow := false
	contents, err := l.cache.decoded.Get(version, func() *decoding { return new(decoding) }).wait(l.budget.Context(), decode, func(share float64) {
		if l.watch.OnProgress != nil {
			isSlow = true
			l.watch.OnProgress(written, min(share, 0.99))
		}
	})
	if isSlow {
		l.watch.OnProgress(written, 1)
	}
	diag.Stop(l.budget.Context().Err())
	if _, ok := errors.AsType[readError](err); ok {
		l.report.Fail(err.Error(), "")
	} else if err != nil {
		mistaken, _ := errors.AsType[kindError](err)
		l.report.Fail(fmt.Sprintf("cannot read %.200s: %v", written, err), cmp.Or(mistaken.Hint, k.hint))
	}
	remember(&l.read.data, version.path, contents)
	return contents
}

// Table gives a table whose data is in a saved graph. It calls decode only for a declaration that it has not seen.
func (l *Loader) Table(declaration string, decode func() (expr.Table, error)) (expr.Table, error) {
	key := tableKey(sha256.Sum256([]byte(declaration)))
	if table, ok := l.read.tables[key]; ok {
		return table, nil
	}
	result := l.cache.tables.Get(key, func() memo.Result[expr.Table] {
		table, err := decode()
		return memo.Result[expr.Table]{Value: table, Err: err}
	})
	if result.Err == nil {
		remember(&l.read.tables, key, result.Value)
	}
	return result.Value, result.Err
}

// scriptExtension is that of the files that a script may use.
const scriptExtension = ".zs"

// ScriptPath is the path of the script that a use statement names.
func (l *Loader) ScriptPath(written string, where expr.Span) string {
	path := l.resolve(written, where)
	if !files.HasExtension(path, scriptExtension) {
		l.report.FailAt(where, "only a .zs file can be used", `for example: use "parts.zs"`)
	}
	return path
}

// Script reads the file at a path that ScriptPath gave.
func (l *Loader) Script(written, path string, where expr.Span) diag.Source {
	if src, ok := l.read.scripts[path]; ok {
		return src
	}
	l.approach(path, []string{scriptExtension}, where)
	text, err := files.ReadText(path)
	if err != nil {
		l.report.FailAt(where, err.Error(), missingFileHint(written, path))
	}
	src := diag.Source{Name: path, Text: text}
	remember(&l.read.scripts, path, src)
	return src
}

// Source reads a file that is to be compiled, whatever its line ends and byte-order mark.
func Source(path string) (diag.Source, error) {
	text, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		if hint := similarFileHint(path); hint != "" {
			err = fmt.Errorf("%w; %s", err, hint)
		}
	}
	return diag.Source{Name: path, Text: text}, err
}
