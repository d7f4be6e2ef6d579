package ir_test

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/testing/need"
)

func TestGraphvizDrawsTheGraph(t *testing.T) {
	need.Program(t, "dot")
	p := must(load(t, "zs", `param größe = 2
g = map(grid(1, 2), fn(r, c, v) { größe })
part(sample(g, x, y) / y < 1.5, "\"]; a -> b \\N \\ &lt; <b>\\")`))
	dot := exec.CommandContext(t.Context(), "dot", "-Tjson")
	dot.Stdin = strings.NewReader(save(t, p, "dot", nil))
	var drawn struct {
		Objects []struct {
			Label []struct{ Text string } `json:"_ldraw_"`
		}
		Edges []struct {
			Tail, Head int
			Label      string
		}
	}
	must(0, json.Unmarshal(must(dot.Output()), &drawn))
	text := func(object int) (all string) {
		for _, line := range drawn.Objects[object].Label {
			all += " " + line.Text
		}
		return strings.Join(strings.Fields(all), " ")
	}
	var got []string
	for _, e := range drawn.Edges {
		got = append(got, text(e.Tail)+" -"+strings.TrimSpace(e.Label)+"> "+text(e.Head))
	}
	want := []string{
		"div(a, b) line 3 -> sub(a, 1.5) line 3",
		"grid1 zeros 1 × 2 -> grid2 map 1 × 2",
		"grid2 map 1 × 2 -> lookup(a, b, 0) line 3",
		"größe = 2 -captured> grid2 map 1 × 2",
		"lookup(a, b, 0) line 3 -a> div(a, b) line 3",
		`sub(a, 1.5) line 3 -> "]; a -> b \N \ &lt; <b>\: solid`,
		"sub(a, 1.5) line 3 -> solid",
		"x -a> lookup(a, b, 0) line 3",
		"y -b> div(a, b) line 3",
		"y -b> lookup(a, b, 0) line 3",
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
