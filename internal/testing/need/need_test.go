package need

import (
	"os"
	"strings"
	"testing"
)

// recorder notes the first way in which a test would have ended.
type recorder struct {
	testing.TB
	end string
}

func (r *recorder) Fatalf(string, ...any) { r.note("failed") }
func (r *recorder) Skipf(string, ...any)  { r.note("skipped") }

func (r *recorder) note(end string) {
	if r.end == "" {
		r.end = end
	}
}

func TestAMissingProgramFailsOnlyInAStrictRun(t *testing.T) {
	for _, c := range []struct{ setting, program, want string }{
		{"", "no-such-program", "skipped"}, {"1", "no-such-program", "failed"}, {"1", os.Args[0], ""},
	} {
		t.Setenv(strict, c.setting)
		r := &recorder{TB: t}
		Program(r, c.program)
		if r.end != c.want {
			t.Errorf("%+v: got %q", c, r.end)
		}
	}
}

func TestCIRunIsStrict(t *testing.T) {
	script, err := os.ReadFile("../../../.ci/run")
	if err != nil || !strings.Contains(string(script), "export "+strict+"=1") {
		t.Errorf(".ci/run does not set %s: %v", strict, err)
	}
}
