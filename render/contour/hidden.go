package contour

import (
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/vm"
)

const (
	// widestSearch is how many ambiguous boxes are worth splitting, once the tolerance is met.
	widestSearch = 1024
	// Beside a chord, loose intervals leave a wide strip ambiguous. Something thin leaves no more
	// boxes than this many rows across the square.
	thinRows = 8
	// widestOfAll ends a search whatever the tolerance.
	widestOfAll = 1 << 16
	// In a search that stops short of this many parts across, intervals are loose over a
	// whole area, and not just along a line.
	looseParts = 64
	// patchParts is the number of strips that an ambiguous box is cut into.
	patchParts = 4
)

// A patch is a box round part of a face.
type patch struct {
	geom.Box2
	face *face
}

// hidesDetail looks, breadth first, for a label that a square's chords do not account for: an
// island, a hole or a notch that marching squares would miss. It leaves out a band along each
// chord, where anything is within the tolerance. With no chords, the square should have the label
// around, and a place where another can be neither found nor ruled out may be noted as unresolved.
func (w *walker) hidesDetail(v classifier, q square, chords []chord, around label) bool {
	if w.faces = appendFaces(w.faces[:0], chords); len(chords) == 0 {
		w.faces = append(w.faces, face{label: around})
	}
	ambiguous, parts := w.frontier[0][:0], w.frontier[1]
	defer func() { w.frontier = [2][]patch{ambiguous, parts} }()
	for i := range w.faces {
		if b, ok := w.faces[i].clip(w.boxOf(q), w.band); ok {
			ambiguous = append(ambiguous, patch{b, &w.faces[i]})
		}
	}
	if len(chords) > 0 { // beside a level or upright chord, whole faces are settled
		var found bool
		parts = append(parts[:0], ambiguous...)
		if ambiguous, found = w.appendAmbiguous(ambiguous[:0], v, parts); found {
			return true
		}
	}
	for len(ambiguous) > 0 && !w.isSearched(w.boxOf(q), ambiguous, len(chords) > 0) {
		parts = parts[:0]
		for _, p := range ambiguous {
			parts = w.appendStrips(parts, p)
		}
		var found bool
		if ambiguous, found = w.appendAmbiguous(ambiguous[:0], v, parts); found {
			return true
		}
	}
	if w.samplesDiffer(v, ambiguous) {
		return true
	}
	if len(ambiguous) > 0 && len(chords) == 0 {
		w.noteUnresolved(v, q, ambiguous, around)
	}
	return false
}

// isSearched reports whether the ambiguous patches of a square are not worth splitting again.
func (w *walker) isSearched(q geom.Box2, ambiguous []patch, hasChords bool) bool {
	size, side := 0.0, q.LongSide()
	for _, p := range ambiguous {
		if long := p.Size(); long.X > size || long.Y > size {
			size = p.LongSide()
		}
	}
	switch {
	case size <= w.step, len(ambiguous) > widestOfAll:
		return true
	case size > 2*w.band: // samples would be too far apart for the tolerance
		return false
	case len(ambiguous) > widestSearch, hasChords && float64(len(ambiguous))*size > thinRows*side:
		return true
	}
	// A line that runs right through is a seam or a jump, or the search of the sides would have found it.
	return !w.isCurve && size <= w.band/2 && size*looseParts < side && sidesReached(q, ambiguous) > 1
}

// sidesReached counts the sides of a square that patches touch.
func sidesReached(q geom.Box2, patches []patch) (count int) {
	var reached [4]bool
	for _, p := range patches {
		for i, touches := range [...]bool{p.Lo.X <= q.Lo.X, p.Lo.Y <= q.Lo.Y, p.Hi.X >= q.Hi.X, p.Hi.Y >= q.Hi.Y} {
			if touches && !reached[i] {
				reached[i], count = true, count+1
			}
		}
	}
	return count
}

// appendStrips cuts a patch across its longer side.
func (w *walker) appendStrips(strips []patch, p patch) []patch {
	size := p.Size()
	shift := geom.XY(size.X/patchParts, 0)
	if size.Y > size.X {
		shift = geom.XY(0, size.Y/patchParts)
	}
	for i := range patchParts {
		strip := geom.Box2{Lo: p.Lo.Add(shift.Scale(float64(i))), Hi: p.Hi.Sub(shift.Scale(float64(patchParts - 1 - i)))}
		if p.face.count == 0 {
			strips = append(strips, patch{strip, p.face})
		} else if b, ok := p.face.clip(strip, w.band); ok {
			strips = append(strips, patch{b, p.face})
		}
	}
	return strips
}

// appendAmbiguous keeps the patches that intervals leave in doubt. It stops at one that they show
// to have the wrong label.
func (w *walker) appendAmbiguous(ambiguous []patch, v classifier, patches []patch) (_ []patch, found bool) {
	for batch := range slices.Chunk(patches, vm.Lanes) {
		var boxes [vm.Lanes]geom.Box2
		for i, p := range batch {
			boxes[i] = p.Box2
		}
		boxLabels := w.labelBoxes(v, boxes[:len(batch)], nil)
		for i, p := range batch {
			switch r := boxLabels[i]; {
			case r.settled && r.known == p.face.label, !r.settled && w.isCurve && !w.mayVanish(r, i):
			case r.settled && p.face.holds(p.Center(), w.band/2):
				return ambiguous, true
			default:
				ambiguous = append(ambiguous, p)
			}
		}
	}
	return ambiguous, false
}

// samplesDiffer reports whether the middle of any patch has the wrong label. The nearest node
// must agree, since a lone sample may be on a seam.
func (w *walker) samplesDiffer(v classifier, patches []patch) bool {
	for batch := range slices.Chunk(patches, vm.BatchSize) {
		for i, p := range batch {
			w.setPoint(i, p.Center())
		}
		w.labelPoints(v, len(batch))
		samples := w.labels
		for i, p := range batch {
			if samples[i] == p.face.label || !p.face.holds(p.Center(), w.band/2) {
				continue
			}
			var voted [1]label
			if w.labelNodes(v, []node{w.nearestNode(p.Center())}, voted[:]); voted[0] != p.face.label {
				return true
			}
		}
	}
	return false
}

// noteUnresolved records a place for a warning. It does not if the ambiguous parts of q are a gap
// with no width, such as is left where shapes touch, or where a cut is flush with an edge.
func (w *walker) noteUnresolved(v classifier, q square, ambiguous []patch, around label) {
	typical := ambiguous[len(ambiguous)/2].Box2
	if w.isCurve && w.holdsPole(v, typical) {
		return
	}
	inner, at := w.boxOf(q), typical.Lo
	loose := len(ambiguous) > widestSearch && typical.LongSide()*looseParts >= inner.LongSide()
	speck := around == 0 && len(ambiguous) <= widestSearch && sidesReached(inner, ambiguous) == 0
	if w.isCurve || loose || speck {
		w.unresolved = append(w.unresolved, at)
	} else if around == 0 && w.hasSliver(v, ambiguous) {
		w.slivers = append(w.slivers, at)
	}
}

// hasSliver samples the diagonals of a few squares, since a line through one must cross them.
func (w *walker) hasSliver(v classifier, ambiguous []patch) bool {
	const tries, floatsInStep = 4, 1 << (24 - latticeBits)
	for try := range tries {
		b := ambiguous[try*len(ambiguous)/tries]
		half := int(min(b.LongSide()/w.step*floatsInStep+1, vm.BatchSize/2))
		for i := range half {
			p := b.Lo.Lerp(b.Hi, float64(i)/float64(half))
			w.setPoint(i, p)
			w.setPoint(half+i, geom.XY(p.X, b.Lo.Y+b.Hi.Y-p.Y))
		}
		if slices.ContainsFunc(w.labelPoints(v, 2*half), func(l label) bool { return l != 0 }) {
			return true
		}
	}
	return false
}
