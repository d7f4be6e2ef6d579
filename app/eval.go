package app

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const maxLineBytes = 64 << 10

func evalCommand() *cobra.Command {
	var source sourceFlags
	var gradient, interval bool
	command := &cobra.Command{
		Use:   "eval SOURCE",
		Short: "Evaluate points read from standard input",
		Long:  "Each input line is \"x y z\", with 0 for those left out, and gives one line with the field's value.",
		RunE: func(command *cobra.Command, args []string) error {
			if gradient && interval {
				return usagef("give --gradient or --interval, not both")
			}
			if slices.Contains(args, "-") {
				return usagef("eval reads points from standard input, so the script must be a file or -e TEXT")
			}
			j, err := source.job(command, args)
			if err != nil {
				return err
			}
			if !interval {
				if err := j.openDevice(); err != nil {
					return err
				}
				defer j.closeDevice()
			}
			m, err := j.compile(command.Context())
			if err != nil {
				return err
			}
			e := &lineEvaluator{Evaluator: m.Solid.Field.NewEvaluator(), tape: m.Solid.Field.Tape(), gradient: gradient, interval: interval}
			if j.device != nil {
				if e.onDevice, err = pointsOn(command.Context(), j.device, e.tape); err != nil {
					return err
				}
			}
			return e.run(command.InOrStdin(), command.OutOrStdout())
		},
	}
	source.register(command)
	command.Flags().BoolVar(&gradient, "gradient", false, `print "value dx dy dz"`)
	command.Flags().BoolVar(&interval, "interval", false, `read "x0 x1 y0 y1 z0 z1", and print "lo hi", then "nan" if a value may be NaN`)
	return command
}

type lineEvaluator struct {
	*vm.Evaluator
	tape               *vm.Tape
	gradient, interval bool
	// onDevice, if not nil, stands in for the evaluator.
	onDevice pointsFunc

	// waiting has the numbers of the lines that are still to be answered, by column.
	waiting [6][]float32
	text    []byte
}

// run answers in batches, but at once when no more input is waiting, so that another
// program can converse with it.
func (e *lineEvaluator) run(in io.Reader, out io.Writer) error {
	reader := bufio.NewReaderSize(files.Decode(in), maxLineBytes)
	for number := 1; ; number++ {
		line, readErr := reader.ReadSlice('\n')
		var err error
		switch {
		case errors.Is(readErr, bufio.ErrBufferFull):
			err = fmt.Errorf("it is longer than %d KB", maxLineBytes>>10)
		case readErr == nil || errors.Is(readErr, io.EOF):
			for part := range bytes.SplitSeq(line, []byte("\r")) {
				if err == nil {
					err = e.read(part)
				}
			}
		default:
			err = readErr
		}
		if err != nil {
			return errors.Join(fmt.Errorf("standard input, line %d: %w", number, err), e.answer(out))
		}
		if readErr != nil || reader.Buffered() == 0 || len(e.waiting[0]) >= 4*vm.BatchSize {
			if err := e.answer(out); err != nil || readErr != nil {
				return err
			}
		}
	}
}

func (e *lineEvaluator) read(line []byte) error {
	form, columns := "x y z", 3
	if e.interval {
		form, columns = "x0 x1 y0 y1 z0 z1", 6
	}
	line, _, _ = bytes.Cut(line, []byte("#"))
	words := bytes.Fields(line)
	if len(words) == 0 {
		return nil
	}
	if len(words) > columns {
		return fmt.Errorf("it has %d numbers, but a line is %q", len(words), form)
	}
	var numbers [6]float32
	for i, word := range words {
		v, err := syntax.ParseNumber(string(word), 32)
		if err != nil || math.IsNaN(v) {
			return fmt.Errorf("%.40q is not a float32 number; a line is %q, with spaces between and a point for decimals", word, form)
		}
		numbers[i] = float32(v)
	}
	for i := 0; e.interval && i < columns; i += 2 {
		if numbers[i] > numbers[i+1] {
			return fmt.Errorf("%c runs backwards, from %g to %g; a line is %q", "xyz"[i/2], numbers[i], numbers[i+1], form)
		}
	}
	for i, v := range numbers {
		e.waiting[i] = append(e.waiting[i], v)
	}
	return nil
}

func (e *lineEvaluator) answer(out io.Writer) (err error) {
	w, n := &e.waiting, len(e.waiting[0])
	e.text = e.text[:0]
	switch {
	case e.interval:
		for i := range n {
			box := vm.Box{Lo: [3]float32{w[0][i], w[2][i], w[4][i]}, Hi: [3]float32{w[1][i], w[3][i], w[5][i]}}
			r := e.Interval(e.tape, box, nil)[0]
			e.print(r.Lo, r.Hi)
			if r.NaN != expr.NeverNaN {
				e.text = append(e.text[:len(e.text)-1], " nan\n"...)
			}
		}
	case e.gradient || e.onDevice != nil:
		duals := make([]expr.Dual, n)
		if e.onDevice != nil {
			err = e.onDevice(w[0], w[1], w[2], duals)
		} else {
			err = e.GradientSlice(e.tape, w[0], w[1], w[2], duals)
		}
		for _, d := range duals {
			if e.gradient {
				e.print(d.Value, d.D[0], d.D[1], d.D[2])
			} else {
				e.print(d.Value)
			}
		}
	default:
		values := make([]float32, n)
		err = e.Slice(e.tape, w[0], w[1], w[2], values)
		for _, v := range values {
			e.print(v)
		}
	}
	for i := range w {
		w[i] = w[i][:0]
	}
	if err == nil {
		_, err = out.Write(e.text)
	}
	return err
}

func (e *lineEvaluator) print(numbers ...float32) {
	for _, v := range numbers {
		e.text = append(strconv.AppendFloat(e.text, float64(v), 'g', -1, 32), ' ')
	}
	e.text[len(e.text)-1] = '\n'
}
