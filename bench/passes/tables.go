package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

func (c comparison) name() string {
	name := strings.TrimSuffix(filepath.Base(c.path), filepath.Ext(c.path))
	if c.isExample() {
		return name + ".zs"
	}
	return name
}

func (c comparison) isExample() bool { return filepath.Base(filepath.Dir(c.path)) == "examples" }

// A figure is something that a result says.
type figure func(*result) float64

func nodes(r *result) float64    { return float64(r.nodes) }
func work(r *result) float64     { return r.work }
func frame(r *result) float64    { return r.frame }
func fromText(r *result) float64 { return r.compile + r.frame }

// ratio is a change's figure over the default's.
func (c comparison) ratio(change int, of figure) float64 {
	return of(c.results[change]) / of(c.results[unchanged])
}

// mean is the geometric mean of the models' ratios.
func mean(all []comparison, change int, of figure) float64 {
	var ratios []float64
	for _, c := range all {
		ratios = append(ratios, c.ratio(change, of))
	}
	return report.GeometricMean(ratios)
}

// ranked gives each model's ratio and name, from the least.
func ranked(all []comparison, change int, of figure) (each []string) {
	byRatio := func(a, b comparison) int { return cmp.Compare(a.ratio(change, of), b.ratio(change, of)) }
	for _, c := range slices.SortedStableFunc(slices.Values(all), byRatio) {
		each = append(each, fmt.Sprintf("%.3f %s", c.ratio(change, of), c.name()))
	}
	return each
}

func printModels(all []comparison) {
	fmt.Println("| Model | Nodes | Compile, ms | Frame, ms | Work |\n|---|---|---|---|---|")
	for _, c := range all {
		none, with := c.results[noPasses], c.results[unchanged]
		fmt.Printf("| %s | %d / %d | %.2f / %.2f | %.1f / %.1f | %.2f |\n", c.name(), none.nodes, with.nodes,
			none.compile, with.compile, none.frame, with.frame, c.ratio(noPasses, work))
	}
}

func printChanges(all []comparison, verbose bool) {
	fmt.Println("\n| Change | Models | Nodes | Work | Least | Most | Frame | From text | Unlike pixels |\n|---|---|---|---|---|---|---|---|---|")
	for i, change := range changes(nil) {
		changed := slices.DeleteFunc(slices.Clone(all), func(c comparison) bool { return i == unchanged || c.results[i] == nil })
		if len(changed) == 0 {
			continue
		}
		unlike := 0
		for _, c := range changed {
			unlike = max(unlike, c.results[i].unlike)
		}
		works := ranked(changed, i, work)
		fmt.Printf("| %s | %d | %.2f | **%.2f** | %s | %s | %.2f | %.2f | %d |\n", change.name, len(changed), mean(changed, i, nodes),
			mean(changed, i, work), works[0], works[len(works)-1], mean(changed, i, frame), mean(changed, i, fromText), unlike)
		if verbose {
			fmt.Printf("\twork: %s\n\tframe: %s\n", strings.Join(works, ", "), strings.Join(ranked(changed, i, frame), ", "))
		}
	}
}
