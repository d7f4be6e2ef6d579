package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// listed spells the statements, with what is in the runs among them.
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
		case *Ident:
			lines = append(lines, n.Name)
		case *Loop:
			lines = append(lines, listed(n.Body...)...)
		case *List:
			lines = append(lines, fmt.Sprint(n.Items.Len()))
			for item := range n.Items.All {
				lines = append(lines, listed(*item)...)
			}
		case *Postfix:
			for step := range n.Steps.All {
				lines = append(lines, fmt.Sprint(step.Kind, step.Span, step.Member, step.Args.Len()))
				for arg := range step.Args.All {
					lines = append(append(lines, fmt.Sprint(arg.Name, arg.MayBeDecimals)), listed(arg.Value)...)
				}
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
		items := strings.Repeat("1,5,\ny, ", n/3) + strings.Repeat("z, ", n%3)
		for _, text := range []string{
			"[" + items + "]", "f(" + items + "a: 1, b: [2])", "x" + strings.Repeat("\n  .f(1)", n) + "[0]\n(y)",
			"if a { " + sum + "\n" + lines + " }", "for i in [" + items + "] { " + sum + " }",
			sum, lines, "a = " + sum + " < 1\n-x\n" + lines + "f(1,5, 2)", lines + sum, "(" + sum + ")",
		} {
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

func TestWhatMayRunManyTimesIsNotParsedAgain(t *testing.T) {
	sum := "x" + strings.Repeat("+y", 2*blockSize)
	statements, _, _ := parseAsIfLong("fn() {"+sum+"}; for i in a {"+sum+"}", 0)
	for _, n := range []Node{statements.first[0].(*Function).Body[0], statements.first[1].(*Loop).Body[0]} {
		if n.(*Chain).Links.tail.read != nil {
			t.Errorf("the sum at %v was postponed", n.Where())
		}
	}
}

func TestPackedNamesKeepTheirTextAndPlace(t *testing.T) {
	names := []string{"y", "  π", "longer", strings.Repeat("n", 255), strings.Repeat("n", 256), strings.Repeat(" ", 255) + "y"}
	text := "x" + strings.Repeat("+1", blockSize+1) + "−" + strings.Join(names, "+") + "+1"
	statements, _, _ := Parse(text, 7)
	var got []string
	for link := range statements[0].(*Chain).Links.All {
		if name, ok := link.Operand.(*Ident); ok {
			got = append(got, text[link.OpSpan().End-7:name.span.End-7])
			if want := strings.ReplaceAll(text[name.span.Start-7:name.span.End-7], "π", "pi"); name.Name != want {
				t.Errorf("got %q, want %q", name.Name, want)
			}
		}
	}
	if !slices.Equal(got, names) {
		t.Errorf("got %q, want %q", got, names)
	}
}
