package meshio

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/srgb"
)

// metres is the scale of every node. Applied to the vertices, it would round them.
const metres = 0.001

// A glb is a document, and the arrays that make up its buffer.
type glb struct {
	gltf
	arrays []array
}

// An array is records of one size, which is a multiple of four bytes.
type array struct {
	records int
	record  func(b []byte, i int) []byte
}

// writeGLB writes a binary glTF scene in metres, with y up. A mesh of one colour has it
// in its material, and any other in its vertices. It has a primitive for each material.
func writeGLB(ctx context.Context, w io.Writer, meshes []Mesh) error {
	g := glb{gltf: gltf{Asset: gltfAsset{"2.0", generator}}}
	for _, m := range meshes {
		s, err := m.shade(ctx)
		if err != nil {
			return err
		}
		g.addMesh(m, s)
	}
	document, err := json.Marshal(g.gltf)
	if err != nil {
		return err
	}
	document = append(document, "   "[:-len(document)&3]...)
	const fileHeader, chunkHeader = 12, 8
	size := int64(fileHeader+2*chunkHeader+len(document)) + g.Buffers[0].Length
	if size > math.MaxUint32 {
		return errors.New("a GLB file holds at most 4 GB; use a larger cell")
	}
	word := func(n int64) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	out := newOutput(w)
	out.text("glTF" + word(2) + word(size))
	out.text(word(int64(len(document))) + "JSON" + string(document))
	out.text(word(g.Buffers[0].Length) + "BIN\x00")
	for _, a := range g.arrays {
		out.records(a.records, a.record)
	}
	return out.flush()
}

// yUp turns our front, which faces -y, to glTF's, which faces +z. It rounds nothing.
func yUp(v [3]float32) [3]float32 { return [3]float32{v[0], v[2], -v[1]} }

func (g *glb) addMesh(m Mesh, s shaded) {
	n := len(s.vertices)
	vectors := gltfAccessor{Component: gltfFloat, Count: n, Type: "VEC3"}
	positions := vectors
	positions.Min, positions.Max = extremes(m.Vertices)
	attributes := map[string]int{}
	attributes["POSITION"] = g.addArray(positions, gltfVertexData, array{n, func(b []byte, i int) []byte {
		return appendFloats(b, yUp(m.Vertices[s.vertices[i].vertex]))
	}})
	attributes["NORMAL"] = g.addArray(vectors, gltfVertexData, array{n, func(b []byte, i int) []byte {
		return appendFloats(b, yUp(s.vertices[i].normal))
	}})
	if m.Corners != nil {
		colors := gltfAccessor{Component: gltfUint16, Normalized: true, Count: n, Type: "VEC4"}
		attributes["COLOR_0"] = g.addArray(colors, gltfVertexData, array{n, func(b []byte, i int) []byte {
			for _, level := range s.vertices[i].color {
				b = binary.LittleEndian.AppendUint16(b, uint16(linear[level]*math.MaxUint16+0.5))
			}
			return binary.LittleEndian.AppendUint16(b, math.MaxUint16)
		}})
	}
	var primitives []gltfPrimitive
	for _, group := range m.byMaterial() {
		indices := g.addArray(gltfAccessor{Component: gltfUint32, Count: 3 * len(group.triangles), Type: "SCALAR"}, gltfIndexData,
			array{len(group.triangles), func(b []byte, i int) []byte { return appendTriangle(b, s.triangles[group.triangles[i]]) }})
		primitives = append(primitives, gltfPrimitive{attributes, indices, g.addMaterial(m, group)})
	}
	id := len(g.Nodes)
	g.Scenes[0].Nodes = append(g.Scenes[0].Nodes, id)
	g.Nodes = append(g.Nodes, gltfNode{m.Name, id, [3]float64{metres, metres, metres}})
	g.Meshes = append(g.Meshes, gltfMesh{m.Name, primitives})
}

// addArray gives the index of its accessor.
func (g *glb) addArray(accessor gltfAccessor, target int, a array) int {
	length := int64(a.records) * int64(len(a.record(nil, 0)))
	accessor.View = len(g.BufferViews)
	g.BufferViews = append(g.BufferViews, gltfView{Offset: g.Buffers[0].Length, Length: length, Target: target})
	g.Buffers[0].Length += length
	g.Accessors, g.arrays = append(g.Accessors, accessor), append(g.arrays, a)
	return accessor.View
}

// extremes are the corners of the AABB. They are float64, so that they equal the vertices however a reader parses them.
func extremes(vertices [][3]float32) (lo, hi []float64) {
	inf := math.Inf(1)
	lo, hi = []float64{inf, inf, inf}, []float64{-inf, -inf, -inf}
	for _, v := range vertices {
		for axis, coordinate := range yUp(v) {
			lo[axis], hi[axis] = min(lo[axis], float64(coordinate)), max(hi[axis], float64(coordinate))
		}
	}
	return lo, hi
}

// Light decodes a level of sRGB to linear light, from 0 to 1, which glTF's colours are in.
func Light(level uint8) float32 { return linear[level] }

var linear = func() (light [256]float32) {
	for level := range light {
		light[level] = float32(srgb.Decode(float64(level) / 255))
	}
	return light
}()
