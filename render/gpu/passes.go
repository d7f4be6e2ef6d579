//go:build cgo

package gpu

import (
	"context"
	"embed"
	"fmt"
	"strings"

	"github.com/zeroset3d/zeroset/internal/codegen"
	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/internal/eval/lighting"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A pass is a shader that gives each texel of an image from other images. It only gathers, so it
// can run as a fragment shader or a compute shader.
type pass struct {
	// name is that of its file, which says what it does.
	name string
	// machine is nil if it runs no routine.
	machine *machine
	// targets are the images that it may draw.
	targets []imageName
}

var (
	cullPass      = &pass{"cull", &intervals, []imageName{bricks, subbricks}}
	marchPass     = &pass{"march", &values, []imageName{hits}}
	mendPass      = &pass{"mend", nil, []imageName{hits}}
	slicesPass    = &pass{"slices", nil, []imageName{shorts}}
	gradientsPass = &pass{"gradients", &duals, []imageName{colors}}
	narrowPass    = &pass{"narrow", &values, []imageName{depths}}
	normalPass    = &pass{"normal", &duals, []imageName{normals}}
	occludePass   = &pass{"occlude", nil, []imageName{normals}}
	blurPass      = &pass{"blur", nil, []imageName{normals}}
	overhangPass  = &pass{"overhang", nil, []imageName{tints}}
	markPass      = &pass{"mark", &duals, []imageName{tints}}
	lightPass     = &pass{"light", &values, []imageName{colors}}
	insidePass    = &pass{"inside", &values, []imageName{shorts}}
	paintPass     = &pass{"paint", &values, []imageName{colors}}
	samplesPass   = &pass{"samples", &duals, []imageName{samples}}

	passes = []*pass{
		cullPass, marchPass, mendPass, slicesPass, gradientsPass, narrowPass, normalPass, occludePass, blurPass,
		overhangPass, markPass, lightPass, insidePass, paintPass, samplesPass,
	}
)

// A machine runs routines on some type of value.
type machine struct {
	// name is that of the file with the type.
	name string
	// apply is the GLSL for an op on a and b.
	apply func(op expr.Op, a, b string) string
	// result is that for a step's result, given r.
	result string
}

var (
	values = machine{"values", func(op expr.Op, a, b string) string {
		return fmt.Sprintf("vec4(op_%[1]v(%[2]s.x, %[3]s.x), op_%[1]v(%[2]s.y, %[3]s.y), op_%[1]v(%[2]s.z, %[3]s.z), op_%[1]v(%[2]s.w, %[3]s.w))", op, a, b)
	}, "r"}
	duals     = machine{"duals", func(op expr.Op, a, b string) string { return fmt.Sprintf("dual_%v(%s, %s)", op, a, b) }, "r"}
	intervals = machine{"intervals", func(op expr.Op, a, b string) string {
		if !strings.Contains(glsl("intervals"), fmt.Sprintf(" interval_%v(", op)) {
			return "everything()"
		}
		return fmt.Sprintf("interval_%v(%s, %s)", op, a, b)
	}, "tidied(r)"}
)

func (m *machine) source() string {
	const constants = "const int REGISTERS = %d, FIRST_OUTPUT = %d;\nconst uint NONE = %du, COMMON = %du, LOOKUP = %du, END = %du;\n"
	return codegen.InterpreterGLSL() + glsl(m.name) +
		fmt.Sprintf(constants, gpuplan.Registers, gpuplan.FirstOutput, gpuplan.None, gpuplan.Common, gpuplan.Lookup, gpuplan.End) +
		m.function("applyCommon", 0, int(gpuplan.Common)) + m.function("applyRare", int(gpuplan.Common), len(gpuplan.Operations)) +
		glsl("machine")
}

// function applies the codes from first up to end.
func (m *machine) function(name string, first, end int) string {
	return fmt.Sprintf("Value %s(uint code, Value a, Value b) {\nValue r;\n%sreturn %s;\n}\n", name, m.branches(first, end), m.result)
}

// branches is a tree of ifs, which is a sixth faster than a switch on NVIDIA's cards.
func (m *machine) branches(first, end int) string {
	if middle := (first + end) / 2; middle > first {
		return fmt.Sprintf("if (code < %du) {\n%s} else {\n%s}\n", middle, m.branches(first, middle), m.branches(middle, end))
	}
	switch o := gpuplan.Operations[first]; {
	case o.Op == expr.Const:
		return "r = b;\n"
	case o.IsReversed:
		return "r = " + m.apply(o.Op, "b", "a") + ";\n"
	default:
		return "r = " + m.apply(o.Op, "a", "b") + ";\n"
	}
}

// A shader is a pass, with or without the code that reads tables, which is most of the time that it takes to compile.
type shader struct {
	*pass
	readsTables bool
}

// source is all but its version and its main function.
func (p shader) source() string {
	text := glsl("plan") + glsl("surface")
	if p.readsTables {
		text += "#define READS_TABLES\n"
	}
	if p.machine != nil {
		text += p.machine.source()
	}
	if p.pass == lightPass {
		text += codegen.Function{Name: "lit", Formula: lighting.Lit(), Arguments: lighting.Arguments}.GLSL(context.Background())
	}
	return text + glsl(p.name)
}

//go:embed glsl
var glslFiles embed.FS

func glsl(name string) string {
	text, _ := glslFiles.ReadFile("glsl/" + name + ".glsl") // a wrong name fails to compile
	return string(text) + "\n"
}
