package ui

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A gesture is something done with the mouse or with keys.
type gesture struct{ topic, action, how string }

// listGesture adds what no menu shows to the list of shortcuts. The topic is usually a menu's name.
func (w *window) listGesture(topic, action, how string) {
	w.gestures = append(w.gestures, gesture{topic, action, how})
}

func (w *window) helpMenu() *fyne.Menu {
	return fyne.NewMenu("Help",
		w.item("Keys and mouse", fyne.KeySlash, control|shift, w.showShortcuts),
		w.item("About", "", 0, w.showAbout),
	)
}

// shortcuts are those of the menus and those that were taught, by topic.
func (w *window) shortcuts() []gesture {
	var all []gesture
	for _, menu := range w.MainMenu().Items {
		for _, item := range itemsOf(menu) {
			if s, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
				all = append(all, gesture{menu.Label, strings.TrimSuffix(item.Label, "…"), keyName(s)})
			}
		}
	}
	all = append(all, w.gestures...)
	rank := map[string]int{"Help": len(all) + 1}
	for i, g := range all {
		rank[g.topic] = cmp.Or(rank[g.topic], i+1)
	}
	slices.SortStableFunc(all, func(a, b gesture) int { return rank[a.topic] - rank[b.topic] })
	return all
}

func keyName(s fyne.KeyboardShortcut) string {
	var keys []string
	names := [...]string{"Ctrl", "Super", "Alt", "Shift"}
	if runtime.GOOS == "darwin" {
		names[1], names[2] = "Cmd", "Option"
	}
	for i, modifier := range [...]fyne.KeyModifier{fyne.KeyModifierControl, fyne.KeyModifierSuper, alt, shift} {
		if s.Mod()&modifier != 0 {
			keys = append(keys, names[i])
		}
	}
	unclear := map[fyne.KeyName]string{fyne.KeyPageUp: "Page Up", fyne.KeyPageDown: "Page Down", fyne.KeyBackspace: "Backspace"}
	return strings.Join(append(keys, cmp.Or(unclear[s.Key()], string(s.Key()))), "+")
}

func (w *window) showShortcuts() {
	all, list := w.shortcuts(), container.New(layout.NewCustomPaddedVBoxLayout(-6))
	scroll := container.NewVScroll(list)
	search := w.newEntry("")
	search.PlaceHolder = "Search"
	search.OnChanged = func(words string) {
		list.Objects = shortcutRows(all, words)
		list.Refresh()
		scroll.ScrollToTop()
		scroll.Refresh()
	}
	search.OnChanged("")
	d := dialog.NewCustom("Keys and mouse", "Close", container.NewBorder(search, nil, nil, nil, scroll), w)
	w.ask(d, d.Hide)
	w.enlarge(d, fyne.NewSize(720, 720))
	w.Canvas().Focus(search)
}

func shortcutRows(all []gesture, words string) (rows []fyne.CanvasObject) {
	topic := ""
	for _, g := range all {
		if !strings.Contains(strings.ToLower(g.topic+" "+g.action+" "+g.how), strings.ToLower(strings.TrimSpace(words))) {
			continue
		}
		if g.topic != topic {
			topic = g.topic
			heading := &widget.Label{Text: topic, TextStyle: fyne.TextStyle{Bold: true}, Importance: widget.HighImportance}
			rows = append(rows, container.New(layout.NewCustomPaddedLayout(float32(min(len(rows), 1))*12, 0, 0, 0), heading))
		}
		rows = append(rows, container.NewGridWithColumns(2,
			&widget.Label{Text: g.action, Wrapping: fyne.TextWrapWord}, quietText(g.how)))
	}
	if rows == nil {
		rows = append(rows, quietText("Nothing has those words."))
	}
	return rows
}

func quietText(text string) *widget.RichText {
	t := widget.NewRichText(&widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder}})
	t.Wrapping = fyne.TextWrapWord
	return t
}

func (w *window) showAbout() {
	picture := canvas.NewImageFromResource(icon)
	picture.SetMinSize(fyne.NewSquareSize(112))
	words := container.New(layout.NewCustomPaddedVBoxLayout(-4),
		&widget.Label{Text: "Zeroset " + version, SizeName: theme.SizeNameHeadingText, TextStyle: fyne.TextStyle{Bold: true}},
		widget.NewLabel("Type a shape, see it, export it."),
		quietText("Free software, under the MIT licence.\nSettings are kept in "+w.config),
	)
	d := dialog.NewCustom("About", "Close", container.NewBorder(nil, nil, container.NewVBox(picture), nil, words), w)
	w.ask(d, d.Hide)
	w.enlarge(d, fyne.NewSize(540, 280))
}
