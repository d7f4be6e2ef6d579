package main

import (
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

const (
	// margin is the ratio of times that still counts as the same. Code that is merely laid out anew in memory can differ by so much.
	margin = 1.05
	// A row is called slower only after leastRounds. One that looks slower gets up to mostRounds.
	leastRounds, mostRounds = 5, 15
	// standardErrors is how far beyond the margin a ratio must be.
	standardErrors = 3
)

type verdict int

const (
	noSlower verdict = iota
	// unsure is beyond the noise, but with too few rounds or too many that disagree.
	unsure
	slower
)

// noise has, for each kind of job, the standard deviation of the logarithm of one round's ratio.
type noise map[kind]float64

// noiseOf takes the median difference between successive rounds of the same row, which a real change
// of speed does not affect, and a few disturbed rounds hardly do.
func noiseOf(rows []*row) noise {
	const (
		// The median of |a - b|, for normal a and b of standard deviation 1.
		medianDifference = 0.954
		// With fewer differences than this, the noise is taken to be at least that of a shared machine.
		enough, assumed = 8, 0.1
	)
	differences := map[kind][]float64{}
	for _, r := range rows {
		if !r.hasRatio() {
			continue
		}
		ratios := r.ratios()[:r.planned]
		for i := 1; i < len(ratios); i++ {
			differences[r.kind] = append(differences[r.kind], math.Abs(math.Log(ratios[i]/ratios[i-1])))
		}
	}
	n := noise{}
	for _, k := range kinds {
		if len(differences[k]) > 0 {
			n[k] = report.Median(differences[k]) / medianDifference
		}
		if len(differences[k]) < enough {
			n[k] = max(n[k], assumed)
		}
	}
	return n
}

// ofMedian is the standard error of the median of some rounds.
func (n noise) ofMedian(k kind, rounds int) float64 {
	return math.Sqrt(math.Pi/2) * n[k] / math.Sqrt(float64(rounds))
}

// judge calls a row slower if its median ratio is beyond the margin by more than the noise can explain, and more than
// four rounds in five are beyond the margin too. That second test, a sign test, holds even if the noise is far from normal.
func (n noise) judge(r *row) verdict {
	if !r.hasRatio() || math.Log(r.ratio()/margin) <= standardErrors*n.ofMedian(r.kind, r.rounds()) {
		return noSlower
	}
	ratios := slices.Sorted(slices.Values(r.ratios()))
	if len(ratios) < leastRounds || ratios[(len(ratios)-1)/5] <= margin {
		return unsure
	}
	return slower
}

// mean gives the geometric mean of the ratios of some rows of one kind, and the factor by which noise may have moved it.
// It leaves out the rounds that a row got for looking slower: those mend only errors in one direction, which would flatter the checkout.
func (n noise) mean(rows []*row) (ratio, doubt float64) {
	var ratios []float64
	variance := 0.0
	for _, r := range rows {
		ratios = append(ratios, report.Median(r.ratios()[:r.planned]))
		variance += math.Pow(n.ofMedian(r.kind, r.planned), 2)
	}
	return report.GeometricMean(ratios), math.Exp(standardErrors * math.Sqrt(variance) / float64(len(rows)))
}
