package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

// mainModifier is like primary, but for a given system, so that the keys of both can be tested on one.
func mainModifier(mac bool) fyne.KeyModifier {
	if mac {
		return fyne.KeyModifierSuper
	}
	return fyne.KeyModifierControl
}

// heldModifiers gives the modifier keys that are down now.
func heldModifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

// bind sets up the menu's shortcuts, and the keys that it does not show.
func (e *Editor) bind(mac bool) {
	e.bindings = map[string]func(){}
	on := func(key fyne.KeyName, modifier fyne.KeyModifier, action func()) {
		e.bindings[chord(key, modifier).ShortcutName()] = action
	}
	// With Shift, a key that moves selects.
	moves := func(key fyne.KeyName, modifier fyne.KeyModifier, move func(extend bool)) {
		on(key, modifier, func() { e.do(func() { move(false) }) })
		on(key, modifier|shift, func() { e.do(func() { move(true) }) })
	}
	by := func(m document.Motion) func(bool) { return func(extend bool) { e.script.Move(m, extend) } }
	lines := func(n int) func(bool) { return func(extend bool) { e.script.MoveLines(n, extend) } }
	erases := func(m document.Motion) func(bool) { return func(bool) { e.script.Delete(m) } }

	const ctrl = fyne.KeyModifierControl
	main, word := mainModifier(mac), ctrl
	if mac {
		word = alt
		moves(fyne.KeyLeft, main, by(document.LineStart))
		moves(fyne.KeyRight, main, by(document.LineEnd))
		moves(fyne.KeyUp, main, by(document.TextStart))
		moves(fyne.KeyDown, main, by(document.TextEnd))
		moves(fyne.KeyBackspace, main, erases(document.LineStart))
		for key, move := range map[fyne.KeyName]func(bool){
			fyne.KeyA: by(document.LineStart), fyne.KeyE: by(document.LineEnd), fyne.KeyB: by(document.Left), fyne.KeyF: by(document.Right),
			fyne.KeyP: lines(-1), fyne.KeyN: lines(1),
			fyne.KeyH: erases(document.Left), fyne.KeyD: erases(document.Right), fyne.KeyK: erases(document.LineEnd),
		} {
			moves(key, ctrl, move)
		}
	}
	moves(fyne.KeyLeft, 0, by(document.Left))
	moves(fyne.KeyRight, 0, by(document.Right))
	moves(fyne.KeyLeft, word, by(document.WordLeft))
	moves(fyne.KeyRight, word, by(document.WordRight))
	moves(fyne.KeyHome, 0, by(document.LineStart))
	moves(fyne.KeyEnd, 0, by(document.LineEnd))
	moves(fyne.KeyHome, main, by(document.TextStart))
	moves(fyne.KeyEnd, main, by(document.TextEnd))
	moves(fyne.KeyUp, 0, lines(-1))
	moves(fyne.KeyDown, 0, lines(1))
	moves(fyne.KeyPageUp, 0, func(extend bool) { e.turnPage(-1, extend) })
	moves(fyne.KeyPageDown, 0, func(extend bool) { e.turnPage(1, extend) })
	moves(fyne.KeyDelete, 0, erases(document.Right))
	moves(fyne.KeyDelete, word, erases(document.WordRight))
	moves(fyne.KeyBackspace, word, erases(document.WordLeft))
	moves(fyne.KeyTab, 0, e.tab)
	for _, modifier := range []fyne.KeyModifier{0, shift} {
		on(fyne.KeyBackspace, modifier, func() { e.key(e.script.Backspace, e.assist.list != nil) })
		on(fyne.KeyReturn, modifier, func() { e.TypedRune('\n') })
		on(fyne.KeyEnter, modifier, func() { e.TypedRune('\n') })
	}
	on(fyne.KeyEscape, 0, e.escape)

	eachItem(e.menu(mac), func(item *fyne.MenuItem) {
		if item.Shortcut != nil {
			e.bindings[item.Shortcut.ShortcutName()] = item.Action
		}
	})
	e.bindings[new(fyne.ShortcutRedo).ShortcutName()] = e.redo
	on(fyne.KeyZ, main|shift, e.redo)
	on(fyne.KeySpace, ctrl, e.askForCompletions)
	on(fyne.KeyEqual, main|shift, func() { e.zoomBy(1) })
	on(fyne.KeyPlus, main, func() { e.zoomBy(1) })
}

func (e *Editor) tab(out bool) {
	if out || e.script.Selected() != "" {
		e.script.Indent(!out)
	} else {
		e.script.Insert(document.IndentStep)
	}
}

func (e *Editor) turnPage(pages int, extend bool) {
	lines := pages * max(int(e.height()/e.lineHeight)-2, 1)
	e.script.MoveLines(lines, extend)
	e.scrollTo(e.scroll.AddXY(0, float32(lines)*e.lineHeight))
}

// escape cancels one thing: the drag of a number, the completions, the bar or the selection, in that order.
func (e *Editor) escape() {
	switch {
	case e.pointer.scrub != nil:
		e.do(func() { e.pointer.scrub.Set(0) })
		e.pointer.release()
	case e.assist.list != nil:
		e.assist = assistance{}
	case e.bar.mode != closed:
		e.bar.close()
	default:
		e.script.MoveTo(e.script.Cursor(), false)
		e.assist = assistance{}
	}
	e.Refresh()
}

// AcceptsTab keeps Tab from moving the focus.
func (e *Editor) AcceptsTab() bool { return true }

// TypedRune inserts a character.
func (e *Editor) TypedRune(r rune) {
	e.key(func() { e.script.TypeRune(r) }, document.InWord(r) || r == '.')
}

// TypedKey handles a key that has no modifier but Shift.
func (e *Editor) TypedKey(event *fyne.KeyEvent) {
	if modifier := heldModifiers() & shift; modifier != 0 || !e.handleListKey(event.Name) {
		e.TypedShortcut(chord(event.Name, modifier))
	}
}

// TypedShortcut handles the rest.
func (e *Editor) TypedShortcut(shortcut fyne.Shortcut) {
	if action := e.bindings[shortcut.ShortcutName()]; action != nil {
		action()
	}
}
