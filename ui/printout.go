package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A printout shows the last few lines that a script printed, quietly, and takes no room if there are none.
type printout struct {
	label *widget.RichText
	text  *widget.TextSegment
}

func newPrintout() *printout {
	text := &widget.TextSegment{Style: widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder, TextStyle: fyne.TextStyle{Monospace: true}}}
	p := &printout{widget.NewRichText(text), text}
	p.label.Truncation, p.label.Hidden = fyne.TextTruncateEllipsis, true
	return p
}

// set reports whether anything changed.
func (p *printout) set(lines []string) bool {
	const most = 6
	earlier := max(len(lines)-most, 0)
	text := strings.Join(lines[earlier:], "\n")
	if earlier > 0 {
		text = fmt.Sprintf("… the last %d of %d lines:\n%s", most, len(lines), text)
	}
	if text == p.text.Text {
		return false
	}
	p.text.Text, p.label.Hidden = text, text == ""
	p.label.Refresh()
	return true
}
