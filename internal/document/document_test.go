package document

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSaving(t *testing.T) {
	folder, d := t.TempDir(), New("", "")
	d.Insert("sphere(1)")
	if err := d.SaveAs(filepath.Join(folder, "nowhere", "a.zs")); err == nil || !d.Modified() || d.Path != "" {
		t.Fatalf("a failed save left modified %v, path %q; error %v", d.Modified(), d.Path, err)
	}
	if err := d.SaveAs(filepath.Join(folder, "a.zs")); err != nil || d.Modified() {
		t.Fatalf("modified %v; error %v", d.Modified(), err)
	}
	if opened, err := Open(d.Path); err != nil || opened.Text() != "sphere(1)" || opened.Name() != "a.zs" {
		t.Errorf("got %+v; error %v", opened, err)
	}
	if d.Insert("!"); d.ChangedOnDisk() || os.WriteFile(d.Path, []byte("theirs"), 0o600) != nil || !d.ChangedOnDisk() {
		t.Error("another program's change was not told from ours")
	}
}
