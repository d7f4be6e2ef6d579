package preview

import (
	"context"
	"time"

	"github.com/zeroset3d/zeroset/render"
)

// Slide gives a parameter a number, which holds until the next text, and returns the number of
// this edit. The script runs again only if it has to, and the camera does not follow the model.
func (p *Preview) Slide(name string, number float64) (edit int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.request.slide(name, number)
	p.pending, p.isCurrent = true, false
	p.pausing.stop()
	p.gliding.stop()
	p.stopRefining()
	p.stopFinishing()
	p.signal()
	return p.request.edit
}

// Override replaces the options' Set, from the next edit on. The map must not change afterwards.
func (p *Preview) Override(set map[string]string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.request.options.Set = set
}

func (p *Preview) isSliding() bool { return p.request.sliders != nil }

// drawSlid draws a coarse picture, and then waits a little for the next number, so that a slider's
// pictures are all alike, and do not shimmer.
func (p *Preview) drawSlid(ctx, refining context.Context, scene Scene) error {
	const rest = 80 * time.Millisecond
	err := p.drawCoarse(ctx, scene, render.Style{Draft: scene.is3D()}, &p.sliding)
	p.finish() // which need not wait
	select {
	case <-refining.Done():
	case <-time.After(rest):
	}
	return err
}
