package expr

// A Template is an op as source code, from which every shading language's form of it is made.
// Each field is a Go expression of the float32 operands a and b. It may call Pick(condition,
// ifTrue, ifFalse) and the functions that the other templates call.
type Template struct {
	Value string
	// ByA and ByB are the derivatives, which may also use the value v. An empty one is zero.
	ByA, ByB string
	// GivesA stands in for those if the value is always one of the operands: it says when that is a.
	GivesA string
}

// Template returns op as source code. It is empty for a leaf and for the ops of a lookup.
func (op Op) Template() Template { return opTable[op].source }

var justA = Template{Value: "a", ByA: "1"}

// withSource gives a unary op its template: the value, and then the derivative unless it is zero.
func (r opInfo) withSource(value string, derivative ...string) opInfo {
	r.source.Value = value
	if len(derivative) > 0 {
		r.source.ByA = derivative[0]
	}
	return r
}

func (r opInfo) withSelectionSource(value, givesA string) opInfo {
	r.source = Template{Value: value, GivesA: givesA}
	return r
}
