package dxf

import (
	"fmt"
	"strconv"
	"strings"
)

// Every object has a handle, which is a unique number in hexadecimal. These are the handles that
// other objects point to. The rest are counted from firstFree.
const (
	modelSpace, paperSpace = "1", "2"
	rootDictionary, groups = "3", "4"
	plotStyles, plotStyle  = "5", "6"
	firstFree              = 7
)

// put writes pairs of lines: a group code, which says what a value means, and then the value.
func (x *Writer) put(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		_, _ = fmt.Fprintf(x.out, "%3s\r\n%s\r\n", pairs[i], pairs[i+1]) // Flush returns the error
	}
}

func handleText(n int64) string { return strings.ToUpper(strconv.FormatInt(n, 16)) }

func (x *Writer) handle() string {
	x.handles++
	return handleText(x.handles - 1)
}

func (x *Writer) section(name string, body func()) {
	x.put("0", "SECTION", "2", name)
	body()
	x.put("0", "ENDSEC")
}

func (x *Writer) header() {
	const fixedHandles = 64 // more than the tables and blocks take
	x.put("9", "$ACADVER", "1", "AC1021", "9", "$DWGCODEPAGE", "3", "ANSI_1252")
	x.put("9", "$HANDSEED", "5", handleText(int64(fixedHandles+len(x.file.Layers)+x.file.Entities)))
	x.put("9", "$INSUNITS", "70", "4", "9", "$MEASUREMENT", "70", "1") // millimetres, and metric
	x.put("9", "$EXTMIN", "10", x.length(x.file.Page.Lo.X), "20", x.length(x.file.Page.Lo.Y), "30", "0")
	x.put("9", "$EXTMAX", "10", x.length(x.file.Page.Hi.X), "20", x.length(x.file.Page.Hi.Y), "30", "0")
}

// table writes a symbol table. Each record is its name, and then pairs as for put.
func (x *Writer) table(kind, class string, records ...[]string) {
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

func (x *Writer) tables() {
	center, side := x.file.Page.Center(), x.file.Page.LongSide()
	x.table("VPORT", "Viewport", []string{"*Active", "10", "0", "20", "0", "11", "1", "21", "1",
		"12", x.length(center.X), "22", x.length(center.Y), "40", x.length(1.1 * side), "41", "1"})
	solid := func(name string) []string { return []string{name, "3", "", "72", "65", "73", "0", "40", "0"} }
	x.table("LTYPE", "Linetype", solid("ByBlock"), solid("ByLayer"), solid("Continuous"))
	layers := [][]string{{"0", "62", "7", "6", "Continuous", "390", plotStyle}}
	taken := map[int]bool{}
	for i, l := range x.file.Layers {
		index, rgb := nearestIndex(l.Color, taken), int(l.Color.R)<<16|int(l.Color.G)<<8|int(l.Color.B)
		taken[index] = true
		// A line weight of 0 is the thinnest that a device can draw.
		layers = append(layers, []string{x.layerNames[i], "62", strconv.Itoa(index), "420", strconv.Itoa(rgb), "6", "Continuous", "370", "0", "390", plotStyle})
	}
	x.table("LAYER", "Layer", layers...)
	x.table("STYLE", "TextStyle", []string{"Standard", "40", "0", "41", "1", "50", "0", "71", "0", "42", "2.5", "3", "txt", "4", ""})
	x.table("VIEW", "View")
	x.table("UCS", "UCS")
	x.table("APPID", "RegApp", []string{"ACAD"})
	x.table("DIMSTYLE", "DimStyle")
	x.table("BLOCK_RECORD", "Block", []string{"*Model_Space"}, []string{"*Paper_Space"})
}

func (x *Writer) entity(kind, class, owner, layer string) {
	x.put("0", kind, "5", x.handle(), "330", owner, "100", "AcDbEntity", "8", layer, "100", "AcDb"+class)
}

func (x *Writer) block(name, record string) {
	x.entity("BLOCK", "BlockBegin", record, "0")
	x.put("2", name, "70", "0", "10", "0", "20", "0", "30", "0", "3", name, "1", "")
	x.entity("ENDBLK", "BlockEnd", record, "0")
}

func (x *Writer) objects() {
	x.put("0", "DICTIONARY", "5", rootDictionary, "330", "0", "100", "AcDbDictionary", "281", "1",
		"3", "ACAD_GROUP", "350", groups, "3", "ACAD_PLOTSTYLENAME", "350", plotStyles)
	x.put("0", "DICTIONARY", "5", groups, "330", rootDictionary, "100", "AcDbDictionary", "281", "1")
	x.put("0", "ACDBDICTIONARYWDFLT", "5", plotStyles, "330", rootDictionary, "100", "AcDbDictionary", "281", "1",
		"3", "Normal", "350", plotStyle, "100", "AcDbDictionaryWithDefault", "340", plotStyle)
	x.put("0", "ACDBPLACEHOLDER", "5", plotStyle, "330", plotStyles)
}
