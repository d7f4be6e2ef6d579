package svg

import (
	"math"
	"math/cmplx"
	"slices"
)

// A nib outlines strokes. Its outlines overlap themselves, and are filled by the nonzero rule.
type nib struct {
	width, miterLimit float64
	cap, join         string
	dashes            []float64
	dashOffset        float64
}

// outline fails once it has more than budget pieces.
func (n nib) outline(p path, budget int) (outline path, err error) {
	const accuracy = 1e-4 // of the path's size
	tolerance := min(accuracy*(p.bounds().side()+n.width), n.width/20)
	for _, s := range p {
		if len(s.segments) == 0 && !s.closed {
			continue
		}
		runs, closed := [][]corner{s.flatten(tolerance)}, s.closed
		if n.dashes != nil && len(runs[0]) > 1 {
			if runs, closed, err = n.dash(runs[0], closed, budget); err != nil {
				return nil, err
			}
		}
		for _, run := range runs {
			band := n.band(run, closed)
			if budget -= band.pieces(); budget < 0 {
				return nil, errTooManyPieces
			}
			outline = append(outline, band...)
		}
	}
	return outline, nil
}

// band goes out along one side and back along the other.
func (n nib) band(run []corner, closed bool) path {
	if len(run) == 1 {
		if n.cap == "butt" {
			return nil
		}
		dot := subpath{start: run[0].at + complex(0, -n.width/2), closed: true}
		n.addCap(&dot, run[0].at, 1)
		n.addCap(&dot, run[0].at, -1)
		return path{dot}
	}
	back := slices.Clone(run)
	slices.Reverse(back)
	there, home := n.side(run, closed), n.side(back, closed)
	if closed {
		return path{there, home}
	}
	there.segments = append(there.segments, home.segments...)
	there.closed = true
	return path{there}
}

// side follows one edge of the stroke. For an open run it goes on round the cap.
func (n nib) side(run []corner, closed bool) subpath {
	last, half := len(run)-1, n.width/2
	s := subpath{start: run[0].at + scaled(unit(run[1].at-run[0].at)*-1i, half), closed: closed}
	for i := 1; i < last; i++ {
		n.addJoin(&s, run[i-1].at, run[i], run[i+1].at)
	}
	if closed {
		n.addJoin(&s, run[last-1].at, run[0], run[1].at)
		s.start = s.segments[len(s.segments)-1].to
		return s
	}
	heading := unit(run[last].at - run[last-1].at)
	s.lineTo(run[last].at + scaled(heading*-1i, half))
	n.addCap(&s, run[last].at, heading)
	return s
}

func (n nib) addCap(s *subpath, at, heading point) {
	ahead := scaled(heading, n.width/2)
	switch n.cap {
	case "round":
		s.sweep(matrix{ahead, ahead * 1i, at}, -math.Pi/2, math.Pi)
		return
	case "square":
		s.lineTo(at + ahead*(1-1i))
		s.lineTo(at + ahead*(1+1i))
	}
	s.lineTo(at + ahead*1i)
}

func (n nib) addJoin(s *subpath, before point, c corner, after point) {
	in, out := c.at-before, after-c.at
	from, to := scaled(unit(in)*-1i, n.width/2), scaled(unit(out)*-1i, n.width/2)
	turn := cmplx.Phase(out / in)
	const gentle = 0.05 // radians, at which a miter is within 1/3,000 of any other join
	slope := math.Tan(turn / 2)
	miter := c.at + from*complex(1, slope)
	switch {
	case turn <= 0 && -slope*n.width <= min(cmplx.Abs(in), cmplx.Abs(out)):
		s.lineTo(miter) // the inner edges meet within both segments
	case turn < 0:
		s.lineTo(c.at + from)
		s.lineTo(c.at) // so that the winding is that of two whole rectangles
		s.lineTo(c.at + to)
	case turn < gentle, !c.smooth && n.join == "miter" && math.Cos(turn/2)*n.miterLimit >= 1:
		s.lineTo(miter)
	case c.smooth, n.join == "round":
		s.lineTo(c.at + from)
		s.sweep(matrix{from, from * 1i, c.at}, 0, turn)
	default:
		s.lineTo(c.at + from)
		s.lineTo(c.at + to)
	}
}

// dash cuts a run into those that are inked. It stays closed if no gap falls on it.
func (n nib) dash(run []corner, closed bool, budget int) (runs [][]corner, whole bool, err error) {
	period := 0.0
	for _, length := range n.dashes {
		period += length
	}
	// left is what remains of dash i. The even ones are inked.
	i, left := 0, n.dashes[0]-math.Mod(math.Mod(n.dashOffset, period)+period, period)
	for left < 0 || left == 0 && n.dashes[i] > 0 {
		i = (i + 1) % len(n.dashes)
		left += n.dashes[i]
	}
	startsInked, current := i%2 == 0, run[:1:1]
	extend := func(c corner) {
		if c.at != current[len(current)-1].at {
			current = append(current, c)
		}
	}
	for k, c := range run[1:] {
		length, done := cmplx.Abs(c.at-run[k].at), 0.0
		for done+left < length {
			if budget--; budget < 0 {
				return nil, false, errTooManyPieces
			}
			done += left
			cut := corner{at: mix(run[k].at, c.at, done/length)}
			if extend(cut); i%2 == 0 {
				runs = append(runs, current)
			}
			i = (i + 1) % len(n.dashes)
			current, left = []corner{cut}, n.dashes[i]
		}
		left -= length - done
		extend(c)
	}
	switch {
	case i%2 == 1:
	case len(runs) == 0:
		return [][]corner{current}, closed && startsInked, nil
	case closed && startsInked:
		runs[0] = slices.Concat(current, runs[0][1:]) // the last dash goes on into the first
	default:
		runs = append(runs, current)
	}
	return runs, false, nil
}
