package frontend_test

import (
	"math"
	"strings"
	"testing"
)

func TestListsOfShapesAreJoinedBeforeTheyAreCombined(t *testing.T) {
	const lists = "plates = [circle(3), circle(3).move(10)]; holes = [circle(1).move(10), circle(1)]; "
	checkValues(t, point{10}, map[string]float64{
		lists + "plates - holes":                1,
		lists + "plates - [holes[0]]":           1,
		lists + "[plates, plates] - holes":      1,
		lists + "plates - []":                   -3,
		lists + "[] + plates":                   -3,
		lists + "plates + [circle(4).move(10)]": -4,
		lists + "sum(field(plates) - [1, 2])":   1,
		lists + "sum([x, x] - [1, y + 2])":      17,
		lists + "sum(field(plates) * [1, pi])":  7 - 3*math.Pi,
	})
}

func TestNumbersThatAreNotFiniteAreRefused(t *testing.T) {
	checkRefusals(t, map[string]string{
		"circle(1 / 0)":                         "r cannot be +Inf; look for a division by zero",
		"circle(sqrt(-1))":                      "r cannot be NaN; look for a division by zero",
		"param n = 0; box(1, 1, 9 / n)":         "h cannot be +Inf",
		"ellipse(1e40, 1)":                      "rx cannot be 1e+40",
		"thread(8, 1, 5, 0 / 0)":                "clearance cannot be NaN",
		"arc(5, 0, 0 / 0)":                      "to cannot be NaN",
		"circle(1).offset(0 / 0)":               "d cannot be NaN",
		"circle(1).displace(-1 / 0)":            "field cannot be -Inf",
		"morph(circle(1), circle(2), 0 / 0)":    "t cannot be NaN",
		"circle(1).color(0, 0 / 0, 0)":          "green cannot be NaN",
		"union(circle(1), x < 0, round: 1 / 0)": "round cannot be +Inf",
		"circle(1).move(1, 0 / 0)":              "y cannot be NaN",
		"circle(1).move([1 / 0, 0])":            "x cannot be +Inf",
		"circle(1).rotate(0 / 0)":               "the angle cannot be NaN",
		"circle(1).scale(1 / 0)":                "k cannot be +Inf",
		"circle(1).extrude(1, twist: 0 / 0)":    "twist cannot be NaN",
		"sphere(1).slice(0 / 0)":                "z cannot be NaN",
		"sphere(1).twist(1 / 0)":                "angle cannot be +Inf",
	})
}

func TestHintsFitTheMistake(t *testing.T) {
	checkRefusals(t, map[string]string{
		`circle("5")`:                         "without quotes",
		`sqrt("5")`:                           "without quotes",
		`"Ada".extrude(2)`:                    `use text("Hello", 10)`,
		"(1 < 2).extrude(2)":                  "from x, y and z",
		"circle(true)":                        "if … { 1 } else { 0 }",
		"circle(sphere(1))":                   "bounds(s)",
		"circle(1).move(circle(2))":           "x must be a number, not a shape",
		"range([1, 2])":                       "pick one item",
		"image(3)":                            "quotes round it",
		"len(grid(2, 2))":                     "rows(g)",
		"noise(x, y)":                         "noise([x, y])",
		"cross([1, 0], [0, 1])":               "two lists of three",
		"stroke(arc(9, 0, 9, steps: 2e4), 1)": "at most 20000 points, not 20001",
		"tube(arc(9, 0, 9, steps: 2e4), 1)":   "at most 20000 points, not 20001",
	})
	checkErrors(t, [][3]string{
		{"circle(1).color(¦red)", "unknown name", `in quotes: "red"`},
		{"¦convex_hull(circle(1), circle(2))", "unknown name", `"hull"`},
		{"¦echo(1)", "unknown name", `"print"`},
	})
}

func TestShapesThatDoNotSuitTheirUseAreWarnedOf(t *testing.T) {
	const solid, folded = "only its slice at z = 0", "past the centre of the bend"
	for script, want := range map[string]string{
		"circle(9 + sin(z)).extrude(5)":                    solid,
		"circle(1).extrude(2).extrude(5)":                  solid,
		"circle(1).rotate(x: 90).revolve()":                solid,
		"loft(circle(1), sphere(1), 5)":                    solid,
		"[circle(1), sphere(1)].extrude(5)":                solid,
		"param w = 100; relief(grid(1000, 1200), w, 1, 2)": "finer than a printer",
		"relief(grid(1000, 1200), 240, 1, 2)":              "",
		"relief(grid(100, 120), 1, 1, 2)":                  "",
		"cylinder(4, 60).bend(90)":                         folded,
		"rect(4, 9).move(y: 4).bend(-90)":                  folded,
		"rect(4, 9).move(y: 4).bend(90)":                   "",
		"cylinder(4, 60).rotate(y: 90).bend(90)":           "",
		"circle(1).move(1, 2, 3).extrude(5)":               "",
		"circle(1).color(z, 0, 0).extrude(5)":              "",
		"sphere(2).slice(1).rotate(9).revolve()":           "",
		`param a = 9; text("a", a).rotate(a).extrude(a)`:   "",
	} {
		warnings := compile(t, script).Warnings
		if len(warnings) != min(len(want), 1) || want != "" && !strings.Contains(warnings[0].Message, want) {
			t.Errorf("%s: got %v, want %q", script, warnings, want)
		}
	}
}
