package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Form is one way to declare a table in a saved graph. It says which of four parts the
// declaration has, and package ir does the spelling. In the IR they come in this order:
//
//	         name  counts  source  function       data
//	@mesh1 = mesh  366                            { … }
//	@grid2 = map   40x60   @grid1, @fn1($gain)
//
// Every later release must read a form that has been released, so one never changes.
type Form struct {
	// Name is one word in lower case. No two forms have the same, even in different kinds.
	Name string
	// Since is the first version of the saved formats that has it, if that is not 1.
	Since int
	// Counts are the JSON keys of its whole numbers, each 1 or more. The IR joins the numbers with x.
	Counts []string
	// CountsHint tells a user what is expected where the IR has them.
	CountsHint string

	HasSource, HasFunction, HasData bool

	// Load makes the table that a file declares. The file may be damaged or hostile.
	Load func(r Reader) expr.Table
}

// A Record is a table as it is saved. It has just the parts that its form has.
type Record struct {
	Kind   *Kind
	Form   *Form
	Counts []int
	// Source is the table that this one is computed from. It is saved first.
	Source expr.Table
	// Function is the formula that computes it, which may read parameters and other tables.
	Function *expr.Formula
	// Data encodes the contents. It is not called for a listing that leaves them out.
	Data func() []byte
	// Caption labels the table in a drawing of the graph.
	Caption string
}

// RecordOf is [Table.Save]. It is false for a table that cannot be saved.
func RecordOf(t expr.Table) (r Record, ok bool) {
	if own, ok := t.(Table); ok {
		r = own.Save()
	}
	return r, r.Form != nil
}

// A Reader gives [Form.Load] the parts of one declaration. A method that finds a fault reports it
// at its place in the file, and does not return.
//
// A Reader is also the host in package kinds. So a kind that needs something of the program that
// is reading, such as its cache or its compiler, declares an interface for that and asserts it.
type Reader interface {
	// Counts has a number for each of the form's.
	Counts() []int
	// Source gives the table that this one is computed from, and its name in the file.
	Source() (t expr.Table, name string)
	// Function gives the formula, with the parameters and tables that it captures filled in.
	Function() expr.Formula
	// Decode gives decode the data, which is refused if it is longer than maxBytes. The table is
	// cached, so decode may depend on nothing but the data and the counts.
	Decode(maxBytes int, decode func(data []byte) (expr.Table, error)) expr.Table

	// RefuseCounts and RefuseSource report a fault in that part. The hint may be empty.
	RefuseCounts(message, hint string)
	RefuseSource(message, hint string)
}

// MaxValue is the size of the largest number that a table holds. Gradients between such values are still finite.
const MaxValue = 1e18

// AppendFloats adds numbers to a table's data, little-endian.
func AppendFloats(data []byte, values []float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

// Floats is data that [AppendFloats] made, and that [CheckFloats] has checked.
type Floats []byte

// CheckFloats makes sure that data holds count numbers, none of them NaN or beyond [MaxValue].
// Call it before allocating for a count, which is only what the file claims.
func CheckFloats(data []byte, count int) (Floats, error) {
	if len(data) != 4*count {
		return nil, fmt.Errorf("it holds %d numbers, not %d", len(data)/4, count)
	}
	for at := 0; at < len(data); at += 4 {
		if !(f32.Abs(math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))) <= MaxValue) {
			return nil, errors.New("it holds a number that is NaN, or beyond 1e18")
		}
	}
	return data, nil
}

// Next fills values with the next numbers.
func (f *Floats) Next(values []float32) {
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32((*f)[4*i:]))
	}
	*f = (*f)[4*len(values):]
}
