package export_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

// These readers follow each format's description, and share nothing with the writers.

type (
	point = [3]float32
	rgb   = [3]uint8
	// An object is triangles in millimetres, with z up.
	object struct {
		name     string
		corners  [][3]point
		colors   [][3]rgb
		normals  [][3]point
		material glbMaterial
	}
)

var readers = map[string]func(*testing.T, []byte) []object{
	".stl": readSTL, ".3mf": read3MF, ".obj": readOBJ, ".ply": readPLY, ".glb": readGLB,
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func take[T any](t *testing.T, r io.Reader, n int) []T {
	t.Helper()
	items := make([]T, n)
	check(t, binary.Read(r, binary.LittleEndian, items))
	return items
}

func at[T any](items []T, indices [3]uint32) [3]T {
	return [3]T{items[indices[0]], items[indices[1]], items[indices[2]]}
}

func readSTL(t *testing.T, data []byte) []object {
	type facet struct {
		Normal  point
		Corners [3]point
		_       uint16
	}
	var o object
	r := bytes.NewReader(data[80:])
	for _, f := range take[facet](t, r, int(take[uint32](t, r, 1)[0])) {
		o.corners = append(o.corners, f.Corners)
	}
	return []object{o}
}

func readPLY(t *testing.T, data []byte) []object {
	type vertex struct {
		At    point
		Color rgb
	}
	type face struct {
		Sides   uint8
		Indices [3]uint32
	}
	header, body, _ := bytes.Cut(data, []byte("end_header\n"))
	count := func(element string) (n int) {
		_, rest, _ := strings.Cut(string(header), "\nelement "+element)
		_, err := fmt.Sscan(rest, &n)
		check(t, err)
		return n
	}
	var o object
	r := bytes.NewReader(body)
	vertices := take[vertex](t, r, count("vertex"))
	for _, f := range take[face](t, r, count("face")) {
		v := at(vertices, f.Indices)
		o.corners, o.colors = append(o.corners, [3]point{v[0].At, v[1].At, v[2].At}), append(o.colors, [3]rgb{v[0].Color, v[1].Color, v[2].Color})
	}
	if r.Len() > 0 {
		t.Errorf("%d bytes are left over", r.Len())
	}
	return []object{o}
}

func readOBJ(t *testing.T, data []byte) (objects []object) {
	points, colors := []point{{}}, []rgb{{}} // they count from 1
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		kind, rest, _ := strings.Cut(line, " ")
		if kind == "o" {
			objects = append(objects, object{name: strings.Fields(rest)[0]})
		} else if kind != "" && objects == nil {
			objects = []object{{}}
		}
		switch kind {
		case "v":
			var p, c point
			_, err := fmt.Sscan(rest, &p[0], &p[1], &p[2], &c[0], &c[1], &c[2])
			check(t, err)
			points, colors = append(points, p), append(colors, rgb{uint8(c[0]*255 + 0.5), uint8(c[1]*255 + 0.5), uint8(c[2]*255 + 0.5)})
		case "f":
			var f [3]uint32
			_, err := fmt.Sscan(rest, &f[0], &f[1], &f[2])
			check(t, err)
			o := &objects[len(objects)-1]
			o.corners, o.colors = append(o.corners, at(points, f)), append(o.colors, at(colors, f))
		}
	}
	return objects
}

type model3MF struct {
	Unit   string `xml:"unit,attr"`
	Groups []struct {
		ID     int `xml:"id,attr"`
		Colors []struct {
			Code string `xml:"color,attr"`
		} `xml:"http://schemas.microsoft.com/3dmanufacturing/material/2015/02 color"`
	} `xml:"resources>colorgroup"`
	Objects []struct {
		ID       int    `xml:"id,attr"`
		Name     string `xml:"name,attr"`
		Group    int    `xml:"pid,attr"`
		Color    uint32 `xml:"pindex,attr"`
		Vertices []struct {
			X float32 `xml:"x,attr"`
			Y float32 `xml:"y,attr"`
			Z float32 `xml:"z,attr"`
		} `xml:"mesh>vertices>vertex"`
		Triangles []struct {
			V1    uint32 `xml:"v1,attr"`
			V2    uint32 `xml:"v2,attr"`
			V3    uint32 `xml:"v3,attr"`
			Group int    `xml:"pid,attr"`
			P1    uint32 `xml:"p1,attr"`
			P2    uint32 `xml:"p2,attr"`
			P3    uint32 `xml:"p3,attr"`
		} `xml:"mesh>triangles>triangle"`
	} `xml:"resources>object"`
	Items []struct {
		ID int `xml:"objectid,attr"`
	} `xml:"build>item"`
}

func read3MF(t *testing.T, data []byte) (objects []object) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	file, err := archive.Open("3D/3dmodel.model")
	check(t, err)
	var m model3MF
	check(t, xml.NewDecoder(file).Decode(&m))
	if m.Unit != "millimeter" {
		t.Errorf("the unit is %q", m.Unit)
	}
	groups, byID := map[int][]rgb{}, map[int]object{}
	for _, group := range m.Groups {
		for _, color := range group.Colors {
			var c rgb
			_, err := fmt.Sscanf(color.Code, "#%2x%2x%2x", &c[0], &c[1], &c[2])
			check(t, err)
			groups[group.ID] = append(groups[group.ID], c)
		}
	}
	for _, source := range m.Objects {
		o, points := object{name: source.Name}, []point{}
		for _, v := range source.Vertices {
			points = append(points, point{v.X, v.Y, v.Z})
		}
		for _, f := range source.Triangles {
			if f.Group == 0 {
				f.Group, f.P1, f.P2, f.P3 = source.Group, source.Color, source.Color, source.Color
			}
			o.corners, o.colors = append(o.corners, at(points, [3]uint32{f.V1, f.V2, f.V3})), append(o.colors, at(groups[f.Group], [3]uint32{f.P1, f.P2, f.P3}))
		}
		byID[source.ID] = o
	}
	for _, item := range m.Items {
		objects = append(objects, byID[item.ID])
	}
	return objects
}

type gltf struct {
	Scenes []struct{ Nodes []int }
	Nodes  []struct {
		Name  string
		Mesh  int
		Scale [3]float64
	}
	Meshes []struct {
		Primitives []struct {
			Attributes        map[string]int
			Indices, Material int
		}
	}
	Materials      []glbMaterial
	ExtensionsUsed []string
	Accessors      []struct{ BufferView, Count int }
	BufferViews    []struct{ ByteOffset, ByteLength int }
}

type glbMaterial struct {
	Name                 string
	PbrMetallicRoughness struct {
		BaseColorFactor                 [4]float64
		MetallicFactor, RoughnessFactor float64
	}
	EmissiveFactor [3]float64
	Extensions     map[string]map[string]json.RawMessage
}

func sRGB(light float64) uint8 {
	if light <= 0.0031308 {
		return uint8(255*12.92*light + 0.5)
	}
	return uint8(255*(1.055*math.Pow(light, 1/2.4)-0.055) + 0.5)
}

// readGLB gives an object for each primitive.
func readGLB(t *testing.T, data []byte) (objects []object) {
	header := take[uint32](t, bytes.NewReader(data), 4)
	if string(data[:4]) != "glTF" || int(header[2]) != len(data) || header[3]%4 != 0 {
		t.Fatalf("the header is %v, for %d bytes", header, len(data))
	}
	var g gltf
	check(t, json.Unmarshal(data[20:][:header[3]], &g))
	open := func(accessor int) (io.Reader, int) {
		view := g.BufferViews[g.Accessors[accessor].BufferView]
		return bytes.NewReader(data[28+int(header[3])+view.ByteOffset:][:view.ByteLength]), g.Accessors[accessor].Count
	}
	zUp := func(accessor int) []point {
		r, n := open(accessor)
		points := take[point](t, r, n)
		for i, p := range points {
			points[i] = point{p[0], -p[2], p[1]}
		}
		return points
	}
	for _, id := range g.Scenes[0].Nodes {
		node := g.Nodes[id]
		if node.Scale != [3]float64{0.001, 0.001, 0.001} {
			t.Errorf("a scale of %v does not make metres of millimetres", node.Scale)
		}
		for _, primitive := range g.Meshes[node.Mesh].Primitives {
			points, normals := zUp(primitive.Attributes["POSITION"]), zUp(primitive.Attributes["NORMAL"])
			var tints [][4]uint16
			if accessor, ok := primitive.Attributes["COLOR_0"]; ok {
				r, n := open(accessor)
				tints = take[[4]uint16](t, r, n)
			}
			colors := make([]rgb, len(points))
			for i := range colors {
				for c, light := range g.Materials[primitive.Material].PbrMetallicRoughness.BaseColorFactor[:3] {
					if tints != nil {
						light *= float64(tints[i][c]) / 65535
					}
					colors[i][c] = sRGB(light)
				}
			}
			o := object{name: node.Name, material: g.Materials[primitive.Material]}
			for name := range o.material.Extensions {
				if !slices.Contains(g.ExtensionsUsed, name) {
					t.Errorf("%s is not declared", name)
				}
			}
			r, n := open(primitive.Indices)
			for _, f := range take[[3]uint32](t, r, n/3) {
				o.corners, o.colors, o.normals = append(o.corners, at(points, f)), append(o.colors, at(colors, f)), append(o.normals, at(normals, f))
			}
			objects = append(objects, o)
		}
	}
	return objects
}
