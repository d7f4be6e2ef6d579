package svg

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// A reader walks the elements, and keeps the paint operations that they make on the page.
type reader struct {
	byID     map[string]*element
	fading   map[*element]bool // the colour gradients that have a transparent stop
	page     geom.Box2         // in millimetres; empty if the file gives no size
	ops      []paintOp
	warnings []warning
	inPoints bool

	stack            []*element // the elements being drawn, through any <use>
	visits, segments int
	bytesRead        int // of attributes, which <use> multiplies
}

func (r *reader) hasPage() bool { return r.page != geom.EmptyBox2() }

func (r *reader) index(all []*element) {
	r.byID, r.fading = map[string]*element{}, map[*element]bool{}
	for _, e := range slices.Backward(all) { // the first with an id wins
		if id := e.values["id"]; id != "" {
			r.byID[id] = e
		}
		if e.name == "stop" {
			opacity, err := parseLength(e.values["stop-opacity"], 1)
			r.fading[e.parent] = r.fading[e.parent] || err == nil && opacity < minOpacity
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
	attrs := attributes{e: root, style: &s}
	size := attrs.point("width", "height") // a percentage of no viewport is 0, as if not given
	w, h := size.X, size.Y
	s.toPage, s.viewport = scaling(pixel, pixel), size
	if view, ok := attrs.viewBox(); ok {
		s.viewport = view.Size()
		switch aspect := s.viewport.X / s.viewport.Y; {
		case w <= 0 && h <= 0:
			size = s.viewport
		case w <= 0:
			size = geom.XY(h*aspect, h)
		case h <= 0:
			size = geom.XY(w, w/aspect)
		}
		s.toPage = viewBoxTransform(view, geom.Box2{Hi: size.Scale(pixel)}, root.values["preserveAspectRatio"])
	}
	r.page = geom.EmptyBox2()
	if size.X > 0 && size.Y > 0 {
		r.page = geom.Box2{Hi: size.Scale(pixel)}.Moved(s.toPage.origin.Scale(-1))
	}
	s.toPage.origin = geom.Vec2{}
	return cmp.Or(attrs.err, r.draw(root, s))
}

func (r *reader) draw(e *element, outer style) error {
	r.visits++
	for _, value := range e.values {
		r.bytesRead += 1 + len(value)
	}
	switch {
	case r.visits > maxElements:
		return e.errorf("%w", errTooManyElements)
	case r.bytesRead > 4*MaxBytes:
		return e.errorf("with its copies, the drawing comes to more than %d MB", 4*MaxBytes>>20)
	case len(r.stack) >= maxDepth:
		return e.errorf("%w", errTooDeep)
	case strings.EqualFold(e.values["display"], "none"):
		return nil
	}
	r.stack = append(r.stack, e)
	defer func() { r.stack = r.stack[:len(r.stack)-1] }()

	s, first := r.restyle(outer, e), len(r.ops)
	attrs := attributes{e: e, style: &s}
	s.toPage = s.toPage.after(attrs.transform())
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
		err = r.drawViewport(&attrs)
	case "switch":
		if i := slices.IndexFunc(e.children, isPlainChoice); i >= 0 {
			err = r.draw(e.children[i], s)
		}
	case "use":
		s.toPage = s.toPage.after(translation(attrs.point("x", "y")))
		err = r.drawUse(e, s)
	default:
		if message, ok := leftOut[e.name]; ok && !s.invisible {
			r.warn(e, message)
		} else if shape := attrs.shape(); attrs.err == nil && !s.invisible {
			err = r.paint(e, shape, s)
		}
	}
	err = cmp.Or(attrs.err, err)
	if err == nil && len(r.ops) > first {
		r.checkEffects(e, s, r.ops[first:])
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

func (r *reader) drawUse(use *element, s style) error {
	original := r.target(use)
	switch {
	case original == nil:
		r.warn(use, "a copy of something that is not in the file is left out")
		return nil
	case slices.Contains(r.stack, original):
		return use.errorf("%.40q contains a copy of itself", use.values["href"])
	}
	return r.draw(original, s)
}

// drawViewport is for a symbol or an inner svg, whose size a <use> may set.
func (r *reader) drawViewport(attrs *attributes) error {
	s := *attrs.style
	lo, size := attrs.point("x", "y"), attrs.pointOr("width", "height", s.viewport)
	caller := r.stack[len(r.stack)-2]
	if caller.name == "use" {
		sizer := attributes{e: caller, style: &s}
		size = sizer.pointOr("width", "height", size)
		if sizer.err != nil {
			return sizer.err
		}
	} else if attrs.e.name == "symbol" {
		return nil
	}
	inner := translation(lo)
	s.viewport = size
	if view, ok := attrs.viewBox(); ok {
		inner, s.viewport = viewBoxTransform(view, geom.Box2{Lo: lo, Hi: lo.Add(size)}, attrs.e.values["preserveAspectRatio"]), view.Size()
	}
	clipRect, first := rectangle(lo, size, 0, 0).transformed(s.toPage), len(r.ops)
	s.toPage = s.toPage.after(inner)
	err := r.drawAll(attrs.e.children, s)
	if overflow := attrs.e.values["overflow"]; overflow != "visible" && overflow != "auto" && !coversAll(clipRect.bounds(), r.ops[first:]) {
		r.warn(attrs.e, "what reaches beyond a symbol or an inner <svg> is kept")
	}
	return err
}

// checkEffects warns of clips, masks and filters, which would change what e has painted.
func (r *reader) checkEffects(e *element, s style, ops []paintOp) {
	isSet := func(property string) bool { return e.values[property] != "" && e.values[property] != "none" }
	if isSet("clip-path") && !r.clipsNothing(e.values["clip-path"], s, ops) {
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
func (r *reader) clipsNothing(value string, s style, ops []paintOp) bool {
	id, _ := reference(value)
	clip := r.byID[id]
	if clip == nil || len(clip.children) != 1 || clip.values["clipPathUnits"] == "objectBoundingBox" {
		return false
	}
	outer, inner := attributes{e: clip, style: &s}, attributes{e: clip.children[0], style: &s}
	toPage := s.toPage.after(outer.transform()).after(inner.transform())
	if original := r.target(inner.e); original != nil {
		toPage = toPage.after(translation(inner.point("x", "y")))
		inner.e = original
		toPage = toPage.after(inner.transform())
	}
	const longestRectangle = 500 // in bytes, so that many uses of one clip stay cheap
	if len(inner.e.values["d"])+len(inner.e.values["points"]) > longestRectangle {
		return false
	}
	clipRect := inner.shape().transformed(toPage)
	return clipRect.isAlignedRect() && coversAll(clipRect.bounds(), ops)
}

// covers reports whether one box holds another. It allows for rounding, and for the half of a thin
// stroke that lies over an edge.
func covers(outer, inner geom.Box2) bool {
	below, above := outer.Lo.Sub(inner.Lo), inner.Hi.Sub(outer.Hi)
	return max(below.X, below.Y, above.X, above.Y) <= outer.LongSide()/200
}

func coversAll(clipRect geom.Box2, ops []paintOp) bool {
	return !slices.ContainsFunc(ops, func(op paintOp) bool { return !covers(clipRect, op.bounds) })
}
