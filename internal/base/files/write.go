package files

import (
	"context"
	"image"
	"image/png"
	"io"
)

// Write replaces the file at path with what write produces. If anything fails,
// the old file stays as it was.
func Write(path string, write func(io.Writer) error) error {
	return WriteContext(context.Background(), path, write)
}

// WriteContext is [Write], but fails as soon as ctx ends.
func WriteContext(ctx context.Context, path string, write func(io.Writer) error) error {
	return WriteAll(ctx, []string{path}, func(_ int, w io.Writer) error { return write(w) })
}

// WritePNG is [WriteContext] for a picture.
func WritePNG(ctx context.Context, path string, img image.Image) error {
	return WriteContext(ctx, path, func(w io.Writer) error { return EncodePNG(w, img) })
}

// EncodePNG compresses lightly, since the usual effort takes longer than drawing the picture.
func EncodePNG(w io.Writer, img image.Image) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}

// maxUnnamed is how many temp files of one set may wait without a name. Each of those must stay open,
// and so takes a file descriptor.
const maxUnnamed = 500

// WriteAll is [Write] for files that belong together. None is replaced until all are written, and
// writing fails as soon as ctx ends.
func WriteAll(ctx context.Context, paths []string, write func(i int, w io.Writer) error) error {
	var temps []*tempFile
	defer func() {
		for _, t := range temps {
			t.discard()
		}
	}()
	for i, path := range paths {
		t, err := newTempFile(path, i < maxUnnamed)
		if err != nil {
			return describe("write", path, err)
		}
		temps = append(temps, t)
		err = t.fill(func(w io.Writer) error { return write(i, contextWriter{ctx, w}) })
		if err == nil && t.isNamed {
			err = t.close()
		}
		if err != nil {
			return describe("write", path, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Even a name takes room on the disk, so every temp file gets its name before any target is replaced.
	for _, step := range []func(*tempFile) error{(*tempFile).close, (*tempFile).commit} {
		for i, t := range temps {
			if err := step(t); err != nil {
				return describe("write", paths[i], err)
			}
		}
	}
	return nil
}

// CheckWritable gives the error that [Write] would start with, and leaves nothing behind.
func CheckWritable(path string) error {
	t, err := newTempFile(path, true)
	if err == nil {
		t.discard()
	}
	return describe("write", path, err)
}

// A contextWriter fails once its context has ended.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (s contextWriter) Write(b []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(b)
}
