package preview

import "context"

// offerIdleTime calls OnIdle if the latest text's picture is finished, and nothing is waiting.
func (p *Preview) offerIdleTime(ctx context.Context) {
	p.mu.Lock()
	isIdle := p.config.OnIdle != nil && len(p.wake) == 0 && p.subjectEdit == p.request.edit && p.scene == p.drawn && p.quality == Refined
	if isIdle {
		ctx, p.stopIdling = context.WithCancel(ctx)
	}
	p.mu.Unlock()
	if isIdle {
		p.config.OnIdle(ctx, p.drawn.Model(), p.subjectEdit)
	}
}
