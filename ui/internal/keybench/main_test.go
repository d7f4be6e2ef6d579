package main

import (
	"strings"
	"testing"
)

func TestEditsAreTimedAndErrorsPassedOver(t *testing.T) {
	edits := []string{"circle(2)", "circle(", "circle(3)", "circle(4)"}
	for _, o := range []options{{untimed: 1, timed: 2}, {timed: 2, full: true}, {timed: 3, orbit: true}} {
		if median, err := o.replay("a.zs", "circle(1)", edits); err != nil || median <= 0 {
			t.Errorf("%+v: got %v and %v", o, median, err)
		}
	}
}

func TestThereIsNoTimeWithoutPictures(t *testing.T) {
	for script, want := range map[string]string{"circle(1)": "too few edits", "cirle(1)": "cirle"} {
		if _, err := (options{timed: 1}).replay("a.zs", script, []string{"circle("}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}
