//go:build cgo

package gpu

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// use makes a pass the current program, compiling it the first time.
func (d *driver) use(wanted *pass) {
	p := shader{wanted, d.needsTables && wanted.machine != nil}
	if program := cmp.Or(d.programs[p], d.programs[shader{wanted, true}]); program != 0 {
		gl.UseProgram(program)
		return
	}
	d.compiles.Add(1)
	sources := map[uint32]string{gl.COMPUTE_SHADER: "#version 430 core\n" + p.source() + glsl("compute")}
	if !d.hasCompute {
		const version = "#version 330 core\n"
		sources = map[uint32]string{gl.VERTEX_SHADER: version + glsl("vertex"), gl.FRAGMENT_SHADER: version + p.source() + glsl("fragment")}
	}
	program, err := link(sources)
	if err != nil {
		d.fail(fmt.Errorf("the GPU's driver cannot compile the shader %s: %w", p.name, err))
		return
	}
	gl.UseProgram(program)
	for unit, name := range samplerNames {
		gl.Uniform1i(gl.GetUniformLocation(program, gl.Str(name+"\x00")), int32(unit))
	}
	d.programs[p] = program
}

func link(sources map[uint32]string) (uint32, error) {
	program, isOK := gl.CreateProgram(), int32(gl.FALSE)
	if program == 0 {
		return 0, errLost
	}
	failure := func(object uint32, getLog func(uint32, int32, *int32, *uint8)) (uint32, error) {
		var log [400]uint8
		getLog(object, int32(len(log)), nil, &log[0])
		gl.DeleteProgram(program)
		firstLine, _, _ := strings.Cut(gl.GoStr(&log[0]), "\n")
		return 0, fmt.Errorf("%s", firstLine)
	}
	for stage, source := range sources {
		id := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(id, 1, text, nil)
		free()
		gl.CompileShader(id)
		gl.AttachShader(program, id)
		gl.DeleteShader(id) // it lasts as long as the program
		gl.GetShaderiv(id, gl.COMPILE_STATUS, &isOK)
		if isOK == gl.FALSE {
			return failure(id, gl.GetShaderInfoLog)
		}
	}
	gl.LinkProgram(program)
	gl.GetProgramiv(program, gl.LINK_STATUS, &isOK)
	if isOK == gl.FALSE {
		return failure(program, gl.GetProgramInfoLog)
	}
	return program, nil
}
