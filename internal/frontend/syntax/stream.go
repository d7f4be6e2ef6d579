package syntax

// A stream gives the parser its tokens, without comments. It holds only the few round the
// parser's place: a list of them all would take twelve bytes for each.
type stream struct {
	lexer lexer
	base  int32
	// window is a ring buffer. Token i of the text is at i % len(window).
	window [lookBehind + 1 + lookAhead]Token
	// next is how many tokens have been taken.
	next int
}

// How far from the next token the parser may look.
const lookBehind, lookAhead = 4, 3

func newStream(text string, base int32) stream {
	s := stream{lexer: newLexer(text), base: base}
	for i := range lookAhead + 1 {
		s.read(i)
	}
	return s
}

func (s *stream) slot(i int) *Token { return &s.window[uint(i)%uint(len(s.window))] }

func (s *stream) read(i int) {
	t := s.slot(i)
	s.lexer.next(t)
	for t.Kind == Comment {
		s.lexer.next(t)
	}
	t.Span.Start += s.base
	t.Span.End += s.base
}

// token is the one so far after the next. Outside the text, its kind is End.
func (s *stream) token(offset int) *Token { return s.slot(s.next + offset) }

func (s *stream) peek() Token { return *s.token(0) }

// previous is the token that was taken last, or else the first.
func (s *stream) previous() Token { return *s.slot(max(s.next-1, 0)) }

func (s *stream) take() Token {
	s.next++
	s.read(s.next + lookAhead)
	return *s.token(-1)
}

// checkLength refuses a text with too many tokens, before a tree is made of it.
func checkLength(text string, base int32) {
	if len(text) <= MaxTokens/2 || MostTokens(text) <= MaxTokens {
		return
	}
	s := newStream(text, base)
	for s.token(0).Kind != End {
		if s.next == MaxTokens {
			fail(s.peek().Span, TooManyTokens, "make what repeats with for or fn")
		}
		s.take()
	}
}

// MostTokens is an upper bound that is much quicker to find than the count. Each token starts with a byte that is
// not space, nor a letter after a letter; but for a [Beside], which follows a digit or a character of several bytes.
// It holds for Rhai too, where the count for a Beside covers the g in 0xffg.
func MostTokens(text string) (most int) {
	previous := byte(' ')
	for _, c := range []byte(text) {
		if c != ' ' && c != '\n' && c != '\t' && (!isASCIILetter(rune(c)) || !isASCIILetter(rune(previous))) {
			most++
		}
		if isDigit(rune(previous)) && (c >= 'A' || c == '(') {
			most++
		}
		previous = c
	}
	return most
}
