package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// slate is a dark theme, whatever the desktop's, against which the picture stands out.
type slate struct{ fyne.Theme }

var slateColors = map[fyne.ThemeColorName]color.NRGBA{
	theme.ColorNameBackground:        {0x20, 0x26, 0x32, 0xff},
	theme.ColorNameInputBackground:   {0x18, 0x1d, 0x27, 0xff},
	theme.ColorNameMenuBackground:    {0x29, 0x30, 0x3f, 0xff},
	theme.ColorNameOverlayBackground: {0x29, 0x30, 0x3f, 0xff},
	theme.ColorNameButton:            {0x35, 0x3e, 0x50, 0xff},
	theme.ColorNameDisabledButton:    {0x2f, 0x37, 0x47, 0xff},
	theme.ColorNameDisabled:          {0x74, 0x7f, 0x94, 0xff},
	theme.ColorNameForeground:        {0xdd, 0xe3, 0xee, 0xff},
	theme.ColorNamePlaceHolder:       {0x8d, 0x98, 0xad, 0xff},
	theme.ColorNamePrimary:           {0x2a, 0x9d, 0x8f, 0xff},
	theme.ColorNameSelection:         {0x4f, 0x86, 0xc6, 0x66},
	theme.ColorNameError:             {0xff, 0x7b, 0x72, 0xff},
	theme.ColorNameWarning:           {0xe9, 0xc4, 0x6a, 0xff},
}

func (t slate) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ok := slateColors[name]; ok {
		return c
	}
	return t.Theme.Color(name, theme.VariantDark)
}
