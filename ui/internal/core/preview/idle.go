package preview

import (
	"context"
	"fmt"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// offerIdleTime races the back ends, calls OnIdle and takes any photograph, if the latest text's picture is finished, and nothing is waiting.
func (p *Preview) offerIdleTime(ctx context.Context) {
	p.mu.Lock()
	isIdle := len(p.wake) == 0 && p.subjectEdit == p.request.edit && p.scene == p.drawn && p.quality == Refined
	if isIdle {
		ctx, p.stopIdling = context.WithCancel(ctx)
	}
	p.mu.Unlock()
	if !isIdle {
		return
	}
	if err := parallel.Guard(func() error { p.runRaces(ctx); return nil }); err != nil {
		p.config.OnPanic(err)
	}
	if p.config.OnIdle != nil && ctx.Err() == nil {
		p.config.OnIdle(ctx, p.drawn.Model(), p.subjectEdit)
	}
	if err := p.photograph(ctx); err != nil && ctx.Err() == nil {
		p.config.OnResult(Result{Edit: p.subjectEdit, Err: fmt.Errorf("there is no photograph: %w", err)})
	}
}
