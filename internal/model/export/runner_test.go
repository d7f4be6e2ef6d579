package export_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

func start(t *testing.T, r *export.Runner, path string, work export.Work) <-chan error {
	outcome := make(chan error, 1)
	r.Start(t.Context(), path, work, func(_ export.Report, err error) { outcome <- err })
	return outcome
}

func TestRunnerReplacesAndCancels(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &export.Runner{OnChange: func() {}}
		slowToStop := make(chan struct{})
		work := func(ctx context.Context, progress func(float64)) (export.Report, error) {
			progress(0.5)
			<-ctx.Done()
			<-slowToStop
			return export.Report{}, ctx.Err()
		}
		first, other, second := start(t, r, "a.stl", work), start(t, r, "b.stl", work), start(t, r, "a.stl", work)
		synctest.Wait()
		if running := r.Running(); len(running) != 2 || running[0].Share != 0.5 || running[1].Path != "a.stl" || running[1].Share != 0 {
			t.Errorf("want b.stl half done, and a.stl waiting for the one it replaced; got %+v", running)
		}
		r.CancelLatest()
		if running := r.Running(); len(running) != 1 || running[0].Path != "b.stl" {
			t.Errorf("after a cancel, got %+v", running)
		}
		close(slowToStop)
		if first, second := <-first, <-second; !errors.Is(first, export.ErrReplaced) || !errors.Is(second, context.Canceled) || len(other) > 0 {
			t.Errorf("they ended with %v and %v, and %d others ended", first, second, len(other))
		}
		r.CancelLatest()
		r.Wait()
	})
}

func TestATinyCellDoesNotHoldUpTheNextExport(t *testing.T) {
	m := compile(t, "sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x) & box(30, 30, 30)")
	r, path := &export.Runner{OnChange: func() {}}, filepath.Join(t.TempDir(), "gyroid.stl")
	exportAt := func(cell string) <-chan error {
		o, err := choose(".stl", cell).Options(0)
		check(t, err)
		return start(t, r, path, export.ToFile(func() (*model.Model, error) { return m, nil }, o, path))
	}
	tiny, good := exportAt("0.01"), exportAt("1")
	if err := <-tiny; err == nil || !errors.Is(err, export.ErrReplaced) && !strings.Contains(err.Error(), "cell") {
		t.Errorf("the first ended with %v", err)
	}
	check(t, <-good)
	data, err := os.ReadFile(path)
	check(t, err)
	if share := readSTL(t, data)[0].volume() / (30 * 30 * 30); share < 0.47 || share > 0.53 {
		t.Errorf("the gyroid fills %g of its box, want a half", share)
	}
}
