//go:build cgo

package gpu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var (
	errClosed = errors.New("the GPU has been closed")
	errLost   = errors.New("the GPU's context was lost")
)

// A driver is a gpuplan.Driver. OpenGL belongs to a thread, so one goroutine runs all its jobs.
type driver struct {
	name     string
	jobs     chan func()
	close    func()
	closed   chan struct{}
	compiles atomic.Int32

	// The rest belongs to that goroutine.
	// hasCompute says that passes run as compute shaders, which some cards run far faster than fragments.
	hasCompute                bool
	largestImage, largestList int
	// stepsPerCall is how much work is short enough for one call.
	stepsPerCall float64
	programs     map[shader]uint32
	memory
	settings settings
	// tables are those in the buffer.
	tables      []expr.Table
	needsTables bool

	// A job goes on after an error, but does nothing more.
	ctx context.Context
	err error
}

func newDriver(c Context) (*driver, error) {
	d := &driver{jobs: make(chan func()), closed: make(chan struct{}), programs: map[shader]uint32{}, ctx: context.Background()}
	closing, started := make(chan struct{}), make(chan error)
	d.close = sync.OnceFunc(func() { close(closing) })
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(d.closed)
		defer c.Release()
		err := parallel.Guard(func() error { return d.start(c) })
		for started <- err; err == nil; {
			select {
			case job := <-d.jobs:
				job()
			case <-closing:
				return
			}
		}
	}()
	return d, <-started
}

// The binding keeps one set of functions for all contexts.
var binding struct {
	once sync.Once
	err  error
}

func (d *driver) start(c Context) error {
	if err := c.MakeCurrent(); err != nil {
		return err
	}
	binding.once.Do(func() { binding.err = gl.InitWithProcAddrFunc(c.ProcAddress) })
	if binding.err != nil {
		return fmt.Errorf("OpenGL lacks the function %w", binding.err)
	}
	number := func(name uint32) int {
		var v int32
		gl.GetIntegerv(name, &v)
		return int(v)
	}
	version := 10*number(gl.MAJOR_VERSION) + number(gl.MINOR_VERSION)
	if version < 33 {
		return fmt.Errorf("OpenGL is at version %d.%d, and 3.3 is needed", version/10, version%10)
	}
	d.name, d.hasCompute = gl.GoStr(gl.GetString(gl.RENDERER)), version >= 43
	d.largestImage, d.largestList = number(gl.MAX_TEXTURE_SIZE), number(gl.MAX_TEXTURE_BUFFER_SIZE)
	d.allocate()
	return cmp.Or(d.err, glError())
}

// do runs a job, and waits for it.
func (d *driver) do(ctx context.Context, job func()) error {
	done := make(chan error, 1)
	run := func() {
		done <- parallel.Guard(func() error {
			d.ctx, d.err = ctx, nil
			job()
			if err := glError(); err != nil {
				d.tables = nil // they may not have arrived
				return err
			}
			return d.err
		})
	}
	select {
	case d.jobs <- run:
		return <-done
	case <-d.closed:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ok reports whether the job is still worth doing.
func (d *driver) ok() bool {
	d.fail(d.ctx.Err())
	return d.err == nil
}

func (d *driver) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

func glError() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.CONTEXT_LOST:
		return errLost
	case gl.OUT_OF_MEMORY:
		return errors.New("the GPU is out of memory")
	default:
		return fmt.Errorf("OpenGL gave error %#x", code)
	}
}

func (d *driver) Name() string { return d.name }

var softwareNames = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|swrast|\bswr\b|software|basic render|gdi generic`)

func (d *driver) IsSoftware() bool { return softwareNames.MatchString(d.name) }

func (d *driver) Compiles() int { return int(d.compiles.Load()) }

// Prepare takes a turn for each shader, so that it can be cancelled between them.
func (d *driver) Prepare(ctx context.Context) error {
	for _, p := range passes {
		if err := d.do(ctx, func() { d.warmUp(p) }); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) Close() {
	d.close()
	<-d.closed
}
