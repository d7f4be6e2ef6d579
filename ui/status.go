package ui

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/ui/internal/core/exporting"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// status is the line at the bottom of the window.
type status struct {
	bar   *fyne.Container
	label *widget.RichText
	// news comes first, since a small window cuts the line short.
	news, timing *widget.TextSegment

	// exporting shows the latest export that is running.
	exporting  *fyne.Container
	progress   *widget.ProgressBar
	exportName string

	backend, model, frame, remark, fallbackReason, message, reading string
}

func newStatus(cancelExport func(), buttons ...fyne.CanvasObject) *status {
	s := &status{
		news:     &widget.TextSegment{Style: widget.RichTextStyleInline},
		timing:   &widget.TextSegment{Style: widget.RichTextStyle{Inline: true, ColorName: theme.ColorNamePlaceHolder}},
		progress: widget.NewProgressBar(),
	}
	s.label = widget.NewRichText(s.news, s.timing)
	s.label.Truncation = fyne.TextTruncateEllipsis
	s.progress.TextFormatter = func() string { return fmt.Sprintf("%s  %.0f%%", s.exportName, 100*s.progress.Value) }
	s.exporting = container.NewHBox(
		container.NewCenter(container.NewGridWrap(fyne.NewSize(280, 26), s.progress)),
		&widget.Button{Text: "Cancel", Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: cancelExport},
		widget.NewSeparator(),
	)
	s.exporting.Hide()
	s.bar = container.NewBorder(nil, nil, nil, container.NewHBox(s.exporting, container.NewHBox(buttons...)), s.label)
	return s
}

func (s *status) showExports(running []*exporting.Task) {
	if len(running) > 0 {
		latest := running[len(running)-1]
		s.exportName = shortened(filepath.Base(latest.Path), 22)
		if len(running) > 1 {
			s.exportName += fmt.Sprintf(" (+%d)", len(running)-1)
		}
		s.progress.SetValue(latest.Share)
	}
	if hidden := len(running) == 0; hidden != s.exporting.Hidden {
		s.exporting.Hidden = hidden
		s.bar.Refresh()
	}
}

func (s *status) showReading(path string, share float64) {
	if s.reading = ""; share < 1 {
		s.reading = fmt.Sprintf("Reading %s  %.0f%%", shortened(filepath.Base(path), 22), 100*share)
	}
	s.update()
}

func shortened(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func (s *status) compiled(r preview.Result) {
	s.model = fmt.Sprintf("%dD  ·  compile %s", r.Model.Dimension, milliseconds(r.Took))
	switch {
	case r.Model.Program().IsDraft:
		s.remark = "Draft: the exact shape is on its way"
	case r.Empty:
		s.remark = "Empty: no point is inside"
	case r.Clipped:
		s.remark = "Endless: shown cut off"
	default:
		s.remark = ""
	}
}

func (s *status) drawn(f preview.Frame) {
	s.backend, s.fallbackReason, s.frame = strings.ToUpper(f.Backend), f.FallbackReason, "frame "+milliseconds(f.Took)
	switch {
	case f.Exposed == 1:
		s.frame = fmt.Sprintf("photo %.1f s", f.Took.Seconds())
	case f.Scene.IsPhoto():
		s.frame = fmt.Sprintf("photo %.0f%%", math.Floor(100*f.Exposed))
	}
	s.update()
}

func (s *status) clear() {
	s.backend, s.model, s.frame, s.remark, s.fallbackReason, s.message = "", "", "", "", "", ""
	s.update()
}

// say shows a message until the next edit.
func (s *status) say(message string) {
	if message != s.message {
		s.message = message
		s.update()
	}
}

func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "  ·  ")
}

func (s *status) update() {
	s.news.Text = dotted(s.reading, s.message, s.remark, s.fallbackReason)
	s.timing.Text = strings.TrimPrefix(dotted(s.news.Text, s.backend, s.model, s.frame), s.news.Text)
	s.label.Refresh()
}
