package viewport

import (
	"fmt"
	"hash/crc32"
	"image/color"

	"fyne.io/fyne/v2"
)

// An icon is the lines of a drawing 18 units square, as SVG path data.
type icon string

const (
	fitIcon      icon = "M2 6V2H6 M12 2H16V6 M16 12V16H12 M6 16H2V12 M6.5 6.5H11.5V11.5H6.5Z"
	sidesIcon    icon = "M9 1.5L15.8 5V13L9 16.5L2.2 13V5Z M2.2 5L9 8.5L15.8 5 M9 8.5V16.5"
	orthoIcon    icon = "M2 6H12V16H2Z M2 6L6 2H16V12L12 16 M12 6L16 2"
	gridIcon     icon = "M6 2V16 M12 2V16 M2 6H16 M2 12H16"
	linesIcon    icon = "M2.5 15.5V9H9V2.5H15.5 M2.5 15.5H15.5V2.5"
	photoIcon    icon = "M1.5 5.5H5L6.5 3H11.5L13 5.5H16.5V15H1.5Z M6 10A3 3 0 0 0 12 10A3 3 0 0 0 6 10"
	rulerIcon    icon = "M1.5 12.5L12.5 1.5L16.5 5.5L5.5 16.5Z M4.5 9.5L6.3 11.3 M7 7L8.8 8.8 M9.5 4.5L11.3 6.3"
	sectionIcon  icon = "M2.5 2.5H15.5V15.5H2.5Z M2.5 9L9 2.5 M2.5 15.5L15.5 2.5 M9 15.5L15.5 9"
	overhangIcon icon = "M2.5 16V2.5H16V6.5H7V16Z M10.5 9.5V11 M10.5 14V15.5 M14.5 9.5V11 M14.5 14V15.5"
	fieldIcon    icon = "M2.5 2.5H15.5V15.5H2.5Z M2.5 11A4.5 4.5 0 0 1 7 15.5 M2.5 6.5A9 9 0 0 1 11.5 15.5"
	tilesIcon    icon = "M2.5 2.5H15.5V15.5H2.5Z M9 2.5V15.5 M2.5 9H15.5 M12.25 9V15.5 M9 12.25H15.5"
	flipIcon     icon = "M3 6H15 M12 3L15 6L12 9 M15 12H3 M6 9L3 12L6 15"
)

var axisIcons = [3]icon{"M5.5 4L12.5 14 M12.5 4L5.5 14", "M5.3 4L9 9.5L12.7 4 M9 9.5V14", "M5.5 4H12.5L5.5 14H12.5"}

// in draws the icon in a colour. Fyne's themed resources colour only fills, it caches by name,
// and it leaves strokes as many pixels wide at any scale.
func (i icon) in(ink color.Color, scale float64) fyne.Resource {
	r, g, b, _ := ink.RGBA()
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="18" height="18" viewBox="0 0 18 18">`+
		`<path d="%s" fill="none" stroke="#%02x%02x%02x" stroke-width="%g" stroke-linecap="round" stroke-linejoin="round"/></svg>`, i, r>>8, g>>8, b>>8, 1.3*scale)
	return fyne.NewStaticResource(fmt.Sprintf("viewport-%x.svg", crc32.ChecksumIEEE(svg)), svg)
}
