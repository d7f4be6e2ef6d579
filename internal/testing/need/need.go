// Package need ends a test that lacks a program, a font or a library which make test installs.
// A newcomer's run skips that test. Under .ci/run it fails, so that a green run has tested everything.
//
// Hardware, and the optional inputs of ZEROSET_EXTRAS, cannot be installed: tests skip without those in the usual way.
package need

import (
	"os"
	"os/exec"
	"testing"
)

// strict is the environment variable that .ci/run sets.
const strict = "ZEROSET_REQUIRE_TOOLS"

// Missing ends the test for want of what, such as "the font Inter".
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv(strict) != "" {
		tb.Fatalf("this test needs %s, and %s is set", what, strict)
	}
	tb.Skipf("this test needs %s", what)
}

// Program ends the test unless each of the programs is on the PATH.
func Program(tb testing.TB, names ...string) {
	tb.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			Missing(tb, "the program "+name)
		}
	}
}
