package load

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// resolve takes a path to be relative to the file that it is written in.
func (l *Loader) resolve(written string, where expr.Span) string {
	// Windows signs in to the computer that such a path names, just to see whether the file
	// exists. Other systems refuse it too, so that a script means the same on each.
	if slashed := strings.ReplaceAll(written, `\`, "/"); strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		l.report.FailAt(where, fmt.Sprintf("cannot read %.200s: a script cannot name another computer or a device", written), "put the file beside the script")
	}
	path := files.ExpandHome(filepath.FromSlash(written))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(l.report.FileAt(where).Name), path)
}

// approach comes before a file is opened. It keeps a link that came with a script from passing
// any file off as one that the script may read.
func (l *Loader) approach(path string, extensions []string, where expr.Span) {
	if l.watch.OnFile != nil {
		l.watch.OnFile(path)
	}
	target, err := filepath.EvalSymlinks(path) // reading it will say what is wrong
	if err == nil && !slices.ContainsFunc(extensions, func(e string) bool { return files.HasExtension(target, e) }) {
		l.report.FailAt(where, fmt.Sprintf("cannot read %.200s: it is a link to %.200s, which is not a %s file", path, target, diag.Alternatives(extensions)),
			"put a copy in the link's place")
	}
}

// Canonical is the same for any two paths of one file.
func Canonical(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return files.Absolute(path)
}
