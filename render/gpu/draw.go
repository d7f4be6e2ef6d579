//go:build cgo

package gpu

import (
	"errors"
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/zeroset3d/zeroset/internal/eval/gpuplan"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const (
	// groupSide is that of a compute shader's work group.
	groupSide = 8
	// longestCall bounds the time of one draw call, if every texel did all the work that it could. Most
	// calls take a hundredth of it. Windows resets a card that takes two seconds.
	longestCall = 500 * time.Millisecond
)

var errCutShort = errors.New("the model is too large for this GPU's driver, which cut a shader's loops short")

// draw runs a pass over an image, in strips that are short enough. Cost is
// the most steps that a texel may take.
func (d *driver) draw(p *pass, target imageName, size image.Point, cost int) {
	const overhead = 50
	id := d.spare(target, size)
	if d.ok() {
		d.use(p)
	}
	if !d.ok() {
		return
	}
	if d.hasCompute {
		gl.BindImageTexture(0, id, 0, false, 0, gl.WRITE_ONLY, target.format().internal)
	} else {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, id, 0)
	}
	rows := groupSide * int(min(max(d.stepsPerCall/float64(groupSide*size.X*(cost+overhead)), 1), float64(size.Y)))
	for y := 0; y < size.Y && d.ok(); y += rows {
		d.call(image.Rect(0, y, size.X, min(y+rows, size.Y)))
	}
	d.swap(target)
}

// call draws one strip and waits for it, so that a cancelled picture leaves no work behind.
func (d *driver) call(area image.Rectangle) {
	d.settings.area = [4]int32{int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y)}
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(d.settings)), unsafe.Pointer(new(d.settings)), gl.STREAM_DRAW)
	if d.hasCompute {
		gl.DispatchCompute(uint32(ceilDiv(area.Dx(), groupSide)), uint32(ceilDiv(area.Dy(), groupSide)), 1)
		gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
		gl.Finish()
		return
	}
	gl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	gl.BeginQuery(gl.SAMPLES_PASSED, d.query)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	gl.EndQuery(gl.SAMPLES_PASSED)
	drawn := uint32(noAnswer)
	gl.GetQueryObjectuiv(d.query, gl.QUERY_RESULT, &drawn)
	d.checkAnswer(drawn, uint32(area.Dx()*area.Dy()))
}

// noAnswer is left in place by a context that has gone.
const noAnswer = 1<<32 - 1

func (d *driver) checkAnswer(answer, right uint32) {
	d.fail(glError())
	switch answer {
	case right:
	case noAnswer:
		d.fail(errLost)
	default:
		d.fail(errCutShort)
	}
}

func (d *driver) clearReport() {
	if d.hasCompute {
		gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, 0, d.report)
		gl.BufferData(gl.SHADER_STORAGE_BUFFER, 4, unsafe.Pointer(new(uint32)), gl.DYNAMIC_READ)
	}
}

// checkReport asks whether any compute shader was cut short.
func (d *driver) checkReport() {
	if d.hasCompute && d.ok() {
		answer := uint32(noAnswer)
		gl.GetBufferSubData(gl.SHADER_STORAGE_BUFFER, 0, 4, unsafe.Pointer(&answer))
		d.checkAnswer(answer, 0)
	}
}

const trialSteps = 256

// loadTrial loads a plan of one tile that is all behind every pixel, up to a size.
func (d *driver) loadTrial(side int) {
	across := ceilDiv(side, gpuplan.TileSide)
	p := &gpuplan.Plan{Across: across, Tiles: []gpuplan.Tile{{}}, Routines: []gpuplan.Routine{{Cost: trialSteps}}, Tables: d.tables}
	for range across * across {
		p.Columns = append(p.Columns, gpuplan.Column{Count: 1})
	}
	for i := range trialSteps {
		code := gpuplan.CodeOf(gpuplan.Operation{Op: [...]expr.Op{expr.Add, expr.Max, expr.Sin, expr.Mul}[i%4]})
		p.Steps = append(p.Steps, gpuplan.Step{Code: code, From: gpuplan.None, With: 1, To: gpuplan.FirstOutput})
	}
	p.Steps = append(p.Steps, gpuplan.LastStep)
	d.load(p, gpuplan.NoProjection, gpuplan.Grid{{0}, {0}, {0}})
}

// calibrate times more and more work, once, to find how much a call may have.
func (d *driver) calibrate() {
	const enough, largest = 2 * time.Millisecond, 1024
	if d.stepsPerCall != 0 {
		return
	}
	d.stepsPerCall = 1 << 40
	d.loadTrial(largest)
	var rate float64
	for side, took := 2*groupSide, time.Duration(0); side <= largest && took < enough; side *= 2 {
		took = time.Hour
		for range 3 { // the first two may compile and allocate
			start := time.Now()
			d.draw(paintPass, colors, image.Pt(side, side), trialSteps)
			took = max(min(took, time.Since(start)), time.Microsecond)
		}
		rate = float64(side*side*trialSteps) / took.Seconds()
	}
	d.stepsPerCall = rate * longestCall.Seconds()
	if !d.ok() {
		d.stepsPerCall = 0
	}
}

// warmUp compiles a pass and runs it, since drivers put off some of the work until then.
func (d *driver) warmUp(p *pass) {
	d.loadTrial(groupSide)
	d.needsTables = true // so that it will do for any model
	for _, target := range p.targets {
		d.draw(p, target, image.Pt(groupSide, groupSide), trialSteps)
	}
}
