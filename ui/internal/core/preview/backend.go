package preview

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/render"
)

// A gpuState says how far the GPU has got. It is opened, and its shaders compiled, on a goroutine
// of their own, and the CPU draws until then.
type gpuState struct {
	isStarted bool
	// device is set once it is ready, and err if it never will be.
	device *render.Device
	err    error
	// wanted is closed when the GPU is first asked for by name.
	wanted   chan struct{}
	isWanted bool
}

// A backendRace decides whether the CPU or the GPU draws one kind of picture, when the back end is auto.
type backendRace struct {
	gpuLeads bool
	// last is the latest such picture, and tried the latest that the other side has had a go at.
	last, tried timedDraw
	// refused is the latest that the GPU could not draw, and why.
	refused timedDraw
	reason  error
}

// A timedDraw is one picture, who drew it, and how long that took.
type timedDraw struct {
	scene Scene
	draft bool
	size  image.Point
	onGPU bool
	took  time.Duration
}

// isLike ignores the camera, so that a drag is not forever measuring, or failing again.
func (a timedDraw) isLike(b timedDraw) bool {
	return a.scene.subject == b.scene.subject && a.scene.size == b.scene.size && a.scene.display == b.scene.display
}

// SetBackend takes one of [model.Backends], from the next text on.
func (p *Preview) SetBackend(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.request.options.Backend = name
}

// wakeGPU starts on the GPU if the back end may use one. It is called under the lock.
func (p *Preview) wakeGPU(backend string) {
	g := &p.gpu
	if backend == "gpu" && !g.isWanted {
		g.isWanted = true
		close(g.wanted)
	}
	if g.isStarted || backend == "vm" || backend == "jit" {
		return
	}
	g.isStarted = true
	if p.config.OpenGPU == nil {
		g.err = errors.New("there is no GPU")
		return
	}
	p.group.Go(p.keepGPU)
}

// keepGPU holds the device until the preview is closed.
func (p *Preview) keepGPU() {
	defer parallel.Recover(p.config.OnPanic)
	var device *render.Device
	err := parallel.Guard(func() (err error) { // so that a panic becomes the fallback reason
		device, err = p.config.OpenGPU(p.open)
		return err
	})
	if err == nil {
		defer device.Close()
		if device.IsSoftware() { // it never wins, so it is not worth the compiling
			select {
			case <-p.gpu.wanted:
			case <-p.open.Done():
			}
		}
		err = device.Prepare(p.open)
	}
	p.mu.Lock()
	p.gpu.err = err
	if err == nil {
		p.gpu.device = device
	}
	p.mustRedraw = p.request.options.Backend == "gpu"
	p.signal()
	p.mu.Unlock()
	<-p.open.Done()
}

// A drawnBy names the back end that drew a picture, and says why if that is not the one that was chosen.
type drawnBy struct{ backend, fallbackReason string }

func (p *Preview) gpuNow() (backend string, device *render.Device, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	backend = cmp.Or(p.request.options.Backend, "auto")
	p.wakeGPU(backend)
	if p.gpu.device != nil && (backend == "gpu" || backend == "auto" && !p.gpu.device.IsSoftware()) {
		device = p.gpu.device
	}
	return backend, device, p.gpu.err
}

// paint draws with the chosen back end, or if the GPU cannot, with the CPU. It keeps p.drawnBy up to date.
func (p *Preview) paint(ctx context.Context, c *backendRace, scene Scene, style render.Style, img *image.RGBA) error {
	backend, device, failure := p.gpuNow()
	this := timedDraw{scene: scene, draft: style.Draft, size: img.Rect.Size()}
	draw := func(device *render.Device) error {
		start := time.Now()
		p.renderer.Use(device)
		err := scene.Draw(ctx, p.renderer, style, img)
		this.onGPU, this.took = device != nil, time.Since(start)
		if err == nil {
			c.last = this
		}
		return err
	}
	wantsGPU := backend == "gpu" || device != nil && c.gpuLeads
	if wantsGPU && device != nil {
		if !this.isLike(c.refused) {
			p.drawnBy = drawnBy{backend: "gpu"}
			err := draw(device)
			if err == nil || ctx.Err() != nil {
				return err
			}
			c.refused, c.reason, c.gpuLeads = this, err, false
		}
		failure = c.reason
	}
	p.drawnBy = drawnBy{backend: scene.Model().Backend()}
	if wantsGPU && failure != nil {
		p.drawnBy.fallbackReason = "Drawn on the CPU: " + failure.Error()
	} else if wantsGPU {
		p.drawnBy.fallbackReason = "Drawn on the CPU until the GPU is ready"
	}
	return draw(nil)
}

// runRaces lets the side that did not draw the latest pictures try them, unseen, for a little less time than they took.
func (p *Preview) runRaces(ctx context.Context) {
	backend, device, _ := p.gpuNow()
	if backend != "auto" || device == nil {
		return
	}
	for i := range p.races {
		c := &p.races[i]
		if c.last.scene.subject != p.drawn.subject || c.last.isLike(c.tried) || c.last.isLike(c.refused) {
			continue
		}
		p.renderer.Use(device)
		if c.last.onGPU {
			p.renderer.Use(nil)
		}
		wins := p.beats(ctx, c.last)
		wins = wins || p.beats(ctx, c.last) // the first try may have had to find memory
		if ctx.Err() != nil {
			return
		}
		c.tried, c.gpuLeads = c.last, c.last.onGPU != wins
	}
}

// beats reports whether the renderer draws a picture at least a tenth faster than it was drawn before.
func (p *Preview) beats(ctx context.Context, a timedDraw) bool {
	img := image.NewRGBA(image.Rectangle{Max: a.size})
	ctx, stop := context.WithTimeout(ctx, a.took*9/10)
	defer stop()
	return a.scene.Draw(ctx, p.renderer, render.Style{Draft: a.draft, OnFirstPass: func() {}}, img) == nil && ctx.Err() == nil
}
