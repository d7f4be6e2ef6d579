package model

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/render/contour"
)

// Outline traces a slice, with an SVG or DXF layer for each part, or else for each colour. The
// warnings are sentences for the user, about what the drawing lacks.
func (m *Model) Outline(ctx context.Context, s render.Sampling) (drawing *contour.Drawing, warnings []string, err error) {
	parts, err := m.Parts(ctx)
	if err != nil {
		return nil, nil, err
	}
	if len(parts) > contour.MaxRegions {
		warnings = append(warnings, fmt.Sprintf("the model has more than %d parts, so its layers are by colour", contour.MaxRegions))
		parts = nil
	}
	if parts == nil {
		parts = []Part{{Model: m}}
	}
	var figure contour.Figure
	for _, part := range parts {
		part.addTo(&figure, m.Dimension)
	}
	drawing, err = contour.Trace(ctx, figure, s)
	if errors.Is(err, contour.ErrEmpty) {
		return nil, nil, emptyf("the drawing is empty: within the bounds %w", err)
	} else if err != nil {
		return nil, nil, err
	}
	if drawing.Cut {
		warnings = append(warnings, "the model is cut by the bounds, and its outline is closed along them")
	}
	if drawing.ColorsMerged {
		warnings = append(warnings, fmt.Sprintf("the model has more than %d colours, so its outline is on one layer", contour.MaxColors))
	}
	if places := drawing.Unsettled; len(places) > 0 {
		warnings = append(warnings, unsettledOutline(places))
	}
	return drawing, warnings, nil
}

// addTo adds the part's region and curves to a figure. In 3D an equation is a solid.
func (p Part) addTo(figure *contour.Figure, dimension int) {
	fill, curves := p.Fill, p.Curves
	if dimension == 3 {
		fill, curves = &p.Solid, nil
	}
	if fill != nil {
		figure.Regions = append(figure.Regions, contour.Shape{Name: p.Name, Field: fill.Signs, Color: fill.Color})
	}
	for _, c := range curves {
		figure.Curves = append(figure.Curves, contour.Shape{Name: p.Name, Field: c.Field, Color: c.Color})
	}
}

func unsettledOutline(places [][2]float64) string {
	where := fmt.Sprintf("near (%.4g, %.4g)", places[0][0], places[0][1])
	if last := places[len(places)-1]; len(places) > 1 {
		where = fmt.Sprintf("at %d places, from %s to near (%.4g, %.4g)", len(places), where, last[0], last[1])
	}
	return "the outline may lack something too small or thin to trace, " + where
}
