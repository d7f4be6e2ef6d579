// Package syntax turns the text of a script into tokens and a tree.
//
// The parser is recursive descent, with precedence climbing for the binary operators.
// Runs of operators, method calls and else-ifs are flat lists in the tree, so
// its depth is that of the brackets, which is limited, however long the text.
package syntax

import "github.com/zeroset3d/zeroset/vm/expr"

// A Span is a range of bytes.
type Span = expr.Span

// Join is the span from the start of a to the end of b.
func Join(a, b Span) Span { return Span{Start: a.Start, End: b.End} }

// An Error is a fault in the text.
type Error struct {
	Span          Span
	Message, Hint string
}

// A Kind is a class of token.
type Kind uint8

// The kinds.
const (
	End Kind = iota
	Invalid
	Comment
	Number
	String
	OpenString // one that its line ends in
	Name
	Superscript

	Or
	And
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	Plus
	Minus
	Times
	Divide
	Percent
	Beside // the multiplication in 2x, which has no text
	Caret
	Dot

	Assign
	DotDot
	Comma
	Colon
	Semicolon
	OpenParen
	CloseParen
	OpenBracket
	CloseBracket
	OpenBrace
	CloseBrace

	Fn
	If
	Else
	For
	In
	Param
	Use
	True
	False
)

// IsKeyword reports whether k is a reserved word.
func (k Kind) IsKeyword() bool { return k >= Fn }

// IsComparison reports whether k is one of < <= > >= == !=.
func (k Kind) IsComparison() bool { return Less <= k && k <= NotEqual }

func (k Kind) isOperator() bool { return Or <= k && k <= Dot }

// kindOfWord is Name for any word but a keyword.
func kindOfWord(word string) Kind {
	switch word {
	case "fn":
		return Fn
	case "if":
		return If
	case "else":
		return Else
	case "for":
		return For
	case "in":
		return In
	case "param":
		return Param
	case "use":
		return Use
	case "true":
		return True
	case "false":
		return False
	}
	return Name
}

var pairs = map[string]Kind{
	"<=": LessEqual, ">=": GreaterEqual, "==": Equal, "!=": NotEqual, "**": Caret, "..": DotDot,
	"&&": Invalid, "||": Invalid, "/*": Invalid, "+=": Invalid, "-=": Invalid, "*=": Invalid, "/=": Invalid,
}

var symbols = map[rune]Kind{
	'|': Or, '&': And, '<': Less, '≤': LessEqual, '⩽': LessEqual, '>': Greater, '≥': GreaterEqual, '⩾': GreaterEqual, '≠': NotEqual,
	'+': Plus, '-': Minus, '−': Minus, '–': Minus, '‐': Minus, '‑': Minus,
	'*': Times, '×': Times, '·': Times, '⋅': Times, '∙': Times, '∗': Times,
	'/': Divide, '÷': Divide, '∕': Divide, '%': Percent, '^': Caret, '.': Dot,
	'=': Assign, ',': Comma, ':': Colon, ';': Semicolon,
	'(': OpenParen, ')': CloseParen, '[': OpenBracket, ']': CloseBracket, '{': OpenBrace, '}': CloseBrace,
}

// A Token is a word or symbol.
type Token struct {
	Kind Kind
	// startsLine says that only space comes before it, and indent is its line's.
	startsLine bool
	indent     uint16
	Span       Span
}
