package exporting

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

// A Source is the choices for source code.
type Source export.CodeOptions

// Code generates it.
func (c Source) Code(ctx context.Context, live *model.Compilation) (export.Code, error) {
	m, err := live.Model(ctx)
	if err != nil {
		return export.Code{}, err
	}
	return export.GenerateCode(ctx, m, export.CodeOptions(c))
}

// Forecast says in a line what the export would give.
func (c Source) Forecast(ctx context.Context, live *model.Compilation) (string, error) {
	code, err := c.Code(ctx, live)
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("%d lines of %s", code.Lines(), c.Language.Title)
	if code.Data != nil {
		text += fmt.Sprintf(", and %d numbers in a .bin file beside them", len(code.Data))
	}
	if len(code.Warnings) > 0 {
		text += "; " + code.Warnings[0]
	}
	return text, nil
}

// Work writes the code, and any tables beside it.
func (c Source) Work(live *model.Compilation, path string) Work {
	return func(ctx context.Context, _ func(float64)) (Report, error) {
		code, err := c.Code(ctx, live)
		if err != nil {
			return Report{}, err
		}
		report := Report{Summary: fmt.Sprintf("%d lines", code.Lines()), Warnings: code.Warnings}
		if code.Data != nil {
			report.Summary += ", and its tables in " + filepath.Base(export.DataPath(path))
		}
		return report, code.Write(ctx, path)
	}
}
