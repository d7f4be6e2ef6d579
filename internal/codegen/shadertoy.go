package codegen

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// MaxShadertoyWords is the most data that a page holds. It has no buffers, so words are kept four
// to a vector, which is as many as fit in the 64 kB of a constant array.
const MaxShadertoyWords = 4 * 4096

// A Function is a formula of x, y and z. One output gives a float, and three a vec3.
type Function struct {
	Name    string
	Formula expr.Formula
	// Arguments name its variables, which come after those.
	Arguments []string
}

// ForShadertoy writes functions of x, y and z in GLSL. They share their helpers and their tables,
// whose names start with zs_.
func ForShadertoy(ctx context.Context, title string, functions []Function) (string, error) {
	formulas := make([]expr.Formula, len(functions))
	for i, f := range functions {
		formulas[i] = plain(f.Formula)
	}
	tables, err := storeOf(ctx, formulas...)
	if err != nil {
		return "", err
	}
	if len(tables.words) > MaxShadertoyWords {
		return "", fmt.Errorf("the model's text, pictures, drawings, meshes and fillets take %d numbers, and a Shadertoy page holds %d; GLSL can read them from a texture",
			len(tables.words), MaxShadertoyWords)
	}
	u := newUnit(GLSL, "zs_")
	u.add(Model{Title: title}.introduction(GLSL) + "\n// Paste it into the Image tab of a new shader on Shadertoy.")
	u.declareVectors(tables.words)
	for i, f := range functions {
		f.Formula = formulas[i]
		u.defineGLSL(ctx, f, tables)
	}
	return u.String(), ctx.Err()
}

// GLSL writes a function that reads no table. The names of its helpers start with its own.
func (f Function) GLSL(ctx context.Context) string {
	u := newUnit(GLSL, f.Name+"_")
	u.defineGLSL(ctx, f, store{})
	return u.String()
}

func (u *unit) defineGLSL(ctx context.Context, f Function, tables store) {
	names, taken, arguments := slices.Concat(axes, f.Arguments), namespace{}, maps.Collect(slices.All(f.Arguments))
	for _, name := range names {
		taken[name] = true
	}
	result := map[int]string{1: "float", 3: "vec3"}[len(f.Formula.Outputs)]
	u.add(fmt.Sprintf("%s %s(float %s) {\n%s\n}", result, f.Name, strings.Join(names, ", float "), u.body(ctx, f.Formula, tables, arguments, taken, false)))
}

func (u *unit) declareVectors(words []float32) {
	if len(words) == 0 {
		return
	}
	var vectors []string
	for i := 0; i < len(words); i += 4 {
		var parts [4]phrase
		for k := range parts {
			parts[k] = u.finite(words[min(i+k, len(words)-1)])
		}
		vectors = append(vectors, indent+call("vec4", parts[:]...).text)
	}
	name, fetch := u.global("data"), u.global("word")
	u.add(fmt.Sprintf("// The model's tables.\nconst vec4 %s[%d] = vec4[](\n%s\n);", name, len(vectors), strings.Join(vectors, ",\n")))
	u.add(fmt.Sprintf("float %s(int i) { return %s[i >> 2][i & 3]; }", fetch, name))
	u.word = func(i phrase) phrase { return call(fetch, i) }
}
