// A Value is four intervals. Each holds every result that is not NaN, so it can prove that
// nothing is inside, but not that everything is. An op with no rule here may give anything.
struct Value {
	vec4 lo, hi;
};

const float SLACK = 1.0 / 65536.0, PI = 3.14159265;

#define EACH(f, a) vec4(f(a.x, 0.0), f(a.y, 0.0), f(a.z, 0.0), f(a.w, 0.0))
#define EACH2(f, a, b) vec4(f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w))
#define RISING(f, a) Value(EACH(f, a.lo), EACH(f, a.hi))

Value constant(float v) { return Value(vec4(v), vec4(v)); }

Value between(float lo, float hi) { return Value(vec4(lo), vec4(hi)); }

Value everything() { return between(-INFINITY, INFINITY); }

Value pick(bvec4 first, Value a, Value b) { return Value(mix(b.lo, a.lo, first), mix(b.hi, a.hi, first)); }

// tidied is for ends that may have become NaN.
Value tidied(Value a) { return pick(lessThanEqual(a.lo, a.hi), a, everything()); }

Value widened(Value a) {
	return Value(min(a.lo * (1.0 - SLACK), a.lo * (1.0 + SLACK)) - 1e-30, max(a.hi * (1.0 - SLACK), a.hi * (1.0 + SLACK)) + 1e-30);
}

Value within(Value a, float lo, float hi) { return Value(clamp(a.lo, lo, hi), clamp(a.hi, lo, hi)); }

Value hull(Value a, Value b) { return Value(min(a.lo, b.lo), max(a.hi, b.hi)); }

Value corners(vec4 p, vec4 q, vec4 r, vec4 s) { return Value(min(min(p, q), min(r, s)), max(max(p, q), max(r, s))); }

bvec4 both(bvec4 a, bvec4 b) { return bvec4(uvec4(a) & uvec4(b)); }

bvec4 holdsZero(Value a) { return lessThanEqual(max(a.lo, -a.hi), vec4(0.0)); }

// passes reports whether angles may include phase + n periods. It errs towards yes.
bvec4 passes(Value a, float period, float phase) {
	vec4 lo = a.lo / period - phase, hi = a.hi / period - phase;
	vec4 slack = (max(-lo, hi) + 1.0) * SLACK;
	return not(greaterThan(ceil(lo - slack), hi + slack));
}

// wave takes the values at the ends, and where the crest is, as a fraction of a turn.
Value wave(Value a, Value ends, float crest) {
	return Value(
		mix(min(ends.lo, ends.hi) - SLACK, vec4(-1.0), passes(a, 2.0 * PI, crest + 0.5)),
		mix(max(ends.lo, ends.hi) + SLACK, vec4(1.0), passes(a, 2.0 * PI, crest)));
}

Value interval_neg(Value a, Value b) { return Value(-a.hi, -a.lo); }

Value interval_abs(Value a, Value b) { return Value(max(max(a.lo, -a.hi), 0.0), max(-a.lo, a.hi)); }

Value interval_square(Value a, Value b) {
	a = interval_abs(a, b);
	return Value(a.lo * a.lo, a.hi * a.hi);
}

Value interval_sqrt(Value a, Value b) { return Value(sqrt(max(a.lo, 0.0)), sqrt(max(a.hi, 0.0))); }

Value interval_floor(Value a, Value b) { return RISING(op_floor, a); }

Value interval_ceil(Value a, Value b) { return RISING(op_ceil, a); }

Value interval_round(Value a, Value b) { return RISING(op_round, a); }

Value interval_sin(Value a, Value b) { return wave(a, RISING(op_sin, a), 0.25); }

Value interval_cos(Value a, Value b) { return wave(a, RISING(op_cos, a), 0.0); }

Value interval_tan(Value a, Value b) { return pick(passes(a, PI, 0.5), everything(), widened(RISING(op_tan, a))); }

Value interval_asin(Value a, Value b) {
	a = within(a, -1.0, 1.0);
	return widened(RISING(op_asin, a));
}

Value interval_acos(Value a, Value b) {
	a = within(a, -1.0, 1.0);
	return widened(Value(EACH(op_acos, a.hi), EACH(op_acos, a.lo)));
}

Value interval_atan(Value a, Value b) { return widened(RISING(op_atan, a)); }

Value interval_exp(Value a, Value b) { return within(widened(RISING(op_exp, a)), 0.0, INFINITY); }

Value interval_ln(Value a, Value b) {
	a = within(a, 0.0, INFINITY);
	return widened(RISING(op_ln, a));
}

Value interval_not(Value a, Value b) { return Value(vec4(0.0), vec4(holdsZero(a))); }

Value interval_rand(Value a, Value b) { return between(0.0, 1.0); }

Value interval_add(Value a, Value b) { return Value(a.lo + b.lo, a.hi + b.hi); }

Value interval_sub(Value a, Value b) { return Value(a.lo - b.hi, a.hi - b.lo); }

// A corner that is 0 × infinity is passed over by min and max, and the others hold all the rest.
Value interval_mul(Value a, Value b) { return corners(a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi); }

Value interval_div(Value a, Value b) {
	return pick(holdsZero(b), everything(), widened(corners(a.lo / b.lo, a.lo / b.hi, a.hi / b.lo, a.hi / b.hi)));
}

Value interval_atan2(Value y, Value x) {
	vec4 zero = vec4(0.0);
	vec4 leastX = mix(x.hi, x.lo, lessThan(y.lo, zero)), mostX = mix(x.hi, x.lo, greaterThan(y.hi, zero));
	vec4 leastY = mix(y.hi, y.lo, greaterThan(leastX, zero)), mostY = mix(y.lo, y.hi, greaterThan(mostX, zero));
	Value angles = widened(Value(EACH2(op_atan2, leastY, leastX), EACH2(op_atan2, mostY, mostX)));
	return pick(both(holdsZero(y), lessThanEqual(x.lo, zero)), between(-PI - SLACK, PI + SLACK), angles);
}

Value interval_compare(Value a, Value b) { return Value(EACH2(op_compare, a.lo, b.hi), EACH2(op_compare, a.hi, b.lo)); }

Value interval_mod(Value a, Value b) {
	vec4 period = max(-b.lo, b.hi);
	Value ends = Value(EACH2(op_mod, a.lo, period), EACH2(op_mod, a.hi, period));
	bvec4 isExact = both(equal(b.lo, b.hi), lessThan(max(-a.lo, a.hi), period * 1e6));
	bvec4 inOnePeriod = both(lessThan(a.hi - a.lo, period * 0.99), lessThanEqual(ends.lo, ends.hi));
	return pick(both(isExact, inOnePeriod), ends, Value(vec4(0.0), period));
}

Value interval_min(Value a, Value b) { return Value(min(a.lo, b.lo), min(a.hi, b.hi)); }

Value interval_max(Value a, Value b) { return Value(max(a.lo, b.lo), max(a.hi, b.hi)); }

Value interval_and(Value a, Value b) { return pick(holdsZero(a), hull(constant(0.0), b), b); }

Value interval_or(Value a, Value b) { return pick(holdsZero(a), hull(a, b), a); }

Value interval_nanfill(Value a, Value b) { return hull(a, b); }

// lookup goes by the value at the middle of a box, and the Lipschitz bounds in the table's header.
Value lookup(int table, Value a, Value b, Value c) {
	const float REACH = 1099511627776.0;
	a = within(a, -REACH, REACH);
	b = within(b, -REACH, REACH);
	c = within(c, -REACH, REACH);
	vec3 lipschitz = vec3(zs_word(table + 3), zs_word(table + 4), zs_word(table + 5));
	Value result = a;
	for (int lane = 0; lane < 2 * two; lane++) {
		vec3 lo = vec3(a.lo[lane], b.lo[lane], c.lo[lane]), hi = vec3(a.hi[lane], b.hi[lane], c.hi[lane]);
		vec3 middle = (lo + hi) / 2.0;
		vec3 away = mix(vec3(0.0), (hi - lo) / 2.0 + (abs(lo) + abs(hi)) * 1e-6, greaterThan(lipschitz, vec3(0.0)));
		float v = zs_lookup(table, middle.x, middle.y, middle.z).x;
		vec3 changes = mix(vec3(0.0), away * lipschitz, greaterThan(away, vec3(0.0)));
		float change = min(changes.x + changes.y + changes.z, length(away) * zs_word(table + 6));
		change += (change + abs(v)) * SLACK;
		result = Value(vec4(result.lo.yzw, v - change), vec4(result.hi.yzw, v + change));
	}
	return within(tidied(result), zs_word(table + 1), zs_word(table + 2));
}
