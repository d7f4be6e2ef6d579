// Package fonts holds the fonts that are built in. They come under the licence in OFL.txt.
package fonts

import _ "embed"

// Regular is Noto Sans.
//
//go:embed NotoSans-Regular.ttf
var Regular []byte

// Bold is Noto Sans Bold.
//
//go:embed NotoSans-Bold.ttf
var Bold []byte
