package preview

import (
	"maps"
	"slices"

	"github.com/zeroset3d/zeroset/render"
)

// tints are replaced and never changed, so that scenes can be compared.
type tints map[string]render.Tint

func (t *tints) inOrder() (list []render.Tint) {
	if t != nil {
		for _, key := range slices.Sorted(maps.Keys(*t)) {
			list = append(list, (*t)[key])
		}
	}
	return list
}

// SetTint lays a colour over the model, in 2D and 3D, in place of any with the same key. One
// whose key sorts later is on top. It holds through edits, until it is cleared or the document
// is replaced. The picture is drawn again, without a coarse one first.
func (p *Preview) SetTint(key string, tint render.Tint) {
	p.change(func(s *Scene) {
		next := tints{}
		if s.tints != nil {
			maps.Copy(next, *s.tints)
		}
		if next[key] == tint {
			return
		}
		next[key], s.tints = tint, &next
		if tint.Field == nil {
			delete(next, key)
		}
		if len(next) == 0 {
			s.tints = nil
		}
	})
}

// ClearTint takes a tint away. It costs nothing if there is none.
func (p *Preview) ClearTint(key string) { p.SetTint(key, render.Tint{}) }

// Untinted is the scene without its tints.
func (s Scene) Untinted() Scene {
	s.tints = nil
	return s
}
