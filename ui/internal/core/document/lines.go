package document

import "strings"

// IndentStep is one level of indent.
const IndentStep = "  "

// SelectedLines gives the first and the last line that the selection includes any of.
func (b *Buffer) SelectedLines() (first, last int) {
	from, to := b.Selection()
	return b.LineOf(from), b.LineOf(max(to-1, from))
}

// WholeLines is the span of some lines, with the break after them if there is one.
func (b *Buffer) WholeLines(first, last int) (from, to int) {
	return b.lineStarts[first], min(b.EndOf(last)+1, len(b.text))
}

// Indent moves the selected lines in or out.
func (b *Buffer) Indent(in bool) {
	var edits []Edit
	for line, last := b.SelectedLines(); line <= last; line++ {
		switch text, start := b.Line(line), b.lineStarts[line]; {
		case in && text != "":
			edits = append(edits, Edit{start, start, IndentStep})
		case !in && strings.HasPrefix(text, "\t"):
			edits = append(edits, Edit{From: start, To: start + 1})
		case !in:
			edits = append(edits, Edit{From: start, To: start + min(len(IndentOf(text)), len(IndentStep))})
		}
	}
	b.Replace(edits...)
}

// ToggleComment removes the comment marks of the selected lines if all have one, and otherwise
// puts the first of marks before each. Blank lines among others are left alone.
func (b *Buffer) ToggleComment(marks ...string) {
	var removals, additions []Edit
	first, last := b.SelectedLines()
	margin := len(b.text)
	for line := first; line <= last; line++ {
		indent := len(IndentOf(b.Line(line)))
		code, at := b.Line(line)[indent:], b.lineStarts[line]+indent
		if code == "" && first != last {
			continue
		}
		margin, additions = min(margin, indent), append(additions, Edit{From: b.lineStarts[line], Text: marks[0] + " "})
		for _, mark := range marks {
			if rest, ok := strings.CutPrefix(code, mark); ok {
				removals = append(removals, Edit{From: at, To: at + len(code) - len(strings.TrimPrefix(rest, " "))})
			}
		}
	}
	if len(removals) == len(additions) {
		b.Replace(removals...)
		return
	}
	for i, e := range additions {
		additions[i] = Edit{e.From + margin, e.From + margin, e.Text}
	}
	if e := additions[0]; b.anchor == b.cursor && b.cursor == e.From { // typing goes on in the comment
		b.Rewrite(e, e.From+len(e.Text), e.From+len(e.Text))
	} else {
		b.Replace(additions...)
	}
}

// ShiftLines swaps the selected lines with the one below them, or above.
func (b *Buffer) ShiftLines(down bool) {
	first, last := b.SelectedLines()
	block := b.text[b.lineStarts[first]:b.EndOf(last)]
	if down && last+1 < len(b.lineStarts) {
		other := b.Line(last + 1)
		b.rewriteAndShift(Edit{b.lineStarts[first], b.EndOf(last + 1), other + "\n" + block}, len(other)+1)
	} else if !down && first > 0 {
		other := b.Line(first - 1)
		b.rewriteAndShift(Edit{b.lineStarts[first-1], b.EndOf(last), block + "\n" + other}, -len(other)-1)
	}
}

// DuplicateLines copies the selected lines below themselves, and moves the selection there.
func (b *Buffer) DuplicateLines() {
	first, last := b.SelectedLines()
	end := b.EndOf(last)
	twin := "\n" + b.text[b.lineStarts[first]:end]
	b.rewriteAndShift(Edit{end, end, twin}, len(twin))
}

func (b *Buffer) rewriteAndShift(e Edit, bytes int) { b.Rewrite(e, b.anchor+bytes, b.cursor+bytes) }

// DeleteLines removes the selected lines.
func (b *Buffer) DeleteLines() {
	first, last := b.SelectedLines()
	from, to := b.WholeLines(first, last)
	cursor := from
	if last == len(b.lineStarts)-1 && first > 0 { // the last line has no break of its own
		from, cursor = from-1, b.lineStarts[first-1]
	}
	b.Rewrite(Edit{From: from, To: to}, cursor, cursor)
}
