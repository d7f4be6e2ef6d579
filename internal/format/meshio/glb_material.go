package meshio

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/base/material"
)

// defaultIOR is the index of refraction of a glTF material that states none.
const defaultIOR = 1.5

// A materialGroup is the triangles of a mesh that have one material.
type materialGroup struct {
	material.Material
	triangles []uint32
}

func (m Mesh) byMaterial() []materialGroup {
	groups := []materialGroup{{Material: material.Plastic.Material()}}
	if len(m.Materials) > 0 {
		groups = make([]materialGroup, len(m.Materials))
		for i, own := range m.Materials {
			groups[i].Material = own
		}
	}
	for i := range m.Triangles {
		group := &groups[0]
		if m.MaterialOf != nil {
			group = &groups[m.MaterialOf[i]]
		}
		group.triangles = append(group.triangles, uint32(i))
	}
	return slices.DeleteFunc(groups, func(g materialGroup) bool { return g.triangles == nil })
}

// addMaterial gives its index.
func (g *glb) addMaterial(m Mesh, group materialGroup) int {
	out := gltfMaterial{
		Name: m.Name, Extensions: map[string]gltfExtension{},
		Surface: gltfSurface{Color: [4]float32{1, 1, 1, 1}, Metallic: group.Metallic, Roughness: group.Roughness}, // it multiplies the colours of any vertices
	}
	if m.Corners == nil {
		out.Surface.Color = [4]float32{linear[m.Color[0]], linear[m.Color[1]], linear[m.Color[2]], 1}
	}
	if len(m.Materials) > 0 {
		out.Name = strings.TrimSpace(m.Name + " " + group.Name)
	}
	if group.IOR != defaultIOR {
		out.Extensions["KHR_materials_ior"] = gltfExtension{IOR: group.IOR}
	}
	if group.Transmission > 0 {
		const left = 1 / math.E
		out.Extensions["KHR_materials_transmission"] = gltfExtension{Transmission: group.Transmission}
		// The thickness is in the mesh's units, and the distance in the scene's.
		out.Extensions["KHR_materials_volume"] = gltfExtension{
			Thickness: float32(m.meanThickness()), AttenuationDistance: group.Depth * metres, AttenuationColor: [3]float32{left, left, left},
		}
	}
	if group.Emission > 0 {
		out.Emission = m.meanLight(group.triangles) // which the vertices' colours do not change
		out.Extensions["KHR_materials_emissive_strength"] = gltfExtension{EmissiveStrength: group.Emission}
	}
	g.Extensions = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(g.Extensions, maps.Keys(out.Extensions)))))
	g.Materials = append(g.Materials, out)
	return len(g.Materials) - 1
}

// meanThickness is twice the volume over the area, which for a shell is its wall.
func (m Mesh) meanThickness() float64 {
	var volume, area float64
	for i, t := range m.Triangles {
		normal, own := m.Facing(i)
		volume, area = volume+own*normal.Dot(geom.Of(m.Vertices[t[0]]))/3, area+own
	}
	return 2 * volume / area
}

// meanLight is the colour of some triangles, in linear light and weighted by area.
func (m Mesh) meanLight(triangles []uint32) [3]float32 {
	var sum geom.Vec
	var total float64
	for _, i := range triangles {
		_, area := m.Facing(int(i))
		for k := range 3 {
			c := m.corner(int(i), k)
			sum, total = sum.AddScaled(geom.Of([3]float32{linear[c[0]], linear[c[1]], linear[c[2]]}), area), total+area
		}
	}
	return sum.Scale(1 / total).Float32()
}
