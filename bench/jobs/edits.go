package main

import (
	"fmt"
	"math"
	"regexp"
	"strings"
)

// caret, in a script, marks where letters are typed. It is an empty string, so the script is sound as it stands.
const caret = ` + ""`

// tokens finds numbers, in its one group. What comes before that matches the places where a digit is not to be edited:
// comments, strings, a parameter's line, a power (a fractional one is NaN below zero), and names.
var tokens = regexp.MustCompile(`(?m)#.*|"(?:\\.|[^"])*"|^param .*|\^\s*[\d.]+|[\pL_][\pL\d_]*|(\d+(?:\.\d+)?)`)

// edits gives a script's text after each of many keys. Each has one number a few hundredths larger, so the model is much
// the same, but has never been compiled or drawn before. The numbers are taken from all over the script. One that must
// be whole gives an error, which keybench passes over.
func edits(script string) (texts []string) {
	const count = 60
	var numbers [][]int
	for _, match := range tokens.FindAllStringSubmatchIndex(script, -1) {
		if match[2] >= 0 {
			numbers = append(numbers, match)
		}
	}
	for i := range count {
		switch {
		case strings.Contains(script, caret):
			texts = append(texts, strings.Replace(script, caret, fmt.Sprintf(" + %q", strings.Repeat("sphinx", count)[:i+1]), 1))
		case len(numbers) == 0:
			texts = append(texts, script+strings.Repeat(" ", i+1))
		default:
			_, share := math.Modf(float64(i) * math.Phi) // any run of these is spread evenly from 0 to 1
			number := numbers[int(share*float64(len(numbers)))]
			digits := fmt.Sprintf("0%d", 11+i)
			if !strings.Contains(script[number[0]:number[1]], ".") {
				digits = "." + digits
			}
			texts = append(texts, script[:number[1]]+digits+script[number[1]:])
		}
	}
	return texts
}
