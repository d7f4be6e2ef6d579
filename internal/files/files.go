// Package files reads text as people save it, and writes files whole or not at all.
package files

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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
	if err := checkOrdinary(os.Stat(path)); err != nil {
		return "", err
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	text, err = Text(f)
	return text, errors.Join(err, f.Close())
}

func checkOrdinary(info fs.FileInfo, err error) error {
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return errors.New("it is not an ordinary file")
	}
	return nil
}

// Write replaces the file at path with what write produces. If anything fails,
// the old file stays as it was.
func Write(path string, write func(io.Writer) error) error {
	return WriteAll(context.Background(), []string{path}, func(_ int, w io.Writer) error { return write(w) })
}

// writeDraft leaves nothing behind if it fails.
func writeDraft(path string, write func(io.Writer) error) (draft, target string, err error) {
	f, target, err := createDraft(path)
	if err != nil {
		return "", "", err
	}
	buffered := bufio.NewWriterSize(f, 1<<16)
	if err = write(buffered); err == nil {
		err = errors.Join(buffered.Flush(), f.Sync())
	}
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(f.Name()) // the first error is the one to report
	}
	return f.Name(), target, err
}

// CheckWritable gives the error that [Write] would start with, and leaves nothing behind.
func CheckWritable(path string) error {
	f, _, err := createDraft(path)
	if err == nil {
		err = errors.Join(f.Close(), os.Remove(f.Name()))
	}
	return describe("write", path, err)
}

// DraftPrefix starts the name of a file that is still being written.
const DraftPrefix = ".zeroset-"

// createDraft makes an empty file beside target, which is path with its links followed.
func createDraft(path string) (f *os.File, target string, err error) {
	target = path
	old, err := os.Stat(path)
	if err == nil {
		if err := checkOrdinary(old, nil); err != nil {
			return nil, "", err
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, "", err
		}
	}
	// Not os.CreateTemp, whose files only their owner can read.
	draft := filepath.Join(filepath.Dir(target), DraftPrefix+rand.Text())
	f, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, "", err
	}
	if old != nil {
		_ = f.Chmod(old.Mode()) // some file systems have no modes
	}
	return f, target, nil
}

// WritePNG is [Write] for a picture.
func WritePNG(path string, img image.Image) error {
	return Write(path, func(w io.Writer) error { return png.Encode(w, img) })
}

// Same reports whether two paths lead to one existing file.
func Same(a, b string) bool {
	first, err := os.Stat(a)
	second, err2 := os.Stat(b)
	return err == nil && err2 == nil && os.SameFile(first, second)
}

// HasExtension ignores letter case.
func HasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// describe names the user's path, and not a draft's or a system call.
func describe(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
