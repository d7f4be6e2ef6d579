package syntax

// A Node is an expression or a statement.
type Node interface{ Where() Span }

type at struct{ span Span }

func (a at) Where() Span { return a.span }

type (
	// A NumberLit is a number as written.
	NumberLit struct {
		at
		Value float64
	}
	// A StringLit is text between quotes.
	StringLit struct {
		at
		Value string
	}
	// A BoolLit is true or false.
	BoolLit struct {
		at
		Value bool
	}
	// An Ident is a name.
	Ident struct {
		at
		Name string
	}
	// A List is [a, b, c].
	List struct {
		at
		Items Run[Node]
	}
	// A Negation is -a.
	Negation struct {
		at
		Operand Node
	}
	// A Chain is operands joined by operators of one precedence, from the left.
	Chain struct {
		at
		First Node
		Links Run[Link]
	}
	// A Postfix is a value followed by calls, members and indices.
	Postfix struct {
		at
		Base  Node
		Steps Run[Step]
	}
	// A Function is fn(a, b = 1) { … }. One that has a name is the value of a Binding.
	Function struct {
		at
		Params []Argument
		Names  []string // of the Params
		Body   []Node
	}
	// A Conditional is if … else if … else.
	Conditional struct {
		at
		Branches []Branch
	}
	// A Loop is for name in list { … }.
	Loop struct {
		at
		Name string
		Over Node
		Body []Node
	}

	// A Binding is name = value, or a named function.
	Binding struct {
		at
		Name  *Ident
		Value Node
	}
	// An Equation is left = right.
	Equation struct {
		at
		Left, Right Node
	}
	// A Parameter is param name = value in min..max step step. The last three may be nil.
	Parameter struct {
		at
		Name                  *Ident
		Value, Min, Max, Step Node
	}
	// An Import is use "path".
	Import struct {
		at
		Path string
	}
)

// A Link is an operator and its right operand.
type Link struct {
	Op Kind
	// The operator's span is kept short, since a script may have millions of links.
	opLength uint8
	// Within a long run, an operand that is just a name may be packed into these. See packed.go.
	nameGap, nameLength uint8
	opStart             int32
	Operand             Node
}

func newLink(op Token, operand Node) Link {
	return Link{Op: op.Kind, opLength: uint8(op.Span.End - op.Span.Start), opStart: op.Span.Start, Operand: operand}
}

// OpSpan is where the operator is.
func (l Link) OpSpan() Span { return Span{Start: l.opStart, End: l.opStart + int32(l.opLength)} }

// A Step is one of (args), .member, .member(args), [index] and a superscript.
type Step struct {
	Kind   Kind // OpenParen, Dot, OpenBracket or Superscript
	Span   Span
	Member *Ident
	Args   Run[Argument]
	Value  Node // the index or the power
}

// An Argument is a value with an optional name, or a name with an optional default.
type Argument struct {
	Name  *Ident
	Value Node
	// MayBeDecimals holds for the 5 in f(1,5).
	MayBeDecimals bool
}

// A Branch is one arm of a Conditional. The last may have no Condition.
type Branch struct {
	Condition Node
	Body      []Node
}
