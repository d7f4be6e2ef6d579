package files

import (
	"context"
	"io"
	"os"

	"github.com/natefinch/atomic"
)

// WriteAll is [Write] for files that belong together. None is replaced until all are written, and
// writing fails as soon as ctx ends.
func WriteAll(ctx context.Context, paths []string, write func(i int, w io.Writer) error) error {
	var drafts, targets []string
	placed := 0
	defer func() {
		for _, draft := range drafts[placed:] {
			_ = os.Remove(draft) // the first error is the one to report
		}
	}()
	for i, path := range paths {
		draft, target, err := writeDraft(path, func(w io.Writer) error { return write(i, stoppable{ctx, w}) })
		if err != nil {
			return describe("write", path, err)
		}
		drafts, targets = append(drafts, draft), append(targets, target)
	}
	for ; placed < len(drafts); placed++ {
		if err := atomic.ReplaceFile(drafts[placed], targets[placed]); err != nil {
			return describe("write", paths[placed], err)
		}
	}
	return nil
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
