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

// NumberAt is the decimal number that touches a place, with its sign if that is not a subtraction.
func (s *Script) NumberAt(place int) (Range, bool) {
	t, ok := s.touching(place, syntax.Number)
	if sign := s.next(place); !ok && sign.kind == syntax.Minus && sign.From == place {
		t, ok = s.touching(sign.To, syntax.Number)
	}
	if !ok || !decimal.MatchString(s.textOf(t)) {
		return Range{}, false
	}
	if sign := s.previous(t.From); sign.kind == syntax.Minus && sign.To == t.From && decimal.MatchString(s.Text()[sign.From:t.To]) {
		startsStatement := sign.From == s.StartOf(s.LineOf(place))
		if startsStatement || !endsValue(first(s.before(sign.From, 3)).kind) {
			t.From = sign.From
		}
	}
	return t.Range, true
}

// A Scrub changes one number again and again, as one undo step.
type Scrub struct {
	// Range is where the number is now.
	Range
	script   *Script
	original string
	version  int
	gesture  document.Gesture
}

// Scrub starts on the number at a place. It is nil if there is none.
func (s *Script) Scrub(place int) *Scrub {
	r, ok := s.NumberAt(place)
	if !ok {
		return nil
	}
	return &Scrub{Range: r, script: s, original: strings.Clone(s.Text()[r.From:r.To]), version: s.Version()}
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

// stepped works on the digits, so that nothing is rounded.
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
	if sign = ""; n.Add(n, big.NewInt(int64(steps))).Sign() < 0 {
		sign = "-"
	}
	digits := fmt.Sprintf("%0*d", decimals+1, n.Abs(n))
	whole := len(digits) - decimals
	return sign + digits[:whole] + point + digits[whole:] + exponent
}
