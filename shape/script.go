package shape

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
)

// A step is one statement of a script. Going through a script gives Go the library's own
// shapes and checks, and no second copy of them.
type step struct {
	inputs    []Shape
	statement func(name string, inputs []string) string
	// callers reach far enough to hold the line, outside this package, that made the step.
	callers [4]uintptr
}

func newShape(inputs []Shape, statement func(name string, inputs []string) string) Shape {
	s := &step{inputs: slices.Clone(inputs), statement: statement}
	runtime.Callers(2, s.callers[:])
	return Shape{s}
}

// call applies a function of the library. With nothing for an input, there is nothing for a result.
func call(function string, inputs []Shape, arguments ...string) Shape {
	if slices.Contains(inputs, Shape{}) {
		return Shape{}
	}
	return newShape(inputs, func(name string, inputs []string) string {
		return name + " = " + function + "(" + strings.Join(append(inputs, arguments...), ", ") + ")"
	})
}

func numbers(values ...float64) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = strconv.FormatFloat(v, 'g', -1, 64)
	}
	return notNumbers.Replace(strings.Join(words, ", "))
}

var (
	notNumbers = strings.NewReplacer("NaN", "0/0", "+Inf", "1/0", "-Inf", "-1/0")
	escapes    = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
)

func quoted(text string) string { return `"` + escapes.Replace(files.PlainLines(text)) + `"` }

// place is the file and line of the Go code that made s.
func (s *step) place() string {
	for frames := runtime.CallersFrames(s.callers[:]); ; {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "github.com/zeroset3d/zeroset/shape.") {
			return fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
}

// A script is the text of a shape.
type script struct {
	text  strings.Builder
	names map[*step]string
	// steps has the one that wrote each line.
	steps []*step
}

func newScript(s Shape) *script {
	w := &script{names: map[*step]string{nil: "[]"}}
	if s.step != nil {
		w.writeLines(w.define(s.step), s.step)
	}
	return w
}

// define writes a step once, however often it is used, and gives its name.
func (w *script) define(s *step) string {
	if name, ok := w.names[s]; ok {
		return name
	}
	inputs := make([]string, len(s.inputs))
	for i, input := range s.inputs {
		inputs[i] = w.define(input.step)
	}
	name := "s" + strconv.Itoa(len(w.names))
	w.names[s] = name
	w.writeLines(s.statement(name, inputs), s)
	return name
}

func (w *script) writeLines(text string, from *step) {
	for line := range strings.Lines(files.PlainLines(text) + "\n") {
		w.text.WriteString(line)
		w.steps = append(w.steps, from)
	}
}

// Script is s as a .zs script, which the window can open.
func (s Shape) Script() string { return newScript(s).text.String() }
