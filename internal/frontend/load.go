package frontend

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/memo"
)

// samplePrefix starts the path of a file that is built in, so that examples work anywhere.
const samplePrefix = "sample:"

// A fileStamp differs once a file has changed.
type fileStamp struct {
	path    string
	version files.Version
}

// A fileCache has what came of decoding each file.
type fileCache[V any] = memo.Map[fileStamp, decoded[V]]

type decoded[V any] struct {
	value V
	err   error
}

// A fileKind is a sort of file that a script may name.
type fileKind[V any] struct {
	extensions []string // in lower case, with the dot
	maxBytes   int64
	// decode is given the extension in lower case. Its error says what is wrong, without the path.
	decode func(data []byte, extension string) (V, error)
	// hint is for when decode fails.
	hint string
}

// load decodes the file that the script names, unless cache has it and it has not changed since.
func (k fileKind[V]) load(in *interpreter, cache *fileCache[V], written string) V {
	extension := strings.ToLower(filepath.Ext(written))
	if !slices.Contains(k.extensions, extension) {
		in.fail(in.here, fmt.Sprintf("cannot read %.200q: it is not a %s file", written, alternatives(k.extensions)), k.hint)
	}
	stamp, read := in.locate(written, k.extensions, k.maxBytes)
	result := cache.Get(stamp, func() (d decoded[V]) {
		data := read()
		d.value, d.err = k.decode(data, extension)
		d.err = k.explain(data, d.err)
		return d
	})
	if result.err != nil {
		mistaken, _ := errors.AsType[kindError](result.err)
		in.fail(in.here, fmt.Sprintf("cannot read %.200s: %v", written, result.err), cmp.Or(mistaken.Hint, k.hint))
	}
	return result.value
}

func alternatives(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return words[0]
}

// locate finds a file without reading it yet.
func (in *interpreter) locate(written string, extensions []string, maxBytes int64) (stamp fileStamp, read func() []byte) {
	if name, ok := strings.CutPrefix(written, samplePrefix); ok {
		data, ok := bundled.Sample(name)
		if !ok {
			in.fail(in.here, fmt.Sprintf("there is no sample %.60q", name), "there are: "+strings.Join(bundled.Samples(), ", "))
		}
		return fileStamp{path: written}, func() []byte { return data }
	}
	const price = 200 // of asking the system, in steps
	in.spend(price)
	path := in.resolvePath(written, in.blame(in.here))
	in.onFile(path)
	in.checkTarget(path, extensions, in.here)
	version, err := files.Stat(path)
	if err != nil {
		in.fail(in.here, err.Error(), missingFileHint(written, path))
	}
	return fileStamp{path, version}, func() []byte {
		data, err := files.ReadAll(path, maxBytes)
		if err != nil {
			in.fail(in.here, err.Error(), "")
		}
		return data
	}
}
