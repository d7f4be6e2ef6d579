package look

import (
	"image/color"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// luminance is as WCAG 2 defines it.
func luminance(c color.Color) (sum float64) {
	r, g, b, _ := c.RGBA()
	for i, channel := range []uint32{r, g, b} {
		v := float64(channel) / 0xffff
		linear := v / 12.92
		if v > 0.04045 {
			linear = math.Pow((v+0.055)/1.055, 2.4)
		}
		sum += []float64{0.2126, 0.7152, 0.0722}[i] * linear
	}
	return sum
}

func TestTextIsLegibleInBothThemes(t *testing.T) {
	messages := []fyne.ThemeColorName{theme.ColorNameForeground, theme.ColorNamePlaceHolder, theme.ColorNameError, theme.ColorNameWarning, theme.ColorNameSuccess}
	for _, name := range []string{"light", "dark"} {
		for ground, inks := range map[fyne.ThemeColorName][]fyne.ThemeColorName{
			theme.ColorNameInputBackground:   {theme.ColorNameForeground, Number, String, Keyword, Call, Axis, Comment},
			theme.ColorNameBackground:        messages,
			theme.ColorNameOverlayBackground: messages,
			Banner:                           {theme.ColorNameForeground},
		} {
			for _, ink := range inks {
				a, b := luminance(Theme(name).Color(ink, 0))+0.05, luminance(Theme(name).Color(ground, 0))+0.05
				if contrast := max(a/b, b/a); contrast < 4.5 {
					t.Errorf("%s: %s on %s has a contrast of %.2f", name, ink, ground, contrast)
				}
			}
		}
	}
}

func TestOnlyAChosenThemeIgnoresTheSystem(t *testing.T) {
	for name, want := range map[string][2]bool{"system": {false, true}, "misspelt": {false, true}, "light": {false, false}, "dark": {true, true}} {
		for i, system := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
			if isDark := luminance(Theme(name).Color(theme.ColorNameBackground, system)) < 0.5; isDark != want[i] {
				t.Errorf("%s, on a system of variant %d: dark is %v", name, system, isDark)
			}
		}
	}
}
