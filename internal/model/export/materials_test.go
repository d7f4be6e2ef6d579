package export_test

import (
	"math"
	"testing"
)

func (o object) area() (area float64) {
	for _, c := range o.corners {
		area += math.Sqrt(dot(facing(c), facing(c))) / 2
	}
	return area
}

// The bar's faces are flat, and glass and frosted have one colour, so only the materials can have the triangles cut.
func TestGLBHasAPrimitiveForEachMaterial(t *testing.T) {
	objects := objectsOf(t, `bar = box(40, 10, 10)
union(bar.material("glass"), (bar & x > -7).material("frosted"), (bar & x > 3).material("brass", roughness: 0.25), (bar & x > 15).color("red").material("glow"))`, ".glb", 0)
	areas := map[string]float64{"glass": 100 + 13*40, "frosted": 10 * 40, "brass": 12 * 40, "glow": 100 + 5*40}
	if len(objects) != len(areas) {
		t.Fatalf("there are %d primitives", len(objects))
	}
	for _, o := range objects {
		m, surface := o.material, o.material.PbrMetallicRoughness
		if got := o.area(); math.Abs(got-areas[m.Name]) > 2 {
			t.Errorf("%s covers %g mm², not %g", m.Name, got, areas[m.Name])
		}
		color, isRight := o.colors[0][0], false
		switch transmission := string(m.Extensions["KHR_materials_transmission"]["transmissionFactor"]); m.Name {
		case "glass", "frosted":
			isRight = transmission == "1" && (surface.RoughnessFactor == 0) == (m.Name == "glass") && color == rgb{255, 255, 255}
		case "brass":
			isRight = transmission == "" && surface.MetallicFactor == 1 && surface.RoughnessFactor == 0.25 && color[0] > color[1] && color[1] > color[2]
		case "glow":
			isRight = m.EmissiveFactor[0] > 0.99 && m.EmissiveFactor[1] < 0.01 && m.Extensions["KHR_materials_emissive_strength"] != nil
		}
		if !isRight {
			t.Errorf("%+v, in the colour %v", m, color)
		}
	}
}
