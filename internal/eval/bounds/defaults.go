package bounds

// Longest is the length of a box's longest side.
func Longest(b Box) float64 {
	size := b.Size()
	return max(size[0], size[1], size[2])
}

// DefaultCell is the cell of an export that has these bounds.
func DefaultCell(b Box) float64 { return Longest(b) / 256 }

// DefaultTolerance is the tolerance of such an export: 0.02 mm, but between two shares of the longest side.
func DefaultTolerance(b Box) float64 {
	const usual, finest, coarsest = 0.02, 1.0 / 25_000, 1.0 / 2_500
	return min(max(usual, finest*Longest(b)), coarsest*Longest(b))
}
