package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// simulate plays a schedule on a machine whose speed wanders by a third, jitters by 6%, and is halved for one run in 30.
// There are 250 jobs, of 30 ms to 3 s. slowdown gives the checkout's true ratio for each.
func simulate(t *testing.T, seed uint64, slowdown func(job int) float64) (rows []*row, took time.Duration) {
	random, index := rand.New(rand.NewPCG(seed, 0)), map[*row]int{}
	for i := range 250 {
		r := &row{job: job{kinds[i%4], subject{name: fmt.Sprint("job ", i), group: solidExamples}}}
		rows, index[r] = append(rows, r), i
	}
	var start time.Time
	s := schedule{rows: rows, rounds: 5, deadline: start.Add(9 * time.Minute), now: func() time.Time { return start.Add(took) }, progress: io.Discard}
	s.run = func(r *row, side int) (one run, _ error) {
		one.seconds = 0.03 * math.Pow(100, float64(index[r])/250) * math.Exp(0.15*math.Sin(took.Seconds()/10)+0.06*random.NormFloat64())
		if random.IntN(30) == 0 {
			one.seconds *= 2
		}
		if side == checkout {
			one.seconds *= slowdown(index[r])
		}
		one.Elapsed = time.Duration(one.seconds * float64(time.Second))
		took += one.Elapsed
		return one, nil
	}
	if err := s.play(); err != nil {
		t.Fatal(err)
	}
	return rows, took
}

func TestNoiseIsNotCalledSlower(t *testing.T) {
	for seed := range uint64(5) {
		rows, took := simulate(t, seed, func(int) float64 { return 1 })
		if text, worse := tables(rows); worse || took > 9*time.Minute+10*time.Second {
			t.Errorf("seed %d took %v:\n%s", seed, took, text)
		}
		if mean, _ := noiseOf(rows).mean(rows); math.Abs(mean-1) > 0.025 {
			t.Errorf("seed %d: the mean is %.3f", seed, mean)
		}
	}
}

func TestASlowerJobIsFoundAndComesFirst(t *testing.T) {
	rows, _ := simulate(t, 1, func(job int) float64 { return max(1, map[int]float64{20: 1.3, 241: 1.6}[job]) })
	text, worse := tables(rows)
	if !worse || !strings.Contains(text, "- Slower: export job 241; picture job 20.") || !strings.HasPrefix(strings.Split(text, "\n")[2], "| export job 241 |") {
		t.Error(text)
	}
}

func TestASlightSlowingOfEverythingShowsInTheMean(t *testing.T) {
	rows, _ := simulate(t, 1, func(int) float64 { return 1.12 })
	if text, worse := tables(rows); !worse || !strings.Contains(text, "the mean of picture, all") {
		t.Error(text)
	}
}
