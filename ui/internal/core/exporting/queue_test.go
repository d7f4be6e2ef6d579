package exporting

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/zeroset3d/zeroset/ui/internal/core/background"
)

// A testQueue's window is the test's goroutine.
type testQueue struct {
	*Queue
	delivered chan func()
}

func newTestQueue(t *testing.T) testQueue {
	delivered := make(chan func(), 1000)
	jobs := background.NewGroup(func(f func()) { delivered <- f }, func(err error) { t.Error(err) })
	t.Cleanup(func() {
		jobs.Close()
		jobs.Wait()
	})
	return testQueue{NewQueue(jobs, func() {}), delivered}
}

func (q testQueue) start(path string, work Work) <-chan error {
	outcome := make(chan error, 1)
	q.Start(path, work, func(_ Report, err error) { outcome <- err })
	return outcome
}

func (q testQueue) await(outcome <-chan error) error {
	for len(outcome) == 0 {
		(<-q.delivered)()
	}
	return <-outcome
}

func TestExportsAreReplacedAndCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newTestQueue(t)
		slowToStop := make(chan struct{})
		work := func(ctx context.Context, progress func(float64)) (Report, error) {
			progress(0.5)
			<-ctx.Done()
			<-slowToStop
			return Report{}, ctx.Err()
		}
		first, other, second := q.start("a.stl", work), q.start("b.stl", work), q.start("a.stl", work)
		synctest.Wait()
		for len(q.delivered) > 0 {
			(<-q.delivered)()
		}
		if running := q.Running(); len(running) != 2 || running[0].Share != 0.5 || running[1].Path != "a.stl" || running[1].Share != 0 {
			t.Errorf("want b.stl half done, and a.stl waiting for the one it replaced; got %+v", running)
		}
		q.CancelLatest()
		if running := q.Running(); len(running) != 1 || running[0].Path != "b.stl" {
			t.Errorf("after a cancel, got %+v", running)
		}
		close(slowToStop)
		if first, second := q.await(first), q.await(second); !errors.Is(first, ErrReplaced) || !errors.Is(second, context.Canceled) || len(other) > 0 {
			t.Errorf("they ended with %v and %v, and %d others ended", first, second, len(other))
		}
	})
}

func TestAnExportThatIsCancelledTooLateSaysThatItWasWritten(t *testing.T) {
	q := newTestQueue(t)
	outcome := q.start("a.stl", func(ctx context.Context, _ func(float64)) (Report, error) {
		<-ctx.Done()
		return Report{}, nil
	})
	q.CancelLatest()
	check(t, q.await(outcome))
}

func TestATinyCellDoesNotHoldUpTheNextExport(t *testing.T) {
	live := script("sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x) & box(30, 30, 30)")
	q, path := newTestQueue(t), filepath.Join(t.TempDir(), "gyroid.stl")
	exportAt := func(cell string) <-chan error {
		work, err := choose(".stl", cell).Work(live, path, 0)
		check(t, err)
		return q.start(path, work)
	}
	tiny, good := exportAt("0.01"), exportAt("1")
	if err := q.await(tiny); err == nil || !errors.Is(err, ErrReplaced) && !strings.Contains(err.Error(), "cell") {
		t.Errorf("the first ended with %v", err)
	}
	check(t, q.await(good))
	data, err := os.ReadFile(path)
	check(t, err)
	if !bytes.Equal(data, exported(t, choose(".stl", "1"), live)) {
		t.Error("the file is not that of the later export")
	}
}
