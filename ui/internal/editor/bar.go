package editor

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

type barMode uint8

const (
	closed barMode = iota
	finding
	replacing
	goingToLine
)

// A bar is above the text, to find and replace or to go to a line.
type bar struct {
	e    *Editor
	mode barMode

	panel, findRow, replaceRow, lineRow *fyne.Container
	query, replacement, line            *barEntry
	status                              *widget.Label
	caseButton                          *widget.Button
	matchCase                           bool
}

// A barEntry is a text box in the bar. It passes on Escape, Return, Tab and F3.
type barEntry struct {
	widget.Entry
	bar      *bar
	onReturn func()
}

func (b *bar) newEntry(placeholder string, onReturn func()) *barEntry {
	f := &barEntry{bar: b, onReturn: onReturn}
	f.ExtendBaseWidget(f)
	f.PlaceHolder, f.Wrapping, f.Scroll = placeholder, fyne.TextWrap(fyne.TextTruncateClip), container.ScrollHorizontalOnly
	return f
}

func (f *barEntry) AcceptsTab() bool { return true }

func (f *barEntry) TypedKey(key *fyne.KeyEvent) {
	switch b := f.bar; key.Name {
	case fyne.KeyEscape:
		b.close()
	case fyne.KeyReturn, fyne.KeyEnter:
		f.onReturn()
	case fyne.KeyF3:
		b.e.TypedKey(key)
	case fyne.KeyTab:
		switch {
		case b.mode != replacing:
			b.e.Focus()
		case f == b.query:
			b.replacement.focusAndSelect()
		default:
			b.query.focusAndSelect()
		}
	default:
		f.Entry.TypedKey(key)
	}
}

// focusAndSelect gives the entry the keyboard, ready to be typed over.
func (f *barEntry) focusAndSelect() {
	f.bar.e.focus(f)
	f.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func newBar(e *Editor) *bar {
	b := &bar{e: e, status: &widget.Label{Alignment: fyne.TextAlignTrailing, SizeName: theme.SizeNameCaptionText}}
	b.query = b.newEntry("Find", func() { b.step(heldModifiers()&shift != 0) })
	b.replacement = b.newEntry("Replace with", b.replaceOne)
	b.line = b.newEntry("", b.close)
	b.query.OnChanged = func(string) { b.findAgain() }
	b.line.OnChanged = b.goTo

	// A button that is clicked must not keep the keyboard.
	button := func(label string, icon fyne.Resource, then *barEntry, action func()) *widget.Button {
		return &widget.Button{Text: label, Icon: icon, Importance: widget.LowImportance, OnTapped: func() {
			action()
			if b.mode != closed {
				e.focus(then)
			}
		}}
	}
	row := func(f *barEntry, after ...fyne.CanvasObject) *fyne.Container {
		return container.NewBorder(nil, nil, nil, container.New(layout.NewCustomPaddedHBoxLayout(0), after...), f)
	}
	b.caseButton = button("Aa", nil, b.query, b.toggleCase)
	b.findRow = row(b.query, container.NewCenter(b.status), b.caseButton,
		button("", theme.MoveUpIcon(), b.query, func() { b.step(true) }),
		button("", theme.MoveDownIcon(), b.query, func() { b.step(false) }),
		button("", theme.CancelIcon(), b.query, b.close))
	b.replaceRow = row(b.replacement, button("Replace", nil, b.replacement, b.replaceOne), button("All", nil, b.replacement, b.replaceAll))
	b.lineRow = row(b.line, button("", theme.CancelIcon(), b.line, b.close))
	b.panel = container.New(layout.NewCustomPaddedLayout(4, 0, 4, 4), container.NewVBox(b.findRow, b.replaceRow, b.lineRow))
	b.panel.Hide()
	return b
}

func (b *bar) show(mode barMode) {
	b.mode, b.panel.Hidden = mode, mode == closed
	b.findRow.Hidden, b.replaceRow.Hidden, b.lineRow.Hidden = mode == goingToLine, mode != replacing, mode != goingToLine
	b.search()
	b.e.view.Refresh()
}

// open shows the bar. For finding, the query starts as the selection, if that is within one line.
func (b *bar) open(mode barMode) {
	s := b.e.script
	b.show(mode)
	if mode == goingToLine {
		b.line.SetPlaceHolder(fmt.Sprintf("Go to line, 1 to %d", s.LineCount()))
		b.line.SetText("")
		b.line.focusAndSelect()
		return
	}
	if selected, _ := s.Count(); selected == 0 && s.Selected() != "" && !strings.Contains(s.Selected(), "\n") {
		b.query.SetText(strings.Clone(s.Selected()))
	}
	b.query.focusAndSelect()
}

func (b *bar) close() {
	b.show(closed)
	b.e.Focus()
}

func (b *bar) isSearching() bool { return b.mode == finding || b.mode == replacing }

func (b *bar) search() {
	query := ""
	if b.isSearching() {
		query = b.query.Text
	}
	b.e.script.Search(query, b.matchCase)
	b.count()
}

func (b *bar) findAgain() {
	b.search()
	from, _ := b.e.script.Selection()
	b.e.jump(func() { b.e.script.FindFrom(from) })
}

func (b *bar) toggleCase() {
	b.matchCase = !b.matchCase
	b.caseButton.Importance = widget.LowImportance
	if b.matchCase {
		b.caseButton.Importance = widget.HighImportance
	}
	b.caseButton.Refresh()
	b.findAgain()
}

func (b *bar) count() {
	switch selected, all := b.e.script.Count(); {
	case !b.isSearching() || b.query.Text == "":
		b.setStatus("")
	case all == 0:
		b.setStatus("none")
	case selected == 0:
		b.setStatus(fmt.Sprintf("%d found", all))
	default:
		b.setStatus(fmt.Sprintf("%d of %d", selected, all))
	}
}

func (b *bar) setStatus(status string) {
	if status != b.status.Text {
		b.status.SetText(status)
	}
}

func (b *bar) step(back bool) {
	switch {
	case b.query.Text == "":
		b.open(finding)
		return
	case !b.isSearching():
		b.show(finding)
	}
	if back {
		b.e.jump(b.e.script.FindPrevious)
	} else {
		b.e.jump(b.e.script.FindNext)
	}
}

func (b *bar) replaceOne() { b.e.jump(func() { b.e.script.ReplaceFound(b.replacement.Text) }) }

func (b *bar) replaceAll() {
	var n int
	b.e.do(func() { n = b.e.script.ReplaceAll(b.replacement.Text) })
	b.setStatus(fmt.Sprintf("%d replaced", n))
}

// goTo takes a line, or a line and a column as errors give them: 12:5.
func (b *bar) goTo(text string) {
	lineText, columnText, _ := strings.Cut(strings.TrimSpace(text), ":")
	if line, err := strconv.Atoi(lineText); err == nil {
		s := b.e.script
		column, _ := strconv.Atoi(columnText) // 0 if there is none
		offset := s.AtCharacter(min(max(line, 1), s.LineCount())-1, max(column, 1)-1)
		b.e.Select(offset, offset)
	}
}
