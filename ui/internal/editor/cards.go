package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/zeroset3d/zeroset/ui/internal/core/assist"
	"github.com/zeroset3d/zeroset/ui/internal/look"
)

// Cards are what is drawn over the text: the list of completions, the help, and the tip about dragging a number.

const cardPadding = 8

// ScrubGesture says how a number is dragged.
var ScrubGesture = map[bool]string{false: "Ctrl+drag", true: "Cmd+drag"}[isMac]

func (r *renderer) small(style fyne.TextStyle) font {
	return font{max(round(r.fontSize*0.85), smallestFontSize), style}
}

// drawTip says how to drag the number under the pointer, until the user has done so.
func (r *renderer) drawTip() {
	p := r.pointer
	if p.number.To == 0 || p.hasScrubbed || p.drag != nil {
		return
	}
	tip, f := ScrubGesture+" to change", r.small(fyne.TextStyle{})
	size := fyne.NewSize(round(r.width(tip, f))+2*cardPadding, r.lineHeight)
	at := r.PointOf(p.number.From).AddXY(0, -size.Height-2)
	if at.Y < 0 {
		at.Y += 2*r.lineHeight + 12 // clear of the pointer
	}
	at.X = min(at.X, r.Size().Width-size.Width-barWidth)
	r.card(rect{at, size})
	r.text(tip, f, theme.ColorNamePlaceHolder, at.AddXY(cardPadding, 0), size.Height)
}

func (r *renderer) drawList() {
	a := r.assist
	if len(a.list) == 0 {
		return
	}
	f, small := r.listRect(), r.small(fyne.TextStyle{})
	r.card(f)
	for row, c := range a.list[a.top:min(a.top+maxRows, len(a.list))] {
		at := f.AddXY(0, float32(row)*r.lineHeight)
		if a.top+row == a.chosen {
			r.box(theme.ColorNameSelection, at, f.Width, r.lineHeight).CornerRadius = 3
			if !a.engaged {
				c.Note = "Tab"
			}
		}
		r.text(c.Label, font{r.fontSize, monospace}, theme.ColorNameForeground, at.AddXY(r.columnWidth, 0), r.lineHeight)
		r.text(c.Note, small, theme.ColorNamePlaceHolder, at.AddXY(f.Width-r.width(c.Note, small)-cardPadding, 0), r.lineHeight)
	}
	if n := float32(len(a.list)); n > maxRows {
		r.box(theme.ColorNameScrollBar, f.AddXY(f.Width-3, f.Height*float32(a.top)/n), 2, f.Height*maxRows/n)
	}
}

// drawHelp draws over the bottom of the text, or over the top if it would hide the cursor there.
func (r *renderer) drawHelp() {
	a, cursor := r.assist, r.PointOf(r.script.Cursor()).Y
	help, busyFrom, busyTo := a.help, cursor, cursor+r.lineHeight
	if len(a.list) > 0 {
		list := r.listRect()
		help, busyFrom, busyTo = a.list[a.chosen].Help, min(busyFrom, list.Y), max(busyTo, list.Y+list.Height)
	}
	if help.Name == "" {
		return
	}
	code, prose, room := r.small(monospace), r.small(fyne.TextStyle{}), r.Size().Width-3*cardPadding
	signature, pitch := r.wrap(help.Signature, code, room, 3), round(prose.size*1.4)
	heightWith := func(lines []string) float32 { return float32(len(signature)+len(lines))*pitch + cardPadding*1.5 }
	lines := r.wrap(help.Description(a.inFull), prose, room, 20)
	if heightWith(lines) > max(busyFrom, r.height()-busyTo) {
		lines = r.wrap(help.Description(false), prose, room, 2)
	}
	height := heightWith(lines)
	top, edge := r.height()-height, r.height()-height
	if top < busyTo {
		if height > busyFrom {
			return
		}
		top, edge = 0, height
	}
	r.box(theme.ColorNameBackground, fyne.NewPos(0, top), r.Size().Width, height)
	r.box(theme.ColorNameSeparator, fyne.NewPos(0, edge), r.Size().Width, 1)
	at, active := fyne.NewPos(cardPadding, top+cardPadding*0.75), help.Active
	for _, line := range signature {
		from, to := min(max(active.From, 0), len(line)), min(max(active.To, 0), len(line))
		x, width := r.width(line[:from], code), r.width(line[from:to], code)
		if from < to {
			r.box(look.Bracket, at.AddXY(x-2, 0), width+4, pitch).CornerRadius = 3
		}
		r.text(line, code, theme.ColorNameForeground, at, pitch)
		at.Y, active = at.Y+pitch, assist.Span{From: active.From - len(line), To: active.To - len(line)}
	}
	for _, line := range lines {
		r.text(line, prose, theme.ColorNamePlaceHolder, at, pitch)
		at.Y += pitch
	}
}
