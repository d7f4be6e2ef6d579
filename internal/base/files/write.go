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
	return WriteContext(ctx, path, func(w io.Writer) error { return png.Encode(w, img) })
}

// mostOpen is how many drafts of a set wait without a name. Each takes a file descriptor.
const mostOpen = 500

// WriteAll is [Write] for files that belong together. None is replaced until all are written, and
// writing fails as soon as ctx ends.
func WriteAll(ctx context.Context, paths []string, write func(i int, w io.Writer) error) error {
	var drafts []*draft
	defer func() {
		for _, d := range drafts {
			d.discard()
		}
	}()
	for i, path := range paths {
		d, err := newDraft(path, i < mostOpen)
		if err != nil {
			return describe("write", path, err)
		}
		drafts = append(drafts, d)
		err = d.fill(func(w io.Writer) error { return write(i, stoppable{ctx, w}) })
		if err == nil && d.isNamed {
			err = d.close()
		}
		if err != nil {
			return describe("write", path, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Even a name takes room on the disk, so all have theirs before any file is replaced.
	for _, step := range []func(*draft) error{(*draft).close, (*draft).place} {
		for i, d := range drafts {
			if err := step(d); err != nil {
				return describe("write", paths[i], err)
			}
		}
	}
	return nil
}

// CheckWritable gives the error that [Write] would start with, and leaves nothing behind.
func CheckWritable(path string) error {
	d, err := newDraft(path, true)
	if err == nil {
		d.discard()
	}
	return describe("write", path, err)
}

type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(b []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(b)
}
