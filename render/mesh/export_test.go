package mesh

// Phases let tests put faces exactly on the planes of samples.
var Phases = phases
