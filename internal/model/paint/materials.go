package paint

import (
	"context"
	"math"

	"github.com/zeroset3d/zeroset/internal/base/material"
	"github.com/zeroset3d/zeroset/internal/format/meshio"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// These are the levels of a colour that stand for one kind, and for all of the range of roughness.
const kindLevels, roughnessLevels = 16, 200

// MaterialCode makes a colour of a material's two outputs, which differs wherever they do.
func MaterialCode(f expr.Formula) expr.Formula {
	f = f.Clone()
	g := f.Graph
	return g.Formula(g.Binary(expr.Mul, f.Outputs[0], g.Const(kindLevels/255.)), g.Binary(expr.Mul, f.Outputs[1], g.Const(roughnessLevels/255.)), g.Const(0))
}

// Divide gives a mesh its materials, and cuts it along their borders. The options' Color is a [MaterialCode].
// It comes before [Apply], which keeps them.
func Divide(ctx context.Context, m *meshio.Mesh, o Options) (Accuracy, error) {
	o.Coloring = meshio.ByCorner
	reached, err := Apply(ctx, m, o)
	if err != nil {
		return reached, err
	}
	indices := map[[2]uint8]uint16{}
	indexOf := func(c meshio.RGB) uint16 {
		key := [2]uint8{uint8(math.Round(float64(c[0]) / kindLevels)), c[1]}
		if _, ok := indices[key]; !ok {
			indices[key] = uint16(len(m.Materials))
			m.Materials = append(m.Materials, material.Of(float32(key[0]), float32(key[1])/roughnessLevels))
		}
		return indices[key]
	}
	indexOf(m.Color)
	for _, corners := range m.Corners {
		m.MaterialOf = append(m.MaterialOf, indexOf(corners[0]))
	}
	m.Color, m.Corners = meshio.RGB{}, nil
	return reached, nil
}

// inheritMaterials gives each piece that of its face.
func (m *cutMesh) inheritMaterials(whole meshio.Mesh) {
	if m.Materials = whole.Materials; whole.MaterialOf != nil {
		m.MaterialOf = make([]uint16, len(m.parents))
		for i, face := range m.parents {
			m.MaterialOf[i] = whole.MaterialOf[face]
		}
	}
}
