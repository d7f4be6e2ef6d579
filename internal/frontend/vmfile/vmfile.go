// Package vmfile reads Fidget's .vm format, which has a line for each node. The last is the result:
//
//	# the plane x = 2
//	a var-x
//	b const 2
//	c sub a b
package vmfile

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/build"
	"github.com/zeroset3d/zeroset/internal/frontend/diag"
	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// form is the hint for any line that is malformed.
const form = "each line is: name opcode arguments"

// opcodes has the operations of the format, as nodes without operands.
var opcodes = func() map[string]expr.Node {
	ops := map[string]expr.Node{
		"var-x": {Op: expr.Axis, A: expr.X}, "var-y": {Op: expr.Axis, A: expr.Y}, "var-z": {Op: expr.Axis, A: expr.Z},
	}
	for op := expr.Const; op < expr.NanFill; op++ { // Fidget has none of the later ops
		ops[op.String()] = expr.Node{Op: op}
	}
	return ops
}()

type word struct {
	text string
	span expr.Span
}

// splitWords appends the words of a line that starts at offset, up to any comment.
func splitWords(words []word, line string, offset int) []word {
	start := 0
	add := func(end int) {
		if start < end {
			words = append(words, word{line[start:end], expr.Span{Start: int32(offset + start), End: int32(offset + end)}})
		}
	}
	for i, r := range line {
		switch {
		case r > '#' && r < utf8.RuneSelf: // nearly all, and quicker to tell
		case r == '#':
			add(i)
			return words
		case unicode.IsSpace(r) || i == 0 && strings.HasPrefix(line, diag.ByteOrderMark):
			add(i)
			start = i + utf8.RuneLen(r)
		}
	}
	add(len(line))
	return words
}

// Read adds the nodes of a file to the builder's graph, and draws the last.
func Read(b *build.Builder, text string) build.Drawing {
	b.Budget.CheckLines(text, func(first byte) bool { return first != '#' })
	nodes := make(map[string]expr.ID, min(strings.Count(text, "\n"), 1<<16))
	var words []word
	result, offset := expr.ID(-1), 0
	for line := range strings.Lines(text) {
		words, offset = splitWords(words[:0], line, offset), offset+len(line)
		if len(words) == 0 {
			continue
		}
		b.Report.Here = expr.Span{Start: words[0].span.Start, End: words[len(words)-1].span.End}
		b.Budget.Spend(1)
		result = readNode(b, words, nodes)
		nodes[words[0].text] = result
	}
	if result < 0 {
		b.Report.Fail("there is nothing to draw: the file has no nodes", form)
	}
	return build.DrawingOf(b.Graph.Formula(result)) // the format has no remaps, so the working graph is plain
}

func readNode(b *build.Builder, words []word, nodes map[string]expr.ID) expr.ID {
	if len(words) < 2 {
		b.Report.Fail("this line has no opcode", form)
	}
	opcode, args := words[1], words[2:]
	n, ok := opcodes[opcode.text]
	if !ok {
		n, ok = opcodes[strings.ToLower(opcode.text)]
	}
	if !ok {
		b.Report.FailAt(opcode.span, fmt.Sprintf("unknown opcode %.60q", opcode.text), cmp.Or(diag.DidYouMean(opcode.text, maps.Keys(opcodes)), form))
	}
	wanted := n.Op.Arity()
	if n.Op == expr.Const {
		wanted = 1
	}
	if len(args) != wanted {
		b.Report.Fail(fmt.Sprintf("%s takes %s, but has %d", opcode.text, [...]string{"no arguments", "one argument", "two arguments"}[wanted], len(args)), form)
	}
	switch n.Op {
	case expr.Axis:
		return n.A
	case expr.Const:
		v, err := syntax.ParseNumber(args[0].text, 32)
		if err != nil {
			b.Report.FailAt(args[0].span, fmt.Sprintf("%.60q is not a float32 number", args[0].text), "write it like -1.5 or 2e-3")
		}
		return b.Const(float32(v))
	default:
		operand := func(w word) expr.ID {
			id, ok := nodes[w.text]
			if !ok {
				b.Report.FailAt(w.span, fmt.Sprintf("unknown name %.60q", w.text), "an argument names an earlier line; a number needs a const line of its own")
			}
			return id
		}
		return b.Binary(n.Op, operand(args[0]), operand(args[len(args)-1]))
	}
}
