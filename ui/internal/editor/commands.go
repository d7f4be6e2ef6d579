package editor

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

const (
	isMac = runtime.GOOS == "darwin"

	// primary is Command on macOS, and Ctrl elsewhere.
	primary = fyne.KeyModifierShortcutDefault
	shift   = fyne.KeyModifierShift
	alt     = fyne.KeyModifierAlt
)

func chord(key fyne.KeyName, modifier fyne.KeyModifier) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: modifier}
}

// Menu lists the commands, with their shortcuts.
func (e *Editor) Menu() *fyne.Menu { return e.menu(isMac) }

func (e *Editor) menu(mac bool) *fyne.Menu {
	main := mainModifier(mac)
	either := func(usual, onMac fyne.Shortcut) fyne.Shortcut {
		if mac {
			return onMac
		}
		return usual
	}
	item := func(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: action}
	}
	edit := func(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
		return item(label, shortcut, func() { e.do(action) })
	}
	submenu := func(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu(label, items...)}
	}
	clipboard, line := fyne.CurrentApp().Clipboard(), fyne.NewMenuItemSeparator
	return fyne.NewMenu("Edit",
		item("Undo", &fyne.ShortcutUndo{}, func() { e.jump(e.script.Undo) }),
		item("Redo", either(&fyne.ShortcutRedo{}, chord(fyne.KeyZ, main|shift)), e.redo),
		line(),
		edit("Cut", &fyne.ShortcutCut{Clipboard: clipboard}, func() { e.cut(clipboard) }),
		item("Copy", &fyne.ShortcutCopy{Clipboard: clipboard}, func() { e.copy(clipboard) }),
		edit("Paste", &fyne.ShortcutPaste{Clipboard: clipboard}, func() { e.paste(clipboard) }),
		item("Select all", &fyne.ShortcutSelectAll{}, func() { e.Apply((*document.Buffer).SelectAll) }),
		line(),
		submenu("Find",
			item("Find…", chord(fyne.KeyF, main), func() { e.bar.open(finding) }),
			item("Replace…", either(chord(fyne.KeyH, main), chord(fyne.KeyF, main|alt)), func() { e.bar.open(replacing) }),
			item("Find next", either(chord(fyne.KeyF3, 0), chord(fyne.KeyG, main)), func() { e.bar.step(false) }),
			item("Find previous", either(chord(fyne.KeyF3, shift), chord(fyne.KeyG, main|shift)), func() { e.bar.step(true) }),
			line(),
			item("Go to line…", either(chord(fyne.KeyG, main), chord(fyne.KeyL, main)), func() { e.bar.open(goingToLine) }),
			item("Go to matching bracket", chord(fyne.KeyB, main), func() { e.jump(e.script.JumpToBracket) }),
			item("Go to the problem", chord(fyne.KeyPeriod, main), func() { e.OnGoToProblem() }),
		),
		submenu("Lines",
			edit("Indent", chord(fyne.KeyRightBracket, main), func() { e.script.Indent(true) }),
			edit("Unindent", chord(fyne.KeyLeftBracket, main), func() { e.script.Indent(false) }),
			edit("Move lines up", chord(fyne.KeyUp, alt), func() { e.script.ShiftLines(false) }),
			edit("Move lines down", chord(fyne.KeyDown, alt), func() { e.script.ShiftLines(true) }),
			edit("Duplicate lines", chord(fyne.KeyD, main), func() { e.script.DuplicateLines() }),
			edit("Delete lines", chord(fyne.KeyK, main|shift), func() { e.script.DeleteLines() }),
		),
		submenu("Code",
			item("Complete the word", either(chord(fyne.KeySpace, main), chord(fyne.KeyEscape, alt)), e.askForCompletions),
			edit("Toggle comment", chord(fyne.KeySlash, main), func() { e.script.Comment() }),
			edit("Increase number", either(chord(fyne.KeyUp, main), chord(fyne.KeyUp, main|alt)), func() { e.nudge(1) }),
			edit("Decrease number", either(chord(fyne.KeyDown, main), chord(fyne.KeyDown, main|alt)), func() { e.nudge(-1) }),
		),
		submenu("Text size",
			item("Larger text", chord(fyne.KeyEqual, main), func() { e.zoomBy(1) }),
			item("Smaller text", chord(fyne.KeyMinus, main), func() { e.zoomBy(-1) }),
			item("Usual text size", nil, func() { e.zoomTo(usualFontSize) }),
		),
	)
}

func (e *Editor) redo() { e.jump(e.script.Redo) }

// copy takes the cursor's line if nothing is selected.
func (e *Editor) copy(clipboard fyne.Clipboard) {
	text := strings.Clone(e.script.Selected())
	e.copiedLine = ""
	if text == "" {
		text = e.script.Line(e.script.LineOf(e.script.Cursor())) + "\n"
		e.copiedLine = text
	}
	clipboard.SetContent(text)
}

func (e *Editor) cut(clipboard fyne.Clipboard) {
	e.copy(clipboard)
	if e.copiedLine != "" {
		e.script.DeleteLines()
	} else {
		e.script.Insert("")
	}
}

func (e *Editor) paste(clipboard fyne.Clipboard) {
	s := e.script
	switch text := strings.TrimPrefix(clipboard.Content(), "\ufeff"); {
	case text == "":
	case text == e.copiedLine && s.Selected() == "":
		start, cursor := s.StartOf(s.LineOf(s.Cursor())), s.Cursor()+len(text)
		s.Rewrite(document.Edit{From: start, To: start, Text: text}, cursor, cursor)
	default:
		s.Insert(text)
	}
}

// TappedSecondary shows the commands that are most used.
func (e *Editor) TappedSecondary(event *fyne.PointEvent) {
	byLabel := map[string]*fyne.MenuItem{"": fyne.NewMenuItemSeparator()}
	eachItem(e.Menu(), func(item *fyne.MenuItem) { byLabel[item.Label] = item })
	menu := fyne.NewMenu("")
	for _, label := range []string{"Undo", "Redo", "", "Cut", "Copy", "Paste", "Select all", "", "Toggle comment", "Find…"} {
		menu.Items = append(menu.Items, byLabel[label])
	}
	widget.ShowPopUpMenuAtPosition(menu, fyne.CurrentApp().Driver().CanvasForObject(e), event.AbsolutePosition)
}

func eachItem(menu *fyne.Menu, visit func(*fyne.MenuItem)) {
	for _, item := range menu.Items {
		if item.ChildMenu != nil {
			eachItem(item.ChildMenu, visit)
		} else if item.Action != nil {
			visit(item)
		}
	}
}
