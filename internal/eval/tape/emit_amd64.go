package tape

// emit is [emitPortably] in assembly, since it is a third of a frame's time. It skips
// dead instructions 32 at a time and has no branch that depends on a choice. It may
// write one instruction past the end.
//
//go:noescape
func emit(out, source *Instr, moved *ref, choices *uint32, live []uint16, lane int) (end int)
