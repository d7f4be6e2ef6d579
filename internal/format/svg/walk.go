package svg

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A reader walks the elements, and keeps the marks that they make on the page.
type reader struct {
	byID     map[string]*element
	fading   map[*element]bool // gradients
	page     box               // in millimetres; noBox if the file gives no size
	marks    []mark
	warnings []warning
	inPoints bool

	within         []*element // those being drawn, through any <use>
	visits, pieces int
	read           int // bytes of attributes, which <use> multiplies
}

func (r *reader) index(all []*element) {
	r.byID, r.fading = map[string]*element{}, map[*element]bool{}
	for _, e := range slices.Backward(all) { // the first with an id wins
		if id := e.values["id"]; id != "" {
			r.byID[id] = e
		}
		if e.name == "stop" {
			opacity, err := parseLength(e.values["stop-opacity"], 1)
			r.fading[e.parent] = r.fading[e.parent] || err == nil && opacity < faintest
		}
	}
}

// target is what e's href leads to, or nil.
func (r *reader) target(e *element) *element {
	if id, isLocal := strings.CutPrefix(e.values["href"], "#"); isLocal {
		if strings.ContainsRune(id, utf8.RuneError) {
			r.warn(e, "names that are not UTF-8 may be taken for each other: save the file as UTF-8")
		}
		return r.byID[id]
	}
	return nil
}

// leftOut names what has no outline to read.
var leftOut = map[string]string{
	"text":          "text is left out: convert it to paths",
	"flowRoot":      "text is left out: convert it to paths",
	"image":         "a picture is left out: trace it to paths",
	"foreignObject": "a foreignObject is left out",
}

// drawRoot sizes the page. Without width or height, a unit of the viewBox is a pixel.
func (r *reader) drawRoot(root *element) error {
	s := initialStyle
	g := gauge{e: root, style: &s}
	size := g.point("width", "height", 0) // a percentage of no viewport is 0, as if not given
	w, h := real(size), imag(size)
	s.toPage, s.viewport = scaling(pixel, pixel), size
	if view, ok := g.viewBox(); ok {
		s.viewport = view.size()
		switch aspect := real(s.viewport) / imag(s.viewport); {
		case w <= 0 && h <= 0:
			size = s.viewport
		case w <= 0:
			size = complex(h*aspect, h)
		case h <= 0:
			size = complex(w, w/aspect)
		}
		s.toPage = fit(view, box{0, scaled(size, pixel)}, root.values["preserveAspectRatio"])
	}
	if r.page = noBox; real(size) > 0 && imag(size) > 0 {
		r.page = box{-s.toPage.origin, scaled(size, pixel) - s.toPage.origin}
	}
	s.toPage.origin = 0
	return cmp.Or(g.err, r.draw(root, s))
}

func (r *reader) draw(e *element, outer style) error {
	r.visits++
	for _, value := range e.values {
		r.read += 1 + len(value)
	}
	switch {
	case r.visits > maxElements:
		return e.errorf("%w", errTooManyElements)
	case r.read > 4*MaxBytes:
		return e.errorf("with its copies, the drawing comes to more than %d MB", 4*MaxBytes>>20)
	case len(r.within) >= maxDepth:
		return e.errorf("%w", errTooDeep)
	case strings.EqualFold(e.values["display"], "none"):
		return nil
	}
	r.within = append(r.within, e)
	defer func() { r.within = r.within[:len(r.within)-1] }()

	s, first := r.restyle(outer, e), len(r.marks)
	g := gauge{e: e, style: &s}
	s.toPage = s.toPage.after(g.transform())
	var err error
	switch e.name {
	case "g", "a":
		err = r.drawAll(e.children, s)
	case "svg":
		if e.parent == nil {
			err = r.drawAll(e.children, s)
			break
		}
		fallthrough
	case "symbol":
		err = r.drawViewport(&g)
	case "switch":
		if i := slices.IndexFunc(e.children, isPlainChoice); i >= 0 {
			err = r.draw(e.children[i], s)
		}
	case "use":
		s.toPage = s.toPage.after(translation(g.point("x", "y", 0)))
		err = r.drawCopy(e, s)
	default:
		if message, ok := leftOut[e.name]; ok && !s.invisible {
			r.warn(e, message)
		} else if shape := g.shape(); g.err == nil && !s.invisible {
			err = r.paint(e, shape, s)
		}
	}
	if err = cmp.Or(g.err, err); err == nil && len(r.marks) > first {
		r.checkEffects(e, s, r.marks[first:])
	}
	return err
}

// isPlainChoice passes over the private data that Illustrator offers first.
func isPlainChoice(e *element) bool {
	return e.name != "" && e.name != "title" && e.name != "desc" && e.values["requiredExtensions"] == ""
}

func (r *reader) drawAll(children []*element, s style) error {
	for _, child := range children {
		if err := r.draw(child, s); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) drawCopy(use *element, s style) error {
	original := r.target(use)
	switch {
	case original == nil:
		r.warn(use, "a copy of something that is not in the file is left out")
		return nil
	case slices.Contains(r.within, original):
		return use.errorf("%.40q contains a copy of itself", use.values["href"])
	}
	return r.draw(original, s)
}

// drawViewport is for a symbol or an inner svg, whose size a <use> may set.
func (r *reader) drawViewport(g *gauge) error {
	s := *g.style
	lo, size := g.point("x", "y", 0), g.point("width", "height", s.viewport)
	caller := r.within[len(r.within)-2]
	if caller.name == "use" {
		sizer := gauge{e: caller, style: &s}
		if size = sizer.point("width", "height", size); sizer.err != nil {
			return sizer.err
		}
	} else if g.e.name == "symbol" {
		return nil
	}
	inner := translation(lo)
	s.viewport = size
	if view, ok := g.viewBox(); ok {
		inner, s.viewport = fit(view, box{lo, lo + size}, g.e.values["preserveAspectRatio"]), view.size()
	}
	window, first := rectangle(lo, size, 0, 0).transformed(s.toPage), len(r.marks)
	s.toPage = s.toPage.after(inner)
	err := r.drawAll(g.e.children, s)
	if overflow := g.e.values["overflow"]; overflow != "visible" && overflow != "auto" && !holdsAll(window.bounds(), r.marks[first:]) {
		r.warn(g.e, "what reaches beyond a symbol or an inner <svg> is kept")
	}
	return err
}

// checkEffects warns of whatever would change the marks that e has made.
func (r *reader) checkEffects(e *element, s style, marks []mark) {
	isSet := func(property string) bool { return e.values[property] != "" && e.values[property] != "none" }
	if isSet("clip-path") && !r.clipsNothing(e.values["clip-path"], s, marks) {
		r.warn(e, "a clip is ignored, so all of what it hides is there")
	}
	if isSet("mask") {
		r.warn(e, "a mask is ignored, so all of what it hides is there")
	}
	if isSet("filter") {
		r.warn(e, "a filter is ignored")
	}
	if isSet("transform-origin") && isSet("transform") {
		r.warn(e, "transform-origin is ignored")
	}
}

// clipsNothing recognises the rectangle that Figma and PDF converters put round everything.
func (r *reader) clipsNothing(value string, s style, marks []mark) bool {
	id, _ := reference(value)
	clip := r.byID[id]
	if clip == nil || len(clip.children) != 1 || clip.values["clipPathUnits"] == "objectBoundingBox" {
		return false
	}
	outer, inner := gauge{e: clip, style: &s}, gauge{e: clip.children[0], style: &s}
	toPage := s.toPage.after(outer.transform()).after(inner.transform())
	if original := r.target(inner.e); original != nil {
		toPage = toPage.after(translation(inner.point("x", "y", 0)))
		inner.e = original
		toPage = toPage.after(inner.transform())
	}
	const longestRectangle = 500 // in bytes, so that many uses of one clip stay cheap
	if len(inner.e.values["d"])+len(inner.e.values["points"]) > longestRectangle {
		return false
	}
	window := inner.shape().transformed(toPage)
	return window.isUpright() && holdsAll(window.bounds(), marks)
}

func holdsAll(window box, marks []mark) bool {
	return !slices.ContainsFunc(marks, func(m mark) bool { return !window.holds(m.bounds) })
}
