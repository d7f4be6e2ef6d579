package kinds

import (
	"fmt"
	"testing"

	"github.com/zeroset3d/zeroset/internal/table"
)

func TestNamesAndTagsAreUnique(t *testing.T) {
	taken := map[string]bool{}
	take := func(what string) {
		if taken[what] {
			t.Errorf("the %s is used twice", what)
		}
		taken[what] = true
	}
	for _, kind := range All {
		take("name " + kind.Name)
		take(fmt.Sprint("tag ", kind.Tag))
		for _, form := range kind.Forms {
			take("form " + form.Name)
		}
	}
}

func TestRecordsMatchTheirForms(t *testing.T) {
	for _, s := range specimens() {
		r, ok := table.RecordOf(s.table)
		if ok == s.isTransient {
			t.Errorf("%s can be saved: %v", s.name, ok)
		}
		if f := r.Form; ok && (Forms()[f.Name] != f || len(r.Counts) != len(f.Counts) ||
			f.HasSource != (r.Source != nil) || f.HasFunction != (r.Function != nil) || f.HasData != (r.Data != nil)) {
			t.Errorf("%s has the record %+v, for the form %+v", s.name, r, *f)
		}
	}
}

// A slice of a mesh may be much smaller than the mesh, so only a 2D table's box may stand for a search in the plane.
func TestOnlyFlatTablesHaveAPlanarExtent(t *testing.T) {
	for _, s := range specimens() {
		box, ok := table.PlanarExtent(s.table)
		if ok != s.isPlanar || ok && float32(box.Hi.Y) != s.hi[1] {
			t.Errorf("%s has the extent %v, %v", s.name, box, ok)
		}
	}
}
