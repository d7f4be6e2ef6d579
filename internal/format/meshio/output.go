package meshio

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"strconv"
)

// generator is the program's name, for the formats that record it.
const generator = "Zeroset"

// An output is a buffered writer that keeps its first error, and does nothing more after it.
type output struct {
	w   *bufio.Writer
	err error
}

func newOutput(w io.Writer) *output { return &output{w: bufio.NewWriterSize(w, 1<<16)} }

func (o *output) text(s string) {
	if o.err == nil {
		_, o.err = o.w.WriteString(s)
	}
}

// records writes what record appends to an empty buffer, for 0 to n-1.
func (o *output) records(n int, record func(b []byte, i int) []byte) {
	var b []byte
	for i := 0; i < n && o.err == nil; i++ {
		b = record(b[:0], i)
		_, o.err = o.w.Write(b)
	}
}

func (o *output) flush() error { return o.w.Flush() }

func appendCoordinate(b []byte, v float32) []byte {
	return strconv.AppendFloat(b, float64(v), 'f', -1, 32)
}

func appendIndex(b []byte, i uint32) []byte { return strconv.AppendUint(b, uint64(i), 10) }

func appendFloats(b []byte, v [3]float32) []byte {
	for _, f := range v {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(f))
	}
	return b
}

func appendTriangle(b []byte, t [3]uint32) []byte {
	for _, v := range t {
		b = binary.LittleEndian.AppendUint32(b, v)
	}
	return b
}
