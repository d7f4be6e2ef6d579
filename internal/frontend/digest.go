package frontend

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A digest is the same for two formulas that were built alike. Tables count by their
// addresses, so whatever is kept under one must also keep the formula's tables alive.
type digest [sha256.Size]byte

func digestOf(f expr.Formula) digest {
	f = f.Clone()
	var data []byte
	for id := range expr.ID(f.Graph.Len()) {
		n := f.Graph.Node(id)
		if data = append(data, byte(n.Op)); n.Op == expr.Data {
			data = fmt.Appendf(data, "%p ", f.Graph.Table(n))
		} else {
			data = binary.LittleEndian.AppendUint64(data, uint64(uint32(n.A))<<32|uint64(uint32(n.B)))
		}
	}
	return sha256.Sum256(fmt.Append(data, f.Outputs))
}
