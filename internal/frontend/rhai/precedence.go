package rhai

import (
	"strings"
	"unicode/utf8"
)

// An operator is a binary operator, by its index in operators. 0 is none.
type operator uint8

type operatorInfo struct {
	text string
	// precedence is higher for those that bind tighter.
	precedence int
}

var (
	operators = []operatorInfo{{}}
	// Operators of one character are the commonest, and are found without hashing.
	shortOperators [utf8.RuneSelf]operator
	longOperators  = map[string]operator{}
)

func init() {
	for i, level := range []string{"|| | ^", "&& &", "== !=", "in !in", "< <= > >=", "??", ".. ..=", "+ -", "* / %", "**", "<< >>"} {
		for text := range strings.FieldsSeq(level) {
			if len(text) == 1 {
				shortOperators[text[0]] = operator(len(operators))
			} else {
				longOperators[text] = operator(len(operators))
			}
			operators = append(operators, operatorInfo{text, i + 1})
		}
	}
}

func operatorOf(text string) operator {
	if len(text) == 1 && text[0] < utf8.RuneSelf {
		return shortOperators[text[0]]
	}
	return longOperators[text]
}

func (o operator) text() string    { return operators[o].text }
func (o operator) precedence() int { return operators[o].precedence }
