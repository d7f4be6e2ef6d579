package frontend_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/expr"
)

const ballAndCube = `param r = 2 in 1..5
part(sphere(r), "ball")
part(box(2, 2, 2).move(x: 9), "cube")`

func TestPartsAndMarksAreFoundOnce(t *testing.T) {
	for name, find := range map[string]func(context.Context, *frontend.Program) (*frontend.Program, error){
		"parts": func(ctx context.Context, p *frontend.Program) (*frontend.Program, error) {
			parts, err := p.Parts(ctx)
			if err != nil {
				return nil, err
			}
			return parts[0].Program, nil
		},
		"marks": func(ctx context.Context, p *frontend.Program) (*frontend.Program, error) {
			marked, err := p.Marked(ctx)
			if err != nil {
				return nil, err
			}
			return marked.Program, nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := compile(t, ballAndCube)
			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := find(cancelled, p); !errors.Is(err, context.Canceled) {
				t.Fatalf("a cancelled call gave %v", err)
			}
			slid, _ := p.With("r", 3)
			programs, graphs := []*frontend.Program{p, slid, p, slid}, make([]*expr.Graph, 4)
			var all sync.WaitGroup
			for i, asked := range programs {
				all.Go(func() {
					found, err := find(t.Context(), asked)
					if err != nil {
						t.Error(err)
						return
					}
					graphs[i] = found.Graph
					if got, want := valueAt(found, found.Solid.Field, point{}), -asked.Params[0].Number; !near(got, want) {
						t.Errorf("the ball's centre has %g, not %g", got, want)
					}
				})
			}
			all.Wait()
			for _, g := range graphs {
				if g != graphs[0] {
					t.Fatal("the script ran more than once")
				}
			}
		})
	}
}

func TestLaterRunsReadNoFile(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"a.svg": `<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>`,
		"a.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n",
		"a.zs":  "fn peg() { sphere(1) }",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p := compileSource(t, frontend.Source{Name: filepath.Join(folder, "main.zs"), Text: `use "a.zs"
		param n = 2
		part(mesh("a.obj"), "mesh"); part(svg("a.svg"), "drawing"); for i in range(n) { peg().move(i) }`})
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	again, err := p.Rerun(t.Context(), map[string]float64{"n": 3})
	if err != nil {
		t.Fatal(err)
	}
	for _, program := range []*frontend.Program{p, again} {
		if parts := partsOf(t, program); len(parts) != 3 {
			t.Errorf("there are %d parts", len(parts))
		}
		if _, err := program.Marked(t.Context()); err != nil {
			t.Error(err)
		}
	}
}

func TestARerunKeepsWhatWasSlid(t *testing.T) {
	slid, _ := compile(t, "param r = 2; param n = 1; for i in range(n) { sphere(r) }").With("r", 3)
	again, err := slid.Rerun(t.Context(), map[string]float64{"n": 2})
	if err != nil || again.Params[0].Number != 3 || again.Params[1].Number != 2 {
		t.Fatal(again, err)
	}
}
