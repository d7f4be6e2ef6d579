package ir

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroset3d/zeroset/internal/frontend/diag"
)

// A value is the text of a JSON value that is known to be well formed, or is zero if there is none.
// Package json does not say where a value was, and every error has to.
type value word

const jsonSpace = " \t\r\n"

// firstValue gives the value that text starts with. end is the offset in the file at which text ends.
func firstValue(text string, end int) value {
	length, depth := 0, 0
	for length < len(text) {
		c := text[length]
		if depth == 0 && strings.IndexByte(",:]}"+jsonSpace, c) >= 0 {
			break
		}
		length++
		switch c {
		case '"':
			length += wordLength(text[length-1:]) - 1
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
	}
	return value{text[:length], span(end-len(text), end-len(text)+length)}
}

// inside yields the items of a list, or an object's keys and values in turn.
func (v value) inside(yield func(value) bool) {
	for rest := v.text[1 : len(v.text)-1]; ; {
		rest = strings.TrimLeft(rest, ",:"+jsonSpace)
		if rest == "" {
			return
		}
		item := firstValue(rest, int(v.at.End)-1)
		rest = rest[len(item.text):]
		if !yield(item) {
			return
		}
	}
}

func (v value) isSet() bool { return v.text != "" && v.text != "null" }

func (v value) unquoted() string {
	text := v.text[1 : len(v.text)-1]
	if strings.Contains(text, `\`) {
		_ = json.Unmarshal([]byte(v.text), &text) // it is well formed
	}
	return text
}

type object struct {
	value
	members []member
}

type member struct {
	key word
	value
}

func (o object) get(key string) value {
	for _, m := range o.members {
		if m.key.text == key {
			return m.value
		}
	}
	return value{}
}

// A jsonReader fails where a value is not of the kind that is asked for.
type jsonReader struct{ *builder }

func (r jsonReader) check(v value, starts, what string) {
	if strings.IndexByte(starts, v.text[0]) < 0 {
		shown, _, _ := strings.Cut(v.text, "\n")
		r.fail(v.at, fmt.Sprintf("expected %s, not %.30s", what, shown), "")
	}
}

func (r jsonReader) object(v value) object {
	r.check(v, "{", "an object")
	o, key := object{v, make([]member, 0, 12)}, value{}
	for item := range v.inside {
		if key.text == "" {
			key = item
		} else {
			o.members, key = append(o.members, member{word{key.unquoted(), key.at}, item}), value{}
		}
	}
	return o
}

// only refuses any other key, which is likelier to be a slip than something to ignore.
func (r jsonReader) only(o object, keys ...string) object {
	for _, m := range o.members {
		switch {
		case !slices.Contains(keys, m.key.text):
			r.fail(m.key.at, fmt.Sprintf("the key %.60q does not belong here", m.key.text),
				cmp.Or(diag.DidYouMean(m.key.text, slices.Values(keys)), "there may be "+strings.Join(keys, ", ")))
		case o.get(m.key.text).at != m.at:
			r.fail(m.key.at, fmt.Sprintf("the key %q is given twice", m.key.text), "")
		}
	}
	return o
}

func (r jsonReader) need(o object, key string) value {
	v := o.get(key)
	if !v.isSet() {
		r.fail(o.at, fmt.Sprintf("this object has no %q", key), "")
	}
	return v
}

// items yields those of a list. A list that is missing is empty.
func (r jsonReader) items(v value) func(yield func(value) bool) {
	if !v.isSet() {
		return func(func(value) bool) {}
	}
	r.check(v, "[", "a list")
	return v.inside
}

func (r jsonReader) text(v value) word {
	r.check(v, `"`, "a string")
	return word{v.unquoted(), v.at}
}

func (r jsonReader) digits(v value) word {
	r.check(v, "-0123456789", "a number")
	return word(v)
}

// flag reads a boolean. One that is missing is false.
func (r jsonReader) flag(v value) bool {
	if v.isSet() {
		r.check(v, "tf", "true or false")
	}
	return v.text == "true"
}
