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
			report, hide := drawProgress(&screen, "Exporting")
			report(0.425)
			time.Sleep(work)
			hide()
			hide()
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
