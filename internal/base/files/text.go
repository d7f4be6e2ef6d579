package files

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxText is the size of the largest text that is read.
const MaxText = 128 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// PlainLines makes every line end in \n.
func PlainLines(text string) string { return lineEnds.Replace(text) }

// Decode reads UTF-8, or whatever a byte-order mark announces.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// Text reads all of r, as UTF-8 with plain line ends.
func Text(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(Decode(r), MaxText+1))
	if len(data) > MaxText {
		return "", fmt.Errorf("it is larger than %d MB", MaxText>>20)
	}
	return PlainLines(string(data)), err
}

// ReadText is [Text] for a file. It refuses pipes and devices, which may never end.
func ReadText(path string) (text string, err error) {
	defer func() { err = describe("read", path, err) }()
	f, size, err := Open(path)
	if err != nil {
		return "", err
	}
	text, err = Text(io.LimitReader(f, size))
	return text, errors.Join(err, f.Close())
}
