package main

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/zeroset3d/zeroset/bench/internal/process"
)

// A build is what one side brings.
type build struct {
	zeroset, keybench string
	// examples is the folder of its own examples, since a later commit's may use names that it lacks.
	examples string
}

const (
	keybenchFolder = "ui/internal/keybench"
	examplesFolder = "assets/examples"
)

// releaseNames turns the source of keybench into one for a tree from before the packages were arranged by stage.
var releaseNames = strings.NewReplacer(
	"zeroset/ui/internal/core/preview", "zeroset/internal/preview",
	"zeroset/internal/frontend", "zeroset/vm/lang",
	"frontend.Source", "lang.Source",
)

func buildIn(folder string) build {
	suffix := ""
	if runtime.GOOS == "windows" {
		suffix = ".exe"
	}
	return build{filepath.Join(folder, "zeroset"+suffix), filepath.Join(folder, "keybench"+suffix), filepath.Join(folder, "examples")}
}

// build compiles the checkout, and the base unless .tools has it.
func (b *bench) build(ctx context.Context) error {
	hash, _, err := b.git("rev-parse", "--verify", "--end-of-options", b.commit+"^{commit}").Output(ctx)
	if err != nil {
		return fmt.Errorf("%s is not a commit of this clone: %w", b.commit, err)
	}
	hash = strings.TrimSpace(hash)
	driver, err := os.ReadFile(filepath.Join(b.root, keybenchFolder, "main.go"))
	if err != nil {
		return err
	}
	// Both sides must have the same driver and the same compiler.
	recipe := sha256.Sum256(append([]byte(runtime.Version()), driver...))
	cached := filepath.Join(b.root, ".tools", fmt.Sprintf("jobs-%.10s-%x", hash, recipe[:4]))
	if _, err := os.Stat(cached); err != nil {
		note(b.progress, "Building %s.", b.commit)
		if err := b.buildBase(ctx, hash, string(driver), cached); err != nil {
			return err
		}
	}
	note(b.progress, "Building the checkout.")
	folder := filepath.Join(b.root, ".tools", "jobs-checkout")
	b.builds = [2]build{buildIn(cached), buildIn(folder)}
	b.builds[checkout].examples = filepath.Join(b.root, examplesFolder)
	return compile(ctx, b.root, folder)
}

func (b *bench) git(args ...string) process.Command {
	return process.Command{Args: append([]string{"git"}, args...), Folder: b.root}
}

// buildBase unpacks a commit, lays the checkout's keybench into it, and compiles it. The folder appears only once it is whole.
func (b *bench) buildBase(ctx context.Context, hash, driver, folder string) (err error) {
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return err
	}
	temp, err := os.MkdirTemp(filepath.Dir(folder), "jobs-temp")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	tree, built := filepath.Join(temp, "tree"), filepath.Join(temp, "built")
	if err := b.unpack(ctx, hash, tree); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(tree, "internal", "preview")); err == nil {
		driver = releaseNames.Replace(driver)
	}
	if err := os.MkdirAll(filepath.Join(tree, keybenchFolder), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(tree, keybenchFolder, "main.go"), []byte(driver), 0o666); err != nil {
		return err
	}
	if err := compile(ctx, tree, built); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(tree, examplesFolder), buildIn(built).examples); err != nil {
		return err
	}
	return os.Rename(built, folder)
}

func (b *bench) unpack(ctx context.Context, hash, tree string) error {
	path := tree + ".zip"
	if _, _, err := b.git("archive", "-0", "-o", path, hash).Output(ctx); err != nil {
		return err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(tree, archive), archive.Close())
}

// compile builds without cgo, which only the window and the GPU need. It stamps no version, which some exports would carry.
func compile(ctx context.Context, tree, folder string) error {
	_, _, err := process.Command{
		Args:   []string{"go", "build", "-buildvcs=false", "-o", folder + string(filepath.Separator), ".", "./" + keybenchFolder},
		Folder: tree, Env: []string{"CGO_ENABLED=0"},
	}.Output(ctx)
	return err
}
