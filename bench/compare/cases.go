package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A scene is one row of the table.
type scene struct {
	model          string
	size           int
	half           float64 // of the bounds' side
	flat, tilted   bool
	own, depthOnly bool
	shaded         bool
}

func (b *bench) scenes() (all []scene) {
	if b.outside != "" {
		for _, size := range []int{1024, 4096} {
			all = append(all, scene{model: "prospero", size: size, half: 1, flat: true})
		}
		for _, s := range []scene{{model: "bear", half: 1}, {model: "colonnade", half: 1}, {model: "tanglecube", half: 4.5}} {
			for _, s.tilted = range []bool{false, true} {
				for _, s.size = range []int{512, 1024} {
					all = append(all, s)
				}
			}
		}
	}
	for _, model := range []string{"gyroid", "gear", "thread", "pile", "bracket", "landscape"} {
		all = append(all, scene{model: model, size: 1024, half: 1, own: true})
	}
	// These two give culling the least to work with.
	for _, model := range []string{"metaballs", "julia"} {
		all = append(all, scene{model: model, size: 512, half: 1, own: true})
	}
	return all
}

// shadedScenes has each solid once, at the larger of its sizes.
func (b *bench) shadedScenes() (all []scene) {
	for _, s := range b.scenes() {
		if !s.flat && (s.own || s.size == 1024) {
			s.shaded = true
			all = append(all, s)
		}
	}
	return all
}

func (s scene) String() string {
	name, power := s.model, "³"
	if s.tilted {
		name += ", tilted"
	}
	if s.shaded {
		name += ", shaded"
	}
	if s.flat {
		power = "²"
	}
	return fmt.Sprint(name, " ", s.size, power)
}

func (s scene) cube() string { return fmt.Sprintf("%g,%[1]g,%[1]g,%g,%[2]g,%[2]g", -s.half, s.half) }

// arguments are those that both programs take. Fidget finds normals for every depth
// map, so 3D is compared as normals.
func (s scene) arguments(path string, threads int) []string {
	mode, bounds := "normals", s.cube()
	if s.depthOnly {
		mode = "depth"
	} else if s.shaded {
		mode = "shaded"
	}
	if s.flat {
		mode, bounds = "mask", fmt.Sprintf("%g,%[1]g,%g,%[2]g", -s.half, s.half)
	}
	return []string{"render", path, "--mode", mode, "--size", strconv.Itoa(s.size), "--bounds", bounds, "--threads", strconv.Itoa(threads), "--stats"}
}

// framing has the further flags with which Zeroset shows what Fidget does. A shaded picture has a margin round its
// bounds, so it is made larger by as much, and the model covers as many pixels.
func (s scene) framing() []string {
	const margin = 1.07
	if !s.shaded || s.depthOnly {
		return nil
	}
	return []string{"--camera", "top", "--ortho", "--size", strconv.Itoa(int(math.Ceil(margin * float64(s.size))))}
}

// file gives the path of a scene's .vm file, making it if need be.
func (b *bench) file(s scene) (string, error) {
	given, made := filepath.Join(b.outside, s.model+".vm"), filepath.Join(b.scratch, s.model+".vm")
	switch {
	case s.own:
		_, err := execute(b.zeroset, "emit", filepath.Join(b.own, s.model+".zs"), "--as", "vm", "-o", made)
		return made, err
	case !s.tilted:
		return given, nil
	}
	text, err := os.ReadFile(given)
	if err != nil {
		return "", err
	}
	return made, os.WriteFile(made, []byte(tilt(string(text))), 0o666)
}

var axisLine = regexp.MustCompile(`(?m)^(\S+) var-([xyz])\s*$`)

// tilt turns a .vm model about all three axes, so that each of its coordinates
// depends on all of the picture's.
func tilt(text string) string {
	rows := [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for axis, degrees := range []float64{25, 30, 15} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		u, v := &rows[(axis+1)%3], &rows[(axis+2)%3]
		for i := range u {
			u[i], v[i] = cos*u[i]+sin*v[i], cos*v[i]-sin*u[i]
		}
	}
	lines := []string{"view.x var-x", "view.y var-y", "view.z var-z"}
	for i, row := range rows {
		for j, factor := range row {
			term := fmt.Sprintf("%c.%c", "xyz"[i], "xyz"[j])
			lines = append(lines, fmt.Sprintf("%s.factor const %.7f", term, factor), fmt.Sprintf("%s mul view.%c %[1]s.factor", term, "xyz"[j]))
		}
		lines = append(lines, fmt.Sprintf("%c.xy add %[1]c.x %[1]c.y", "xyz"[i]))
	}
	return strings.Join(lines, "\n") + "\n" + axisLine.ReplaceAllString(text, "$1 add $2.xy $2.z")
}
