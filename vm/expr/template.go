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
func (op Op) Template() Template { return table[op].source }

var justA = Template{Value: "a", ByA: "1"}

// written gives a unary op its template: the value, and then the slope unless it is flat.
func (r row) written(value string, slope ...string) row {
	r.source.Value = value
	if len(slope) > 0 {
		r.source.ByA = slope[0]
	}
	return r
}

func (r row) selecting(value, givesA string) row {
	r.source = Template{Value: value, GivesA: givesA}
	return r
}
