package load

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// A kindError is a file that is not what its name says.
type kindError struct{ files.ContentType }

func (e kindError) Error() string { return "it is " + e.What }

// explain replaces the error of a decoder, if the data were never meant for it.
func (k *Kind) explain(data []byte, err error) error {
	if err == nil {
		return nil
	}
	if len(data) == 0 {
		return kindError{files.ContentType{What: "empty", Hint: "save or download it again"}}
	}
	if kind, ok := files.Recognize(data); ok && !slices.Contains(k.Extensions, kind.Extension) {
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
	name, others := filepath.Base(path), files.Siblings(path)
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
	return diag.DidYouMean(name, slices.Values(others))
}
