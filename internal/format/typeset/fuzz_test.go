package typeset

import (
	"bytes"
	"encoding/binary"
	"math"
	"runtime/metrics"
	"testing"
	"unicode/utf8"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
)

// smallFont is Go Regular as far as its H, so that most of a fuzzer's changes land on something that is read.
func smallFont() []byte {
	const glyphs = 44
	loader := must(opentype.NewLoader(bytes.NewReader(goregular.TTF)))
	table := func(tag string, data []byte) opentype.Table {
		return opentype.Table{Tag: opentype.MustNewTag(tag), Content: data}
	}
	words := func(values ...uint16) []byte { return must(binary.Append(nil, binary.BigEndian, values)) }
	hhea, maxp, loca := rawTable(loader, "hhea"), rawTable(loader, "maxp"), rawTable(loader, "loca")[:2*(glyphs+1)]
	copy(hhea[34:], words(glyphs))
	copy(maxp[4:], words(glyphs))
	return opentype.WriteTTF([]opentype.Table{
		table("cmap", words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 'H', 0xffff, 0, ' ', 0xffff, 1<<16+3-' ', 1, 0, 0)),
		table("fvar", words(1, 0, 16, 2, 1, 20, 1, 8, 'w'<<8|'g', 'h'<<8|'t', 100, 0, 400, 0, 900, 0, 0, 256, 257, 0, 700, 0)),
		table("glyf", rawTable(loader, "glyf")[:2*int(binary.BigEndian.Uint16(loca[2*glyphs:]))]),
		table("head", rawTable(loader, "head")), table("hhea", hhea), table("hmtx", rawTable(loader, "hmtx")[:4*glyphs]),
		table("loca", loca), table("maxp", maxp),
	})
}

func checkSet(t *testing.T, f *Font, text string) error {
	set, err := f.Set(text, Style{Align: 0.5, Leading: 1.5}, func() {})
	if err == nil && !set.Outline.IsEmpty() {
		lo, hi := set.Outline.Bounds()
		if v := valueAt(set.Outline, 0.1, 0.2); !(lo.X < hi.X && lo.Y < hi.Y) || math.IsInf(v, 0) || math.IsNaN(v) {
			t.Fatalf("the bounds are %v to %v, and a value is %g", lo, hi, v)
		}
	}
	return err
}

func FuzzFont(f *testing.F) {
	if text, err := trustedFont(smallFont()).Set("AH", Style{}, func() {}); err != nil || len(text.Missing) > 0 || text.Outline.IsEmpty() {
		f.Fatalf("the seed gives %v, error %v", text, err)
	}
	f.Add(smallFont())
	f.Fuzz(func(t *testing.T, data []byte) {
		defer checkMemory(t, allocated())
		file, err := Parse(data)
		for instance := 0; err == nil && instance < 2; instance++ {
			if font, err := file.Font(Member{instance: instance}); err == nil {
				_ = checkSet(t, font, "H8 &é") // a damaged glyph may be refused
			}
		}
	})
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// checkMemory finds a count that is believed, which on a large machine would only be slow.
func checkMemory(t *testing.T, before uint64) {
	if used := allocated() - before; used > 1<<30 {
		t.Errorf("it took %d MB", used>>20)
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"Office fjörd\n\tAV", "abc אבג (12) دهو\u200f!", "e\u0301\u0323 👩‍🔬\u202e<x>\u2028李"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.RuneCountInString(text) > 60 {
			t.Skip("allowed, but slow")
		}
		if err := checkSet(t, BuiltIn(DefaultFont), text); err != nil {
			t.Fatal(err)
		}
	})
}
