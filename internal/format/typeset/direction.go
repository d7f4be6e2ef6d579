package typeset

import (
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/text/unicode/bidi"
)

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

// directionOf is a line's base direction: that of its first letter.
func directionOf(line []rune) di.Direction {
	for _, r := range line {
		if d, ok := directionOfLetter(r); ok {
			return d
		}
	}
	return di.DirectionLTR
}

func directionOfLetter(r rune) (d di.Direction, isLetter bool) {
	class := classOf(r)
	if class == bidi.R || class == bidi.AL {
		return di.DirectionRTL, true
	}
	return di.DirectionLTR, class == bidi.L
}

// withBracketsDirected puts the same mark of direction in place of both brackets of a pair,
// by rule N0 of the Unicode bidirectional algorithm. Package bidi directs each bracket alone, and
// may turn one round.
func withBracketsDirected(line []rune, base di.Direction) []rune {
	type opening struct {
		at, letters, lettersOfBase int
		context                    di.Direction
	}
	marks := map[di.Direction]rune{di.DirectionLTR: '\u200e', di.DirectionRTL: '\u200f'}
	directed, now := slices.Clone(line), opening{context: base}
	var open []opening
	for i, r := range line {
		properties, _ := bidi.LookupRune(r)
		if d, ok := directionOfLetter(r); ok {
			now.letters, now.context = now.letters+1, d
			if d == base {
				now.lettersOfBase++
			}
		} else if properties.IsOpeningBracket() {
			now.at = i
			open = append(open, now)
		} else if last := len(open) - 1; properties.IsBracket() && last >= 0 {
			then := open[last]
			open = open[:last]
			if now.letters > then.letters {
				now.context = then.context
				if now.lettersOfBase > then.lettersOfBase {
					now.context = base
				}
				directed[then.at], directed[i] = marks[now.context], marks[now.context]
			}
		}
	}
	return directed
}

func isRightToLeft(d di.Direction) bool { return d.Progression() == di.TowardTopLeft }

// leftToRight puts runs in visual order. A stretch that reads from the
// right is the whole line, or else right-to-left words with the numbers that follow them.
func leftToRight(runs []shaping.Input, base di.Direction) (ordered []shaping.Input) {
	var stretch []shaping.Input // in the order seen, so it grows at the front
	inner := 0                  // how many runs at its front read from the left
	for _, run := range runs {
		switch {
		case isRightToLeft(run.Direction):
			stretch, inner = slices.Insert(stretch, 0, run), 0
			continue
		case isRightToLeft(base):
			stretch, inner = slices.Insert(stretch, inner, run), inner+1
			continue
		}
		if number := run; len(stretch) > 0 {
			number.RunEnd = endOfNumber(run)
			if number.RunEnd > number.RunStart {
				stretch, inner = slices.Insert(stretch, inner, number), inner+1
				run.RunStart = number.RunEnd
			}
		}
		if run.RunStart < run.RunEnd {
			ordered, stretch, inner = append(append(ordered, stretch...), run), nil, 0
		}
	}
	return append(ordered, stretch...)
}

// endOfNumber gives the end of the number that a run starts with, or else its start.
func endOfNumber(run shaping.Input) int {
	end := run.RunStart
	for i := run.RunStart; i < run.RunEnd; i++ {
		switch classOf(run.Text[i]) {
		case bidi.EN, bidi.AN, bidi.ET:
			end = i + 1
		case bidi.ES, bidi.CS, bidi.NSM:
		default:
			return end
		}
	}
	return end
}
