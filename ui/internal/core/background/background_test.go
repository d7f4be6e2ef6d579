package background

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A window logs what its jobs do. The test's goroutine stands for its own.
type window struct {
	*Group
	t         *testing.T
	delivered chan func()
	mu        sync.Mutex
	log       []string
}

func inWindow(t *testing.T, test func(w *window, lane *Lane)) {
	synctest.Test(t, func(t *testing.T) {
		w := &window{t: t, delivered: make(chan func(), 100)}
		w.Group = NewGroup(func(f func()) { w.delivered <- f }, func(err error) { w.note("reported", err) })
		test(w, w.NewLane())
	})
}

func (w *window) note(words ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	line, _, _ := strings.Cut(fmt.Sprintln(words...), " (at ")
	w.log = append(w.log, strings.TrimSpace(line))
}

// job takes a second, unless it is cancelled.
func (w *window) job(name string) Job {
	return Job{
		Work: func(ctx context.Context) error {
			select {
			case <-ctx.Done():
				w.note(name, "stopped")
			case <-time.After(time.Second):
				w.note(name, "ran")
			}
			return nil
		},
		Done: func(error) { w.note(name, "done") },
	}
}

func (w *window) want(log string) {
	w.t.Helper()
	w.Wait()
	for len(w.delivered) > 0 {
		(<-w.delivered)()
	}
	if got := strings.Join(w.log, ", "); got != log {
		w.t.Errorf("got  %s\nwant %s", got, log)
	}
	w.log = nil
}

func TestTheThreeWaysToAddAJob(t *testing.T) {
	inWindow(t, func(w *window, lane *Lane) {
		for want, add := range map[string]func(Job){
			"a stopped, c ran, c done":                    lane.Replace,
			"a ran, c ran, a done, c done":                lane.Follow,
			"a ran, b ran, c ran, a done, b done, c done": lane.Append,
		} {
			lane.Append(w.job("a"))
			synctest.Wait()
			lane.Append(w.job("b"))
			add(w.job("c"))
			w.want(want)
		}
	})
}

func TestAResultThatIsOnItsWayCanBeCancelled(t *testing.T) {
	inWindow(t, func(w *window, lane *Lane) {
		lane.Append(w.job("a"))
		lane.Wait()
		lane.Cancel()
		w.want("a ran")
	})
}

func TestAJobGivesWayWhenIdleTimeEnds(t *testing.T) {
	inWindow(t, func(w *window, lane *Lane) {
		for idleFor, want := range map[time.Duration]string{500: "", 1500: "a stopped", 2500: "a ran, a done"} {
			idle, stop := context.WithTimeout(w.t.Context(), idleFor*time.Millisecond)
			job := w.job("a")
			job.While, job.Delay = idle, time.Second
			lane.Replace(job)
			w.want(want)
			stop()
		}
	})
}

func TestClosingCancelsJobsButSkipsNone(t *testing.T) {
	inWindow(t, func(w *window, lane *Lane) {
		lane.Append(w.job("a"))
		lane.Append(w.job("save"))
		w.Close()
		w.want("a stopped, save stopped")
	})
}

func TestAPanicBecomesAnError(t *testing.T) {
	inWindow(t, func(w *window, lane *Lane) {
		bug := func(context.Context) error { panic("in work") }
		lane.Append(Job{Work: bug})
		lane.Append(Job{Work: bug, Done: func(err error) {
			w.note("done", err)
			panic("in done")
		}})
		w.want("reported internal error: in work, done internal error: in work, reported internal error: in done")
	})
}
