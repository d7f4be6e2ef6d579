// Package opcode has the numbers of the ops that only the engine may see. They are put into formulas
// on the way to a back end, or as marks for picking, so no graph that a user holds has one.
//
// They are untyped, so that each serves as an expr.Op. Their rows are in expr's op table.
package opcode

// The relaxed ops. Each has the value of an ordinary op, but promises less, so that a tape
// can drop an operand sooner.
const (
	UnionSign        = 34 + iota // Min, where any value that is not below zero will do for another
	IntersectionSign             // Max, where any value below zero will do for another
	AddRelaxed                   // Add, where 0 and -0 will do for each other
	SubRelaxed                   // Sub, likewise
	MulRelaxed                   // Mul, likewise, by a b that is often 0 or 1
)

// These two have the value a, and change only its interval.
const (
	IntervalHull = 39 // widens it to hold b as well
	Within       = 40 // narrows it to that of b, but for a few roundings
)

// Count is above the number of every op, public or not. A new op takes this number, and raises it.
const Count = 43
