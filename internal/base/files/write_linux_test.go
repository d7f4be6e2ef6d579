package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want || err != nil {
		t.Errorf("%s holds %q, want %q; error %v", path, got, want, err)
	}
}

const nobody = 65534

// withoutPrivilege runs f on a thread that has lost root's right to write anywhere, and then ends.
func withoutPrivilege(f func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		_ = unix.Setfsuid(nobody) // any other user has no such right to lose
		result <- f()
	}()
	return <-result
}

func TestWhatIsReadOnlyIsLeftAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		folder, file os.FileMode
		want         string
	}{{0o555, 0o666, "its folder is read-only"}, {0o777, 0o444, "it is read-only"}} {
		check(t, os.WriteFile("a", []byte("old"), 0o600), os.Chmod("a", c.file), os.Chmod(".", c.folder))
		if withoutPrivilege(func() error { return os.Mkdir("probe", 0o700) }) == nil && c.folder == 0o555 {
			t.Skip("this user can write anywhere")
		}
		err := withoutPrivilege(func() error { return WriteText("a", "new", Encoding{}) })
		if check(t, os.Chmod(".", 0o700)); fmt.Sprint(err) != "cannot write a: "+c.want {
			t.Errorf("got %v, want %q", err, c.want)
		}
		holds(t, "a", "old")
	}
}

func TestAPanicInMidWriteLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	open := func() int {
		entries, err := os.ReadDir(descriptors)
		check(t, err)
		return len(entries)
	}
	before := open()
	defer func() {
		if entries, _ := os.ReadDir("."); recover() == nil || len(entries) > 0 || open() != before {
			t.Errorf("the folder holds %v, and %d files are open", entries, open()-before)
		}
	}()
	check(t, Write("a", func(io.Writer) error { panic("a bug") }))
}

func TestWritingGoesWhereTheSystemWould(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("far/inner", 0o700), os.Symlink("far/inner", "near"), os.Symlink("../missing", "far/inner/link"))
	for path, want := range map[string]string{"near/link": "far/missing", "near/../a": "far/a", Absolute("near/../b"): "far/b"} {
		check(t, WriteText(path, path, Encoding{}))
		holds(t, want, path)
	}
}

func TestRootKeepsAFilesOwner(t *testing.T) {
	t.Chdir(t.TempDir())
	if check(t, os.WriteFile("a", nil, 0o600)); os.Chown("a", nobody, nobody) != nil {
		t.Skip("only root can give a file away")
	}
	var stat syscall.Stat_t
	if check(t, WriteText("a", "new", Encoding{}), syscall.Stat("a", &stat)); stat.Uid != nobody || stat.Gid != nobody {
		t.Errorf("it belongs to %d:%d", stat.Uid, stat.Gid)
	}
}
