package svg

import (
	"math"
	"slices"
)

// A mark is one fill or stroke, in millimetres.
type mark struct {
	from    *element
	path    path
	bounds  box
	color   color
	evenOdd bool
	isCut   bool // a hairline, whose path is its middle
	erases  bool
}

// paint makes the marks of a shape.
func (r *reader) paint(e *element, shape path, s style) error {
	if len(shape) == 0 {
		return nil
	}
	if s.marked {
		r.warn(e, "markers, such as arrowheads, are left out")
	}
	fill, isFilled := r.resolve(e, s.fill, s, s.fillOpacity)
	stroke, isStroked := r.resolve(e, s.stroke, s, s.strokeOpacity)
	isFilled, isStroked = isFilled && e.name != "line", isStroked && s.nib.width > 0
	if e.values["vector-effect"] == "non-scaling-stroke" {
		shape, s.toPage = shape.transformed(s.toPage).transformed(scaling(1/pixel, 1/pixel)), scaling(pixel, pixel)
	}
	first := len(r.marks)
	isHairline := isStroked && (r.isHairline(s.nib.width*s.toPage.stretch()) || e.values["-inkscape-stroke"] == "hairline")
	if isHairline && (!isFilled || fill.isNear(white) && !stroke.isNear(white)) {
		return r.add(mark{from: e, path: shape.transformed(s.toPage), color: stroke, isCut: true})
	}
	if isFilled {
		if err := r.add(mark{from: e, path: shape.transformed(s.toPage), color: fill, evenOdd: s.evenOdd}); err != nil {
			return err
		}
	}
	if !isStroked || isHairline {
		return nil
	}
	if s.nib.dashes != nil && e.values["pathLength"] != "" {
		r.warn(e, "pathLength is ignored")
	}
	outline, err := s.nib.outline(shape, maxPieces-r.pieces)
	if err != nil {
		return e.errorf("%w", err)
	}
	err = r.add(mark{from: e, path: outline.transformed(s.toPage), color: stroke})
	if s.strokeFirst {
		slices.Reverse(r.marks[first:])
	}
	return err
}

// isHairline tells a line to cut along from a fine stroke of a small drawing.
func (r *reader) isHairline(width float64) bool {
	const widest, ofPage = 0.1001, 1.0 / 200
	return width <= widest && (r.page == noBox || width <= ofPage*r.page.side())
}

// faintest is the least opacity that counts as paint.
const faintest = 0.1

// resolve gives the colour of a paint, unless it is too faint to count.
func (r *reader) resolve(e *element, p paint, s style, opacity float64) (c color, shows bool) {
	if p.current {
		p = s.color
	}
	switch server := r.byID[p.server]; {
	case server == nil:
	case server.name == "pattern":
		r.warn(e, "a pattern is taken to be solid")
	case r.fading[server] || r.fading[r.target(server)]:
		r.warn(e, "a gradient that fades away is taken to be solid")
	}
	least := faintest
	if p.color.isNear(white) {
		least = 0.5 // below which it is a highlight, and not a hole
	}
	return p.color, p.alpha*min(opacity, 1)*s.opacity >= least
}

func (r *reader) add(m mark) error {
	if r.pieces += m.path.pieces(); r.pieces > maxPieces {
		return m.from.errorf("%w", errTooManyPieces)
	}
	if m.bounds = m.path.bounds(); m.bounds == noBox {
		return nil
	}
	if !(box{-maxReach * (1 + 1i), maxReach * (1 + 1i)}).holds(m.bounds) {
		return m.from.errorf("it lies more than %g m from the origin", maxReach/1000)
	}
	r.marks = append(r.marks, m)
	return nil
}

// separate decides which marks are material, and which are the paper showing through.
func (r *reader) separate(marks []mark) []mark {
	if len(marks) == 0 {
		return nil
	}
	paper, first := white, marks[0]
	isInk := func(m mark) bool { return m.isCut || !m.color.isNear(paper) }
	// A rectangle with nothing but white on it is a plate with holes, and not a background.
	if !first.isCut && r.page != noBox && first.path.isUpright() && first.bounds.holds(r.page) && isInk(first) &&
		slices.ContainsFunc(marks, func(m mark) bool { return isInk(m) && !m.color.isNear(first.color) }) {
		r.warn(first.from, "a rectangle that fills the page is taken to be the background")
		paper = first.color
	}
	start := slices.IndexFunc(marks, isInk)
	if start < 0 {
		return marks // all white, for use on something dark
	}
	for i, m := range marks {
		marks[i].erases = !isInk(m)
	}
	return marks[start:]
}

// gatherCuts makes one mark of the hairlines of each colour, in the place of the first,
// so that a path inside another is a hole in it.
func (r *reader) gatherCuts(marks []mark) (gathered []mark) {
	places := map[color]int{}
	for _, m := range marks {
		if i, ok := places[m.color]; ok && m.isCut {
			gathered[i].path = append(gathered[i].path, m.path...)
			continue
		} else if m.isCut {
			places[m.color], m.evenOdd = len(gathered), true
		}
		gathered = append(gathered, m)
	}
	for i, m := range gathered {
		if !m.isCut {
			continue
		}
		var loose bool
		if gathered[i].path, loose = closeLoops(m.path); loose {
			r.warn(m.from, "hairlines that do not close enclose nothing, and are left out: close or widen them")
		}
	}
	return gathered
}

// closeLoops joins open subpaths whose ends meet, as CAD programs write each line and arc apart.
func closeLoops(p path) (loops path, loose bool) {
	const gap = 0.01 // mm
	cell := func(at point) point { return complex(math.Floor(real(at)/gap), math.Floor(imag(at)/gap)) }
	ends, used := map[point][]int{}, make([]bool, len(p))
	for i, s := range p {
		if used[i] = len(s.segments) == 0; !used[i] && !s.closed {
			ends[cell(s.start)] = append(ends[cell(s.start)], i)
			ends[cell(s.end())] = append(ends[cell(s.end())], i)
		}
	}
	around := []point{0, 1, -1, 1i, -1i, 1 + 1i, 1 - 1i, -1 + 1i, -1 - 1i}
	// take gives an unused subpath that starts near at, turned round if need be.
	take := func(at point) (subpath, bool) {
		for _, step := range around {
			for key := cell(at) + step; len(ends[key]) > 0; {
				i := ends[key][0]
				if ends[key] = ends[key][1:]; used[i] {
					continue
				}
				if used[i] = true; cell(p[i].start) != key {
					return p[i].reversed(), true
				}
				return p[i], true
			}
		}
		return subpath{}, false
	}
	for i, s := range p {
		if used[i] {
			continue
		}
		used[i], s.segments = true, slices.Clip(s.segments)
		for !s.closed {
			next, ok := take(s.end())
			if !ok {
				break
			}
			s.segments = append(s.segments, next.segments...)
			s.closed = cell(s.end()) == cell(s.start)
		}
		if slices.Contains(around, cell(s.end())-cell(s.start)) {
			loops = append(loops, s)
		} else {
			loose = true
		}
	}
	return loops, loose
}
