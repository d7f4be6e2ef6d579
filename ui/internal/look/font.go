package look

import (
	"bytes"
	"encoding/binary"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

func (t appTheme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Monospace {
		return roomyMonospace()
	}
	return t.Theme.Font(style)
}

// roomyMonospace is Fyne's monospace font with a gap between its lines. Fyne draws text in a
// texture one line high and rounds the baseline down, which without a gap cuts off underscores
// and the tails of letters.
var roomyMonospace = sync.OnceValue(func() fyne.Resource {
	const gap = 300 // of 2048 to the em
	// This patches lineGap, which is 8 bytes into the font's hhea table. The table directory gives that
	// table's offset 8 bytes after its tag.
	font := bytes.Clone(theme.DefaultTextMonospaceFont().Content())
	hhea := binary.BigEndian.Uint32(font[bytes.Index(font, []byte("hhea"))+8:])
	binary.BigEndian.PutUint16(font[hhea+8:], gap)
	return fyne.NewStaticResource("monospace.ttf", font)
})
