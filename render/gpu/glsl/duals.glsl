// A Value is one sample, and its derivatives by x, y and z.
#define Value vec4

Value constant(float v) { return vec4(v, 0.0, 0.0, 0.0); }

// In the chain rule, zero beats infinity.
vec3 chain(float derivative, Value a) { return derivative == 0.0 ? vec3(0.0) : derivative * a.yzw; }

Value lookup(int table, Value a, Value b, Value c) {
	vec4 found = zs_lookup(table, a.x, b.x, c.x);
	return vec4(found.x, chain(found.y, a) + chain(found.z, b) + chain(found.w, c));
}

Value run(ivec2 routine, Value x, Value y, Value z);

Value runAt(ivec2 routine, vec3 p) {
	return run(routine, vec4(p.x, 1.0, 0.0, 0.0), vec4(p.y, 0.0, 1.0, 0.0), vec4(p.z, 0.0, 0.0, 1.0));
}
