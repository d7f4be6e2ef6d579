package parallel

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
)

func TestAResultIsComputedOnce(t *testing.T) {
	var results OnceMap[int, int]
	var computed [2]int
	if err := Run(8, func(i int) {
		key := i % 2
		got, err := results.Get(t.Context(), key, func() (int, error) {
			computed[key]++
			return 10 + key, io.EOF
		})
		if got != 10+key || !errors.Is(err, io.EOF) {
			t.Errorf("key %d gave %d, %v", key, got, err)
		}
	}); err != nil || computed != [2]int{1, 1} {
		t.Errorf("they were computed %v times; error %v", computed, err)
	}
}

func TestAnAbandonedAttemptIsNotRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var once Once[string]
		ask := func(compute func(context.Context) string) (cancel func(), answer chan string) {
			ctx, cancel := context.WithCancel(t.Context())
			answer = make(chan string, 1)
			go func() {
				defer Recover(func(error) { answer <- "panicked" })
				value, err := once.Get(ctx, func() (string, error) { return compute(ctx), nil })
				if err != nil {
					value = "cancelled"
				}
				answer <- value
			}()
			synctest.Wait()
			return cancel, answer
		}
		want := func(answer chan string, want string) {
			t.Helper()
			if got := <-answer; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		_, broken := ask(func(context.Context) string { panic("a bug") })
		want(broken, "panicked")

		cancelFirst, first := ask(func(ctx context.Context) string { <-ctx.Done(); return "half done" })
		cancelSecond, second := ask(nil)
		_, third := ask(func(context.Context) string { return "whole" })
		cancelSecond()
		want(second, "cancelled") // while the first is still at work
		cancelFirst()
		want(first, "cancelled")
		want(third, "whole")

		_, later := ask(nil)
		want(later, "whole")
	})
}
