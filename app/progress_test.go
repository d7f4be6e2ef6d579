package app

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressAppearsLateAndLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		screenAfter := func(work time.Duration) string {
			var screen strings.Builder
			bar := &progressBar{w: &screen, label: "Exporting", isTerminal: true}
			bar.show()
			bar.report(0.425)
			time.Sleep(work)
			bar.hide()
			bar.hide()
			return screen.String()
		}
		if screen := screenAfter(progressDelay / 2); screen != "" {
			t.Errorf("quick work drew %q", screen)
		}
		screen := screenAfter(2 * progressDelay)
		if !strings.Contains(screen, "Exporting  42%") || !strings.HasSuffix(screen, strings.Repeat(" ", 40)+"\r") || strings.Contains(screen, "\n") {
			t.Errorf("slow work drew %q", screen)
		}
	})
}

func TestAnEarlyWarningIsPrintedOnceAndAboveTheBar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		bar := &progressBar{w: &screen, label: "Exporting", isTerminal: true}
		bar.show()
		bar.report(0.425)
		warn := warnOfTolerance(bar)
		for _, warning := range []string{"first", "second", "first"} {
			time.Sleep(2 * progressDelay)
			warn(warning)
		}
		bar.hide()
		lines := strings.Split(screen.String(), "\n")
		if len(lines) != 3 || !strings.Contains(lines[2], "Exporting  42%") {
			t.Fatalf("the screen has %q", lines)
		}
		for i, warning := range []string{"first", "second"} {
			if !strings.HasSuffix(lines[i], strings.Repeat(" ", 40)+"\rzeroset: warning: "+warning+"; --tolerance overrides this") {
				t.Errorf("line %d is %q", i, lines[i])
			}
		}
	})
}
