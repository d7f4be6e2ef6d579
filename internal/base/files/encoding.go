package files

import (
	"bytes"
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// An Encoding is how a file holds its text. The zero one is plain UTF-8, with \n.
type Encoding struct {
	// mark is the byte-order mark. An empty lineEnd stands for \n.
	mark, lineEnd string
	// Loss says why writing the same text would not give the same bytes, if so.
	Loss string
}

// encodingOfMark has an encoding for each byte-order mark.
var encodingOfMark = map[string]encoding.Encoding{
	"":             unicode.UTF8,
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// ReadEncoded is [ReadText] for a file that will be written again. Of mixed line ends,
// the commonest counts.
func ReadEncoded(path string) (text string, e Encoding, err error) {
	data, err := ReadAll(path, MaxText)
	if err != nil {
		return "", e, err
	}
	decoded, err := io.ReadAll(Decode(bytes.NewReader(data)))
	for mark := range encodingOfMark {
		if mark != "" && bytes.HasPrefix(data, []byte(mark)) {
			e.mark = mark
		}
	}
	text = strings.ToValidUTF8(string(decoded), "\uFFFD")
	both := strings.Count(text, "\r\n")
	returns, feeds := strings.Count(text, "\r")-both, strings.Count(text, "\n")-both
	switch {
	case both > feeds && both >= returns:
		e.lineEnd = "\r\n"
	case returns > feeds:
		e.lineEnd = "\r"
	}
	if isUTF16 := len(e.mark) == 2; !isUTF16 && !utf8.Valid(data) {
		e.Loss = "is not UTF-8: what is shown as \uFFFD would be saved as that"
	} else if max(both, returns, feeds) < both+returns+feeds {
		e.Loss = "has mixed line ends: they would all be saved as the commonest kind"
	}
	return PlainLines(text), e, describe("read", path, err)
}

// WriteText is [Write] for a text with plain line ends.
func WriteText(path, text string, e Encoding) error {
	return Write(path, func(w io.Writer) error {
		data, err := encodingOfMark[e.mark].NewEncoder().String(strings.ReplaceAll(text, "\n", cmp.Or(e.lineEnd, "\n")))
		if err == nil {
			_, err = io.WriteString(w, cmp.Or(data, e.mark)) // the encoder writes no byte-order mark for an empty text
		}
		return err
	})
}
