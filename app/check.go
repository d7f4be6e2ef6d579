package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

func checkCommand() *cobra.Command {
	var source sourceFlags
	var asJSON, explains bool
	command := &cobra.Command{
		Use:   "check SOURCE",
		Short: "Report errors, and describe the model",
		RunE: func(command *cobra.Command, args []string) error {
			j, err := source.job(command, args)
			if err != nil {
				return err
			}
			r := report{Params: []paramReport{}, Diagnostics: []diagnosticReport{}}
			m, err := j.compile(command.Context())
			r.Printed = j.printed
			if d, ok := errors.AsType[*frontend.Diagnostic](err); ok && asJSON {
				r.add(d)
				return errors.Join(err, r.printJSON(command.OutOrStdout()))
			}
			if err == nil {
				err = r.describe(command.Context(), m)
			}
			if err == nil && explains {
				r.explanation = explain(m)
			}
			switch {
			case err != nil:
				return err
			case asJSON:
				return r.printJSON(command.OutOrStdout())
			}
			_, err = io.WriteString(command.OutOrStdout(), r.String())
			return err
		},
	}
	source.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	command.Flags().BoolVar(&explains, "explain", false, "add the nodes and time of each of the optimiser's passes, and the fusion groups")
	return command
}

// A report of a source that has an error has only its diagnostics, and what was printed before.
type report struct {
	Dimension   *int               `json:"dimension"`
	Bounds      []float64          `json:"bounds"`
	Nodes       int                `json:"nodes"`
	Params      []paramReport      `json:"params"`
	Diagnostics []diagnosticReport `json:"diagnostics"`
	Printed     []string           `json:"printed,omitempty"`
	*explanation

	empty bool
}

type paramReport struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
	Min   *float64        `json:"min"`
	Max   *float64        `json:"max"`
	Step  float64         `json:"step,omitzero"`
}

type diagnosticReport struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Hint     string `json:"hint"`
}

func (r *report) add(d *frontend.Diagnostic) {
	severity := "error"
	if d.Warning {
		severity = "warning"
	}
	r.Diagnostics = append(r.Diagnostics, diagnosticReport{d.File, d.Line, d.Column, severity, d.Message, d.Hint})
}

func (r *report) describe(ctx context.Context, m *model.Model) error {
	r.Dimension, r.Nodes = &m.Dimension, m.Nodes
	for _, warning := range m.Warnings {
		r.add(warning)
	}
	for _, p := range m.Params {
		value, err := paramValue(p)
		if err != nil {
			return err
		}
		entry := paramReport{Name: p.Name, Value: value, Step: p.Step}
		if p.HasRange {
			entry.Min, entry.Max = &p.Min, &p.Max
		}
		r.Params = append(r.Params, entry)
	}
	extent, err := m.Extent(ctx, m.OwnSlice(), render.Thorough)
	r.empty = extent.Empty
	if extent.Finite() {
		r.Bounds = model.BoundsList(extent.Box, m.Dimension)
	}
	return err
}

func paramValue(p frontend.Param) ([]byte, error) {
	switch p.Kind {
	case frontend.TextParam:
		return json.Marshal(p.Text)
	case frontend.BoolParam:
		return json.Marshal(p.Bool)
	default:
		return json.Marshal(p.Number)
	}
}

func (r *report) printJSON(w io.Writer) error {
	return json.NewEncoder(w).Encode(r)
}

func (r *report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%dD model of %d nodes\n", *r.Dimension, r.Nodes)
	var sides []string
	for i, lo := range r.Bounds[:len(r.Bounds)/2] {
		sides = append(sides, strconv.FormatFloat(r.Bounds[*r.Dimension+i]-lo, 'g', 4, 64))
	}
	switch {
	case r.empty:
		text.WriteString("bounds: none, since no point is inside\n")
	case r.Bounds == nil:
		text.WriteString("bounds: endless\n")
	default:
		fmt.Fprintf(&text, "bounds: %s (about %s mm)\n", model.JoinNumbers(r.Bounds, ","), strings.Join(sides, " × "))
	}
	for _, p := range r.Params {
		fmt.Fprintf(&text, "param %s = %s", p.Name, p.Value)
		if p.Min != nil {
			fmt.Fprintf(&text, " in %g..%g", *p.Min, *p.Max)
		}
		text.WriteByte('\n')
	}
	if r.explanation != nil {
		text.WriteString(r.text())
	}
	return text.String()
}
