package memo

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/zeroset3d/zeroset/vm/expr"
)

// A Digest is a hash that is the same for two formulas that were built alike. Tables count by their
// addresses, so whatever is kept under one must also keep the formula's tables alive.
type Digest [sha256.Size]byte

// DigestOf hashes the nodes that f needs, and not their spans.
func DigestOf(f expr.Formula) Digest {
	f = f.Clone()
	var data []byte
	for id := range expr.ID(f.Graph.Len()) {
		n := f.Graph.Node(id)
		data = append(data, byte(n.Op))
		if n.Op == expr.Data {
			data = fmt.Appendf(data, "%p ", f.Graph.Table(n))
		} else {
			data = binary.LittleEndian.AppendUint64(data, uint64(uint32(n.A))<<32|uint64(uint32(n.B)))
		}
	}
	return sha256.Sum256(fmt.Append(data, f.Outputs))
}
