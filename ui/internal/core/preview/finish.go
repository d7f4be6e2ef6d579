package preview

import (
	"context"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// finish starts on the exact model, if the scene has a draft of the latest edit. That has a goroutine of its own, so that the
// camera can move meanwhile. The next edit cancels it, but the tables that it has made by then stay in the cache.
func (p *Preview) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	r := p.request
	if p.subjectEdit != r.edit || !p.scene.isDrawable() || !p.scene.Model().Program().IsDraft || p.finishing == r.compilation {
		return
	}
	ctx, stop := context.WithCancel(p.open)
	p.finishing, p.stopFinishing = r.compilation, stop
	p.group.Go(func() {
		defer stop()
		defer parallel.Recover(p.config.OnPanic)
		_, _ = r.compilation.Outcome(ctx) // it remembers, and the loop reports
		p.mu.Lock()
		defer p.mu.Unlock()
		if ctx.Err() == nil {
			p.pending = true
			p.signal()
		}
	})
}
