package typeset

import (
	"encoding/binary"
	"io"

	"github.com/go-text/typesetting/font/opentype"
)

// newLoaders checks a file's OpenType table directories first, since go-text allocates as much memory
// as they claim.
func newLoaders(file opentype.Resource, size int64) ([]*opentype.Loader, error) {
	const mostFonts = 2048
	starts := []int64{0}
	if header := bytesAt(file, 0, 12); string(header[:4]) == "ttcf" {
		offsets := bytesAt(file, 12, 4*min(uint32At(header[8:]), mostFonts))
		for starts = nil; len(offsets) > 0; offsets = offsets[4:] {
			starts = append(starts, uint32At(offsets))
		}
	}
	for _, start := range starts {
		if !tablesFit(file, start, size) {
			return nil, errDamaged
		}
	}
	return opentype.NewLoaders(file)
}

func tablesFit(file io.ReaderAt, start, size int64) bool {
	const mostTables, lengthAt = 256, 12
	// A file that lacks the end of its last table may still serve.
	countAt, headerSize, entrySize, room := 4, int64(12), int64(16), 2*size
	header := bytesAt(file, start, 14)
	switch string(header[:4]) {
	case "\x00\x01\x00\x00", "OTTO", "true", "typ1":
	case "wOFF": // whose tables are compressed
		countAt, headerSize, entrySize, room = 12, 44, 20, min(20*size, 256<<20)
	default:
		return false
	}
	count := int64(binary.BigEndian.Uint16(header[countAt:]))
	if count > mostTables {
		return false
	}
	for entries := bytesAt(file, start+headerSize, count*entrySize); len(entries) > 0; entries = entries[entrySize:] {
		length := uint32At(entries[lengthAt:])
		if string(header[:4]) == "wOFF" {
			length = max(length, uint32At(entries[lengthAt-4:])) // as it is stored
		}
		room -= length
	}
	return room >= 0
}

// bytesAt has zeros for what cannot be read, which go-text then refuses.
func bytesAt(file io.ReaderAt, offset, n int64) []byte {
	data := make([]byte, n)
	_, _ = file.ReadAt(data, offset)
	return data
}

func uint32At(data []byte) int64 { return int64(binary.BigEndian.Uint32(data)) }
