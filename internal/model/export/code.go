package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/model/shadertoy"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/shaders"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Language is what source code is written in: a dialect, or a page for Shadertoy.
type Language struct {
	Name, Title, Extension string
	dialect                shaders.Dialect
}

// Shadertoy is a whole picture, and takes none of the options of a function.
var Shadertoy = Language{"shadertoy", "Shadertoy", ".frag", shaders.GLSL}

// Languages lists them all.
var Languages = func() (all []Language) {
	for _, d := range shaders.Dialects() {
		all = append(all, Language{d.String(), d.Title(), d.Extension(), d})
	}
	return append(all, Shadertoy)
}()

// Guards and Indices name each [shaders.Mode] and [shaders.IndexWidth].
var (
	Guards  = []string{shaders.Checked: "checked", shaders.Validate: "validate", shaders.Unchecked: "unchecked"}
	Indices = []string{shaders.U32: "u32", shaders.U64: "u64"}
)

// CodeOptions say what source code to write. Params and Optimizer are taken from the model.
type CodeOptions struct {
	Language Language
	shaders.Options
	// Arguments makes arguments of the parameters that can be.
	Arguments bool
}

// Code is a model as source.
type Code struct {
	shaders.Source
	Warnings []string

	inputs files.Inputs
}

// GenerateCode gives the code, or the reason why the language cannot hold the model.
func GenerateCode(ctx context.Context, m *model.Model, o CodeOptions) (code Code, err error) {
	code.inputs = m.Inputs
	if m, err = m.WithLinesAsFormulas(ctx); err != nil {
		return code, err
	}
	if o.Title != "" {
		o.Title = filepath.Base(o.Title) // a folder's name is not for whoever is given the code
	}
	if o.Language == Shadertoy {
		code.Text, err = shadertoy.Page(ctx, m, o.Title)
		return code, err
	}
	field := m.Program().Graph.Formula(m.Program().Solid.Field)
	o.Params, code.Warnings = paramsOf(m, varsOfTables(field), o.Arguments)
	o.Optimizer = m.Optimizer()
	code.Source, err = shaders.Compile(ctx, field, o.Language.dialect, o.Options)
	if err == nil && o.Name != "" && code.Name != o.Name {
		code.Warnings = append(code.Warnings, fmt.Sprintf("the function is called %s, since %.60q is not a name that every dialect allows", code.Name, o.Name))
	}
	return code, err
}

func paramsOf(m *model.Model, inTables []int, asArguments bool) (params []shaders.Param, warnings []string) {
	for i, p := range m.Params {
		param, reason := shaders.Param{Name: p.Name, Value: float32(p.Number)}, ""
		switch {
		case p.Kind != frontend.NumberParam:
			param.Name, reason = "", "it is not a number"
		case !p.IsVariable:
			reason = "its value steers the script"
		case slices.Contains(inTables, i):
			reason = "a grid's cells are computed from it"
		default:
			param.IsArgument = asArguments
		}
		params = append(params, param)
		if asArguments && reason != "" {
			warnings = append(warnings, fmt.Sprintf("the parameter %s is built in, and not an argument, since %s", p.Name, reason))
		}
	}
	return params, warnings
}

func varsOfTables(f expr.Formula) (vars []int) {
	for _, t := range f.Tables() {
		if varying, ok := t.(table.Varying); ok {
			vars = append(vars, varying.Vars()...)
		}
	}
	return vars
}

// Lines counts the lines of the text.
func (c Code) Lines() int { return strings.Count(c.Text, "\n") }

// DataPath is where the data goes, for code at path.
func DataPath(path string) string { return path + ".bin" }

// Write puts the text at path, and any data at its [DataPath], as little-endian float32: both or neither.
func (c Code) Write(ctx context.Context, path string) error {
	paths := []string{path}
	if c.Data != nil {
		paths = append(paths, DataPath(path))
	}
	if err := c.inputs.CheckOutputs(paths...); err != nil {
		return err
	}
	return files.WriteAll(ctx, paths, func(i int, w io.Writer) error {
		if i > 0 {
			return binary.Write(w, binary.LittleEndian, c.Data)
		}
		_, err := io.WriteString(w, c.Text)
		return err
	})
}
