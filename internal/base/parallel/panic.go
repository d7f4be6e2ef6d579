package parallel

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Guard calls f, and returns its error or its panic.
func Guard(f func() error) (err error) {
	defer Recover(func(panicked error) { err = panicked })
	return f()
}

// Recover is deferred. It stops a panic, and reports it.
func Recover(report func(error)) {
	if r := recover(); r != nil {
		report(fmt.Errorf("internal error: %v (at %s)", r, origin()))
	}
}

// origin is the line that panicked, for a bug report. A panic that was caught and raised again
// is still on the stack, so the deepest counts.
func origin() (place string) {
	calls := make([]uintptr, 100)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for isNext, more := false, true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if f.Function == "runtime.gopanic" {
			isNext = true
		} else if isNext && !strings.HasPrefix(f.Function, "runtime.") && !strings.HasPrefix(f.Function, "internal/runtime/") {
			place, isNext = fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(f.File)), path.Base(f.File), f.Line), false
		}
	}
	return place
}
