package contour

import (
	"bufio"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// The handles of the objects that others point to. The rest are counted from firstFree.
const (
	modelSpace, paperSpace = "1", "2"
	rootDictionary, groups = "3", "4"
	plotStyles, plotStyle  = "5", "6"
	firstFree              = 7
)

// A dxfWriter writes pairs of lines: a group code, and its value.
type dxfWriter struct {
	*Drawing
	out     *bufio.Writer
	handles int64
}

// WriteDXF writes an AutoCAD 2007 file in millimetres, of circles and of polylines with arcs.
func (d *Drawing) WriteDXF(w io.Writer) error {
	x := &dxfWriter{d, bufio.NewWriter(w), firstFree}
	names := dxfNames(d.Layers)
	x.section("HEADER", func() { x.header() })
	x.section("CLASSES", func() {})
	x.section("TABLES", func() { x.tables(names) })
	x.section("BLOCKS", func() {
		x.block("*Model_Space", modelSpace)
		x.block("*Paper_Space", paperSpace)
	})
	x.section("ENTITIES", func() {
		for i, l := range d.Layers {
			for _, p := range l.Paths {
				x.path(p, names[i])
			}
		}
	})
	x.section("OBJECTS", x.objects)
	x.put("0", "EOF")
	return x.out.Flush()
}

// put takes codes and values in turn.
func (x *dxfWriter) put(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		_, _ = fmt.Fprintf(x.out, "%3s\r\n%s\r\n", pairs[i], pairs[i+1]) // Flush returns the error
	}
}

func handleText(n int64) string { return strings.ToUpper(strconv.FormatInt(n, 16)) }

func (x *dxfWriter) handle() string {
	x.handles++
	return handleText(x.handles - 1)
}

func (x *dxfWriter) section(name string, body func()) {
	x.put("0", "SECTION", "2", name)
	body()
	x.put("0", "ENDSEC")
}

func (x *dxfWriter) header() {
	const fixedHandles = 64 // more than the tables and blocks take
	x.put("9", "$ACADVER", "1", "AC1021", "9", "$DWGCODEPAGE", "3", "ANSI_1252")
	x.put("9", "$HANDSEED", "5", handleText(int64(fixedHandles+len(x.Layers)+x.Paths())))
	x.put("9", "$INSUNITS", "70", "4", "9", "$MEASUREMENT", "70", "1") // millimetres, and metric
	x.put("9", "$EXTMIN", "10", x.length(x.Page.Lo[0]), "20", x.length(x.Page.Lo[1]), "30", "0")
	x.put("9", "$EXTMAX", "10", x.length(x.Page.Hi[0]), "20", x.length(x.Page.Hi[1]), "30", "0")
}

// table writes records, each of which is its name and then pairs.
func (x *dxfWriter) table(kind, class string, records ...[]string) {
	table := x.handle()
	x.put("0", "TABLE", "2", kind, "5", table, "330", "0", "100", "AcDbSymbolTable", "70", strconv.Itoa(len(records)))
	if kind == "DIMSTYLE" {
		x.put("100", "AcDbDimStyleTable")
	}
	for i, record := range records {
		handle := x.handle()
		if kind == "BLOCK_RECORD" {
			handle = [...]string{modelSpace, paperSpace}[i]
		}
		x.put("0", kind, "5", handle, "330", table, "100", "AcDbSymbolTableRecord", "100", "AcDb"+class+"TableRecord", "2", record[0], "70", "0")
		x.put(record[1:]...)
	}
	x.put("0", "ENDTAB")
}

func (x *dxfWriter) tables(names []string) {
	center, size := x.Page.Center(), x.Page.Size()
	x.table("VPORT", "Viewport", []string{"*Active", "10", "0", "20", "0", "11", "1", "21", "1",
		"12", x.length(center[0]), "22", x.length(center[1]), "40", x.length(1.1 * max(size[0], size[1])), "41", "1"})
	solid := func(name string) []string { return []string{name, "3", "", "72", "65", "73", "0", "40", "0"} }
	x.table("LTYPE", "Linetype", solid("ByBlock"), solid("ByLayer"), solid("Continuous"))
	layers := [][]string{{"0", "62", "7", "6", "Continuous", "390", plotStyle}}
	taken := map[int]bool{}
	for i, l := range x.Layers {
		index, rgb := nearestIndex(l.Color, taken), int(l.Color.R)<<16|int(l.Color.G)<<8|int(l.Color.B)
		taken[index] = true
		// A line weight of 0 is the thinnest that a device can draw.
		layers = append(layers, []string{names[i], "62", strconv.Itoa(index), "420", strconv.Itoa(rgb), "6", "Continuous", "370", "0", "390", plotStyle})
	}
	x.table("LAYER", "Layer", layers...)
	x.table("STYLE", "TextStyle", []string{"Standard", "40", "0", "41", "1", "50", "0", "71", "0", "42", "2.5", "3", "txt", "4", ""})
	x.table("VIEW", "View")
	x.table("UCS", "UCS")
	x.table("APPID", "RegApp", []string{"ACAD"})
	x.table("DIMSTYLE", "DimStyle")
	x.table("BLOCK_RECORD", "Block", []string{"*Model_Space"}, []string{"*Paper_Space"})
}

func (x *dxfWriter) entity(kind, class, owner, layer string) {
	x.put("0", kind, "5", x.handle(), "330", owner, "100", "AcDbEntity", "8", layer, "100", "AcDb"+class)
}

func (x *dxfWriter) block(name, record string) {
	x.entity("BLOCK", "BlockBegin", record, "0")
	x.put("2", name, "70", "0", "10", "0", "20", "0", "30", "0", "3", name, "1", "")
	x.entity("ENDBLK", "BlockEnd", record, "0")
}

func (x *dxfWriter) path(p Path, layer string) {
	if p.isCircle() {
		half := p.piece(0)
		x.entity("CIRCLE", "Circle", modelSpace, layer)
		x.put("10", x.length(half.center().x), "20", x.length(half.center().y), "30", "0", "40", x.length(half.radius()))
		return
	}
	closed := "0"
	if p.Closed {
		closed = "1"
	}
	x.entity("LWPOLYLINE", "Polyline", modelSpace, layer)
	x.put("90", strconv.Itoa(len(p.Vertices)), "70", closed)
	for _, v := range p.Vertices {
		if x.put("10", x.length(v.X), "20", x.length(v.Y)); v.Bulge != 0 {
			x.put("42", decimal(v.Bulge, 9))
		}
	}
}

func (x *dxfWriter) objects() {
	x.put("0", "DICTIONARY", "5", rootDictionary, "330", "0", "100", "AcDbDictionary", "281", "1",
		"3", "ACAD_GROUP", "350", groups, "3", "ACAD_PLOTSTYLENAME", "350", plotStyles)
	x.put("0", "DICTIONARY", "5", groups, "330", rootDictionary, "100", "AcDbDictionary", "281", "1")
	x.put("0", "ACDBDICTIONARYWDFLT", "5", plotStyles, "330", rootDictionary, "100", "AcDbDictionary", "281", "1",
		"3", "Normal", "350", plotStyle, "100", "AcDbDictionaryWithDefault", "340", plotStyle)
	x.put("0", "ACDBPLACEHOLDER", "5", plotStyle, "330", plotStyles)
}

// dxfNames gives the layers names that DXF allows, and that differ in more than case.
func dxfNames(layers []Layer) []string {
	const longest = 200
	names, taken := make([]string, len(layers)), map[string]bool{"0": true, "defpoints": true}
	for i, l := range layers {
		safe := []rune(strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) || strings.ContainsRune("<>/\\\":;?*|,=`^", r) {
				return '_'
			}
			return r
		}, l.Name))
		base := strings.TrimSpace(string(safe[:min(len(safe), longest)]))
		if base == "" {
			base = "layer"
		}
		names[i] = base
		for n := 2; taken[strings.ToLower(names[i])]; n++ {
			names[i] = base + "_" + strconv.Itoa(n)
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names
}

// nearestIndex picks from AutoCAD's palette, by which many cutters tell layers apart.
func nearestIndex(c color.RGBA, taken map[int]bool) (best int) {
	least := math.MaxInt
	for index := 1; index < 250; index++ {
		distance := 0
		for i, v := range indexedColor(index) {
			difference := v - int([...]uint8{c.R, c.G, c.B}[i])
			distance += difference * difference
		}
		if distance < least && !taken[index] {
			best, least = index, distance
		}
	}
	return max(best, 1)
}

// indexedColor has nine named colours, of which 7 is black on paper. Then come 24 hues, each at
// five values, each of those pure and then pale.
func indexedColor(index int) (rgb [3]int) {
	if index < 10 {
		return [...][3]int{{255, 0, 0}, {255, 255, 0}, {0, 255, 0}, {0, 255, 255}, {0, 0, 255}, {255, 0, 255}, {}, {128, 128, 128}, {192, 192, 192}}[index-1]
	}
	hue, value := index/10-1, [...]int{255, 165, 127, 76, 38}[index%10/2]
	for i := range rgb {
		away := (hue + 24 - 8*i) % 24
		quarters := min(max(8-min(away, 24-away), 0), 4)
		rgb[i] = value * (quarters + index%2*4) / (4 + index%2*4)
	}
	return rgb
}
