package syntax

import "math"

// A long chain that must be kept, as in a function, packs each operand that is just a name into its link.
// That halves the memory, and leaves the garbage collector no pointers to follow.

// packedLink reads the operand of op if it is a name that can be packed, with more of the chain after it.
func (p *parser) packedLink(op Token) (link Link, ok bool) {
	name := p.token(0)
	if name.Kind != Name || precedence[p.token(1).Kind] != precedence[op.Kind] || name.Span.End-op.Span.End > math.MaxUint8 {
		return Link{}, false
	}
	link = newLink(op, nil)
	link.nameGap, link.nameLength = uint8(name.Span.Start-op.Span.End), uint8(name.Span.End-name.Span.Start)
	p.nest() // as for any operand
	p.take()
	p.depth--
	return link, true
}

// linkUnpacker is for one pass over a chain. Each link that it unpacks overwrites the last.
func (p *parser) linkUnpacker() func(*Link) *Link {
	unpacked, name := new(Link), new(Ident)
	return func(link *Link) *Link {
		if link.Operand != nil {
			return link
		}
		start := link.OpSpan().End + int32(link.nameGap)
		*name = p.identOf(Span{Start: start, End: start + int32(link.nameLength)})
		*unpacked = Link{Op: link.Op, opLength: link.opLength, opStart: link.opStart, Operand: name}
		return unpacked
	}
}
