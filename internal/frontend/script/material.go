package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// giveMaterial replaces any materials within the shape, and leaves its colours.
func giveMaterial(in *interpreter, args []value) value {
	kind := material.Kind(needChoice(in, args[1], "material", material.Names()))
	roughness := args[2]
	if roughness == (nothing{}) {
		roughness = plain(float64(kind.Material().Roughness))
	}
	const hint = "it is a number from 0, for a mirror's finish, to 1"
	if _, isNumber := roughness.(number); !isNumber {
		in.report.Fail("roughness cannot be "+roughness.describe(), hint)
	}
	checkLimit(in, roughness, plain(0), false, "roughness cannot be {v}", hint)
	checkLimit(in, plain(1), roughness, false, "roughness cannot be {limit}", hint)
	m := in.builder.NewMaterial(kind, in.node(roughness))
	return in.mapShapes(args[0], func(s build.Shape) build.Shape {
		s.Material = m
		return s
	})
}

// needChoice gives the index of a string among some names, whatever its case.
func needChoice(in *interpreter, v value, what string, names []string) int {
	all := "there are " + strings.Join(names, ", ")
	if _, isText := v.(text); !isText {
		in.report.Fail(fmt.Sprintf("a %s is a name in quotes, not %s", what, v.describe()), all)
	}
	typed := in.needText(v)
	index := slices.Index(names, strings.ToLower(typed))
	if index < 0 {
		in.report.Fail(fmt.Sprintf("%.60q is not a %s", typed, what), cmp.Or(diag.DidYouMean(typed, slices.Values(names)), all))
	}
	return index
}
