package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Place is a line and a column in a script, and then those just past its end. They count
// from 1, and columns count characters.
type Place [4]int32

// String is like 3:5-12 within a line, and else like 3:5-4:2.
func (p Place) String() string {
	if p[0] == p[2] {
		return fmt.Sprintf("%d:%d-%d", p[0], p[1], p[3])
	}
	return fmt.Sprintf("%d:%d-%d:%d", p[0], p[1], p[2], p[3])
}

func parsePlace(text string) (p Place, ok bool) {
	from, to, _ := strings.Cut(text, "-")
	line, column, _ := strings.Cut(from, ":")
	lastLine, end, spansLines := strings.Cut(to, ":")
	if !spansLines {
		lastLine, end = line, to
	}
	for i, word := range [...]string{line, column, lastLine, end} {
		n, err := strconv.ParseInt(word, 10, 32)
		p[i] = int32(n)
		if err != nil || n < 1 {
			return p, false
		}
	}
	return p, true
}

// PlacesIn is for a graph whose spans are bytes of text. Those in other files have no place.
func PlacesIn(text string) func(expr.Span) []Place {
	// Counting starts from the last mark, since a script may be all on one line.
	const markEvery = 64
	type mark struct{ at, line, column int32 }
	advance := func(m mark, to int32) mark {
		for ; m.at < to; m.at++ {
			if text[m.at] == '\n' {
				m.line, m.column = m.line+1, 1
			} else if utf8.RuneStart(text[m.at]) {
				m.column++
			}
		}
		return m
	}
	marks := []mark{{0, 1, 1}}
	for len(marks)*markEvery <= len(text) {
		marks = append(marks, advance(marks[len(marks)-1], int32(len(marks)*markEvery)))
	}
	return func(s expr.Span) []Place {
		if s.Start < 0 || s.End < s.Start || int(s.End) > len(text) {
			return nil
		}
		from, to := advance(marks[s.Start/markEvery], s.Start), advance(marks[s.End/markEvery], s.End)
		return []Place{{from.line, from.column, to.line, to.column}}
	}
}

// maxPlaces is how many are written for a node. All of a script may share one such as x².
const maxPlaces = 8

// placesOf gives the first few places of some spans, in order. find may be nil.
func placesOf(spans []expr.Span, find func(expr.Span) []Place) []Place {
	if find == nil {
		return nil
	}
	var places []Place
	for _, span := range spans {
		places = append(places, find(span)...)
	}
	slices.SortFunc(places, func(a, b Place) int { return slices.Compare(a[:], b[:]) })
	places = slices.Compact(places)
	return places[:min(len(places), maxPlaces)]
}
