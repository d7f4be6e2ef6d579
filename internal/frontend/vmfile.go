package frontend

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroset3d/zeroset/internal/frontend/syntax"
	"github.com/zeroset3d/zeroset/vm/expr"
)

// vmOps are the opcodes of the .vm format, as nodes without operands.
var vmOps = func() map[string]expr.Node {
	ops := map[string]expr.Node{
		"var-x": {Op: expr.Axis, A: expr.X}, "var-y": {Op: expr.Axis, A: expr.Y}, "var-z": {Op: expr.Axis, A: expr.Z},
	}
	for op := expr.Const; op < expr.NanFill; op++ {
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
		case unicode.IsSpace(r) || i == 0 && strings.HasPrefix(line, byteOrderMark):
			add(i)
			start = i + utf8.RuneLen(r)
		}
	}
	add(len(line))
	return words
}

// readVM reads lines of "name opcode arguments". The last is the result.
func (in *interpreter) readVM(src Source) *Program {
	in.files = []file{{Source: src}}
	in.checkLines(src.Text, func(first byte) bool { return first != '#' })
	nodes := make(map[string]expr.ID, min(strings.Count(src.Text, "\n"), 1<<16))
	var words []word
	result, offset := expr.ID(-1), 0
	for line := range strings.Lines(src.Text) {
		words, offset = splitWords(words[:0], line, offset), offset+len(line)
		if len(words) == 0 {
			continue
		}
		in.at(expr.Span{Start: words[0].span.Start, End: words[len(words)-1].span.End})
		in.spend(1)
		result = in.readNode(words, nodes)
		nodes[words[0].text] = result
	}
	if result < 0 {
		in.fail(in.here, "there is nothing to draw: the file has no nodes", "each line is: name opcode arguments")
	}
	layer := Layer{result, *channels(in.graph, defaultColor)}
	return &Program{Graph: in.graph, Solid: layer, Fill: &layer}
}

// checkLines refuses a file with a line for too many operations, before the work of reading it.
func (in *interpreter) checkLines(text string, startsOperation func(first byte) bool) {
	if strings.Count(text, "\n") < maxNodes {
		return
	}
	count, offset := 0, 0
	for line := range strings.Lines(text) {
		if words := strings.TrimSpace(line); words != "" && startsOperation(words[0]) {
			if count++; count > maxNodes {
				in.at(expr.Span{Start: int32(offset), End: int32(offset + len(line))})
				in.checkSize(count)
			}
		}
		offset += len(line)
	}
}

func (in *interpreter) readNode(words []word, nodes map[string]expr.ID) expr.ID {
	const form = "each line is: name opcode arguments"
	if len(words) < 2 {
		in.fail(in.here, "this line has no opcode", form)
	}
	opcode, args := words[1], words[2:]
	n, ok := vmOps[opcode.text]
	if !ok {
		n, ok = vmOps[strings.ToLower(opcode.text)]
	}
	if !ok {
		in.fail(opcode.span, fmt.Sprintf("unknown opcode %.60q", opcode.text), cmp.Or(didYouMean(opcode.text, maps.Keys(vmOps)), form))
	}
	wanted := n.Op.Arity()
	if n.Op == expr.Const {
		wanted = 1
	}
	if len(args) != wanted {
		in.fail(in.here, fmt.Sprintf("%s takes %s, but has %d", opcode.text, [...]string{"no arguments", "one argument", "two arguments"}[wanted], len(args)), form)
	}
	switch n.Op {
	case expr.Axis:
		return n.A
	case expr.Const:
		v, err := syntax.ParseNumber(args[0].text, 32)
		if err != nil {
			in.fail(args[0].span, fmt.Sprintf("%.60q is not a float32 number", args[0].text), "write it like -1.5 or 2e-3")
		}
		return in.graph.Const(float32(v))
	default:
		operand := func(w word) expr.ID {
			id, ok := nodes[w.text]
			if !ok {
				in.fail(w.span, fmt.Sprintf("unknown name %.60q", w.text), "an argument names an earlier line; a number needs a const line of its own")
			}
			return id
		}
		return in.operation(n.Op, operand(args[0]), operand(args[len(args)-1]))
	}
}
