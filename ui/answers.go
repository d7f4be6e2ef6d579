package ui

import (
	"context"
	"image/color"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
	"github.com/zeroset3d/zeroset/ui/internal/core/analysis"
	"github.com/zeroset3d/zeroset/ui/internal/core/background"
	"github.com/zeroset3d/zeroset/ui/internal/core/settings"
)

// An answerStrip is the line with the model's figures, and the verdict on its parts.
type answerStrip struct {
	w *window
	// analysis is of the last model that was left idle, and is resumed by the jobs of lane.
	analysis *analysis.Analysis
	lane     *background.Lane
	// report is the last to have come, and isCurrent says that it is about the text as it is.
	report    *analysis.Report
	isCurrent bool
	// visits counts the jumps to the collisions of this report.
	visits int

	bar              *fyne.Container
	figures, verdict *widget.Label
	material, jump   *widget.Button
}

func (w *window) newAnswerStrip() *answerStrip {
	s := &answerStrip{
		w: w, lane: w.jobs.NewLane(),
		figures: &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		verdict: &widget.Label{Truncation: fyne.TextTruncateEllipsis, Alignment: fyne.TextAlignTrailing},
	}
	s.material = &widget.Button{
		Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText,
		Importance: widget.LowImportance, OnTapped: s.offerMaterials,
	}
	s.jump = &widget.Button{Icon: theme.SearchIcon(), Importance: widget.LowImportance, OnTapped: w.command(s.visit)}
	s.bar = container.New(s, s.figures, s.material, s.verdict, s.jump)
	w.addPanel(panel{
		onDocument: s.clear,
		onEdit:     s.outdate,
		onIdle:     s.analyse,
		viewItems:  s.viewItems,
	})
	return s
}

// MinSize does not depend on the words, so that they never move the rest of the window.
func (*answerStrip) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, theme.TextSize()+2*theme.InnerPadding())
}

// Layout puts the verdict at the right. Where room is short, it keeps up to half.
func (s *answerStrip) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	textWidth := func(l *widget.Label) float32 {
		return fyne.MeasureText(l.Text, theme.TextSize(), l.TextStyle).Width + 2*theme.InnerPadding() + 1
	}
	buttonWidth := func(b *widget.Button) float32 {
		if b.Hidden {
			return 0
		}
		return b.MinSize().Width
	}
	room := max(size.Width-buttonWidth(s.material)-buttonWidth(s.jump), 0)
	figures := min(textWidth(s.figures), max(room-textWidth(s.verdict), room/2))
	var x float32
	for i, width := range []float32{figures, buttonWidth(s.material), room - figures, buttonWidth(s.jump)} {
		object, height := s.bar.Objects[i], size.Height
		if _, isLabel := object.(*widget.Label); isLabel { // its padding may stick out
			height = object.MinSize().Height
		}
		object.Move(fyne.NewPos(x, (size.Height-height)/2))
		object.Resize(fyne.NewSize(width, height))
		x += width
	}
}

// clear is for another document.
func (s *answerStrip) clear() {
	s.report, s.isCurrent = nil, false
	s.update()
}

// outdate is for after an edit. It costs nothing but the first time.
func (s *answerStrip) outdate() {
	if s.isCurrent && s.report.Edit != s.w.edit {
		s.isCurrent = false
		s.update()
	}
}

func (s *answerStrip) analyse(idle context.Context, m *model.Model, edit int) {
	if s.analysis == nil || s.analysis.Model() != m {
		s.analysis = analysis.New(m, s.w.threads)
	}
	a := s.analysis
	s.lane.Replace(background.Job{While: idle, Delay: idleDelay, Work: func(ctx context.Context) error {
		a.Resume(ctx, edit, func(r analysis.Report) { s.w.jobs.Later(func() { s.receive(r) }) })
		return nil
	}})
}

func (s *answerStrip) receive(r analysis.Report) {
	if r.Edit != s.w.edit {
		return
	}
	if r.Interference != s.interference() {
		s.visits = 0
	}
	s.report, s.isCurrent = &r, true
	s.update()
}

// interference is nil unless it is known for the text as it is.
func (s *answerStrip) interference() *analysis.Interference {
	if !s.isCurrent {
		return nil
	}
	return s.report.Interference
}

func (s *answerStrip) update() {
	material, found := analysis.MaterialOf(s.w.settings.Get().Density), s.interference()
	figures, weight := "", ""
	if s.report != nil {
		figures, weight = s.report.Figures(material.Density)
		if weight != "" {
			figures += "  ·  " + weight
		}
	}
	s.figures.Text, s.figures.Importance = figures, widget.MediumImportance
	if !s.isCurrent {
		s.figures.Importance = widget.LowImportance
	}
	s.material.Text, s.material.Hidden = material.Name, weight == ""
	s.verdict.Text, s.verdict.Importance = s.judge(found)
	s.jump.Text, s.jump.Hidden = "Show", found == nil || found.Collisions == nil
	if s.visits > 0 && !s.jump.Hidden && len(found.Collisions) > 1 {
		s.jump.Text = "Next"
	}
	s.bar.Refresh()

	var overlap render.Tint
	if !s.jump.Hidden && s.isPainting() {
		overlap = render.Tint{Field: found.Overlap, Color: color.NRGBA{255, 20, 20, 255}, Reach: render.Through}
	}
	s.w.preview.SetTint("overlap", overlap)
}

func (s *answerStrip) isPainting() bool { return s.w.settings.Get().Collisions }

// viewItems has a switch for the red, since some parts are meant to overlap.
func (s *answerStrip) viewItems() []*fyne.MenuItem {
	paint := s.w.item("Collisions in red", "", 0, func() {
		s.w.settings.Change(func(all *settings.Settings) { all.Collisions = !all.Collisions })
		s.update()
	})
	return []*fyne.MenuItem{s.w.tick(paint, s.isPainting), s.w.item("Go to a collision", "", 0, s.visit), fyne.NewMenuItemSeparator()}
}

func (s *answerStrip) judge(found *analysis.Interference) (string, widget.Importance) {
	switch {
	case s.report == nil:
		return "", widget.LowImportance
	case !s.isCurrent:
		return "Out of date", widget.LowImportance
	case found == nil && s.report.Err != nil:
		return "Stopped: " + explain(s.report.Err), widget.WarningImportance
	case found == nil:
		return "", widget.LowImportance
	case found.Collisions != nil:
		return found.Verdict(max(s.visits-1, 0) % len(found.Collisions)), widget.DangerImportance
	case found.Undecided != nil:
		return found.Verdict(0), widget.WarningImportance
	}
	return found.Verdict(0), widget.SuccessImportance
}

// visit goes to each collision in turn.
func (s *answerStrip) visit() {
	if found := s.interference(); found != nil && found.Collisions != nil {
		s.w.viewport.Reveal(found.Spot(s.visits % len(found.Collisions)))
		s.visits++
		s.update()
	}
}

func (s *answerStrip) materials() *fyne.Menu {
	menu, now := fyne.NewMenu(""), analysis.MaterialOf(s.w.settings.Get().Density)
	for _, m := range analysis.Materials {
		menu.Items = append(menu.Items, &fyne.MenuItem{Label: m.Name, Checked: m == now, Action: func() { s.setDensity(m.Density) }})
	}
	menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem("Another density…", func() { s.askForDensity(now.Density) }))
	return menu
}

func (s *answerStrip) offerMaterials() {
	popUp := widget.NewPopUpMenu(s.materials(), s.w.Canvas())
	popUp.ShowAtRelativePosition(fyne.NewPos(0, -popUp.MinSize().Height), s.material)
}

func (s *answerStrip) setDensity(density float64) {
	s.w.settings.Change(func(all *settings.Settings) { all.Density = density })
	s.update()
	s.w.focusEditor()
}

func (s *answerStrip) askForDensity(now float64) {
	typed := s.w.newEntry(strconv.FormatFloat(now, 'f', -1, 64))
	typed.Validator = func(text string) error {
		_, err := analysis.ParseDensity(text)
		return err
	}
	items := []*widget.FormItem{{Text: "Density", Widget: typed, HintText: "In g/cm³. The weight is that of a solid part."}}
	form := dialog.NewForm("Material", "Use", "Cancel", items, func(confirmed bool) {
		if density, err := analysis.ParseDensity(typed.Text); confirmed && err == nil {
			s.setDensity(density)
		}
	}, s.w)
	s.w.ask(form, form.Submit)
	form.Resize(fyne.NewSize(460, 0))
	s.w.Canvas().Focus(typed)
	typed.TypedShortcut(&fyne.ShortcutSelectAll{})
}
