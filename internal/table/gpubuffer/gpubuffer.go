// Package gpubuffer lays an [expr.Table] out as a flat array of float32 that a shader can read.
//
// The functions that read it are in lookup.go, in the subset of Go that internal/codegen
// translates, so they are tested here and run everywhere. They neither recurse nor allocate.
//
// A table starts with a header, and then comes what its kind needs; each kind's file draws that.
// Offsets count from the table's first word, so tables can be put end to end in one buffer.
//
//	0    the kind
//	1 2  the least and the most value, anywhere
//	3-5  bounds on the size of the slope by each argument
//	6    a bound on the length of the slope
//
// Trees are stored depth first. A node's first child follows it, and it has the number of the node
// after its last descendant, so a search needs no stack. A node's items end where those of the next
// begin, which leaves none to a node that has children; a last, empty node closes the list.
package gpubuffer

import (
	_ "embed"
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// Source is the Go that reads a table, for translating. Its entry is the function lookup.
//
//go:embed lookup.go
var Source string

// The places in the header.
const (
	Kind     = 0
	Least    = 1
	Most     = 2
	Slopes   = 3
	Steepest = 6
)

// MaxWords is the size of the largest table: 256 MB.
const MaxWords = 1 << 26

// maxWhole is the largest count that is stored. Every whole number up to it is a float32.
const maxWhole = 1 << 24

// furthest is more than the distance from any argument to anything that a table holds.
const furthest = 4 * expr.TableReach

// A Table is the words of one table. They are all finite, but for slopes that have no bound.
type Table struct{ Words []float32 }

// Pack lays a table out. One that varies is packed as it is now bound, and a side of a limit as the
// difference from that limit. It fails if the table is too large, or not one of Zeroset's own.
func Pack(t expr.Table) (Table, error) {
	if g := grid.Of(t); g != nil {
		return packGrid(g)
	}
	if o, ok := t.(*pathsdf.Outline); ok {
		return packOutline(o)
	}
	if mesh, ok := meshsdf.LayoutOf(t); ok {
		return packMesh(&mesh)
	}
	return Table{}, fmt.Errorf("a table of type %T exists only as Go code; pictures, grids, text, drawings and meshes can be written as data", t)
}

// Lookup gives what a shader finds at a point: the value, and its slope by each argument.
func (t Table) Lookup(a, b, c float32) (value float32, slopes [3]float32) {
	s := lookup(t.Words, 0, a, b, c)
	return s.value, [3]float32{s.dx, s.dy, s.dz}
}

// header begins a table of a size. The slopes are by each argument, and then the steepest.
func header(kind float32, size int, least, most float32, slopes [4]float32) []float32 {
	return append(append(make([]float32, 0, size), kind, least, most), slopes[:]...)
}

func tooLarge(what string, words, most int) error {
	return fmt.Errorf("%s is too large for a shader: it takes %d numbers, and the limit is %d", what, words, most)
}

// above is a float32 that is more than v.
func above(v float64) float32 { return math.Nextafter32(float32(v), float32(math.Inf(1))) }

func below(v float64) float32 { return -above(-v) }
