package assist

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/ui/internal/core/document"
)

var decimal = regexp.MustCompile(`^([-−+]?)(\d*)(\.?)(\d*)([eE][-−+]?\d+)?$`)

// NumberAt is the decimal number that touches an offset, with its sign if that is not a subtraction.
func (s *Script) NumberAt(offset int) (Span, bool) {
	t, ok := s.touching(offset, syntax.Number)
	if sign := s.next(offset); !ok && sign.kind == syntax.Minus && sign.From == offset {
		t, ok = s.touching(sign.To, syntax.Number)
	}
	if !ok || !decimal.MatchString(s.textOf(t)) {
		return Span{}, false
	}
	if sign := s.previous(t.From); sign.kind == syntax.Minus && sign.To == t.From && decimal.MatchString(s.Text()[sign.From:t.To]) {
		startsStatement := sign.From == s.StartOf(s.LineOf(offset))
		if startsStatement || !endsValue(first(s.before(sign.From, 3)).kind) {
			t.From = sign.From
		}
	}
	return t.Span, true
}

// A Scrub changes one number again and again, as dragging it does. All the changes are one undo step.
type Scrub struct {
	// Span is where the number is now.
	Span
	script   *Script
	original string
	version  int
	gesture  document.Gesture
}

// Scrub starts on the number at an offset. It is nil if there is none.
func (s *Script) Scrub(offset int) *Scrub {
	r, ok := s.NumberAt(offset)
	if !ok {
		return nil
	}
	return &Scrub{Span: r, script: s, original: strings.Clone(s.Text()[r.From:r.To]), version: s.Version()}
}

// Stale reports whether something else has changed the text, which ends the scrub.
func (c *Scrub) Stale() bool { return c.version != c.script.Version() }

// Set makes the number differ from what it was at the start by some units of its last digit.
func (c *Scrub) Set(steps int) {
	if c.Stale() {
		return
	}
	text := stepped(c.original, steps)
	if text[0] == '-' && strings.HasSuffix(c.script.Text()[:c.From], "-") { // -- is a symbol in Rhai
		text = " " + text
	}
	c.script.ReplaceDuring(&c.gesture, document.Edit{From: c.From, To: c.To, Text: text})
	c.To, c.version = c.From+len(text), c.script.Version()
}

// stepped adds some units of a number's last digit. It works on the decimal digits, so that nothing is rounded.
func stepped(number string, steps int) string {
	if steps == 0 {
		return number
	}
	parts := decimal.FindStringSubmatch(number)
	sign, point, decimals, exponent := parts[1], parts[3], len(parts[4]), parts[5]
	n, _ := new(big.Int).SetString("0"+parts[2]+parts[4], 10)
	if sign != "" && sign != "+" {
		n.Neg(n)
	}
	n.Add(n, big.NewInt(int64(steps)))
	sign = ""
	if n.Sign() < 0 {
		sign = "-"
	}
	digits := fmt.Sprintf("%0*d", decimals+1, n.Abs(n))
	whole := len(digits) - decimals
	return sign + digits[:whole] + point + digits[whole:] + exponent
}
