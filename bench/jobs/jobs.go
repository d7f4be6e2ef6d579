package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/bench/internal/process"
)

// A kind is something that a user waits for. It is the first word of a job's name.
type kind string

const (
	picture kind = "picture" // shaded, 1024 × 1024
	export  kind = "export"  // at the defaults
	measure kind = "measure"
	key     kind = "key"   // from a key to its first picture, which is as coarse as it must be
	full    kind = "full"  // from a key to the picture with every pixel
	orbit   kind = "orbit" // from a turn of the camera to its first picture
)

var kinds = []kind{picture, export, measure, key, full, orbit}

// isLive reports whether the job is done by the window's preview, and not by the command line.
func (k kind) isLive() bool { return k == key || k == full || k == orbit }

// A group is the jobs that share a geometric mean.
type group string

const (
	solidExamples group = "solid examples"
	flatExamples  group = "flat examples"
	newExamples   group = "new examples"
	givenScripts  group = "given scripts"
	usualFeatures group = "features, usual size"
	largeFeatures group = "features, ten times that"
)

var groups = []group{solidExamples, flatExamples, newExamples, givenScripts, usualFeatures, largeFeatures}

// A subject is a model that jobs are done on.
type subject struct {
	name  string
	group group
	// paths has each side's script.
	paths [2]string
	// format is the extension of its export.
	format string
	// bounds, for an endless model, is the flag that export and measure need.
	bounds []string
	// feature is nil for a script that is not generated.
	feature *feature
}

var flatBounds, solidBounds = []string{"--bounds=-10,-10,10,10"}, []string{"--bounds=-10,-10,-10,10,10,10"}

type job struct {
	kind kind
	subject
}

func (j *job) String() string { return string(j.kind) + " " + j.name }

// list gives a row for each job that is picked, and writes the inputs that those need.
func (b *bench) list(ctx context.Context) (rows []*row, err error) {
	scripts, err := b.findScripts()
	if err != nil {
		return nil, err
	}
	for _, s := range scripts {
		picked := b.pick(s.name, []kind{picture, export, measure, key, full})
		if len(picked) > 0 {
			rows = append(rows, rowsOf(b.describe(ctx, s), picked)...)
		}
	}
	for _, f := range features() {
		for _, s := range f.subjects(b.scratch) {
			picked := b.pick(s.name, f.kindsAt(s.group, b.all))
			if len(picked) == 0 {
				continue
			}
			if err := f.write(s); err != nil {
				return nil, err
			}
			rows = append(rows, rowsOf(s, picked)...)
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("no job's name matches %q", b.only)
	}
	return rows, ctx.Err()
}

func (b *bench) pick(name string, from []kind) []kind {
	return slices.DeleteFunc(slices.Clone(from), func(k kind) bool { return !b.only.MatchString(string(k) + " " + name) })
}

func rowsOf(s subject, picked []kind) (rows []*row) {
	for _, k := range picked {
		rows = append(rows, &row{job: job{k, s}})
	}
	return rows
}

// findScripts gives the examples of both sides, then the given scripts. An example that one side lacks is borrowed from the other.
func (b *bench) findScripts() (all []subject, err error) {
	old, oldErr := scriptsIn(b.builds[base].examples)
	current, currentErr := scriptsIn(b.builds[checkout].examples)
	if err := errors.Join(oldErr, currentErr); err != nil {
		return nil, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(old, current)))) {
		s := subject{name: "example " + name, group: solidExamples}
		for side, build := range b.builds {
			s.paths[side] = filepath.Join(build.examples, name+".zs")
		}
		if !slices.Contains(old, name) {
			s.paths[base], s.group = s.paths[checkout], newExamples
		} else if !slices.Contains(current, name) {
			s.paths[checkout] = s.paths[base]
		}
		all = append(all, s)
	}
	if b.scripts == "" {
		return all, nil
	}
	if err := makeAbsolute(&b.scripts); err != nil {
		return nil, err
	}
	given, err := scriptsIn(b.scripts)
	for _, name := range given {
		path := filepath.Join(b.scripts, name+".zs")
		all = append(all, subject{name: "script " + name, group: givenScripts, paths: [2]string{path, path}})
	}
	return all, err
}

// scriptsIn gives names without their extension.
func scriptsIn(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".zs"); ok {
			names = append(names, name)
		}
	}
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no .zs file", folder)
	}
	return names, err
}

// describe asks zeroset whether a script's model is flat or endless. If neither side can say, its jobs will fail and show why.
func (b *bench) describe(ctx context.Context, s subject) subject {
	var answer string
	for _, side := range []int{checkout, base} {
		said, _, err := process.Command{Args: []string{b.builds[side].zeroset, "check", s.paths[side]}, Limit: b.limit}.Output(ctx)
		if err == nil {
			answer = said
			break
		}
	}
	bounds := solidBounds
	s.format = ".stl"
	if strings.Contains(answer, "2D model of") {
		s.format, bounds = ".svg", flatBounds
		if s.group == solidExamples {
			s.group = flatExamples
		}
	}
	if strings.Contains(answer, "bounds: endless") {
		s.bounds = bounds
	}
	return s
}
