package contour

import (
	"context"
	"math"
	"slices"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
)

// A contact is a place where two fitted paths of one layer, or two stretches of one, cross or all
// but touch.
type contact struct {
	paths [2]int
	at    geom.Vec2
}

// A zone is the squares in which a path must stay as it was traced.
type zone struct {
	squares []*bvhNode
	root    *bvhNode
}

// reaches reports whether a segment enters the circle that fills a square, once that is scaled.
func (z zone) reaches(from, to geom.Vec2, scale float64) bool {
	return z.root != nil && z.root.nearest(geom.Box2Of(from, to), math.SmallestNonzeroFloat64, func(square *bvhNode, limit float64) float64 {
		if square.Center().SegmentDist(from, to) < scale*square.LongSide()/2 {
			return 0
		}
		return limit
	}) == 0
}

// keepApart refits the paths that are in contact. Traced polylines never cross, so it puts them
// back round each contact, in zones that grow until all the contacts that remain are well inside one.
func (t *tracer) keepApart(paths []Path, refit func(path int, frozen zone) Path) error {
	frozen := make([]zone, len(paths))
	for radius := 4 * t.precision; ; radius *= 8 {
		var changed []int
		for _, c := range findContacts(t.ctx, paths, t.polylines, t.step/4) { // as much as rounding in a file may close
			for _, i := range slices.Compact(c.paths[:]) {
				if z := &frozen[i]; !z.reaches(c.at, c.at, 0.5) {
					z.squares, changed = append(z.squares, &bvhNode{Box2: geom.Box2Of(c.at).Grown(radius)}), append(changed, i)
				}
			}
		}
		if len(changed) == 0 {
			return t.ctx.Err()
		}
		slices.Sort(changed)
		changed = slices.Compact(changed)
		err := parallel.Each(t.ctx, t.threads, len(changed), func() func(int) error {
			return func(k int) error {
				i := changed[k]
				frozen[i].root = buildBVH(frozen[i].squares)
				paths[i] = refit(i, frozen[i])
				return nil
			}
		})
		if err != nil {
			return err
		}
	}
}

// findContacts gives a contact for each pair of arcs that come within a gap. The paths have the
// layers of the polylines.
func findContacts(ctx context.Context, paths []Path, polylines []polyline, gap float64) (contacts []contact) {
	var leaves []*bvhNode
	for i, p := range paths {
		for k := range p.arcCount() {
			leaves = append(leaves, &bvhNode{Box2: p.arc(k).bounds(), polyline: i, first: k, last: k + 1})
		}
	}
	root := buildBVH(slices.Clone(leaves))
	for _, a := range leaves {
		if ctx.Err() != nil {
			return nil
		}
		root.nearest(a.Box2, gap, func(b *bvhNode, gap float64) float64 {
			at, found := geom.Vec2{}, false
			if a.polyline == b.polyline && a.first < b.first {
				at, found = paths[a.polyline].selfContact(a.first, b.first, gap)
			} else if a.polyline < b.polyline && polylines[a.polyline].layer == polylines[b.polyline].layer {
				at, found = paths[a.polyline].arc(a.first).approach(paths[b.polyline].arc(b.first), gap)
			}
			if found {
				contacts = append(contacts, contact{[2]int{a.polyline, b.polyline}, at})
			}
			return gap
		})
	}
	return contacts
}

// selfContact is [arc.approach] for two arcs of a path, which may be near just by being neighbours.
func (p Path) selfContact(i, k int, gap float64) (geom.Vec2, bool) {
	between := k - i - 1
	if round := p.arcCount() - 2 - between; p.Closed && round < between {
		i, k, between = k, i, round
	}
	a, b := p.arc(i), p.arc(k)
	switch between {
	case 0:
		return a.recrossing(b, gap)
	case 1:
		gap = min(gap, max(a.to.Dist(b.from)/4, gap/1024))
	}
	return a.approach(b, gap)
}

// approach finds a point of the arc that is within about gap of another arc, by bisection.
func (a arc) approach(b arc, gap float64) (geom.Vec2, bool) {
	at, apart := nearestOnSegment(a.from, a.to, b.from, b.to)
	switch slack := a.sagitta() + b.sagitta(); {
	case !(apart < gap+slack):
		return at, false
	case slack < gap/4:
		return at, true
	case a.sagitta() < b.sagitta():
		a, b = b, a
	}
	first, second := a.halves()
	if at, found := first.approach(b, gap); found {
		return at, true
	}
	return second.approach(b, gap)
}

// nearestOnSegment gives a place where two segments are nearest, and the gap there.
func nearestOnSegment(a, b, c, d geom.Vec2) (at geom.Vec2, gap float64) {
	sideA, sideB := d.Sub(c).Cross(a.Sub(c)), d.Sub(c).Cross(b.Sub(c))
	if sideA*sideB < 0 && b.Sub(a).Cross(c.Sub(a))*b.Sub(a).Cross(d.Sub(a)) < 0 {
		at = a.Lerp(b, sideA/(sideA-sideB))
		return at, at.SegmentDist(c, d) // not 0 if they are on one line, and rounding chose the sides
	}
	gap = math.Inf(1)
	for _, end := range [...][3]geom.Vec2{{a, c, d}, {b, c, d}, {c, a, b}, {d, a, b}} {
		if apart := end[0].SegmentDist(end[1], end[2]); apart < gap {
			at, gap = end[0], apart
		}
	}
	return at, gap
}

// recrossing finds where the arc crosses the next, more than a gap from where they join. Their
// circles have just one more point in common.
func (a arc) recrossing(next arc, gap float64) (geom.Vec2, bool) {
	_, end := a.tangents()
	c, d := support{a.to, end.Perp(), a.curvature()}, next.support()
	if math.Abs(c.curvature) < math.Abs(d.curvature) {
		c, d = d, c
	}
	along := c.normal.Scale(d.curvature).Sub(d.normal.Scale(c.curvature)).Unit().Perp()
	p := a.to.Add(along.Scale(2 * along.Dot(c.normal) / c.curvature))
	return p, p.Dist(a.to) > gap && (a.from != next.to || p.Dist(a.from) > gap) && a.spans(p) && next.spans(p)
}
