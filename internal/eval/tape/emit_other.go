//go:build !amd64

package tape

func emit(out, source *Instr, moved *ref, choices *uint32, live []uint16, lane int) (end int) {
	return emitPortably(out, source, moved, choices, live, lane)
}
