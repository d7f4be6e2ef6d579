package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/zeroset3d/zeroset/bench/internal/report"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

const randomModels = 1000

// A verdict counts the faults that the checker finds in meshes.
type verdict struct{ meshes, valid, notManifold, degenerate, crossing, unreadable int }

// validity shows how Fidget's mesher fares on the random models that the tests give ours. It makes
// no caps, so each model is first trimmed to within the bounds.
func (b *bench) validity() error {
	if b.checker == "" {
		return nil
	}
	verdicts := make([]verdict, len(meshtest.Kinds))
	model, mesh := filepath.Join(b.scratch, "random.vm"), filepath.Join(b.scratch, "random.stl")
	for seed := range randomModels {
		m := meshtest.Random(seed)
		trimmed := fmt.Sprintf("(%s) & box(%d, %[2]d, %[2]d)", m.Script, 2*meshtest.Reach-1)
		if _, err := execute(b.zeroset, "emit", "-e", trimmed, "--as", "vm", "-o", model); err != nil {
			return err
		}
		v, s := &verdicts[slices.Index(meshtest.Kinds, m.Kind)], scene{size: int(2 * meshtest.Reach / m.Cell), half: meshtest.Reach}
		v.meshes++
		if _, err := execute(slices.Concat([]string{b.fidget}, s.exporting(model, 1), []string{"--backend", "vm", "-o", mesh})...); err != nil {
			v.unreadable++
		} else if err := v.check(b.checker, mesh); err != nil {
			return err
		}
	}
	fmt.Println(report.Header("Fidget's meshes", "Models", "Valid", "Open or not manifold", "With degenerate triangles", "Manifold, with crossings", "Unreadable, or none"))
	for i, v := range verdicts {
		fmt.Println(report.Row(meshtest.Kinds[i], fmt.Sprint(v.meshes), fmt.Sprint(v.valid), fmt.Sprint(v.notManifold), fmt.Sprint(v.degenerate), fmt.Sprint(v.crossing), fmt.Sprint(v.unreadable)))
	}
	fmt.Println()
	return nil
}

func (v *verdict) check(checker, path string) error {
	output, err := exec.Command(checker, path).Output()
	var found struct {
		Boundary   int  `json:"boundary_edges"`
		Degenerate int  `json:"degenerate"`
		Crossings  *int `json:"self_intersections"`
	}
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		v.valid++
		return nil
	case exited && exit.ExitCode() == 2:
		v.unreadable++
		return nil
	case json.Unmarshal(output, &found) != nil:
		return fmt.Errorf("%s: %w", checker, err)
	case found.Crossings == nil || found.Boundary > 0:
		v.notManifold++
	case *found.Crossings > 0:
		v.crossing++
	}
	v.degenerate += min(found.Degenerate, 1)
	return nil
}
