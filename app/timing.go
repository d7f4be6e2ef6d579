package app

import (
	"context"
	"encoding/json"
	"time"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model"
)

type timingFlags struct {
	repeat int
	stats  bool
}

func (f *timingFlags) register(command *cobra.Command) {
	command.Flags().IntVar(&f.repeat, "repeat", 1, "do the work `N` times, each from the source text")
	command.Flags().BoolVar(&f.stats, "stats", false, "print the times as JSON")
}

func (f *timingFlags) check(output string) error {
	if f.repeat < 1 {
		return usagef("--repeat must be at least 1, not %d", f.repeat)
	}
	if output == "" && !f.stats {
		return usagef("name the file to write with -o")
	}
	return nil
}

type stats struct {
	Backend   string    `json:"backend"`
	Threads   int       `json:"threads"`
	CompileMS []float64 `json:"compile_ms"`
	RunMS     []float64 `json:"run_ms"`
	Triangles *int      `json:"triangles,omitzero"`
	Tolerance *float64  `json:"tolerance,omitzero"`
	Renderer  string    `json:"renderer,omitzero"`
}

func milliseconds(d time.Duration) float64 { return float64(d.Nanoseconds()) / 1e6 }

// measure compiles and runs the job as often as was asked.
func (f *timingFlags) measure(ctx context.Context, j *job, threads int, run func(*model.Model) error) (stats, error) {
	s := stats{Threads: parallel.Threads(threads)}
	for range f.repeat {
		start := time.Now()
		m, err := j.compile(ctx)
		if err != nil {
			return s, err
		}
		compiled := time.Now()
		if err := run(m); err != nil {
			return s, err
		}
		s.RunMS = append(s.RunMS, milliseconds(time.Since(compiled)))
		s.CompileMS, s.Backend = append(s.CompileMS, milliseconds(compiled.Sub(start))), m.Backend()
	}
	if j.device != nil {
		s.Backend, s.Renderer = "gpu", j.device.Name()
	}
	return s, nil
}

func (f *timingFlags) report(command *cobra.Command, s stats) error {
	if !f.stats {
		return nil
	}
	return json.NewEncoder(command.OutOrStdout()).Encode(s)
}
