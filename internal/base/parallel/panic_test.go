package parallel

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestAPanicIsReportedWithItsLine(t *testing.T) {
	var line int
	mark := func() int { _, _, line, _ = runtime.Caller(1); return 0 }
	var none []int
	var missing map[int]int
	for cause, bug := range map[string]func(){
		"a bug":        func() { mark(); panic("a bug") },
		"out of range": func() { none[mark()]++ },
		"nil map":      func() { missing[mark()] = 1 },
		"passed on": func() {
			defer func() { panic(recover()) }()
			panic(fmt.Sprint("passed on", mark()))
		},
	} {
		onLast := func(i int) {
			if i == 2 {
				bug()
			}
		}
		var deferred error
		d := Deferred{OnPanic: func(err error) { deferred = err }}
		d.Do(bug)
		d.Flush()
		for _, err := range []error{
			deferred,
			Run(3, onLast),
			Each(t.Context(), 2, 3, func() func(int) error { return func(i int) error { onLast(i); return nil } }),
		} {
			if got := fmt.Sprint(err); !strings.Contains(got, cause) || !strings.HasSuffix(got, fmt.Sprintf("(at parallel/panic_test.go:%d)", line)) {
				t.Errorf("%s on line %d: got %s", cause, line, got)
			}
		}
	}
}
