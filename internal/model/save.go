package model

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model/figures"
	"github.com/zeroset3d/zeroset/render"
)

// GraphFormats are those that [Model.Save] takes.
var GraphFormats = []string{"vm", "json", "dot", "ir"}

// Save writes the whole model, or as "vm" only its field.
func (m *Model) Save(ctx context.Context, w io.Writer, format string) error {
	if !slices.Contains(GraphFormats, format) {
		return fmt.Errorf("a graph is saved as one of %s; not %q", strings.Join(GraphFormats, ", "), format)
	}
	if format == "vm" {
		return m.WriteVM(w)
	}
	o := frontend.SaveOptions{Format: format, Optimizer: m.optimizer}
	if format != "dot" {
		var slice *float64
		if m.Dimension == 2 {
			slice = new(float64)
		}
		extent, err := m.Extent(ctx, slice, render.Thorough)
		if err != nil {
			return err
		}
		if extent.Finite() {
			o.Bounds = figures.BoundsList(extent.Box, m.Dimension)
		}
	}
	return m.program.Save(ctx, w, o)
}
