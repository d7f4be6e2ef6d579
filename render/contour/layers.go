package contour

import (
	"cmp"
	"errors"
	"image/color"
	"maps"
	"slices"
)

// spareColors go in turn to layers whose own colour another has, since cutters tell
// layers apart by colour.
var spareColors = []uint32{0xff0000, 0x00a000, 0x0000ff, 0xff8000, 0xff00ff, 0x00c0c0, 0x804000, 0x000000}

func rgba(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// addLayer returns the new layer's number.
func (t *tracer) addLayer(name string, c color.RGBA) int {
	for i := 0; slices.ContainsFunc(t.drawing.Layers, func(l Layer) bool { return l.Color == c }); i++ {
		c = rgba(spareColors[i%len(spareColors)] ^ uint32(i/len(spareColors))*0x3b5727)
	}
	t.drawing.Layers = append(t.drawing.Layers, Layer{Name: name, Color: c})
	return len(t.drawing.Layers) - 1
}

// colorOn is a shape's colour at the start of its outline.
func (t *tracer) colorOn(shape Shape, found *walkResult, loops []loop) color.RGBA {
	if shape.Color == nil || len(loops) == 0 {
		return rgba(0)
	}
	at := found.start(loops[0])
	c := shape.Color.NewEvaluator().Point(shape.Color.Tape(), [3]float32{float32(at.X), float32(at.Y), t.z}, nil)
	return rgba(uint32(colorLabel(c[0], c[1], c[2]) >> 1))
}

// addShape gives a layer the loops round the labels that have a bit.
func (t *tracer) addShape(shape Shape, found *walkResult, bit label) []loop {
	loops := found.loops(t.ctx, len(t.drawing.Layers), func(l label) bool { return l&bit != 0 })
	t.addLayer(shape.Name, t.colorOn(shape, found, loops))
	return loops
}

// addPolylines keeps what is not too thin of some loops. Chords that are marked as taken are left out.
func (t *tracer) addPolylines(found *walkResult, loops []loop, taken []bool) error {
	loops = found.withoutSlivers(loops, t.lattice)
	t.polylines = append(t.polylines, found.polylines(loops, taken, t.lattice)...)
	t.drawing.Unsettled = append(t.drawing.Unsettled, found.unsettled(loops, float64(t.cell)*t.step)...)
	return t.ctx.Err()
}

func (t *tracer) addRegions(shapes []Shape) error {
	if len(shapes) == 1 && shapes[0].Name == "" && shapes[0].Color != nil && !shapes[0].Color.Tape().IsConstant() {
		if err := t.addColors(shapes[0]); !errors.Is(err, errTooManyColors) {
			return err
		}
		t.drawing.ColorsMerged = true
	}
	s := regionsOf(shapes)
	found, err := t.walk(s)
	if err != nil {
		return err
	}
	t.drawing.Cut = t.isCut(s, found.chords)
	var loops []loop
	for i, shape := range shapes {
		shape.Name = cmp.Or(shape.Name, "outline")
		loops = append(loops, t.addShape(shape, &found, 1<<i)...)
	}
	return t.addPolylines(&found, loops, make([]bool, len(found.chords)))
}

// addColors traces one region with a layer for each of its colours.
func (t *tracer) addColors(shape Shape) error {
	plain := regionsOf([]Shape{shape})
	s := plain
	s.sources = []labelSource{plain.sources[0], {tape: shape.Color.Tape(), role: roleColor}}
	found, err := t.walk(s)
	if err != nil {
		return err
	}
	colors := map[label]bool{}
	for _, c := range found.chords {
		colors[c.left], colors[c.right] = true, true
	}
	delete(colors, 0)
	if len(colors) > MaxColors {
		return errTooManyColors
	}
	t.drawing.Cut = t.isCut(plain, found.chords)
	var loops []loop
	for _, own := range slices.Sorted(maps.Keys(colors)) {
		c := rgba(uint32(own >> 1))
		loops = append(loops, found.loops(t.ctx, t.addLayer("#"+hexOf(c), c), func(l label) bool { return l == own })...)
	}
	slices.SortStableFunc(loops, innermostFirst)
	return t.addPolylines(&found, loops, make([]bool, len(found.chords)))
}

func (t *tracer) addCurve(shape Shape) error {
	s := curveOf(shape)
	found, err := t.walk(s)
	if err != nil {
		return err
	}
	earlier := t.polylines
	err = t.addPolylines(&found, t.addShape(shape, &found, below), s.newWalker(t.ctx, t.lattice).spuriousChords(shape.Field.Tape(), found.chords))
	if err != nil || len(earlier) == 0 {
		return err
	}
	// Each curve has a walk of its own, so it does not know which chords the others have.
	drawn := newSegmentBVH(earlier)
	isDrawn := func(s polyline) bool { return drawn.covers(s.points, t.precision+t.step) }
	t.polylines = slices.Concat(earlier, slices.DeleteFunc(t.polylines[len(earlier):], isDrawn))
	return nil
}

// isCut reports whether a region is still there just beyond a chord on the bounds.
func (t *tracer) isCut(s walkInput, chords []chord) bool {
	w := s.newWalker(t.ctx, t.lattice)
	w.within = t.bounds.Grown(4 * t.step)
	return slices.ContainsFunc(chords, func(c chord) bool {
		if t.bounds.Surrounds(c.from.at) {
			return false
		}
		for i, direction := range compass {
			w.setPoint(i, c.from.at.Add(direction.Scale(2*t.step)))
		}
		for i, l := range w.labelPoints(s.classifier, 4) {
			if l != 0 && !t.bounds.Grown(t.step).Surrounds(w.pointAt(i)) {
				return true
			}
		}
		return false
	})
}
