package grid

import (
	"context"
	"math"
)

// Fit gives the largest middle part of source that has the proportions of rows by cols, at that
// size. A cell is the mean of those that it covers, or where it is smaller than they are, the
// value at its centre.
func Fit(source Source, rows, cols int) Source {
	return derive(rows, cols, recipe{source: source}, func(ctx context.Context, vars []float32) (*Grid, error) {
		from, err := source.Cells(ctx, vars)
		if err != nil {
			return nil, err
		}
		return from.fitted(ctx, rows, cols)
	})
}

// taps say how much of a new cell comes from each of a run of old ones.
type taps struct {
	first   int
	weights []float64
}

// boxFilter divides the middle of a line of old cells among new ones that are scale times as wide.
func boxFilter(old, cells int, scale float64) []taps {
	all, half := make([]taps, cells), max(scale, 1)/2
	for i := range all {
		center := float64(old)/2 + float64((float64(i)+0.5-float64(cells)/2)*scale)
		from, to := max(center-half, 0), min(center+half, float64(old))
		all[i].first = int(from)
		for k := math.Floor(from); k < to; k++ {
			all[i].weights = append(all[i].weights, (min(k+1, to)-max(k, from))/(to-from))
		}
	}
	return all
}

// fitted resamples with a separable box filter: down the rows, and then across.
func (g *Grid) fitted(ctx context.Context, rows, cols int) (*Grid, error) {
	scale := min(float64(g.rows)/float64(rows), float64(g.cols)/float64(cols))
	out, across := New(rows, cols), boxFilter(g.cols, cols, scale)
	left, last := across[0].first, across[cols-1]
	line := make([]float64, last.first+len(last.weights)-left)
	for row, down := range boxFilter(g.rows, rows, scale) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clear(line)
		for k, weight := range down.weights {
			for col, v := range g.Row(down.first + k)[left:][:len(line)] {
				line[col] += float64(weight * float64(v))
			}
		}
		for col, s := range across {
			sum := 0.0
			for k, weight := range s.weights {
				sum += float64(weight * line[s.first-left+k])
			}
			out.Row(row)[col] = float32(sum)
		}
	}
	return out, nil
}
