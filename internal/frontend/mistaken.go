package frontend

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/load"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// This file explains failures that come from a file's being another than was meant.

// checkIsScript is for a file that could not be parsed.
func (in *interpreter) checkIsScript(f file) {
	start, name := expr.Span{Start: f.base, End: f.base}, filepath.Base(f.Name)
	if kind := load.KindOf(name); kind != nil {
		in.stopAt(start, "this is "+kind.What+", not a script", "read it from a script: "+fmt.Sprintf(kind.Example, strconv.Quote(name)))
	}
	for _, format := range in.formats {
		if format.start != nil && format.start.MatchString(f.Text) {
			in.stopAt(start, fmt.Sprintf("this is in the %s format, not a script", format.Extension()), "read it from a file whose name ends in "+format.Extension())
		}
	}
}

// checkIsText is for a source, of any format, that has failed.
func (in *interpreter) checkIsText(f file) {
	if kind, ok := files.Recognize(f.Text); ok {
		in.stopAt(expr.Span{Start: f.base, End: f.base}, "this cannot be read: it is "+kind.What,
			cmp.Or(kind.Hint, "a model is plain text, such as sphere(10)"))
	}
}

// A kindError is a file that is not what its name says.
type kindError struct{ files.Kind }

func (e kindError) Error() string { return "it is " + e.What }

// explain replaces the error of a decoder, if the data were never meant for it.
func (k fileKind[V]) explain(data []byte, err error) error {
	if err == nil {
		return nil
	}
	if len(data) == 0 {
		return kindError{files.Kind{What: "empty", Hint: "save or download it again"}}
	}
	if kind, ok := files.Recognize(data); ok && !slices.Contains(k.extensions, kind.Extension) {
		return kindError{kind}
	}
	return err
}

func missingFileHint(written, path string) string {
	if strings.ContainsAny(written, "\t\n") || filepath.Separator != '\\' && strings.Contains(written, `\`) {
		return `write / between folders: it works on every system, and \ starts an escape such as \n`
	}
	if strings.Contains(written, "://") {
		return "give a file's path, not an address"
	}
	return cmp.Or(similarFileHint(path), "the path is relative to the script, so save that first")
}

// similarFileHint looks beside a file that is missing, and may give "".
func similarFileHint(path string) string {
	name, others := filepath.Base(path), files.Beside(path)
	slices.Sort(others)
	for _, other := range others {
		if norm.NFC.String(other) == norm.NFC.String(name) {
			return "a file has that name with its accents stored in another way: rename it by typing the name"
		}
		// Notepad adds .txt, and Explorer hides it.
		if strings.EqualFold(strings.TrimSuffix(other, filepath.Ext(other)), name) {
			return fmt.Sprintf("did you mean %q?", other)
		}
	}
	return didYouMean(name, slices.Values(others))
}
