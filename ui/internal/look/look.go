// Package look is the light and the dark theme. A widget asks for a colour by name, with
// theme.Color, each time that it is refreshed, and so follows a change of theme.
package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The colours that Fyne has no name for.
const (
	Number      fyne.ThemeColorName = "number"
	String      fyne.ThemeColorName = "string"
	Keyword     fyne.ThemeColorName = "keyword"
	Call        fyne.ThemeColorName = "call"
	Axis        fyne.ThemeColorName = "axis"
	Comment     fyne.ThemeColorName = "comment"
	Gutter      fyne.ThemeColorName = "gutter"
	CurrentLine fyne.ThemeColorName = "currentLine"
	Bracket     fyne.ThemeColorName = "bracket" // behind a matching pair
	Found       fyne.ThemeColorName = "found"   // behind what a search has found
	Banner      fyne.ThemeColorName = "banner"  // behind a question that can wait
	Paper       fyne.ThemeColorName = "paper"   // behind the picture
	Veil        fyne.ThemeColorName = "veil"    // over what is out of date
)

// colors are 0xRRGGBBAA.
var colors = map[fyne.ThemeColorName]struct{ light, dark uint32 }{
	theme.ColorNameBackground:          {0xf1f3f6ff, 0x202632ff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x181d27ff},
	theme.ColorNameInputBorder:         {0xb0b9c8ff, 0x566178ff},
	theme.ColorNameMenuBackground:      {0xfafbfcff, 0x29303fff},
	theme.ColorNameOverlayBackground:   {0xfafbfcff, 0x29303fff},
	theme.ColorNameHeaderBackground:    {0xe6eaf0ff, 0x29303fff},
	theme.ColorNameButton:              {0xdfe4ecff, 0x353e50ff},
	theme.ColorNameDisabledButton:      {0xeceff3ff, 0x2f3747ff},
	theme.ColorNameDisabled:            {0x97a0b0ff, 0x747f94ff},
	theme.ColorNameForeground:          {0x232a36ff, 0xdde3eeff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0xffffffff},
	theme.ColorNamePlaceHolder:         {0x626d80ff, 0x8d98adff},
	theme.ColorNamePrimary:             {0x14796dff, 0x2a9d8fff},
	theme.ColorNameHyperlink:           {0x14796dff, 0x5fd4c4ff},
	theme.ColorNameFocus:               {0x14796d33, 0x2a9d8f55},
	theme.ColorNameSelection:           {0x4f86c640, 0x4f86c666},
	theme.ColorNameSeparator:           {0xd9dee6ff, 0x323a4bff},
	theme.ColorNameShadow:              {0x232a362e, 0x00000066},
	theme.ColorNameScrollBar:           {0x232a3644, 0xdde3ee44},
	theme.ColorNameError:               {0xc4302bff, 0xff7b72ff},
	theme.ColorNameWarning:             {0x8f6200ff, 0xe9c46aff},
	theme.ColorNameSuccess:             {0x25763aff, 0x7fd08aff},

	Number:      {0xa85208ff, 0xf0b67aff},
	String:      {0x2c7a35ff, 0x9fd69aff},
	Keyword:     {0x8040c0ff, 0xc79bf2ff},
	Call:        {0x1a62b8ff, 0x7fc1f5ff},
	Axis:        {0x0b7d70ff, 0x5fd4c4ff},
	Comment:     {0x687386ff, 0x8d98adff},
	Gutter:      {0x9aa3b2ff, 0x5a657aff},
	CurrentLine: {0x232a360a, 0xffffff0a},
	Bracket:     {0x14796d30, 0x5fd4c438},
	Found:       {0xf2c23066, 0xe9c46a44},
	Banner:      {0xfdf5dcff, 0x1c353aff},
	Paper:       {0xe8ebf0ff, 0x2b3240ff},
	Veil:        {0xf1f3f690, 0x20263290},
}

// Theme returns the theme of a name, "light" or "dark". Any other follows the system.
func Theme(name string) fyne.Theme { return appTheme{theme.DefaultTheme(), name} }

type appTheme struct {
	fyne.Theme
	name string
}

func (t appTheme) Color(name fyne.ThemeColorName, system fyne.ThemeVariant) color.Color {
	c, isOurs := colors[name]
	rgba, variant := c.dark, theme.VariantDark
	if t.name == "light" || t.name != "dark" && system == theme.VariantLight {
		rgba, variant = c.light, theme.VariantLight
	}
	if !isOurs {
		return t.Theme.Color(name, variant)
	}
	plain := color.NRGBA{uint8(rgba >> 24), uint8(rgba >> 16), uint8(rgba >> 8), uint8(rgba)}
	if name == theme.ColorNameForeground {
		return withLegibleShortcuts(plain)
	}
	return plain
}

// withLegibleShortcuts works round Fyne 2.7, which draws a menu's shortcuts with the low byte
// of 95% of this alpha. That is 20% for 0xffff, and 63% for this, which is opaque all the same.
func withLegibleShortcuts(c color.Color) color.Color {
	r, g, b, _ := c.RGBA()
	return color.RGBA64{uint16(r), uint16(g), uint16(b), 0xff66}
}

// Size leaves less room inside widgets than Fyne does. One theme serves the whole window: each
// refresh of a container.ThemeOverride parses the fonts again, and keeps those megabytes for good.
func (t appTheme) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameInnerPadding {
		return 6
	}
	return t.Theme.Size(name)
}

// IsDark reports whether the theme in use is dark.
func IsDark() bool {
	red, _, _, _ := theme.Color(theme.ColorNameBackground).RGBA()
	return red < 0x8000
}
