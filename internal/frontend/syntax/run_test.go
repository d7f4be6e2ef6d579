package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// listed spells the statements, with the operators and operands of any chains among them.
func listed(statements ...Node) (lines []string) {
	for _, n := range statements {
		lines = append(lines, fmt.Sprintf("%T %v", n, n.Where()))
		switch n := n.(type) {
		case *Binding:
			lines = append(lines, listed(n.Value)...)
		case *Chain:
			lines = append(lines, listed(n.First)...)
			for link := range n.Links.All {
				lines = append(append(lines, fmt.Sprint(link.Op, link.OpSpan())), listed(link.Operand)...)
			}
		}
	}
	return lines
}

func parseAsIfLong(text string, base int32) (Run[Node], []Error, *Error) {
	p := newParser(text, base)
	p.isLazy = true
	return p.script()
}

func TestALazyParseGivesTheSameTree(t *testing.T) {
	for _, n := range []int{blockSize - 1, blockSize, blockSize + 1, 2*blockSize + 5} {
		sum, lines := "x"+strings.Repeat("\n  + 2y", n), strings.Repeat("a = 1;\n", n)
		for _, text := range []string{sum, lines, "a = " + sum + " < 1\n-x\n" + lines + "f(1,5, 2)", lines + sum, "(" + sum + ")"} {
			whole, warnings, err := Parse(text, 7)
			lazy, lazyWarnings, lazyErr := parseAsIfLong(text, 7)
			if err != nil || lazyErr != nil || len(warnings) != len(lazyWarnings) {
				t.Fatal(err, lazyErr, warnings, lazyWarnings)
			}
			var got []string
			for statement := range lazy.All {
				got = append(got, listed(*statement)...)
			}
			if !slices.Equal(got, listed(whole...)) {
				t.Errorf("the trees of %.20q, with runs of %d, differ", text, n)
			}
			if _, _, err := parseAsIfLong(text+" + )", 7); err == nil {
				t.Errorf("an error at the end of %.20q was missed", text)
			}
		}
	}
}

func TestALazyParseKeepsOneBlock(t *testing.T) {
	statements, _, _ := parseAsIfLong("x"+strings.Repeat("+y", 3*blockSize)+strings.Repeat(";1", 3*blockSize), 0)
	links := (*statements.First()).(*Chain).Links
	if statements.tail.blocks != nil || links.tail.blocks != nil {
		t.Error("the long runs were kept")
	}
}
