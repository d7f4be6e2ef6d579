package ir_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/vm/opt"
)

// expectError takes a text with ‸ where the error is.
func expectError(t *testing.T, format, marked, message string) {
	t.Helper()
	before, after, _ := strings.Cut(marked, "‸")
	line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
	_, err := load(t, format, before+after)
	if d, ok := errors.AsType[*frontend.Diagnostic](err); !ok || d.Line != line || d.Column != column || !strings.Contains(d.Error(), message) {
		t.Errorf("%s\ngot %v\nwant %d:%d: %s", marked, err, line, column, message)
	}
}

func packed(records ...any) string {
	var data bytes.Buffer
	z := zlib.NewWriter(&data)
	for _, record := range records {
		must(0, binary.Write(z, binary.LittleEndian, record))
	}
	must(0, z.Close())
	return " {\n" + base64.StdEncoding.EncodeToString(data.Bytes()) + "\n}"
}

func TestTheVerifierNamesThePlace(t *testing.T) {
	const maps = "param k = 1\n@g = zeros 2x3\nfn @f(r, c, v; $a, @t) {\nreturn $a\n}\n"
	figure := func(arcs, copies uint32) string {
		return packed([]float64{0, 0, 1, 100}, []uint32{arcs, copies}, []int32{0, 0, 9, 9, 0}, []float64{0, 0})
	}
	for marked, message := range map[string]string{
		"%1 = neg ‸%2\n%2 = neg x":                                    "%2 is not defined before this",
		"%1 = neg ‸%1":                                                "%1 is not defined before this",
		"%1 = neg x\n‸%1 = neg y":                                     "%1 is already defined",
		"‸%1 = add x":                                                 "add takes 2 inputs, but has 1",
		"‸%1 = neg 1,5":                                               "neg takes 1 input, but has 2",
		"%1 = add x ‸y":                                               "expected a comma",
		"%1 = add x,‸":                                                "but the line ends",
		"%1 = ‸sqrtt x":                                               `did you mean "sqrt"?`,
		"%1 = ‸hull x, y":                                             "unknown operation",
		"%1 = neg ‸1e39":                                              "not a float32 number",
		"%1 = neg ‸nan:3f800000":                                      "not a float32 number",
		"%1 = neg ‸row":                                               "the coordinates here are x, y, z",
		"%1 = neg x at ‸0:1-2":                                        "expected a place",
		"param wall = 1\n%1 = neg ‸$wal":                              `did you mean "wall"?`,
		"fixed s = \"a\"\n%1 = neg ‸$s":                               "$s is not a number",
		"param a = 1\nfixed ‸a = 1":                                   "$a is already defined",
		"param ‸a-b = 1":                                              "cannot be a parameter's name",
		"param a = ‸inf":                                              "not a finite",
		"‸param a = 1 in 2..1":                                        "runs backwards",
		"‸param a = true":                                             "must be fixed",
		"source ‸\"a":                                                 "not closed",
		"‸sollid x":                                                   `did you mean "solid"?`,
		"solid y\n‸solid z":                                           "already a solid",
		"‸solid x color 1, 2":                                         "3 channels, not 2",
		"‸fill x":                                                     "only for a drawing that has curves",
		"part ‸\"a\" {\n}":                                            "it has no solid",
		"part ‸\" \" {\nsolid x\n}":                                   "cannot be empty",
		"part \"a\" {\nsolid x\n}\npart ‸\"a \" {\n}":                 "the part a is already defined",
		"%1 = neg y\n‸require %1 > 0":                                 "cannot depend on x, y or z",
		"param a = 0\n‸require $a > 0":                                "0 is not above 0",
		"solid x\nend\n‸solid y":                                      `comes after "end"`,
		"%1 = lookup ‸@g, x, y, z":                                    "@g is not defined",
		maps + "‸%1 = lookup @g, x, y":                                "lookup takes 3 inputs, but has 2",
		maps + "@m = map 2x3 @g, ‸@h($k, @g)":                         "the closure @h is not defined",
		maps + "@m = map 2x3 @g, ‸@f($k)":                             "@f has 2 captures, but this map gives it 1",
		maps + "@m = map 2x3 @g, @f(‸@g, $k)":                         "@f takes $a here, not @g",
		maps + "@m = map 2x3 @g, @f(‸$a, @g)":                         "$a is not defined",
		maps + "@m = map 2x3 @g, @f($k, ‸@m)":                         "@m is not defined",
		maps + "@m = map 2x3 @g, @f(‸2, @g)":                          "cannot be captured",
		maps + "@m = map ‸3x2 @g, @f($k, @g)":                         "this map is 3x2, but @g is 2x3",
		maps + "@m = map 2x3 ‸@m, @f($k, @g)":                         "@m is not defined",
		maps + "‸fn @h(r, c) {":                                       "takes 3 different arguments",
		maps + "‸fn @h(r, c, r) {":                                    "takes 3 different arguments",
		maps + "fn ‸@f(r, c, v) {":                                    "the closure @f is already defined",
		maps + "fn @h(r, c, v; $a, ‸$a) {":                            "$a is already defined",
		maps + "fn @h(r, c, v) {\nreturn ‸$k":                         "@h does not capture $k",
		maps + "fn @h(r, c, v) {\n%1 = lookup ‸@g, r, c, 0":           "@h does not capture @g",
		maps + "fn @h(r, c, v) {\nreturn ‸x":                          "the coordinates here are r, c, v",
		"%1 = neg x\nfn @h(r, c, v) {\nreturn ‸%1":                    "%1 is not defined",
		"fn @h(r, c, v) {\n‸}":                                        `or "return"`,
		"@g = ‸ones 2x2":                                              "unknown kind of table",
		"@g = zeros ‸0x2":                                             "is not a count",
		"‸@g = zeros 20000x20000":                                     "at most 134 million cells",
		"@g = mesh ‸6000000" + packed():                               "at most 5 million triangles",
		"‸@g = cells 2x2 {\nAAAA":                                     `stops before the "}"`,
		"‸@g = cells 2x2 {\nAAAA\n}":                                  "it is damaged",
		"‸@g = cells 2x2" + packed([]float32{1, 2, 3}):                "it holds 3 numbers, not 4",
		"‸@g = cells 1x1" + packed([]float32{1, 2}):                   "more than 4 bytes",
		"‸@g = cells 1x1" + packed(float32(math.NaN())):               "a number that is NaN",
		"‸@g = mesh 1" + packed([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}): "the mesh has no inside",
		"‸@g = outline" + figure(1, 1):                                "not closed",
		"‸@g = outline" + figure(1<<31, 1):                            "do not match its length",
		"@o = outline" + packed() + "\n@g = fit 2x2 ‸@o":              "@o is not a grid",
	} {
		expectError(t, "ir", "zeroset ir 1\n"+marked+"\nsolid x\nend\n", message)
	}
	expectError(t, "ir", "‸sphere(10)", "this is not Zeroset's IR")
	expectError(t, "ir", "‸", "this is not Zeroset's IR")
	expectError(t, "ir", "zeroset ir ‸4\nwhatever comes", "open it with a newer Zeroset")
	expectError(t, "ir", "zeroset ir 1\n‸solid x\n", "cut short")
	expectError(t, "ir", "zeroset ir 1\n‸end", "nothing to draw")
}

func TestDamagedJSONIsRefusedAtThePlace(t *testing.T) {
	const x = `"nodes": [{"id": 0, "op": "x"}`
	for marked, message := range map[string]string{
		x + ",\n‸]":                    "not valid JSON",
		`"nodes": ‸{}`:                 "expected a list",
		`"nodes": [‸7]`:                "expected an object",
		`"nodes": [‸{"id":0}]`:         `has no "op"`,
		x + `, {"id": ‸0, "op": "y"}]`: "node 0 is already defined",
		x + `, {"id": 1, "op": "neg", "inputs": [‸1]}]`:                                        "node 1 is not defined before this",
		x + `, {"id": 1, "op": "neg", "inputs": [‸"0"]}]`:                                      "expected a number",
		x + `, {"id": 1, "op": "neg", ‸"input": [0]}]`:                                         `did you mean "inputs"?`,
		x + `, ‸{"id": 1, "op": "add", "inputs": [0]}]`:                                        "add takes 2 inputs",
		x + `, {"id": 1, "op": ‸"été"}]`:                                                       "unknown operation",
		x + `, {"id": 1, "op": "y", "inputs": ‸[0]}]`:                                          "y takes no inputs",
		x + `, {"id": 1, "op": "y", ‸"op": "z"}]`:                                              "given twice",
		x + `, ‸{"id": 1, "op": "const", "value": null}]`:                                      `has no "value"`,
		x + `, {"id": 1, "op": "const", "value": ‸1e39}]`:                                      "not a float32 number",
		x + `, {"id": 1, "op": "param", "param": ‸"r"}]`:                                       "$r is not defined",
		x + `, {"id": 1, "op": "neg", "inputs": [0], "spans": [‸[1]]}]`:                        "a span has 4 numbers",
		x + `], "params": [‸{"name": "a", "value": 1, "min": 0}]`:                              `has no "max"`,
		x + `], "optimized": ‸1`:                                                               "expected true or false",
		x + `], "tables": [{"name": "g", "kind": "zeros", "rows": ‸1.5, "cols": 1}]`:           "is not a count",
		x + `], "tables": [{"name": "g", "kind": "zeros", "rows": 1, "cols": 1, ‸"data": ""}]`: "does not belong here",
		x + `], "curves": [{"field": 0, "color": [0, 0, ‸9]}]`:                                 "node 9 is not defined",
	} {
		expectError(t, "json", "{\"format\": \"zeroset-graph\", \"version\": 1, \"solid\": {\"field\": 0},\n"+marked+"\n}", message)
	}
	expectError(t, "json", `{"novelty": 1, "version": ‸4, "format": "zeroset-graph"}`, "open it with a newer Zeroset")
	expectError(t, "json", `{"version": ‸"1", "format": "zeroset-graph"}`, "is not a version")
	for _, other := range []string{"‸", "\n ‸[1]", `‸{"version": 1}`, "‸null"} {
		expectError(t, "json", other, "not a Zeroset graph")
	}
}

func TestAFileThatIsCutShortIsRefused(t *testing.T) {
	for _, format := range formats {
		text := strings.TrimSpace(fixture(format))
		for length := len(text) - 1; length >= 0; length -= 1 + (len(text)-length)/100 {
			if _, err := load(t, format, text[:length]); !errors.As(err, new(*frontend.Diagnostic)) {
				t.Fatalf("%s, after %d bytes: got %v", format, length, err)
			}
		}
	}
}

func TestOnlyAVariableCanBeSet(t *testing.T) {
	for assignment, want := range map[string]string{
		"r=4": "", "sides=3": "", "hollow=false": "", "sides=4": "built into this graph", "title=c": "built into this graph", "r=-1": "break this requirement",
	} {
		name, value, _ := strings.Cut(assignment, "=")
		_, err := frontend.Compile(t.Context(), frontend.Source{Name: "m.json", Text: fixture("json")}, frontend.Options{Set: map[string]string{name: value}})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", assignment, err, want)
		}
	}
}

// fuzz holds that any text gives an error with a place, or a model that can be evaluated and saved.
func fuzz(f *testing.F, format string) {
	f.Add(fixture(format))
	f.Add(save(f, must(load(f, "ir", "zeroset ir 1\nparam a = 1\n%1 = mix -0, nan:ffc00001\n%2 = min %1, $a at 1:2-3\nsolid %2\nend")), format, opt.WithPasses()))
	f.Fuzz(func(t *testing.T, text string) {
		p, err := load(t, format, text)
		if err != nil {
			if d, ok := errors.AsType[*frontend.Diagnostic](err); !ok || d.Line < 1 || d.Line > 1+strings.Count(text, "\n") || d.Error() == "" {
				t.Fatal(err)
			}
			return
		}
		valueAt(p, p.Solid.Field, 0.5, 0.25)
		for _, other := range formats {
			if _, err := load(t, other, save(t, p, other, nil)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzIR(f *testing.F) { fuzz(f, "ir") }

func FuzzJSON(f *testing.F) { fuzz(f, "json") }
