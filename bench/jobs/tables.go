package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/bench/internal/report"
)

// A page is the tables, line by line, and the names of what is worth a last word.
type page struct {
	noise
	lines                           []string
	slower, unsure, broken, differs []string
}

// tables gives all that is printed, and whether the checkout is slower anywhere, or fails where the base does not.
func tables(rows []*row) (text string, worse bool) {
	p := page{noise: noiseOf(rows)}
	p.addJobs(rows)
	p.addGrowths(rows)
	p.addMeans(rows)
	p.add("")
	p.addList("Slower", p.slower)
	p.addList("Failing only in the checkout", p.broken)
	p.addList("Outputs that differ in bytes", p.differs)
	if len(p.unsure) > 0 {
		p.addList("To run again with -only, for want of time or of a quiet machine", p.unsure)
	}
	return strings.Join(p.lines, "\n") + "\n", len(p.slower)+len(p.broken) > 0
}

func (p *page) add(lines ...string) { p.lines = append(p.lines, lines...) }

func (p *page) addList(title string, names []string) {
	p.add(fmt.Sprintf("- %s: %s.", title, cmp.Or(strings.Join(names, "; "), "none")))
}

func pair(of func(side int) string) string { return of(base) + " / " + of(checkout) }

// badness puts first what the checkout cannot do, and last what only it can.
func badness(r *row) float64 {
	switch {
	case r.hasRatio():
		return r.ratio()
	case r.isBroken():
		return math.Inf(1)
	case r.failure(checkout) != "" || r.isOverLimit(checkout):
		return math.MaxFloat64
	}
	return 0
}

func (p *page) addJobs(rows []*row) {
	p.add(report.Header("Job", "Times as fast", "ms", "CPU s", "Peak MB", "Rounds", "Notes"))
	for _, r := range slices.SortedStableFunc(slices.Values(rows), func(a, b *row) int { return cmp.Compare(badness(b), badness(a)) }) {
		cpu := ""
		if !r.kind.isLive() {
			cpu = r.cell(cpuSeconds)
		}
		p.add(report.Row(r.String(), r.speedup(), r.cell(milliseconds), cpu, r.cell(megabytes), fmt.Sprint(r.rounds()), p.notes(r)))
	}
}

func (r *row) cell(of figure) string {
	return pair(func(side int) string {
		switch {
		case r.failure(side) != "":
			return "fails"
		case r.isOverLimit(side):
			return "> " + report.Brief(r.median(side, of))
		}
		return report.Brief(r.median(side, of))
	})
}

func (r *row) speedup() string {
	switch {
	case !r.hasRatio():
		return ""
	case r.isOverLimit(base):
		return fmt.Sprintf("> %.2f", 1/r.ratio())
	case r.isOverLimit(checkout):
		return fmt.Sprintf("< %.2f", 1/r.ratio())
	}
	return fmt.Sprintf("%.2f", 1/r.ratio())
}

func (p *page) notes(r *row) string {
	var notes []string
	mark := func(applies bool, list *[]string, words string) {
		if applies {
			notes, *list = append(notes, words), append(*list, r.String())
		}
	}
	mark(p.judge(r) == slower, &p.slower, "**slower**")
	mark(p.judge(r) == unsure, &p.unsure, "unsure")
	mark(r.isBroken(), &p.broken, "**broken**")
	mark(r.differs(), &p.differs, "bytes differ")
	for side, name := range []string{"the base", "the checkout"} {
		switch {
		case r.failure(side) != "":
			notes = append(notes, fmt.Sprintf("%s fails: %.120s", name, strings.ReplaceAll(r.failure(side), "|", `\|`)))
		case r.isOverLimit(side):
			notes = append(notes, name+" is over the limit")
		case len(r.digests(side)) > 1:
			notes = append(notes, name+" varies from run to run")
		}
	}
	return strings.Join(notes, "; ")
}

// addGrowths compares each feature's large job with its usual one, and puts first those that grow most in the checkout.
func (p *page) addGrowths(rows []*row) {
	var growths []growth
	for _, large := range rows {
		i := slices.IndexFunc(rows, func(r *row) bool {
			return r.group == usualFeatures && r.feature == large.feature && r.kind == large.kind
		})
		if large.group == largeFeatures && i >= 0 {
			growths = append(growths, growth{rows[i], large})
		}
	}
	if len(growths) == 0 {
		return
	}
	slices.SortStableFunc(growths, func(a, b growth) int {
		return cmp.Compare(b.factor(checkout, milliseconds), a.factor(checkout, milliseconds))
	})
	p.add("", report.Header("Ten times the size", "Of", "Times the time", "Times the memory"))
	for _, g := range growths {
		f := g.usual.feature
		p.add(report.Row(string(g.usual.kind)+" "+f.name, fmt.Sprintf("%d to %d %s", f.n, 10*f.n, f.unit), g.cell(milliseconds), g.cell(megabytes)))
	}
}

type growth struct{ usual, large *row }

// factor is infinite if it cannot be known.
func (g growth) factor(side int, of figure) float64 {
	if g.usual.failure(side) != "" || g.large.failure(side) != "" || g.usual.isOverLimit(side) {
		return math.Inf(1)
	}
	return g.large.median(side, of) / g.usual.median(side, of)
}

func (g growth) cell(of figure) string {
	return pair(func(side int) string {
		switch factor := g.factor(side, of); {
		case math.IsInf(factor, 0):
			return "unknown"
		case g.large.isOverLimit(side):
			return fmt.Sprintf("> %.1f", factor)
		default:
			return fmt.Sprintf("%.1f", factor)
		}
	})
}

func (p *page) addMeans(rows []*row) {
	p.add("", report.Header("Geometric mean", "Times as fast", "Noise", "Least", "ms", "Peak MB", "Jobs", "Notes"))
	for _, k := range kinds {
		ofKind := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.kind != k })
		for _, g := range groups {
			p.addMean(fmt.Sprintf("%s, %s", k, g), slices.DeleteFunc(slices.Clone(ofKind), func(r *row) bool { return r.group != g }))
		}
		p.addMean(fmt.Sprintf("%s, all", k), ofKind)
	}
}

func (p *page) addMean(name string, all []*row) {
	if len(all) == 0 {
		return
	}
	rows := slices.DeleteFunc(slices.Clone(all), func(r *row) bool { return !r.hasRatio() })
	count := fmt.Sprint(len(rows))
	if len(rows) < len(all) {
		count += fmt.Sprint(" of ", len(all))
	}
	if len(rows) == 0 {
		p.add(report.Row(name, "", "", "", "", "", count, ""))
		return
	}
	meanOf := func(of figure) string {
		return pair(func(side int) string {
			var values []float64
			for _, r := range rows {
				values = append(values, r.median(side, of))
			}
			return report.Brief(report.GeometricMean(values))
		})
	}
	var notes []string
	ratio, doubt := p.mean(rows)
	// A few disturbed rounds could raise the mean, so it must still be high when the retries are counted.
	const leastRows = 5
	if len(rows) >= leastRows && min(ratio, meanWithRetries(rows)) > margin*doubt {
		notes, p.slower = append(notes, "**slower**"), append(p.slower, "the mean of "+name)
	}
	if slices.ContainsFunc(rows, func(r *row) bool { return r.isOverLimit(base) || r.isOverLimit(checkout) }) {
		notes = append(notes, "a job over the limit counts as taking that long")
	}
	worst := slices.MaxFunc(rows, func(a, b *row) int { return cmp.Compare(a.ratio(), b.ratio()) })
	p.add(report.Row(name, fmt.Sprintf("%.2f", 1/ratio), fmt.Sprintf("±%.0f%%", 100*(doubt-1)), worst.speedup(),
		meanOf(milliseconds), meanOf(megabytes), count, strings.Join(notes, "; ")))
}

func meanWithRetries(rows []*row) float64 {
	var ratios []float64
	for _, r := range rows {
		ratios = append(ratios, r.ratio())
	}
	return report.GeometricMean(ratios)
}
