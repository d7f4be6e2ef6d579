package main

import (
	"slices"
	"time"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// A row is a job and its runs. In a round, each side runs it once, straight after the other.
type row struct {
	job
	runs [2][]run
	// planned is how many rounds it had before any that it got for looking slower.
	planned int
}

func (r *row) rounds() int { return max(len(r.runs[base]), len(r.runs[checkout])) }

// failure is empty if every run of a side succeeded or passed the limit.
func (r *row) failure(side int) string {
	if len(r.runs[side]) == 0 {
		return ""
	}
	return r.runs[side][len(r.runs[side])-1].failure
}

// isOverLimit reports whether a side has run, but has never finished in time.
func (r *row) isOverLimit(side int) bool {
	return len(r.runs[side]) > 0 && !slices.ContainsFunc(r.runs[side], func(one run) bool { return !one.OverLimit })
}

// isStopped reports whether a side is not worth running again. The checkout gets a second try at the limit, since it is judged on that.
func (r *row) isStopped(side int) bool {
	return r.failure(side) != "" || r.isOverLimit(side) && (side == base || len(r.runs[side]) > 1)
}

// hasRatio reports whether the sides can be compared. If one is over the limit, the ratio is a bound.
func (r *row) hasRatio() bool {
	bothOver := r.isOverLimit(base) && r.isOverLimit(checkout)
	return r.failure(base) == "" && r.failure(checkout) == "" && !bothOver
}

// isBroken reports whether the checkout fails at what the base can do.
func (r *row) isBroken() bool { return r.failure(checkout) != "" && r.failure(base) == "" }

// ratios has the checkout's time over the base's, for each round. A side that has stopped keeps its last time.
func (r *row) ratios() []float64 {
	all := make([]float64, r.rounds())
	for round := range all {
		seconds := func(side int) float64 { return r.runs[side][min(round, len(r.runs[side])-1)].seconds }
		all[round] = seconds(checkout) / seconds(base)
	}
	return all
}

func (r *row) ratio() float64 { return report.Median(r.ratios()) }

// A figure is something that a run says.
type figure func(run) float64

func milliseconds(r run) float64 { return 1000 * r.seconds }
func cpuSeconds(r run) float64   { return r.CPU.Seconds() }
func megabytes(r run) float64    { return r.Megabytes }

func (r *row) median(side int, of figure) float64 {
	var values []float64
	for _, one := range r.runs[side] {
		values = append(values, of(one))
	}
	return report.Median(values)
}

// roundTime is about how long another round would take.
func (r *row) roundTime() (total time.Duration) {
	for side, runs := range r.runs {
		if !r.isStopped(side) {
			total += runs[len(runs)-1].Elapsed
		}
	}
	return total
}

// digests has the different outputs that a side has given.
func (r *row) digests(side int) (all []string) {
	for _, one := range r.runs[side] {
		if one.digest != "" && !slices.Contains(all, one.digest) {
			all = append(all, one.digest)
		}
	}
	return all
}

// differs reports whether both sides gave outputs, and those are not all the same bytes.
func (r *row) differs() bool {
	old, current := r.digests(base), r.digests(checkout)
	return len(old) > 0 && len(current) > 0 && (len(current) > 1 || !slices.Equal(old, current))
}
