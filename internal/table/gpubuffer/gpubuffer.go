// Package gpubuffer is the old home of table.Pack.
//
// TRANSITIONAL: use table.Pack, which gives the words themselves, and delete this package.
package gpubuffer

import (
	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Table is the words of one table.
type Table struct{ Words []float32 }

// Pack is table.Pack.
func Pack(t expr.Table) (Table, error) {
	words, err := table.Pack(t)
	return Table{words}, err
}
