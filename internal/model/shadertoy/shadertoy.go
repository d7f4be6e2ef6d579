// Package shadertoy writes a model as a whole picture: the text of a Shadertoy image, with a camera,
// lamps and the model's colours. It is GLSL ES 3.00, and needs no input channel.
//
// The model's functions come from internal/codegen, and after them stands solid.glsl or flat.glsl.
package shadertoy

import (
	"context"
	"embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/codegen"
	"github.com/zeroset3d/zeroset/internal/eval/lighting"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// A ray takes from fewestSteps to mostSteps across the model, and more only for a thin plate.
	fewestSteps, mostSteps = 600, 4000
	// smoothBelow is the size of the models that get several samples a pixel, unless they read a table.
	smoothBelow = 1000
)

//go:embed *.glsl
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"float": literal,
		"vec2":  func(v [3]float64) string { return fmt.Sprintf("vec2(%s, %s)", literal(v[0]), literal(v[1])) },
		"vec3": func(v [3]float64) string {
			return fmt.Sprintf("vec3(%s, %s, %s)", literal(v[0]), literal(v[1]), literal(v[2]))
		},
	}).ParseFS(templateFiles, "*.glsl"))
})

func literal(v float64) string {
	text := strconv.FormatFloat(v, 'g', -1, 32)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// Page writes m with its parameters at their values. The title says where it came from.
func Page(ctx context.Context, m *model.Model, title string) (string, error) {
	program := m.Program()
	var functions []codegen.Function
	add := func(name string, l frontend.Layer) {
		functions = append(functions,
			codegen.Function{Name: name, Formula: baked(m, l.Field)},
			codegen.Function{Name: name + "_color", Formula: baked(m, l.Color[:]...)})
	}
	file, view := "solid.glsl", solidView
	if m.Dimension == 3 {
		add("model", program.Solid)
		functions = append(functions, materialFunctions(m)...)
		functions = append(functions, codegen.Function{Name: "lit", Formula: lighting.Lit(), Arguments: lighting.Arguments})
	} else {
		file, view = "flat.glsl", flatView
		if program.Fill != nil {
			add("model", *program.Fill)
		}
		for i, curve := range program.Curves {
			add("curve"+strconv.Itoa(i), curve)
		}
	}
	text, err := codegen.ForShadertoy(ctx, title, functions)
	if err != nil {
		return "", err
	}
	v, err := view(ctx, m)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	err = templates().ExecuteTemplate(&page, file, v)
	return text + "\n" + page.String(), err
}

func materialFunctions(m *model.Model) []codegen.Function {
	g := expr.NewGraph()
	kind, roughness := g.Formula(g.Const(float32(material.Plastic))), g.Formula(g.Const(material.Plastic.Material().Roughness))
	if solid := m.Program().Solid; solid.HasMaterial {
		kind, roughness = baked(m, solid.Material[0]), baked(m, solid.Material[1])
	}
	return []codegen.Function{{Name: "model_material", Formula: kind}, {Name: "model_roughness", Formula: roughness}}
}

// baked is some nodes of the model, with numbers in place of its parameters.
func baked(m *model.Model, outputs ...expr.ID) expr.Formula {
	vars := m.Program().Vars()
	return m.Optimizer().Optimize(m.Program().Graph.Formula(outputs...).Rewrite(func(g *expr.Graph, _ expr.ID, n expr.Node) expr.ID {
		switch n.Op {
		case expr.Var:
			return g.Const(vars[n.Index()])
		case expr.Data:
			return g.Data(table.Bind(g.Table(n), vars))
		}
		return g.Add(n)
	}))
}

// A view is what the templates read.
type view struct {
	render.Box
	render.Ball
	render.Camera
	Lipschitz, SurfaceGradient float64
	Steps, Samples             int
	Key                        [3]float64

	Fill   bool
	Curves int
}

func flatView(ctx context.Context, m *model.Model) (view, error) {
	extent, err := m.Extent(ctx, new(0.0), render.Thorough)
	return view{Box: extent.PlotBox(), Fill: m.Fill != nil, Curves: len(m.Curves)}, err
}

func solidView(ctx context.Context, m *model.Model) (view, error) {
	solid, err := m.Bounded(ctx, nil, render.Thorough)
	if err != nil {
		return view{}, err
	}
	v := view{Box: solid.Box, Ball: solid.Ball, Camera: render.Camera{Azimuth: m.View().Azimuth, Elevation: m.View().Elevation}, Samples: 1, Key: geom.Of(lighting.Key).Array()}
	if p := m.Program(); m.Nodes < smoothBelow && p.Graph.Formula(p.Solid.Field).Tables() == nil {
		v.Samples = 2
	}
	size := solid.Size()
	v.Steps = int(max(math.Min(4*v.Radius/min(size[0], size[1], size[2]), mostSteps), fewestSteps))
	if !solid.Endless { // so that rays start outside, and find the model's own faces
		for axis := range 3 {
			v.Lo[axis], v.Hi[axis] = v.Lo[axis]-v.Radius/500, v.Hi[axis]+v.Radius/500
		}
	}
	v.Lipschitz, v.SurfaceGradient, err = estimateGradients(ctx, m.Solid.Field, v.Box)
	return v, err
}
