package table

import "github.com/zeroset3d/zeroset/vm/expr"

// A Varying table is computed from the graph's variables. Until it is bound, they are 0.
type Varying interface {
	expr.Table
	// Vars lists the variables that it reads, in order.
	Vars() []int
	// Bind returns the table for the values of all the graph's variables.
	Bind(vars []float32) expr.Table
}

// A Sided table can tell which side of a limit a value is on faster than it can give the value.
type Sided interface {
	expr.Table
	// Side returns a table that is below zero just where this one is below the limit, or else above it.
	// Only the signs of its values and intervals mean anything. But asked for gradients, it gives the
	// true difference from the limit, since the mesher steers by those.
	Side(limit float32, above bool) expr.Table
}

// Bind binds t if it is [Varying].
func Bind(t expr.Table, vars []float32) expr.Table {
	if varying, ok := t.(Varying); ok {
		return varying.Bind(vars)
	}
	return t
}
