package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/zeroset3d/zeroset/bench/internal/process"
	"github.com/zeroset3d/zeroset/bench/internal/report"
)

func execute(args ...string) (string, error) {
	output, _, err := process.Command{Args: args}.Output(context.Background())
	return output, err
}

// A turn is the medians of one process's repeats, in ms.
type turn struct {
	compile, run, total float64
	triangles           int
	renderer            string
}

func takeTurn(command []string, repeat int) (turn, error) {
	output, err := execute(slices.Concat(command, []string{"--repeat", strconv.Itoa(repeat)})...)
	if err != nil {
		return turn{}, err
	}
	var stats struct {
		Compile   []float64 `json:"compile_ms"`
		Run       []float64 `json:"run_ms"`
		Triangles int       `json:"triangles"`
		Renderer  string    `json:"renderer"`
	}
	if err := json.Unmarshal([]byte(output), &stats); err != nil || len(stats.Compile) != repeat || len(stats.Run) != repeat {
		return turn{}, fmt.Errorf("%s printed %q, not the times of %d repeats", command[0], output, repeat)
	}
	totals := make([]float64, repeat)
	for i := range totals {
		totals[i] = stats.Compile[i] + stats.Run[i]
	}
	return turn{report.Median(stats.Compile), report.Median(stats.Run), report.Median(totals), stats.Triangles, stats.Renderer}, nil
}

// A duel is the turns that two commands took, by round.
type duel [][2]turn

// duel gives each turn about a third of a second.
func (b *bench) duel(commands [2][]string) (duel, error) {
	var repeats [2]int
	count := b.rounds
	for side, command := range commands {
		trial, err := takeTurn(command, 1)
		if err != nil {
			return nil, err
		}
		// A median of three leaves out the first frame's page faults, which matter only to a short one.
		repeats[side] = 1
		if trial.total < 500 {
			repeats[side] = min(max(int(330/trial.total), 3), 41)
		} else if trial.total > 2000 {
			count = min(count, 3)
		}
	}
	return takeTurns(commands, repeats, count)
}

func takeTurns(commands [2][]string, repeats [2]int, count int) (duel, error) {
	rounds := make(duel, count)
	for round := range rounds {
		for _, side := range []int{round % 2, 1 - round%2} {
			var err error
			if rounds[round][side], err = takeTurn(commands[side], repeats[side]); err != nil {
				return nil, err
			}
		}
	}
	return rounds, nil
}

type figure func(turn) float64

func compileMS(t turn) float64 { return t.compile }
func runMS(t turn) float64     { return t.run }
func totalMS(t turn) float64   { return t.total }

// pair prints the median of each side.
func (d duel) pair(of figure) string {
	var sides [2][]float64
	for _, round := range d {
		sides[0], sides[1] = append(sides[0], of(round[0])), append(sides[1], of(round[1]))
	}
	return report.Brief(report.Median(sides[0])) + " / " + report.Brief(report.Median(sides[1]))
}

// ratios has the second side's figure over the first's, for each round.
func (d duel) ratios(of figure) (all []float64) {
	for _, round := range d {
		all = append(all, of(round[1])/of(round[0]))
	}
	return all
}

func withSpread(ratios []float64) string {
	return fmt.Sprintf("**%.1f** (%.1f–%.1f)", report.Median(ratios), slices.Min(ratios), slices.Max(ratios))
}
