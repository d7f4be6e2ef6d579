package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// mostNotices keeps the panel from crowding out the editor.
const mostNotices = 6

// A notice is a panel with what went wrong in the background. It stays until it is closed, or
// an export starts. A dialog would take the keys of someone who has gone on typing.
type notice struct {
	panel   *fyne.Container
	label   *widget.Label
	lines   []string
	resized func()
}

func newNotice(resized func()) *notice {
	n := &notice{label: &widget.Label{Wrapping: fyne.TextWrapWord}, resized: resized}
	dismiss := &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: n.clear}
	n.panel = container.NewStack(
		look.Fill(theme.ColorNameOverlayBackground),
		container.NewBorder(nil, nil, nil, container.NewVBox(dismiss), n.label),
	)
	n.panel.Hide()
	return n
}

// add takes a warning's importance, or an error's.
func (n *notice) add(importance widget.Importance, line string) {
	if slices.Contains(n.lines, line) {
		return
	}
	if n.lines == nil || importance == widget.DangerImportance {
		n.label.Importance = importance
	}
	n.lines = append(n.lines, line)
	text := strings.Join(n.lines[:min(len(n.lines), mostNotices)], "\n")
	if more := len(n.lines) - mostNotices; more > 0 {
		text += fmt.Sprintf("\nand %d more, which zeroset export would list", more)
	}
	n.label.SetText(text)
	n.panel.Show()
	n.resized()
}

func (n *notice) clear() {
	if n.lines != nil {
		n.lines = nil
		n.panel.Hide()
		n.resized()
	}
}
