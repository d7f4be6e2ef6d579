package preview

import (
	"context"
	"maps"
	"strconv"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
)

// A request is all that a model is made from. Its maps are replaced, and never changed.
type request struct {
	edit   int
	source frontend.Source
	// sourceEdit is the last edit that changed the text.
	sourceEdit int
	options    model.Options
	sliders    map[string]float64
	// compilation is of the source and the options, with the sliders' numbers.
	compilation *model.Compilation
}

func (r *request) setSource(src frontend.Source) {
	r.edit++
	r.source, r.sourceEdit, r.sliders = src, r.edit, nil
	r.compilation = model.NewCompilation(src, r.options)
}

func (r *request) slide(name string, number float64) {
	r.edit++
	sliders := map[string]float64{}
	maps.Copy(sliders, r.sliders)
	sliders[name], r.sliders = number, sliders

	o := r.options
	o.Set = map[string]string{}
	maps.Copy(o.Set, r.options.Set)
	for name, number := range sliders {
		o.Set[name] = strconv.FormatFloat(number, 'g', -1, 64)
	}
	r.compilation = model.NewCompilation(r.source, o)
}

// Compilation gives the model of a source with some options. If those are the preview's latest, it is
// the preview's own, whether that is compiled yet or not. It is never an older model that is still shown.
func (p *Preview) Compilation(src frontend.Source, options model.Options) *model.Compilation {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.request.compilation; c != nil && c.IsOf(src, options) {
		return c
	}
	options.Cache = p.request.options.Cache
	return model.NewCompilation(src, options)
}

// A compiler remembers the last time that it ran a script, so that a slider need not run it again.
type compiler struct {
	last  request
	model *model.Model
}

func (c *compiler) compile(ctx context.Context, r request) (outcome model.Outcome, ranScript bool, err error) {
	if m, ok := c.slid(r); ok {
		return model.Outcome{Model: m}, false, nil
	}
	outcome, err = r.compilation.Draft(ctx)
	if err == nil {
		c.last, c.model = r, outcome.Model
	}
	return outcome, true, err
}

// slid is the last model with the sliders' numbers in its variables, or false if the script must run.
func (c *compiler) slid(r request) (m *model.Model, ok bool) {
	m, ok = c.model, c.model != nil && !c.model.Program().IsDraft && r.sourceEdit == c.last.sourceEdit
	for name, number := range r.sliders {
		if before, slidBefore := c.last.sliders[name]; ok && (!slidBefore || before != number) {
			m, ok = m.With(name, number)
		}
	}
	return m, ok
}
