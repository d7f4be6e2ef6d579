package memo

import "testing"

func TestKeepsWhatIsUsedAndForgetsTheRest(t *testing.T) {
	var m Map[string, int]
	made := 0
	count := func() int { made++; return made }
	m.Get("idle", count)
	for range roundsKept + 1 {
		if got := m.Get("busy", count); got != 2 {
			t.Fatalf("a value in use was made again, as number %d", got)
		}
		m.Sweep()
	}
	if got := m.Get("idle", count); got != 3 {
		t.Errorf("an unused value was kept: got number %d", got)
	}
}
