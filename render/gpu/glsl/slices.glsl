// Keeps the half of each hit that the CPU wants.
uvec4 draw(ivec2 pixel) { return fetch(hits, pixel) & 0xffffu; }
