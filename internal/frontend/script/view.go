package script

import (
	"github.com/zeroset3d/zeroset/internal/base/studio"
)

func viewBuiltins() map[string]*builtin {
	return map[string]*builtin{
		"view": takes("azimuth elevation target size distance ortho lighting", stateView,
			plain(studio.Default.Azimuth), plain(studio.Default.Elevation), nothing{}, nothing{}, nothing{}, boolean(false), text(studio.Studio.String())),
	}
}

// stateView replaces any earlier view. That of a file that is used is checked and left out, as its shapes are.
func stateView(in *interpreter, args []value) value {
	v := studio.View{Azimuth: in.needFinite(args[0]), Elevation: in.needFinite(args[1])}
	if v.HasTarget = args[2] != (nothing{}); v.HasTarget {
		target := in.needList(args[2])
		if len(target) < 2 || len(target) > 3 {
			in.report.Fail("a target is two or three numbers, not "+args[2].describe(), "for example: view(target: [0, 0, 20])")
		}
		for axis, coordinate := range target {
			v.Target[axis] = in.needFinite(coordinate)
		}
	}
	length := func(given value, name string) float64 {
		if given == (nothing{}) {
			return 0
		}
		checkPositive(in, given, name)
		return in.needFinite(given)
	}
	v.Size, v.Distance = length(args[3], "size"), length(args[4], "distance")
	ortho, ok := args[5].(boolean)
	if !ok {
		in.report.Fail("ortho is true or false, not "+args[5].describe(), "true turns off perspective")
	}
	v.Ortho, v.Lighting = bool(ortho), studio.Lighting(needChoice(in, args[6], "lighting", studio.Names()))
	if err := v.Check(); err != nil {
		in.report.Fail(err.Error(), "for example: view(azimuth: 30, elevation: 20, target: [0, 0, 10], size: 80)")
	}
	if in.openUses == 0 {
		in.env.Stated.View = &v
	}
	return nothing{}
}
