// What every pass knows. A pass is a function from a texel of its target to that texel's value.

// This is the Go type of the same name.
layout(std140) uniform settings {
	vec4 target, right, up, forward;
	vec4 tint;
	ivec4 size;
	// area is the texels to be drawn: x and y, and one past the last of each.
	ivec4 area;
	int columnsAcross, atlasAcross, tileCount;
	// function is where its routines start, and grid the number of the samples' coordinates.
	int function, grid;
	// spent is the cost along each ray that earlier rounds have dealt with.
	int spent;
	int count, mode;
	// isFirst says that the target has no earlier value.
	int isFirst;
	int hasTints;
	int two;
	float spread, pixelWidth, reach, bed, thickness;
	ivec4 taps[64];
};

uniform isamplerBuffer columns, tiles, routines;
uniform usamplerBuffer steps;
uniform samplerBuffer coordinates, tables;
uniform usampler2D bricks, subbricks, hits, depths, normals, tints, walls;

const int TILE = 64;
#define INFINITY uintBitsToFloat(0x7f800000u)

float zs_word(int i) { return texelFetch(tables, i).x; }

// tableAt is where a table's words start.
int tableAt(uint number) { return int(floatBitsToUint(zs_word(int(number)))) & 0x3fffffff; }

uvec4 fetch(usampler2D image, ivec2 texel) { return texelFetch(image, texel, 0); }

// coordinateIn takes samples past the end for the last.
float coordinateIn(int number, int axis, int i) {
	int first = number * (size.x + size.y + size.z) + (axis > 0 ? size.x : 0) + (axis > 1 ? size.y : 0);
	return texelFetch(coordinates, first + clamp(i, 0, size[axis] - 1)).x;
}

float coordinate(int axis, int i) { return coordinateIn(grid, axis, i); }

vec4 coordinatesFrom(int axis, int i) {
	return vec4(coordinate(axis, i), coordinate(axis, i + 1), coordinate(axis, i + 2), coordinate(axis, i + 3));
}

vec2 place(ivec2 pixel) { return vec2(coordinate(0, pixel.x), coordinate(1, pixel.y)); }

// along is one coordinate of the model, at four depths on a ray that is `aside` from the line of sight.
vec4 along(int axis, float aside, vec4 t) { return target[axis] + aside * (1.0 + t * spread) + t * forward[axis]; }

vec3 aside(vec2 uv) { return uv.x * right.xyz + uv.y * up.xyz; }

vec3 pointAt(vec2 uv, float t) { return target.xyz + aside(uv) * (1.0 + t * spread) + t * forward.xyz; }

// columnAt gives the first tile behind a pixel, and how many there are.
ivec2 columnAt(ivec2 pixel) { return texelFetch(columns, pixel.y / TILE * columnsAcross + pixel.x / TILE).xy; }

// routineOf gives its start and its cost.
ivec2 routineOf(int tile) { return texelFetch(routines, function + tile).xy; }

// An atlas has a square of texels for each tile.
int tileAt(ivec2 texel, int side) { return texel.y / side * atlasAcross + texel.x / side; }

ivec2 cornerOf(int tile, int side) { return ivec2(tile & (atlasAcross - 1), tile / atlasAcross) * side; }

// A hit is 0, or has one more than the slice in its low half, and above that the tile's place in its column.
int sliceOf(uint hit) { return int(hit & 0xffffu) - 1; }

ivec2 routineFor(ivec2 pixel, uint hit) { return routineOf(columnAt(pixel).x + int(hit >> 16)); }

uint bitsOf(bvec4 b) { return uint(b.x) | uint(b.y) << 1 | uint(b.z) << 2 | uint(b.w) << 3; }

uint belowZero(vec4 v) { return bitsOf(lessThan(v, vec4(0.0))); }

int lowestBit(uint bits) { return int(floatBitsToUint(float(bits & (~bits + 1u))) >> 23) - 127; }

// bytes takes 0..1 to 0..255, and NaN to 0.
uvec4 bytes(vec4 color) { return uvec4(mix(vec4(0.0), min(color, 1.0), greaterThan(color, vec4(0.0))) * 255.0 + 0.5); }

uint packBytes(uvec4 b) { return b.x | b.y << 8 | b.z << 16 | b.w << 24; }

uvec4 unpackBytes(uint word) { return uvec4(word, word >> 8, word >> 16, word >> 24) & 255u; }

// direction is a gradient at length 1, and then its length. That is 0 if it has no direction.
vec4 direction(vec3 gradient) {
	uvec3 magnitude = floatBitsToUint(gradient) & 0x7fffffffu;
	uint largest = max(max(magnitude.x, magnitude.y), magnitude.z);
	if (largest < 0x00800000u || largest >= 0x7e800000u) {
		return vec4(0.0, 0.0, 1.0, 0.0);
	}
	vec3 scaled = gradient / uintBitsToFloat(largest); // so that no square overflows
	return vec4(normalize(scaled), length(scaled) * uintBitsToFloat(largest));
}

// loopsStillRun is false once the driver has begun to cut loops short.
bool loopsStillRun() {
	int n = 0;
	for (int i = 0; i < two; i++) {
		n = 3 * n + 1;
	}
	return n == 4;
}
