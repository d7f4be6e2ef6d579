package material

import "testing"

// The ranges are those that glTF allows.
func TestEveryKindHasANameAndPhysicalParameters(t *testing.T) {
	for i, name := range Names() {
		kind, ok := Named(name)
		if !ok || int(kind) != i || name == "" {
			t.Errorf("row %d is named %q, which finds row %d", i, name, kind)
		}
		m := kind.Material()
		for _, share := range append(m.Color[:], m.Metallic, m.Roughness, m.Transmission) {
			if share < 0 || share > 1 {
				t.Errorf("%s has a share of %g", name, share)
			}
		}
		if m.IOR < 1 || m.Emission < 0 || m.Depth < 0 {
			t.Errorf("%+v is not physical", m)
		}
	}
	if _, ok := Named("bras"); ok {
		t.Error("a wrong name was found")
	}
}
