package meshsdf

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zeroset3d/zeroset/internal/table"
	"github.com/zeroset3d/zeroset/internal/table/bvh"
	"github.com/zeroset3d/zeroset/vm/expr"
)

var (
	form     = &table.Form{Name: "mesh", Counts: []string{"triangles"}, CountsHint: "the number of triangles", HasData: true, Load: load}
	wireForm = &table.Form{Name: "wire", Since: 2, Counts: []string{"points"}, CountsHint: "the number of points", HasData: true, Load: loadWire}
)

// Save gives x, y and z of each corner of each triangle, or of each point of a wire.
func (f *Field) Save() table.Record {
	if f.isWire {
		return f.saveWire()
	}
	count := len(f.tree.Triangles)
	encode := func() []byte {
		data := make([]byte, 0, 4*triangleWords*count)
		for _, t := range f.given() {
			for k := range t {
				data = table.AppendFloats(data, t[k][:])
			}
		}
		return data
	}
	return table.Record{Kind: Kind, Form: form, Counts: []int{count}, Data: encode, Caption: fmt.Sprint(count, " triangles")}
}

func (f *Field) saveWire() table.Record {
	count := len(f.tree.Triangles) + 1
	encode := func() []byte {
		segments := f.given()
		data := table.AppendFloats(make([]byte, 0, 4*3*count), segments[0][0][:])
		for i := range segments {
			data = table.AppendFloats(data, segments[i][1][:])
		}
		return data
	}
	return table.Record{Kind: Kind, Form: wireForm, Counts: []int{count}, Data: encode, Caption: fmt.Sprint("a wire of ", count, " points")}
}

func loadWire(r table.Reader) expr.Table {
	count := r.Counts()[0]
	if count > MaxTriangles {
		r.RefuseCounts(fmt.Sprintf("a wire has at most %d million points", MaxTriangles/1_000_000), "")
	}
	return r.Decode(4*3*count, func(data []byte) (expr.Table, error) {
		floats, err := table.CheckFloats(data, 3*count)
		if err != nil {
			return nil, err
		}
		points := make([]point, count)
		for i := range points {
			floats.Next(points[i][:])
		}
		if !AreInReach(points) {
			return nil, errors.New("it has a point that is not within 1,000 km")
		}
		return Wire(points), nil
	})
}

// AreInReach reports whether some points are all within [MaxCoordinate].
func AreInReach(points [][3]float32) bool {
	return !slices.ContainsFunc(points, func(p point) bool { return !(max(p[0], p[1], p[2], -p[0], -p[1], -p[2]) <= MaxCoordinate) })
}

// given has the triangles in the order that the tree was made from, so that it can be made again.
func (f *Field) given() []triangle {
	triangles := make([]triangle, len(f.tree.Triangles))
	for i, source := range f.tree.Sources {
		triangles[source] = f.tree.Triangles[i]
	}
	return triangles
}

// Save gives nothing, since a sign is made only while a model is drawn.
func (sign) Save() table.Record { return table.Record{} }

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
		if !AreInReach(triangles[i][:]) {
			return nil, errors.New("it has a corner that is not within 1,000 km")
		}
	}
	s, err := weld(context.Background(), triangles)
	if err != nil {
		return nil, err
	}
	s.sortHalfEdges()
	if err := s.findOpen(true); err != nil {
		return nil, err
	}
	if len(s.faces) == 0 || len(s.faces) < len(triangles) {
		return nil, errors.New("it has no triangles, or one with two corners alike")
	}
	t, err := bvh.New(context.Background(), triangles)
	return &Field{tree: t}, err
}
