package bounds

// A face is a side of a box. Heights are measured outwards through it.
type face struct {
	axis  int
	upper bool
}

func (f face) height(b Box) float64 {
	if f.upper {
		return b.Hi[f.axis]
	}
	return -b.Lo[f.axis]
}

func (f face) heightOf(p [3]float64) float64 { return f.height(Box{p, p}) }

// atHeight moves a point along the axis to a height.
func (f face) atHeight(p [3]float64, height float64) [3]float64 {
	p[f.axis] = height
	if !f.upper {
		p[f.axis] = -height
	}
	return p
}

// at is b with this face at a height.
func (f face) at(b Box, height float64) Box {
	if f.upper {
		b.Hi = f.atHeight(b.Hi, height)
	} else {
		b.Lo = f.atHeight(b.Lo, height)
	}
	return b
}

func (f face) opposite() face { return face{f.axis, !f.upper} }

// below is the part of b up to a height.
func (f face) below(b Box, height float64) Box {
	if f.upper {
		b.Hi[f.axis] = min(b.Hi[f.axis], height)
	} else {
		b.Lo[f.axis] = max(b.Lo[f.axis], -height)
	}
	return b
}

func (f face) above(b Box, height float64) Box { return f.opposite().below(b, -height) }

// trim replaces each box with its part above a height. One that is all below is left flat.
func (f face) trim(boxes []Box, height float64) {
	for i := range boxes {
		lo, hi := &boxes[i].Lo[f.axis], &boxes[i].Hi[f.axis]
		if f.upper && *lo < height {
			*lo = min(height, *hi)
		} else if !f.upper && *hi > -height {
			*hi = max(-height, *lo)
		}
	}
}
