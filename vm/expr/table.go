package expr

// TableReach is how far from zero the arguments of a [Table] may be. Those beyond are brought back to it.
const TableReach = 1 << 40

// A Table is a function of up to three numbers that is data, and not a formula: a picture,
// or the distance to an outline or a mesh. Goroutines share it, and it never changes.
//
// Its arguments are never NaN, and lie within [TableReach] of zero. Those that it does not
// take are 0. Its results are finite.
type Table interface {
	// Eval sets values[i] to the value at (at[0][i], at[1][i], at[2][i]), and unless slopes is
	// nil, slopes[k][i] to its derivative by argument k, which is 0 beforehand. There are 1 to
	// 256 points, usually close together. No result may depend on which others there are.
	Eval(at *[3][]float32, values []float32, slopes *[3][]float32)
	// Range holds every value that Eval gives from lo to hi, and every value of the real
	// function that those are roundings of.
	Range(lo, hi [3]float32) (least, most float32)
}
