package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
)

// An input is a file of any size that a feature's script reads. It is written piece by piece, to keep this
// process small: see [process.Result]. A bufio.Writer keeps its first error until it is flushed.
type input struct {
	name  string
	write func(w *bufio.Writer, n int) error
}

// drawing has n leaves, each of two Bézier curves, in a spiral.
var drawing = input{"a.svg", func(w *bufio.Writer, n int) error {
	_, _ = w.WriteString(`<svg xmlns="http://www.w3.org/2000/svg">`)
	for i := range n {
		_, _ = fmt.Fprintf(w, `<path transform="rotate(%g) translate(%.2f)" d="M0 0C3 5 7 5 10 0C7 -3 3 -3 0 0z"/>`, 137.5*float64(i), 8*math.Sqrt(float64(i)))
	}
	_, err := w.WriteString("</svg>")
	return err
}}

// photograph has about n pixels: broad waves, and a little grain.
var photograph = input{"a.png", func(w *bufio.Writer, n int) error {
	height := int(math.Sqrt(0.75 * float64(n)))
	img := image.NewGray(image.Rect(0, 0, n/height, height))
	for y := range height {
		for x := range n / height {
			u, v := float64(x)/float64(height), float64(y)/float64(height)
			grain := math.Sin(float64(x*x*31 + y*y*17 + x*y))
			img.SetGray(x, y, color.Gray{Y: uint8(128 + 70*math.Sin(9*u+3*math.Sin(7*v))*math.Cos(11*v) + 30*math.Sin(40*u*v) + 3*grain)})
		}
	}
	return png.Encode(w, img)
}}

// ring is a closed mesh of about n triangles, with bumps as a scan has.
var ring = input{"a.stl", func(w *bufio.Writer, n int) error {
	return writeTorus(w, n, func(u, v float64) [3]float64 {
		r := 5 + 0.6*math.Sin(5*u)*math.Cos(3*v) + 0.2*math.Sin(31*u)*math.Sin(17*v)
		return [3]float64{(30 + r*math.Cos(v)) * math.Cos(u), (30 + r*math.Cos(v)) * math.Sin(u), r * math.Sin(v)}
	})
}}

// knot is a closed mesh of about n triangles that passes through itself: a trefoil whose strands are too thick for it.
var knot = input{"a.stl", func(w *bufio.Writer, n int) error {
	return writeTorus(w, n, func(u, v float64) [3]float64 {
		r := 30 + 3*math.Cos(3*u) + 4*math.Cos(v)
		return [3]float64{r * math.Cos(2*u), r * math.Sin(2*u), 3*math.Sin(3*u) + 4*math.Sin(v)}
	})
}}

// writeTorus writes a binary STL of a surface that closes up in both of its angles, u and v.
func writeTorus(w *bufio.Writer, n int, point func(u, v float64) [3]float64) error {
	across := int(math.Round(math.Sqrt(float64(n) / 5)))
	along := n / 2 / across
	_, err := w.Write(binary.LittleEndian.AppendUint32(make([]byte, 80), uint32(2*along*across)))
	record := make([]byte, 50)
	for quad := range along * across {
		for _, corners := range [2][3][2]int{{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}} {
			for corner, step := range corners {
				i, j := (quad/across+step[0])%along, (quad%across+step[1])%across
				for axis, value := range point(2*math.Pi*float64(i)/float64(along), 2*math.Pi*float64(j)/float64(across)) {
					binary.LittleEndian.PutUint32(record[12+12*corner+4*axis:], math.Float32bits(float32(value)))
				}
			}
			_, err = w.Write(record)
		}
	}
	return err
}
