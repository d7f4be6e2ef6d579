// Package inspector is the panel that shows what became of each line of a script. It has a tab for each
// [profile.Page]. Package profile computes them, and this one only displays them.
package inspector

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/ui/internal/core/profile"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// A Topic is one of the tabs.
type Topic int

// The topics, from the left.
const (
	Cost Topic = iota
	Idle
	NaN
	Passes
	IR
	topicCount
)

var titles = [topicCount]string{"Cost", "Idle", "NaN", "Passes", "IR"}

// Actions are what the user can do in the panel.
type Actions struct {
	// Visit is given a row's place, and the script that its page was shown with.
	Visit func(place profile.Place, script string)
	Close func()
}

// A Panel makes widgets only for the rows that can be seen.
type Panel struct {
	View *fyne.Container

	actions Actions
	tabs    *container.AppTabs
	pages   [topicCount]*pageView
}

// A pageView is what is under one tab.
type pageView struct {
	profile.Page
	script string
	// digits is the width of the column of line numbers, or 0 if no row has one.
	digits int

	view    *fyne.Container
	summary *widget.Label
	list    *widget.List
	// veil dims a page that is out of date. It costs a key far less than new colours would.
	veil fyne.CanvasObject
}

// New returns a panel whose pages are blank.
func New(actions Actions) *Panel {
	p := &Panel{actions: actions, tabs: container.NewAppTabs()}
	for topic := range topicCount {
		p.pages[topic] = p.newPageView(topic == Idle || topic == NaN || topic == Passes)
		p.tabs.Append(container.NewTabItem(titles[topic], p.pages[topic].view))
	}
	closer := &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: actions.Close}
	p.View = container.New(cornerLayout{}, look.Fill(theme.ColorNameBackground), p.tabs, closer)
	p.Clear()
	return p
}

func (p *Panel) newPageView(hasNotes bool) *pageView {
	s := &pageView{summary: &widget.Label{Wrapping: fyne.TextWrapWord}, veil: look.Fill(look.Veil)}
	s.list = widget.NewList(
		func() int { return len(s.Rows) },
		func() fyne.CanvasObject {
			return newRow(hasNotes, func(place profile.Place) { p.actions.Visit(place, s.script) })
		},
		func(i widget.ListItemID, r fyne.CanvasObject) { r.(*row).set(s.Rows[i], s.digits) },
	)
	s.list.HideSeparators = true
	heading := container.New(layout.NewCustomPaddedLayout(0, 0, 4, 4), s.summary)
	s.view = container.NewStack(container.NewBorder(heading, nil, nil, nil, s.list), s.veil)
	return s
}

// Show replaces a topic's page. script is the text that the page describes.
func (p *Panel) Show(topic Topic, page profile.Page, script string) {
	s, last, title := p.pages[topic], 0, titles[topic]
	for _, r := range page.Rows {
		last = max(last, r.Line)
	}
	s.Page, s.script, s.digits = page, script, 0
	if last > 0 {
		s.digits = max(len(fmt.Sprint(last)), 2)
	}
	s.summary.Text = page.Summary
	s.veil.Hide()
	s.view.Refresh()
	s.view.Objects[0].Refresh() // now that the summary is wrapped

	if (topic == Idle || topic == NaN) && len(page.Rows) > 0 {
		title = fmt.Sprint(title, " ", len(page.Rows))
	}
	if tab := p.tabs.Items[topic]; tab.Text != title {
		tab.Text = title
		p.tabs.Refresh()
	}
}

// Outdate dims each page until it is replaced.
func (p *Panel) Outdate() {
	for _, s := range p.pages {
		if !s.veil.Visible() {
			s.veil.Show()
		}
	}
}

// Clear empties every page, as when another document is opened.
func (p *Panel) Clear() {
	for topic := range topicCount {
		p.Show(topic, profile.Page{Summary: "Waiting for the model…"}, "")
	}
	p.Outdate()
}

// cornerLayout stacks its objects, except the last, which goes in the top right corner.
type cornerLayout struct{}

func (cornerLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(300, 120) }

func (cornerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	corner := objects[len(objects)-1]
	for _, object := range objects[:len(objects)-1] {
		object.Resize(size)
	}
	corner.Resize(corner.MinSize())
	corner.Move(fyne.NewPos(size.Width-corner.Size().Width, 0))
}
