package files

import "regexp"

// A ContentType is what a file's contents show it to be, whatever its name says.
type ContentType struct {
	// What completes the sentence "it is …".
	What string
	// Extension is set for the kinds that Zeroset can read, if the file is given that extension.
	Extension string
	// Hint is set where the usual advice, to save it again, would not help.
	Hint string
}

const downloadHint = `download the file itself, which a site may call "raw"`

// signatures are magic numbers. They match both raw bytes and the text from [Decode], because a regexp
// reads a byte that is not UTF-8 as U+FFFD, which is also what Decode makes of it.
var signatures = []struct {
	pattern *regexp.Regexp
	ContentType
}{
	{regexp.MustCompile(`^\x{fffd}PNG[\r\n]`), ContentType{What: "a PNG picture", Extension: ".png"}},
	{regexp.MustCompile(`(?s)^\x{fffd}{3,4}..?(JFIF|Exif)`), ContentType{What: "a JPEG picture", Extension: ".jpg"}},
	{regexp.MustCompile(`^GIF8[79]a`), ContentType{What: "a GIF picture"}},
	{regexp.MustCompile(`(?s)^RIFF.{1,4}WEBP`), ContentType{What: "a WebP picture"}},
	{regexp.MustCompile(`(?s)^\x00\x00..ftyp(hei|mif|avi)`), ContentType{What: "a HEIC or AVIF picture"}},
	{regexp.MustCompile(`^(II\*\x00|MM\x00\*)`), ContentType{What: "a TIFF picture"}},
	{regexp.MustCompile(`^wOF2`), ContentType{What: "a WOFF2 web font"}},
	{regexp.MustCompile(`^%(PDF-|!PS)`), ContentType{What: "a PDF, EPS or Illustrator file"}},
	{regexp.MustCompile(`^PK\x03\x04`), ContentType{What: "a ZIP archive, as 3MF files and Word's documents are too"}},
	{regexp.MustCompile(`^\x1f\x{fffd}\x08`), ContentType{What: "compressed with gzip, as .svgz files are"}},
	{regexp.MustCompile(`^\{\\rtf`), ContentType{What: "rich text", Hint: "save it as plain text"}},
	{regexp.MustCompile(`^(\x00?([\t-~]\x00){2}|\x00\x00\x{fffd}{2}|\x{fffd}{2}\x00\x00)`), ContentType{What: "UTF-16 with no byte-order mark, or UTF-32", Hint: "save the file as UTF-8"}},
	{regexp.MustCompile(`(?i)^\s*<(!doctype )?html`), ContentType{What: "a web page", Hint: downloadHint}},
	{regexp.MustCompile(`^version \S+git-lfs`), ContentType{What: "a Git LFS pointer", Hint: "fetch the file itself with git lfs pull"}},
}

// Recognize identifies a file of a well-known kind, to explain why it could not be read.
// It is only for messages: the extension decides how a file is read.
func Recognize[T string | []byte](content T) (k ContentType, ok bool) {
	const enough = 100
	start := string(content[:min(len(content), enough)])
	for _, s := range signatures {
		if s.pattern.MatchString(start) {
			return s.ContentType, true
		}
	}
	return k, false
}
