package rhai_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend/rhai"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/internal/testing/evaltest"
	"github.com/zeroset3d/zeroset/vm/expr"
)

func TestLaterDrawingsPaintOverEarlierOnes(t *testing.T) {
	p := mustCompile(t, "draw_rgb(circle(3), 1.5, 0.25, -1.0); draw_rgb(circle(1), 0, 0, 1);")
	for at, want := range map[point][3]float32{{2, 0, 0}: {1, 0.25, 0}, {0, 0, 0}: {0, 0, 1}} {
		for i, channel := range p.Fill.Color {
			if got := evaltest.Value(p.Graph.Formula(channel), at); got != want[i] {
				t.Errorf("channel %d at %v: got %g, want %g", i, at, got, want[i])
			}
		}
	}
}

func TestAFlatShapeStaysFlat(t *testing.T) {
	p := mustCompile(t, "circle([1, 0]).rotate_z(33).rotate_x(180).reflect_xy().scale([2, 3]).move([1, 2, 3])")
	if p.Graph.Formula(p.Solid.Field).Uses()[expr.Z] > 0 {
		t.Error("it depends on z")
	}
}

// The radius is 1 and the centre is 3 from the axis, which is at x = -0.5.
func TestARevolvedCircleIsATorus(t *testing.T) {
	p := mustCompile(t, "circle([2.5, 0]).revolve_y(0.5)")
	for at, want := range map[point]float32{{2.5, 0, 0}: -1, {-0.5, 0, 3}: -1, {-3.5, 2, 0}: 1, {-0.5, 4, 0}: 4} {
		if got := valueAt(p, at); got != want {
			t.Errorf("at %v: got %g, want %g", at, got, want)
		}
	}
}

func TestNodesKnowTheirPlaces(t *testing.T) {
	const script = "let ball = sphere(2);\ndraw(ball.move([1, 0]));"
	p := mustCompile(t, script)
	var got []string
	for id := range expr.ID(p.Graph.Len()) {
		for _, span := range p.Graph.Spans(id) {
			got = append(got, script[span.Start:span.End])
		}
	}
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, []string{"move([1, 0])", "sphere(2)"}) {
		t.Errorf("got %q", got)
	}
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const script = "\ufeff/// A ball\n\tlet r = 2; // its radius\n\ndraw(sphere(r))"
	for _, text := range []string{script, strings.ReplaceAll(script, "\n", "\r\n"), "#!/bin/viewer\nsphere(2)"} {
		if got := valueAt(mustCompile(t, text), point{}); got != -2 {
			t.Errorf("%q: got %g", text, got)
		}
	}
}

func TestTokensForColouring(t *testing.T) {
	var got []syntax.Kind
	for _, token := range rhai.Tokens(`let c = f(#{ 1.5 'x' /* a */ "b // c`) {
		got = append(got, token.Kind)
	}
	want := []syntax.Kind{
		syntax.Fn, syntax.Name, syntax.Invalid, syntax.Name, syntax.OpenParen, syntax.Invalid,
		syntax.Number, syntax.String, syntax.Comment, syntax.OpenString, syntax.End,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheManualsExample(t *testing.T) {
	_, rest, _ := strings.Cut(strings.Join(readLines(t, "../../../docs/rhai.md"), "\n"), "```rhai\n")
	script, _, _ := strings.Cut(rest, "```")
	// The third peg is on the y axis, and 3 high.
	if got := valueAt(mustCompile(t, script), point{0, 6, 3.5}); got != 0.5 {
		t.Errorf("got %g", got)
	}
}
