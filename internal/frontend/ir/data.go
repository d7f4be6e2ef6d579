package ir

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/f32"
	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/table/grid"
	"github.com/zeroset3d/zeroset/internal/table/meshsdf"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// dataOf is base64 of zlib of a table's little-endian numbers, or "" if it is not made of data.
func dataOf(t expr.Table) string {
	var data []byte
	put := func(values []float32) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
	}
	switch t := t.(type) {
	case *grid.Grid:
		rows, _ := t.Size()
		for row := range rows {
			put(t.Row(row))
		}
	case *meshsdf.Field:
		for _, corners := range t.Triangles() {
			for k := range corners {
				put(corners[k][:])
			}
		}
	case *pathsdf.Outline:
		data = t.Save()
	default:
		return ""
	}
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(data) // to memory
	_ = z.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// inflate takes no more memory than the data fills, whatever size the file claims.
func inflate(text string, most int) ([]byte, error) {
	var data []byte
	z, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(z, int64(most)+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is damaged (%w)", err)
	case len(data) > most:
		return nil, fmt.Errorf("it holds more than %d bytes", most)
	}
	return data, nil
}

// floats gives a function that fills slices with the next of count numbers.
func floats(text string, count int) (next func([]float32), err error) {
	data, err := inflate(text, 4*count)
	if err == nil && len(data) < 4*count {
		err = fmt.Errorf("it holds %d numbers, not %d", len(data)/4, count)
	}
	for at := 0; err == nil && at < len(data); at += 4 {
		if !(f32.Abs(math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))) <= grid.Largest) {
			err = errors.New("it holds a number that is NaN, or beyond 1e18")
		}
	}
	return func(values []float32) {
		for i := range values {
			values[i], data = math.Float32frombits(binary.LittleEndian.Uint32(data)), data[4:]
		}
	}, err
}

func loadCells(text string, rows, cols int) (expr.Table, error) {
	next, err := floats(text, rows*cols)
	if err != nil {
		return nil, err
	}
	g := grid.New(rows, cols)
	for row := range rows {
		next(g.Row(row))
	}
	return g, nil
}

func loadMesh(text string, count int) (expr.Table, error) {
	next, err := floats(text, 9*count)
	if err != nil {
		return nil, err
	}
	triangles := make([]geom.Triangle, count)
	for i := range triangles {
		for k := range triangles[i] {
			next(triangles[i][k][:])
		}
	}
	return meshsdf.Restore(triangles)
}

func loadOutline(text string) (expr.Table, error) {
	data, err := inflate(text, pathsdf.MaxSavedBytes)
	if err != nil {
		return nil, err
	}
	return pathsdf.Load(data)
}
