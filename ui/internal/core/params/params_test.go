package params

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/zeroset3d/zeroset/internal/frontend"
)

func first(t *testing.T, text string) frontend.Param {
	t.Helper()
	program, err := frontend.Compile(t.Context(), frontend.Source{Text: text + "\ncircle(1)"}, frontend.Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return program.Params[0]
}

func TestFindGivesJustTheValue(t *testing.T) {
	for _, marked := range []string{
		"param a = «4» in 1..9 step 2", "param a=«-4.5»# low", "param a = «−4» step 1", "param a = «(2 + b) * 3» in 1..9", "param a = «(4)»",
		"param ab = 1; param a = «2»; param b = 3", "# param a = 1\nb = \"param a = 2\"\n\tparam a = «3»\n", "param a = «1 +\n  2» in 1..9",
		"param a = «1\n  + 2»\n-x", "circle(((\nparam a = «\"x # \\\" in\"»\n)) $", "param a = «“Zoë”» // name", "param a = «true»", "param a =\n  «7»",
		"\uFEFFparam a = «2inch»\r\nx", "param a = «5» in 1..",
		`{"params": [{"name":"ab","value":1}, {"name":"a","value":«-2.5e+09»,"min":0}]}`, "{\"params\": [{\"value\": «3»,\n\"name\": \"a\"}, {\"value\": 4}]}",
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		if from, to, ok := Find(text, "a"); !ok || text[:from]+"«"+text[from:to]+"»"+text[to:] != marked {
			t.Errorf("%q: got %d to %d, %v", marked, from, to, ok)
		}
	}
	for _, text := range []string{"", "a = 4", "param b = a", "param a = ", "param a = (1 +", "param a = \"open", "# param a = 1", "param a"} {
		if from, to, ok := Find(text, "a"); ok {
			t.Errorf("%q: got %q", text, text[from:to])
		}
	}
}

func TestALiteralReadsBackAsItsValue(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("a\\n\"'“”#\t\n ë😀")
	for range 300 {
		text := make([]rune, random.IntN(8))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		size := [...]float64{1e-12, 1, 1e6, 1e20}[random.IntN(4)]
		for _, p := range []frontend.Param{{Kind: frontend.TextParam, Text: string(text)}, {Number: random.NormFloat64() * size}, {Kind: frontend.BoolParam, Bool: size > 1}} {
			got := first(t, "param a = "+Literal(p))
			if got.Kind != p.Kind || got.Text != p.Text || got.Number != p.Number || got.Bool != p.Bool || !IsLiteral(Literal(p)) {
				t.Fatalf("%s gives %+v", Literal(p), got)
			}
		}
	}
	for _, worked := range []string{"pi", "2inch", "1 - 2", "-b", `"a" + "b"`} {
		if IsLiteral(worked) {
			t.Errorf("%s is taken as a literal", worked)
		}
	}
}

func TestScalesOfferSensibleNumbers(t *testing.T) {
	for text, want := range map[string][3]float64{ // at the start, a third of the way, and the end
		"param a = 40 in 20..60":                        {20, 33.3, 60},
		"param a = 2 in 1.2..4 step 0.1":                {1.2, 2.1, 4},
		"param a = 1 in 1..10 step 4":                   {1, 5, 9},
		"param a = 0 in -0.3..0.6 step 0.1":             {-0.3, 0, 0.6},
		"param a = 1 in 0..tau / 2":                     {0, 1.05, 3.141592653589793},
		"param a = 7":                                   {0, 6.7, 20},
		"param a = 0.02":                                {0, 0.0167, 0.05},
		"param a = -3":                                  {-10, -3.3, 10},
		"param a = 0":                                   {-10, -3.3, 10},
		"param a = 3 in 3..3":                           {3, 3, 3},
		"param a = 6 in 3..10\nngon(a, 1)":              {3, 5, 10},
		"param a = 4\nfor i in range(2a) { circle(i) }": {0, 3, 10},
		"param a = 2 in 1..5\ncircle(a).align(\"min\")": {1, 2.33, 5},
	} {
		s := ScaleOf(first(t, text))
		if got := [3]float64{s.At(-1), s.At(1.0 / 3), s.At(1)}; got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestPlayGoesToAndFro(t *testing.T) {
	s := Scale{Min: 10, Max: 50}
	for quarters, want := range []float64{20, 30, 40, 50, 40, 30, 20, 10, 20} {
		if got := s.Played(20, time.Duration(quarters)*sweepTime/4); got != want {
			t.Errorf("after %d quarters: got %g, want %g", quarters, got, want)
		}
	}
}
