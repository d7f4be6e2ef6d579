package shape

import (
	"context"
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/model/export"
	"github.com/zeroset3d/zeroset/shaders"
)

// EmitOptions say what source code to write. By default it is just the function model, with the parameters built in.
type EmitOptions struct {
	// Arguments makes arguments of the parameters, after x, y and z. There is a warning for each that cannot be one.
	Arguments bool

	// The rest are as in [shaders.Options].
	Name                       string
	Gradient, FastMath, Kernel bool
	Mode                       shaders.Mode
	Index                      shaders.IndexWidth
}

// Emit writes the field as a function in C or a shading language. Package shaders says how its results may differ.
func (m *Model) Emit(ctx context.Context, dialect shaders.Dialect, options *EmitOptions) (_ shaders.Source, warnings []string, err error) {
	i, o := slices.Index(shaders.Dialects(), dialect), orZero(options)
	if i < 0 {
		return shaders.Source{}, nil, fmt.Errorf("there is no dialect %d", dialect)
	}
	code, err := export.GenerateCode(ctx, m.compiled, export.CodeOptions{
		Language: export.Languages[i], Arguments: o.Arguments,
		Options: shaders.Options{Name: o.Name, Gradient: o.Gradient, FastMath: o.FastMath, Kernel: o.Kernel, Mode: o.Mode, Index: o.Index},
	})
	return code.Source, code.Warnings, err
}

// Shadertoy writes a whole shader that draws the model, with its colours, a camera and a light.
func (m *Model) Shadertoy(ctx context.Context) (string, error) {
	code, err := export.GenerateCode(ctx, m.compiled, export.CodeOptions{Language: export.Shadertoy})
	return code.Text, err
}
