package load

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// A slowFile takes ten seconds to decode.
type slowFile struct{ starts, stops int }

func (f *slowFile) decode(ctx context.Context, progress func(float64)) (Contents, error) {
	f.starts++
	for i := range 100 {
		progress(float64(i) / 100)
		select {
		case <-ctx.Done():
			f.stops++
			return Contents{}, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
	return Contents{}, nil
}

func (f *slowFile) waitFor(t *testing.T, d *decoding, limit time.Duration) (share float64, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	_, err = d.wait(ctx, f.decode, func(done float64) { share = done })
	return share, err
}

func TestTypingDoesNotStartAFileAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, d, start := new(slowFile), new(decoding), time.Now()
		for key := range 9 {
			share, err := f.waitFor(t, d, time.Second)
			if !errors.Is(err, context.DeadlineExceeded) || share < float64(key)/10 {
				t.Fatalf("key %d: got %v, with %g done", key, err, share)
			}
		}
		if _, err := f.waitFor(t, d, time.Minute); err != nil || f.starts != 1 || time.Since(start) != 10*time.Second {
			t.Errorf("got %v after %d starts and %v", err, f.starts, time.Since(start))
		}
	})
}

func TestAFileThatNobodyWaitsForIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, d := new(slowFile), new(decoding)
		_, _ = f.waitFor(t, d, time.Second)
		time.Sleep(patience + time.Millisecond)
		synctest.Wait()
		if f.stops != 1 {
			t.Error("it went on")
		}
		if _, err := f.waitFor(t, d, time.Minute); err != nil || f.starts != 2 {
			t.Errorf("wanted again, it gave %v after %d starts", err, f.starts)
		}
	})
}
