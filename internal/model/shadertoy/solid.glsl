// ---- The picture. Drag to go round the model. ----

const vec3 LO = {{vec3 .Lo}}, HI = {{vec3 .Hi}}; // the box that is shown
const vec3 CENTRE = {{vec3 .Center}};
const float RADIUS = {{float .Radius}};
// The field need not be a distance. A ray moves by the value over STEEPEST, which was measured from
// the model, but by no less than one of STEPS. Raise either if a thin wall shows holes.
const float STEEPEST = {{float .Lipschitz}};
const int STEPS = {{.Steps}};
const float USUAL_SLOPE = {{float .SurfaceGradient}}; // near the surface; it sets how soft shadows are
const int SAMPLES = {{.Samples}}; // along each side of a pixel

// The compiler cannot tell that this is 0, so it does not copy the model out for each turn of a loop.
#define FIRST min(iFrame, 0)

const float UNDEFINED = 1e30;
const float SHORTEST = 2.0 * RADIUS / float(STEPS);

float field(vec3 p) {
    float value = model(p.x, p.y, p.z);
    return isnan(value) ? UNDEFINED : clamp(value, -UNDEFINED, UNDEFINED);
}

float stride(float value, float shortest) {
    return value >= UNDEFINED ? shortest : clamp(value / STEEPEST, shortest, RADIUS / 8.0);
}

// Where a ray enters the box and leaves it, and the face that it enters by.
vec2 throughBox(vec3 from, vec3 way, out vec3 face) {
    way += vec3(equal(way, vec3(0.0))) * 1e-12;
    vec3 a = (LO - from) / way, b = (HI - from) / way;
    vec3 enters = min(a, b), leaves = max(a, b);
    float first = max(max(enters.x, enters.y), enters.z);
    face = -sign(way) * step(first, enters);
    return vec2(first, min(min(leaves.x, leaves.y), leaves.z));
}

// How far along a ray the solid begins, or -1. Once a step lands inside, halving finds the surface.
float trace(vec3 from, vec3 way, vec2 span) {
    float outside = span.x, inside = -1.0, t = span.x;
    int halvings = 0;
    for (int i = FIRST; i < 2 * STEPS && halvings < 10; i++) {
        float value = field(from + way * t);
        if (value < 0.0) inside = t; else outside = t;
        if (inside >= 0.0) {
            if (i == 0) break;
            t = 0.5 * (outside + inside);
            halvings++;
        } else {
            if (t >= span.y) break;
            t = min(t + stride(value, SHORTEST), span.y);
        }
    }
    return inside;
}

vec3 slopeAt(vec3 p) {
    float reach = max(RADIUS * 3e-4, length(p) * 1e-6);
    vec3 sum = vec3(0.0);
    for (int i = FIRST; i < 4; i++) {
        vec3 corner = vec3((ivec3(9, 12, 10) >> i) & 1) * 2.0 - 1.0;
        sum += corner * clamp(field(p + corner * reach), -1e12, 1e12);
    }
    return sum / (4.0 * reach);
}

// Roughly how far a point is from the part of the solid that is in the box.
float clearance(vec3 p, float value, float slope) {
    vec3 beyond = max(LO - p, p - HI);
    return max(value / slope, length(max(beyond, 0.0)) + min(max(max(beyond.x, beyond.y), beyond.z), 0.0));
}

// How much of the sky a point sees.
float openness(vec3 p, vec3 normal, float slope) {
    float hidden = 0.0, height = 0.012 * RADIUS;
    for (int i = FIRST; i < 5; i++) {
        vec3 q = p + normal * height;
        hidden += clamp(1.0 - clearance(q, field(q), slope) / height, 0.0, 1.0);
        height *= 1.9;
    }
    return 1.0 - 0.15 * hidden;
}

// How much of a lamp a point sees. Rays start at different places, which hides their steps.
float daylight(vec3 p, vec3 lamp, float stagger) {
    float seen = 1.0, t = (0.02 + 0.01 * stagger) * RADIUS;
    for (int i = FIRST; i < 128 && seen > -0.25 && t < 3.0 * RADIUS; i++) {
        vec3 q = p + lamp * t;
        float gap = clearance(q, field(q), USUAL_SLOPE);
        seen = min(seen, 6.0 * gap / t);
        t += clamp(0.5 * gap, 0.003 * RADIUS + 0.015 * t, 0.1 * RADIUS) * (0.8 + 0.4 * stagger);
    }
    return smoothstep(-0.25, 1.0, seen);
}

// The axes are the picture's right, its up, and the way to the eye. The lamps go round with them.
vec3 see(vec3 from, vec3 way, mat3 axes, vec3 backdrop, float stagger) {
    vec3 normal;
    vec2 span = throughBox(from, way, normal);
    float t = span.x <= span.y ? trace(from, way, span) : -1.0, slope = USUAL_SLOPE;
    bool isFloor = t < 0.0;
    if (isFloor) {
        if (from.z <= LO.z || way.z >= 0.0) return backdrop;
        t = (LO.z - from.z) / way.z;
        normal = vec3(0.0, 0.0, 1.0);
    }
    vec3 p = from + way * t;
    float fade = 1.0 - smoothstep(0.9, 2.2, distance(p.xy, CENTRE.xy) / RADIUS);
    if (isFloor && fade == 0.0) return backdrop;
    if (!isFloor && t > span.x) {
        normal = slopeAt(p);
        slope = clamp(length(normal), 1e-18, 1.5 * USUAL_SLOPE);
        normal = slope > 1e-18 ? normal : -way;
    }
    normal = normalize(normal);

    vec3 lamp = normalize(axes * {{vec3 .Key}});
    float open = openness(p, normal, slope), facing = dot(normal, lamp);
    float seen = facing > 0.0 ? daylight(p + normal * 0.006 * RADIUS, lamp, stagger) : 0.0;
    if (isFloor) {
        float shadow = 0.24 * (1.0 - seen) * smoothstep(0.0, 0.3, facing) + 0.5 * (1.0 - open);
        return backdrop * (1.0 - fade * shadow * vec3(1.0, 0.95, 0.84));
    }

    vec3 n = normal * axes, own = clamp(model_color(p.x, p.y, p.z), 0.0, 1.0);
    return lit(n.x, n.y, n.z, own.r, own.g, own.b, 0.0, model_material(p.x, p.y, p.z), model_roughness(p.x, p.y, p.z), normal.z, axes[2].z, open, seen);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 size = iResolution.xy, turn = vec2({{float .Azimuth}} + 8.0 * iTime, {{float .Elevation}});
    if (iMouse.xy != vec2(0.0)) turn = vec2({{float .Azimuth}}, 20.0) + (0.5 - iMouse.xy / size) * vec2(360.0, 200.0);
    turn = radians(vec2(turn.x, clamp(turn.y, -90.0, 90.0)));
    vec3 right = vec3(cos(turn.x), sin(turn.x), 0.0);
    vec3 back = vec3(vec2(right.y, -right.x) * cos(turn.y), sin(turn.y));
    mat3 axes = mat3(right, cross(back, right), back);
    vec3 eye = CENTRE + back * 4.5 * 1.07 * RADIUS;

    vec3 backdrop = mix(vec3(0.851, 0.871, 0.902), vec3(0.969, 0.973, 0.980), fragCoord.y / size.y), sum = vec3(0.0);
    for (int i = FIRST; i < SAMPLES * SAMPLES; i++) {
        vec2 at = fragCoord + (vec2(i % SAMPLES, i / SAMPLES) + 0.5) / float(SAMPLES) - 0.5;
        vec3 way = normalize(axes * vec3((2.0 * at - size) / min(size.x, size.y), -4.5));
        float stagger = fract(dot(at * float(SAMPLES), vec2(0.7548777, 0.5698403)));
        sum += min(see(eye, way, axes, backdrop, stagger), 1.0);
    }
    fragColor = vec4(sum / float(SAMPLES * SAMPLES), 1.0);
}
