package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"
)

// A schedule shares out the time among the rows, in three stages: one round of everything, more rounds of
// the short jobs, and more rounds of whatever looks slower.
type schedule struct {
	rows []*row
	// rounds is how many each row gets, if there is time.
	rounds   int
	deadline time.Time
	now      func() time.Time
	run      func(r *row, side int) (run, error)
	progress io.Writer
}

// note ignores the error: progress is not worth stopping for.
func note(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

func (s *schedule) play() error {
	for i, r := range s.rows {
		note(s.progress, "%d of %d: %v", i+1, len(s.rows), &r.job)
		if err := s.round(r); err != nil {
			return err
		}
	}
	note(s.progress, "Repeating the short jobs.")
	if err := s.repeat(s.now().Add(s.deadline.Sub(s.now()) / 2)); err != nil {
		return err
	}
	for _, r := range s.rows {
		r.planned = r.rounds()
	}
	note(s.progress, "Repeating those that look slower.")
	return s.retry()
}

// round lets the sides go first in turn, from round to round and from row to row.
func (s *schedule) round(r *row) error {
	first := (r.rounds() + slices.Index(s.rows, r)) % 2
	for _, side := range []int{first, 1 - first} {
		if r.isStopped(side) {
			continue
		}
		one, err := s.run(r, side)
		if err != nil {
			return fmt.Errorf("%v: %w", &r.job, err)
		}
		r.runs[side] = append(r.runs[side], one)
	}
	return nil
}

// fits reports whether a row has something to run, and would be done with it in time.
func (s *schedule) fits(r *row, deadline time.Time) bool {
	return r.roundTime() > 0 && s.now().Add(r.roundTime()).Before(deadline)
}

// repeat gives each round to the row that will then have had the least time.
func (s *schedule) repeat(deadline time.Time) error {
	cost := func(r *row) time.Duration { return time.Duration(r.rounds()+1) * r.roundTime() }
	for {
		waiting := slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool { return r.rounds() >= s.rounds || !s.fits(r, deadline) })
		if len(waiting) == 0 {
			return nil
		}
		if err := s.round(slices.MinFunc(waiting, func(a, b *row) int { return cmp.Compare(cost(a), cost(b)) })); err != nil {
			return err
		}
	}
}

// retry goes on until each row looks no slower, or has had mostRounds. Those that are beyond the noise
// come first, and among equals the row with the fewest rounds, and then the worst.
func (s *schedule) retry() error {
	noise := noiseOf(s.rows)
	urgency := func(a, b *row) int {
		return cmp.Or(
			cmp.Compare(priority(a, noise), priority(b, noise)),
			cmp.Compare(b.rounds(), a.rounds()),
			cmp.Compare(a.ratio(), b.ratio()),
		)
	}
	for {
		waiting := slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool {
			return !r.hasRatio() || r.ratio() <= margin || r.rounds() >= mostRounds || !s.fits(r, s.deadline)
		})
		if len(waiting) == 0 {
			return nil
		}
		if err := s.round(slices.MaxFunc(waiting, urgency)); err != nil {
			return err
		}
	}
}

// priority ranks a row by how much another round would tell.
func priority(r *row, noise noise) int {
	return map[verdict]int{unsure: 2, slower: 1, noSlower: 0}[noise.judge(r)]
}
