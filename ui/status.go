package ui

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/preview"
)

// status is the line at the bottom of the window.
type status struct {
	bar   *fyne.Container
	label *widget.Label

	model, frame, message string
}

func newStatus(buttons ...fyne.CanvasObject) *status {
	s := &status{label: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	s.bar = container.NewBorder(nil, nil, nil, container.NewHBox(buttons...), s.label)
	return s
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func (s *status) compiled(r preview.Result) {
	s.model = fmt.Sprintf("%s  ·  %dD  ·  compile %s", strings.ToUpper(r.Model.Backend()), r.Model.Dimension, milliseconds(r.Took))
	if r.Empty {
		s.model += "  ·  empty: no point is inside"
	} else if r.Cut {
		s.model += "  ·  endless: shown cut off"
	}
}

func (s *status) drawn(f preview.Frame) {
	s.frame = "frame " + milliseconds(f.Took)
	s.update()
}

func (s *status) clear() {
	s.model, s.frame, s.message = "", "", ""
	s.update()
}

// say shows a message until the next edit.
func (s *status) say(message string) {
	if message != s.message {
		s.message = message
		s.update()
	}
}

func (s *status) update() {
	var parts []string
	for _, part := range []string{s.model, s.frame, s.message} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	s.label.SetText(strings.Join(parts, "  ·  "))
}
