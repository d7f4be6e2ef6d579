// Package svg reads what an SVG drawing paints, as one outline in millimetres with y up.
//
//	text ─▶ elements ─▶ with styles applied ─▶ paint operations ─▶ regions that add or erase
//
// Fills and strokes are material, and white takes away what is under it. Hairlines are paths to
// cut along, so they give what they enclose. Whatever else would show gets a warning.
//
// The SVG reader that Fyne brings, oksvg, is no use here: it drops units and fill rules, and
// rounds points to 1/64 of a pixel.
package svg

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
)

// MaxBytes is the size of the largest file.
const MaxBytes = 64 << 20

const (
	maxElements = 500_000 // with the copies that <use> makes
	maxDepth    = 500
	maxSegments = 1_000_000  // lines and curves, once strokes are outlined
	maxMatches  = 60_000_000 // names compared for style rules, about a second's worth
	maxWarnings = 8
	maxReach    = 1e6 // mm
)

var (
	errTooManyElements = fmt.Errorf("the drawing has more than %d elements", maxElements)
	errTooDeep         = fmt.Errorf("elements are nested more than %d deep", maxDepth)
	errTooManySegments = fmt.Errorf("the drawing has more than %d lines and curves", maxSegments)
)

// A Drawing is what a file paints. It is never empty.
type Drawing struct {
	// Outline has the origin of the file's own coordinates.
	Outline *pathsdf.Outline
	// Warnings name what could not be honoured, each with its first line.
	Warnings []string
	// InPoints says that Illustrator saved it with no real size. That counts 72 pixels to the
	// inch, and Outline counts 96, as every other program does.
	InPoints bool
}

var realUnit = regexp.MustCompile(`(?i)(mm|cm|in|pt|pc)$`)

// Read parses an SVG file. Its errors name the line at fault.
func Read(data []byte) (Drawing, error) {
	var r reader
	regions, err := r.regions(data)
	if err != nil {
		return Drawing{}, err
	}
	d := Drawing{InPoints: r.inPoints}
	for _, w := range r.warnings {
		d.Warnings = append(d.Warnings, fmt.Sprintf("line %d: %s", w.line, w.message))
	}
	d.Outline, err = pathsdf.New(regions)
	if err == nil && d.Outline.IsEmpty() {
		err = errors.New(strings.Join(append([]string{"it paints nothing"}, d.Warnings...), "; "))
	}
	return d, err
}

func (r *reader) regions(data []byte) ([]pathsdf.Region, error) {
	text, err := files.Text(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	all, err := parseXML(text)
	if err != nil {
		return nil, err
	}
	if err := r.applyStyles(all); err != nil {
		return nil, err
	}
	r.index(all)
	r.inPoints = strings.Contains(text, "<!-- Generator: Adobe Illustrator") && !realUnit.MatchString(all[0].values["width"])
	if err := r.drawRoot(all[0]); err != nil {
		return nil, err
	}
	ops := r.findErasers(r.ops)
	if i := slices.IndexFunc(ops, func(op paintOp) bool { return !op.erases && !covers(r.page, op.bounds) }); i >= 0 && r.hasPage() {
		r.warn(ops[i].from, "what reaches beyond the page is kept")
	}
	var regions []pathsdf.Region
	for _, op := range r.gatherCuts(ops) {
		regions = append(regions, pathsdf.Region{Path: op.path.withYUp(), EvenOdd: op.evenOdd, Erases: op.erases})
	}
	return regions, nil
}

func (p path) withYUp() (up pathsdf.Path) {
	flip := func(p geom.Vec2) geom.Vec2 { return geom.XY(p.X, -p.Y) }
	for _, s := range p {
		up.MoveTo(flip(s.start))
		for _, seg := range s.segments {
			if seg.curved {
				up.CubeTo(flip(seg.control[0]), flip(seg.control[1]), flip(seg.to))
			} else {
				up.LineTo(flip(seg.to))
			}
		}
	}
	return up
}

type warning struct {
	line    int
	message string
}

func (r *reader) warn(e *element, message string) {
	if len(r.warnings) < maxWarnings && !slices.ContainsFunc(r.warnings, func(w warning) bool { return w.message == message }) {
		r.warnings = append(r.warnings, warning{e.line, message})
	}
}
