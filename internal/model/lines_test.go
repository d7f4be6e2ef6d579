package model_test

import (
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/export"
)

func TestLongLinesAreWrittenAsFormulasWhereTablesWouldLoseSomething(t *testing.T) {
	const points = "for i in range(300) { r * [cos(i / 50), sin(i / 50)] }"
	for _, shape := range []string{"polygon(" + points + ")", "stroke(" + points + ", 1)", "tube(" + points + ", 1)"} {
		for start, format := range map[string]string{"r = 20; ": "vm", "param r = 20; ": "ir"} {
			m, err := model.Compile(t.Context(), frontend.Source{Text: start + shape}, model.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if m.Solid.Field.Tape().Len() > 20 {
				t.Errorf("%s is drawn as a formula", start+shape)
			}
			var saved strings.Builder
			err = m.Save(t.Context(), &saved, format)
			// A long polygon's formula depends on the values of its points, so they always steer.
			isFixed := strings.Contains(saved.String(), "lookup")
			if err != nil || isFixed != (format == "ir" && strings.HasPrefix(shape, "polygon")) {
				t.Errorf("%s as %s: got %v, and %.300s", start+shape, format, err, saved.String())
			}
			code, err := export.GenerateCode(t.Context(), m, export.CodeOptions{Language: export.Languages[0], Arguments: true})
			if err != nil || len(code.Warnings) > 0 != isFixed {
				t.Errorf("%s as code: got %v and %q", start+shape, err, code.Warnings)
			}
		}
	}
}
