package profile

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Page is one topic of a profile, in words.
type Page struct {
	Summary string
	Rows    []Row
}

// A Row shows its place's text, which may be other words.
type Row struct {
	Place
	// Figure goes beside the text and Note under it. Bar is from 0 to 1.
	Figure, Note string
	Bar          float64
}

func rowAt(p Place) Row {
	if p.File != "" {
		p.Text = filepath.Base(p.File) + ": " + p.Text
	}
	return Row{Place: p}
}

// CostPage takes the result of [Profile.Costs].
func CostPage(costs []Cost) Page {
	if len(costs) == 0 {
		return Page{Summary: "This view takes no work on the model."}
	}
	page := Page{Summary: "Each line's share of the work on the model in this view, after pruning."}
	for _, c := range costs {
		row := rowAt(c.Place)
		row.Figure, row.Bar = percent(c.Share), c.Share/costs[0].Share
		page.Rows = append(page.Rows, row)
	}
	return page
}

func percent(share float64) string {
	switch {
	case share < 0.001:
		return "<0.1%"
	case share < 0.0995:
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// PassesPage starts with the graph as it was written.
func (s *Profile) PassesPage() Page {
	if len(s.Passes) == 0 {
		return Page{Summary: fmt.Sprintf("The field has %d nodes. The optimiser has no passes.", s.Field.Size())}
	}
	page, largest := Page{Summary: fmt.Sprintf("The field has %d nodes as written, and %d after these passes.", s.Passes[0].Before, s.Field.Size())}, 1
	for _, step := range s.Passes {
		largest = max(largest, step.After)
	}
	for _, step := range s.Passes {
		row := Row{Place: Place{Text: step.Pass.Name()}, Figure: fmt.Sprintf("%d → %d", step.Before, step.After), Bar: float64(step.After) / float64(largest)}
		row.Note = fmt.Sprintf("%.3f ms", step.Time.Seconds()*1000)
		if !step.Pass.Exact() {
			row.Note += ", and may change the last bits"
		}
		page.Rows = append(page.Rows, row)
	}
	return page
}

// IdlePage is the inspector's Idle tab: the unused and the redundant together, in the order of the text.
func (f *Findings) IdlePage() Page {
	var page Page
	add := func(places []Place, note string) {
		for _, p := range places {
			row := rowAt(p)
			row.Note = note
			page.Rows = append(page.Rows, row)
		}
	}
	add(f.Unused, "Nothing that is drawn reads this")
	add(f.Redundant, "The surface is the same without this")
	add(f.RedundantTrims, "The edges of this trim nothing")
	slices.SortStableFunc(page.Rows, func(a, b Row) int { return inOrder(a.Place, b.Place) })
	switch {
	case f.IsEmpty:
		page.Summary = "The model is empty, so only names were checked."
	case len(page.Rows) == 0:
		page.Summary = "No line was found to touch nothing."
	case len(page.Rows) == len(f.Unused):
		page.Summary = "These touch nothing."
	case f.IsWhole:
		page.Summary = "These touch nothing, anywhere on the model, with the parameters as they are."
	default:
		page.Summary = "These touch nothing " + f.where() + ", with the parameters as they are."
	}
	if f.GaveUp {
		page.Summary += " Not every shape could be checked."
	}
	return page
}

// NaNPage has a row only for those that were seen to happen.
func (f *Findings) NaNPage() Page {
	page := Page{Summary: "No line makes a NaN " + f.where() + ". That is proven."}
	if f.Doubtful != nil {
		page.Summary = "No NaN was found " + f.where() + "."
	}
	if f.NaNs != nil {
		page.Summary = "These make a NaN out of numbers. A shape is left out wherever it is NaN."
	}
	for _, nan := range f.NaNs {
		row := rowAt(nan.Place)
		var at []string
		for axis, name := range f.axes() {
			at = append(at, name+" = "+number(nan.Point[axis], -1))
		}
		row.Note = nan.operation() + " at " + strings.Join(at, ", ")
		page.Rows = append(page.Rows, row)
	}
	if f.Doubtful != nil {
		page.Summary += " One could not be ruled out in " + someLines(f.Doubtful) + "."
	}
	return page
}

func (f *Findings) axes() []string {
	if isFlat(f.Box) {
		return []string{"x", "y"}
	}
	return []string{"x", "y", "z"}
}

func (f *Findings) where() string {
	if f.IsWhole {
		return "in or near the model"
	}
	var sides []string
	for axis, name := range f.axes() {
		sides = append(sides, fmt.Sprintf("%s from %s to %s", name, number(f.Box.Lo[axis], -1), number(f.Box.Hi[axis], -1)))
	}
	return "for " + strings.Join(sides, ", ")
}

func someLines(places []Place) string {
	const most = 3
	var lines []string
	for _, p := range places {
		line := fmt.Sprint("line ", p.Line)
		if p.File != "" {
			line += " of " + filepath.Base(p.File)
		}
		lines = append(lines, line)
	}
	lines = slices.Compact(lines)
	if len(lines) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(lines[:most], ", "), len(lines)-most)
	}
	return strings.Join(lines, ", ")
}

func (n NaN) operation() string {
	const digits = 4
	a, b := number(n.A, digits), number(n.B, digits)
	if sign, ok := map[expr.Op]string{expr.Add: "+", expr.Sub: "−", expr.Mul: "×", expr.Div: "/"}[n.Op]; ok {
		return a + " " + sign + " " + b
	}
	switch {
	case n.Op == expr.And && f32.IsNaN(n.B): // as the language writes it
		return "a fractional power of a negative"
	case n.Op.Arity() == 1:
		if n.A != 1 && strings.TrimPrefix(a, "−") == "1" { // asin(1.00001) must not look like asin(1)
			a = number(n.A, -1)
		}
		return fmt.Sprintf("%v(%s)", n.Op, a)
	}
	return fmt.Sprintf("%v(%s, %s)", n.Op, a, b)
}

// number has as many digits as it needs, if they are -1.
func number(v float32, digits int) string {
	text := strconv.FormatFloat(float64(v+0), 'g', digits, 32)
	if size := math.Abs(float64(v)); digits < 0 && size >= 1e-4 && size < 1e9 {
		text = strconv.FormatFloat(float64(v), 'f', -1, 32)
	}
	return strings.NewReplacer("+Inf", "∞", "Inf", "∞", "-", "−").Replace(text)
}
