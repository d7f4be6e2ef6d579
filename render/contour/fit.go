package contour

func (t *tracer) path(_ *index, i int, _ float64) Path {
	s := t.strands[i]
	p := Path{Closed: s.closed}
	for _, at := range s.points {
		p.Vertices = append(p.Vertices, Vertex{X: at[0], Y: at[1]})
	}
	if s.closed {
		p.Vertices = p.Vertices[:len(p.Vertices)-1]
	}
	return p
}
