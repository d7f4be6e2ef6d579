package typeset

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/zeroset3d/zeroset/internal/base/bundled"
	"github.com/zeroset3d/zeroset/internal/table/pathsdf"
	"github.com/zeroset3d/zeroset/internal/testing/need"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func valueAt(o *pathsdf.Outline, x, y float64) float64 {
	var value [1]float32
	o.Eval(&[3][]float32{{float32(x)}, {float32(y)}}, value[:], nil)
	return float64(value[0])
}

func widthOf(t *testing.T, f *Font, text string, style Style) float64 {
	lo, hi := set(t, f, text, style).Outline.Bounds()
	return hi.X - lo.X
}

func installed(t *testing.T, name string) *Font {
	found, ok := new(Catalogue).Find(name)
	if !ok {
		need.Missing(t, "the font "+name)
	}
	return must(must(Parse(must(os.ReadFile(found.Path)))).Font(found.Member))
}

// Package sfnt is another reader of fonts.
func TestCurvesAreFollowedWithinTheTolerance(t *testing.T) {
	other, ours := must(sfnt.Parse(goregular.TTF)), trustedFont(goregular.TTF)
	load := func(r rune) (sfnt.Segments, fixed.Rectangle26_6) {
		segments := must(other.LoadGlyph(nil, must(other.GlyphIndex(nil, r)), fixed.I(2048), nil))
		return segments, segments.Bounds()
	}
	_, h := load('H')
	for _, r := range "OSg8@&Ж" {
		segments, box := load(r)
		o := set(t, ours, string(r), Style{}).Outline
		var pen fixed.Point26_6
		for _, s := range segments {
			control, end := s.Args[0], s.Args[0]
			if s.Op == sfnt.SegmentOpQuadTo {
				end = s.Args[1]
			}
			for u := 0.0; u < 1 && s.Op != sfnt.SegmentOpMoveTo; u += 0.03 {
				along := func(a, b, c fixed.Int26_6) float64 {
					return ((1-u)*(1-u)*float64(a) + 2*u*(1-u)*float64(b) + u*u*float64(c)) / float64(-h.Min.Y)
				}
				x, y := along(pen.X-box.Min.X, control.X-box.Min.X, end.X-box.Min.X), -along(pen.Y, control.Y, end.Y)-0.5
				const halfUnit = 0.5 / 1480 // which sfnt drops from a point that is implied
				if d := valueAt(o, x, y); !(math.Abs(d) < Tolerance+math.Sqrt2*halfUnit) {
					t.Fatalf("%c is %g from its curve at %g, %g", r, d, x, y)
				}
			}
			pen = end
		}
	}
}

func TestKerningAndSpacing(t *testing.T) {
	f := BuiltIn(DefaultFont)
	width := func(text string) float64 { return widthOf(t, f, text, centred) }
	// Without kerning, a line is as long whatever the order of its letters.
	if closer := width("HTHoH") - width("HToHH"); closer < 0.05 {
		t.Errorf("To is only %g closer for kerning", closer)
	}
	if wider := widthOf(t, f, "Zoq\u0308", Style{Spacing: 0.25}) - width("Zoq\u0308"); math.Abs(wider-0.5) > 1e-4 {
		t.Errorf("two spaces of 0.25 add %g", wider)
	}
}

func TestAccentsMayBeComposedOrNot(t *testing.T) {
	f := BuiltIn(DefaultFont)
	composed, apart := set(t, f, "Zoë Việt", centred), set(t, f, "Zoe\u0308 Vie\u0323\u0302t", centred)
	for r, i := rand.New(rand.NewPCG(1, 1)), 0; i < 500; i++ {
		x, y := 6*r.Float64()-3, 2*r.Float64()-1
		if a, b := valueAt(composed.Outline, x, y), valueAt(apart.Outline, x, y); a != b {
			t.Fatalf("at %g, %g: got %g and %g", x, y, a, b)
		}
	}
	// No character is a Q with two dots, so they are placed by the font's anchors.
	if _, hi := set(t, f, "Q\u0308", centred).Outline.Bounds(); hi.Y < 0.7 || 2*hi.X > widthOf(t, f, "Q", centred)+1e-6 {
		t.Errorf("the dots reach %v", hi)
	}
}

func TestLettersThatOverlapHaveNoInnerEdge(t *testing.T) {
	f := BuiltIn(DefaultFont + " Bold")
	stem := widthOf(t, f, "l", centred)
	gap := widthOf(t, f, "ll", centred) - 2*stem
	for _, overlap := range []float64{0, 0.3 * stem} {
		o := set(t, f, "lll", Style{Align: 0.5, Spacing: -gap - overlap}).Outline
		if got, want := valueAt(o, 0, 0), overlap-1.5*stem; math.Abs(got-want) > 1e-4 {
			t.Errorf("overlapping by %g: the middle is at %g, want %g", overlap, got, want)
		}
	}
}

func TestRightToLeft(t *testing.T) {
	f := installed(t, "DejaVu Sans")
	for typed, seen := range map[string]string{
		"אבג":             "גבא",
		"ab אב 12 גד ef":  "ab דג 12 בא ef",
		"ab אב 1.5 ef":    "ab 1.5 בא ef",
		"אב (cd αβ) 12 ג": "ג 12 (cd αβ) בא",
		"אב cd (ef)":      "cd (ef) בא",
		"ab אב (גד) e":    "ab (דג) בא e",
		"ببب":             "\ufe90\ufe92\ufe91", // the final, medial and initial forms
	} {
		glyphs, _, _ := f.shapeLine([]rune(typed), 0)
		if !slices.EqualFunc(glyphs, []rune(seen), func(g glyph, r rune) bool { id, _ := f.face.NominalGlyph(r); return g.id == id }) {
			t.Errorf("%+q: got %v, want %+q", typed, glyphs, seen)
		}
	}
}

func TestInstalledFontsAnswerToTheirNames(t *testing.T) {
	installed(t, "DejaVu Sans Bold")
	var c Catalogue
	for name, want := range map[string]string{
		"dejavu sans": "DejaVu Sans", "DejaVu Sans Book": "DejaVu Sans", "DejaVu Sans Regular": "DejaVu Sans", "DejaVuSans-Bold": "DejaVu Sans Bold", "DejaVu": "",
	} {
		if got, _ := c.Find(name); got.Name != want {
			t.Errorf("%s: got %+v, want %q", name, got, want)
		}
	}
	// This is the second font of a collection.
	if mono := installed(t, "WenQuanYi Micro Hei Mono"); math.Abs(widthOf(t, mono, "HiH", centred)-widthOf(t, mono, "HWH", centred)) > 1e-6 {
		t.Error("the letters of a monospaced font differ in width")
	}
	if other := c.Having('李'); other == "" || len(set(t, installed(t, other), "李", centred).Missing) > 0 {
		t.Errorf("%q is said to have 李", other)
	}
}

func TestAVariableFontHasItsNamedStyles(t *testing.T) {
	light, black := installed(t, "Inter Light"), installed(t, "Inter Black")
	if thin, thick := widthOf(t, light, "l", centred), widthOf(t, black, "l", centred); thick < 2*thin {
		t.Errorf("stems are %g and %g", thin, thick)
	}
}

func TestDamagedFontsGiveErrorsAndNeverPanic(t *testing.T) {
	whole := bundled.Font("Regular")
	for _, data := range [][]byte{nil, []byte("<html>"), whole[:300], whole[:len(whole)/3]} {
		if _, err := Parse(data); !errors.Is(err, errDamaged) && !errors.Is(err, errNoOutlines) {
			t.Errorf("%d bytes: got %v", len(data), err)
		}
	}
	r, refused := rand.New(rand.NewPCG(2, 3)), 0
	const tries = 60
	for range tries {
		data := slices.Clone(goregular.TTF)
		for range 3 {
			data[r.IntN([]int{300, 20_000}[r.IntN(2)])] = byte(r.Uint32())
		}
		file, err := Parse(data)
		if err == nil {
			_, err = must(file.Font(Member{})).Set("Quick & brown, 123", centred, func() {})
		}
		if err != nil {
			refused++
		}
	}
	if refused == 0 || refused == tries {
		t.Errorf("%d of %d were refused", refused, tries)
	}
}
