// Package table says what a kind of table must do for the rest of Zeroset to use it.
//
// A table is a function of up to three numbers that is data, and not a formula: a picture, or the
// signed distance field (SDF) of an outline or a mesh. To be evaluated it need only be an
// [expr.Table], as a Go program's own may be. Zeroset's own are also a [Table], and so say
// themselves how everything else is done with them:
//
//	expr.Table   Eval, Range ─▶ package lookup ─▶ the VM and the JIT
//	Table        Save ─▶ a Record ─▶ package ir ─▶ JSON or IR ─▶ a Reader ─▶ Form.Load
//	             Pack ─▶ words, for Kind.Sample to read on the GPU and in generated source
//	             Extent ─▶ the bounds of a shape, with no search
//	             Cost ─▶ the profile of a model
//	Faceted      Facets ─▶ the size of a mesh's cells
//	Signed       Sign ─▶ a quicker table, for package specialize to use in a field's signs
//	Solid        Interior ─▶ another, for its normals
//
// No other package looks at a table's concrete type. They call [RecordOf], [Pack], [PlanarExtent]
// and [CostOf], which also know what to do with a table that is only an expr.Table.
//
// # Kinds
//
// A kind is one package, such as grid, pathsdf or meshsdf. It has:
//
//   - a type with the methods of [Table];
//   - a file shader.go, with the function that reads its packed words: see package shader;
//   - a [Kind], which names that function and the forms in which the kind is saved.
//
// Package kinds lists them. docs/contributing/extending.md has the steps to add one.
//
// A table need not hold its data. One that is computed, perhaps only when it is first read, saves
// the table or the function that it is computed from, as a fitted or mapped grid does.
package table

import (
	"math"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/shader"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Table is an [expr.Table] of a kind that is built in.
type Table interface {
	expr.Table
	// Save describes the table for a file. It gives the zero Record if it is never saved, as is
	// one that exists only while a model is drawn.
	Save() Record
	// Pack lays the table out for a shader, starting with a [Header]. It fails if that takes more
	// than [MaxWords]. A table that varies is packed as it is now bound.
	Pack() (words []float32, err error)
	// Extent is the least box round the arguments at which the value is below zero. It is endless
	// along an argument that the table ignores. It is false if the box is empty or not known.
	Extent() (box geom.Box, ok bool)
	// Cost is the time that one value takes, in additions by the JIT. It comes from timing pictures.
	Cost() float64
}

// A Kind is what is needed to read tables of one sort from a file, or from packed words.
type Kind struct {
	// Name is one word in lower case. A file calls its tables @NAME1, @NAME2 and so on.
	Name string
	// Forms are the ways in which a file may declare one.
	Forms []*Form

	// Tag is the first of its packed words. No two kinds have the same.
	Tag int
	// Sample reads the packed table that starts at words[table]. Each coordinate of p is within
	// [expr.TableReach] of zero. The function must be called NAMESample.
	Sample func(words []float32, table int32, p shader.Vector) shader.Sample
	// Shader is the text of the Go file that has Sample and all that it calls, which package codegen translates.
	Shader string
}

// PlanarExtent is [Table.Extent] for a table that ignores its third argument. It is false for any other.
func PlanarExtent(t expr.Table) (geom.Box2, bool) {
	own, ok := t.(Table)
	if !ok {
		return geom.Box2{}, false
	}
	b, ok := own.Extent()
	return geom.Box2{Lo: geom.XY(b.Lo.X, b.Lo.Y), Hi: geom.XY(b.Hi.X, b.Hi.Y)}, ok && math.IsInf(b.Lo.Z, -1) && math.IsInf(b.Hi.Z, 1)
}

// CostOf is [Table.Cost]. For a program's own table it guesses: a grid's cost if it varies, and else an outline's.
func CostOf(t expr.Table) float64 {
	switch t := t.(type) {
	case Table:
		return t.Cost()
	case Varying:
		return 300
	}
	return 1000
}
