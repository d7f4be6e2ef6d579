package meshsdf

import (
	"errors"
	"fmt"
	"math"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var form = &table.Form{Name: "mesh", Counts: []string{"triangles"}, CountsHint: "the number of triangles", HasData: true, Load: load}

// Save gives x, y and z of each corner of each triangle.
func (f *Field) Save() table.Record {
	count := len(f.triangles)
	encode := func() []byte {
		data := make([]byte, 0, 4*triangleWords*count)
		for i := range f.triangles {
			for k := range 3 {
				data = table.AppendFloats(data, f.triangles[i][k][:])
			}
		}
		return data
	}
	return table.Record{Kind: Kind, Form: form, Counts: []int{count}, Data: encode, Caption: fmt.Sprint(count, " triangles")}
}

// Save gives nothing, since a side is made only while a model is drawn.
func (side) Save() table.Record { return table.Record{} }

func load(r table.Reader) expr.Table {
	count := r.Counts()[0]
	if count > MaxTriangles {
		r.RefuseCounts(fmt.Sprintf("a mesh has at most %d million triangles", MaxTriangles/1_000_000), "")
	}
	return r.Decode(4*triangleWords*count, func(data []byte) (expr.Table, error) {
		floats, err := table.CheckFloats(data, triangleWords*count)
		if err != nil {
			return nil, err
		}
		triangles := make([]triangle, count)
		for i := range triangles {
			for k := range 3 {
				floats.Next(triangles[i][k][:])
			}
		}
		return restore(triangles)
	})
}

// restore gives the field that had these triangles. Unlike [New], it repairs and turns nothing.
func restore(triangles []triangle) (*Field, error) {
	for i := range triangles {
		for _, p := range triangles[i] {
			if !(math.Abs(float64(max(p[0], p[1], p[2], -p[0], -p[1], -p[2]))) <= MaxCoordinate) {
				return nil, errors.New("it has a corner that is not within 1,000 km")
			}
		}
	}
	s := weld(triangles)
	s.sortHalfEdges()
	if err := s.findOpen(true); err != nil {
		return nil, err
	}
	if len(s.faces) == 0 || len(s.faces) < len(triangles) {
		return nil, errors.New("it has no triangles, or one with two corners alike")
	}
	t, err := newBVH(triangles)
	t.sources = nil
	return &Field{t}, err
}
