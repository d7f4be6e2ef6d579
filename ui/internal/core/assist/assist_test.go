package assist

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

func TestStyles(t *testing.T) {
	names := [...]string{Comment: "comment", Number: "number", String: "string", Keyword: "keyword", Call: "call", Axis: "axis"}
	for _, c := range []struct{ extension, text, want string }{
		{".zs", `param a = 2x step 1; f("#") # y`, `keyword:param number:2 axis:x keyword:step number:1 call:f string:"#" comment:# y`},
		{".rhai", `let p = f(#{ a: 1 }); // x`, `keyword:let call:f number:1 comment:// x`},
		{".rhai", "1 /* a /* b\n*/ 2\n*/ 3", `number:1 comment:/* a /* b comment:*/ 2 comment:*/ number:3`},
		{".ir", "param r = -2 in 0..5\n%1 = sub x, $r  at 3:1-9\n  12345abcde//+\nsolid %1 # a", `keyword:param number:-2 keyword:in number:0 number:5 keyword:sub axis:x comment:at 3:1-9 keyword:solid comment:# a`},
		{".json", `{"op": "x", "id": 3, "fixed": true}`, `string:"op" string:"x" string:"id" number:3 string:"fixed" keyword:true`},
		{".vm", "x const -2e-3 # a\n_1 var-y\n_2 add x _1", `keyword:const number:-2e-3 comment:# a axis:var-y keyword:add`},
	} {
		s := script(c.extension, c.text)
		var got []string
		for line := range s.LineCount() {
			for _, styled := range s.Styles(line) {
				got = append(got, names[styled.Style]+":"+s.Text()[styled.From:styled.To])
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q has %q", c.text, got)
		}
	}
}

func TestBrackets(t *testing.T) {
	for text, want := range map[string]int{
		"f‸(a, (b))": 8, "f(a, (b))‸": 1, "f(a, (b)‸)": 5, "{‸ \")}\" # }\n}": 11, "(a]‸": -1, "(‸a": -1, "( ‸ )": -1, `"(‸)"`: -1,
	} {
		if _, far, ok := script(".zs", text).Brackets(); ok != (want >= 0) || ok && far != want {
			t.Errorf("%q matches at %d, %v; want %d", text, far, ok, want)
		}
	}
	if _, far, ok := script(".rhai", "#{ a: [1] }").Brackets(); !ok || far != 1 {
		t.Errorf("a map's brace matches at %d, %v", far, ok)
	}
}

func TestCompletions(t *testing.T) {
	const own = "param wall_size = 2\n# A pin.\nfn peg(length, tilt = [1, 2]) { 1 }\n"
	for _, c := range []struct {
		text  string
		asked bool
		want  string
	}{
		{"cyl", false, "cylinder"},
		{"2ta", false, "tan tanh taper tau"},
		{own + "WA", false, "wall_size"},
		{"pe‸\n" + own, false, "peg"},
		{"fn f(radius) { for row in 1 { 1 + rad", false, "radius radians"},
		{"a = 1; zebra = 2; ze", false, "zebra"},
		{"box(1, 2, 3, ro", false, "round: rotate round rows"},
		{"box(1, 2, 3, round: 1, ro", false, "rotate round rows"},
		{"box([1, ro", false, "rotate round rows"},
		{own + "peg(1, ti", false, "tilt:"},
		{"box(1, 1, 1).m", false, "material mirror move map max mesh min mix mod morph"},
		{own + "a\n  .pe", false, "peg"},
		{own + "a.wa", false, ""},
		{"c", false, ""}, {"sin", false, ""}, {"cyl‸inder", false, ""}, {"# cyl", true, ""}, {`"cyl`, true, ""},
		{"fn cyl", false, ""}, {"fn f(cyl", false, ""}, {"for i in", false, ""}, {"2.", false, ""}, {"a = .", false, ""},
		{`a.material("gl`, false, "glossy glass glow"}, {`material(a, "gl‸")`, false, "glossy glass glow"}, {`view(lighting: "s`, false, "studio soft sunset"},
		{`a.color("gl`, true, ""}, {`# a.material("gl`, true, ""}, {`a.material("gold`, false, ""},
		{"sin", true, "sin sinh"},
	} {
		list, _ := script(".zs", c.text).Completions(c.asked)
		var got []string
		for _, item := range list {
			got = append(got, item.Label)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q offers %q, want %q", c.text, got, c.want)
		}
	}
	if list, _ := script(".rhai", "let cycle = 1;\ncy").Completions(false); len(list) != 1 || list[0].Label != "cycle" {
		t.Errorf("Rhai offers %v", list)
	}
}

func TestCompleting(t *testing.T) {
	for text, want := range map[string]string{
		"2cyl": "2cylinder(‸)", "cyl‸(1)": "cylinder‸(1)", "box(1, rou": "box(1, round: ‸", "inc": "inch‸", `a.material("br‸")`: `a.material("brass"‸)`, `a.material("br‸)`: `a.material("brass"‸)`,
	} {
		s := script(".zs", text)
		list, _ := s.Completions(false)
		if s.Complete(list[0]); shown(s) != want {
			t.Errorf("%q becomes %q", text, shown(s))
		}
	}
}

func TestHelp(t *testing.T) {
	for text, want := range map[string]string{
		"cylinder(1, ":               "cylinder h",
		"cyl‸inder(1, 2)":            "cylinder ",
		"cylinder(f(1, 2), [3, (4":   "cylinder h",
		"cylinder(1,\n  round: sin(": "sin a",
		"box(1, round: 2 * (3":       "box round = 0",
		"a.move(1, ":                 "move y = 0",
		"union(a, b, c":              "union shapes…",
		"union(a, chamfer: ":         "union chamfer = 0",
		"fn box(side) { 1 }\nbox(":   "box side",
		"f = fn(a, b) { 1 }\nf(1, ":  "f b",
		"cylinder(1, 2)":             "",
		"fn box(":                    "",
	} {
		got := ""
		if h, ok := script(".zs", text).Help(); ok {
			got = h.Name + " " + h.Signature[h.Active.From:h.Active.To]
		}
		if got != want {
			t.Errorf("%q has help for %q, want %q", text, got, want)
		}
	}
	if h, _ := script(".zs", "sphere(").Help(); h.Description(false) != "A ball of radius r." {
		t.Errorf("sphere has %+v", h)
	}
	if h, _ := script(".zs", "tube(").Help(); !strings.HasSuffix(h.Description(false), " with round ends and bends.") || len(h.Description(true)) < 3*len(h.Description(false))/2 {
		t.Errorf("tube has %q", h.Description(false))
	}
	if h, _ := script(".zs", "# A pin,\n# upright.\nfn peg(i) { 1 }\npeg(").Help(); h.Text != "A pin, upright." {
		t.Errorf("peg has %+v", h)
	}
}

func TestScrubbing(t *testing.T) {
	for _, c := range []struct {
		extension, text string
		steps           int
		want            string
	}{
		{".zs", "f(1.‸50)", 55, "f(2.05)"},
		{".zs", "f(0.‸10)", -15, "f(-0.05)"},
		{".zs", "f(‸-2)", 2, "f(0)"},
		{".zs", "[1,\n  −‸.5]", 7, "[1,\n  0.2]"},
		{".zs", "a -‸2x", 1, "a -3x"},
		{".zs", "a\n  -‸2", 3, "a\n  -5"},
		{".zs", "9..‸10", -1, "9..9"},
		{".zs", "1.0‸e-3", 1, "1.1e-3"},
		{".zs", "0.12345678901234567890123", 1, "0.12345678901234567890124"},
		{".rhai", "a-‸1.", -2, "a- -1."},
		{".vm", "_0 const -2.‸95", 300, "_0 const 0.05"},
	} {
		s := script(c.extension, c.text)
		start, scrub := s.Text(), s.Scrub(s.Cursor())
		scrub.Set(1000)
		if scrub.Set(c.steps); s.Text() != c.want {
			t.Errorf("%q by %d is %q", c.text, c.steps, s.Text())
		}
		if s.Undo(); s.Text() != start {
			t.Errorf("%q is undone to %q", c.text, s.Text())
		}
	}
	for _, s := range []*Script{script(".zs", "r‸1"), script(".zs", "# 1"), script(".zs", `"1‸"`), script(".rhai", "0x‸1f")} {
		if s.Scrub(s.Cursor()) != nil {
			t.Errorf("%q can be scrubbed", s.Text())
		}
	}
}

func TestSearching(t *testing.T) {
	const start = "İ Zoë zoË\nzoë"
	s := script(".zs", "‸"+start)
	s.Search("zoë", false)
	var got []string
	for _, step := range []func(){func() {}, s.FindNext, s.FindNext, s.FindPrevious, s.FindPrevious, s.FindNext, func() { s.Search("zoë", true) }} {
		step()
		selected, all := s.Count()
		got = append(got, fmt.Sprint(selected, all, s.Selected()))
	}
	if want := []string{"0 3", "1 3Zoë", "2 3zoË", "1 3Zoë", "3 3zoë", "1 3Zoë", "0 1Zoë"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	s.Search("zoë", false)
	if s.ReplaceFound("zoë zoë"); s.Text() != "İ zoë zoë zoË\nzoë" || s.Selected() != "zoË" {
		t.Errorf("replacing one gives %q, with %q selected", s.Text(), s.Selected())
	}
	if s.Undo(); s.ReplaceAll("") != 3 || s.Text() != "İ  \n" {
		t.Errorf("replacing all gives %q", s.Text())
	}
	if s.Undo(); s.Text() != start {
		t.Errorf("that is undone to %q", s.Text())
	}
}

func TestAMarkStaysWithItsTextUntilThatIsEdited(t *testing.T) {
	s := script(".zs", "a + wrong + b")
	s.Marks = []Mark{{Span: Span{4, 9}}}
	if s.Replace(document.Edit{From: 0, To: 1, Text: "one\ntwo"}); s.Text()[s.Marks[0].From:s.Marks[0].To] != "wrong" {
		t.Errorf("it moved to %v", s.Marks)
	}
	if s.Replace(document.Edit{From: 15, To: 15, Text: "s"}); len(s.Marks) > 0 {
		t.Errorf("it stayed at %v", s.Marks)
	}
}

func TestEveryFormatHasALanguage(t *testing.T) {
	for _, extension := range frontend.Extensions() {
		if languages[frontend.FormatOf(extension)] == nil {
			t.Errorf("add %s to the languages", extension)
		}
	}
}
