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
}

func (r *request) slide(name string, number float64) {
	sliders := map[string]float64{}
	maps.Copy(sliders, r.sliders)
	sliders[name], r.sliders = number, sliders
}

func (r request) withSliders() model.Options {
	o := r.options
	o.Set = map[string]string{}
	maps.Copy(o.Set, r.options.Set)
	for name, number := range r.sliders {
		o.Set[name] = strconv.FormatFloat(number, 'g', -1, 64)
	}
	return o
}

// A compiler remembers the last time that it ran a script.
type compiler struct {
	last  request
	model *model.Model
}

func (c *compiler) compile(ctx context.Context, r request) (m *model.Model, ranScript bool, err error) {
	if m, ok := c.slid(r); ok {
		return m, false, nil
	}
	if m, err = model.Compile(ctx, r.source, r.withSliders()); err == nil {
		c.last, c.model = r, m
	}
	return m, true, err
}

func (c *compiler) slid(r request) (m *model.Model, ok bool) {
	m, ok = c.model, c.model != nil && r.sourceEdit == c.last.sourceEdit
	for name, number := range r.sliders {
		if before, slidBefore := c.last.sliders[name]; ok && (!slidBefore || before != number) {
			m, ok = m.With(name, number)
		}
	}
	return m, ok
}
