// ---- The picture. Drag to look to one side. ----

const vec2 LO = {{vec2 .Lo}}, HI = {{vec2 .Hi}}; // the least that is shown
const vec3 PAPER = vec3(0.984, 0.988, 0.992), INK = vec3(0.231, 0.275, 0.337);

// The compiler cannot tell that this is 0, so it does not copy the model out for each turn of a loop.
#define FIRST min(iFrame, 0)

// Whether a pixel holds one of the lines that are some way apart. Those between two pixels take the same side.
float ruled(vec2 p, float spacing, float pixel) {
    vec2 gap = abs((p - spacing * round(p / spacing)) / pixel - 0.01);
    return step(min(gap.x, gap.y), 0.5);
}

vec3 paper(vec2 p, float pixel) {
    float major = pow(10.0, floor(log(70.0 * pixel) / log(10.0)));
    float share = 70.0 * pixel / major;
    major *= share <= 2.0 ? 2.0 : share <= 5.0 ? 5.0 : 10.0;
    float axes = ruled(p, 1e30, pixel);
    float minor = ruled(p, major / (share <= 2.0 ? 4.0 : 5.0), pixel);
    return mix(PAPER, INK, max(max(0.06 * minor, 0.17 * ruled(p, major, pixel)), 0.7 * axes));
}
{{if .Fill}}
// Only signs are counted, so the field need not be a distance.
vec3 fill(vec3 under, vec2 p, float pixel) {
    vec3 sum = vec3(0.0);
    for (int i = FIRST; i < 13; i++) {
        vec2 at = p + pixel * ((vec2(i, i * 5 % 13) + 0.5) / 13.0 - 0.5);
        sum += model(at.x, at.y, 0.0) < 0.0 ? clamp(model_color(at.x, at.y, 0.0), 0.0, 1.0) : under;
    }
    return sum / 13.0;
}
{{end}}{{if .Curves}}
float curveField(int curve, vec2 p) {
{{- range .Curves}}
    if (curve == {{.}}) return curve{{.}}(p.x, p.y, 0.0);
{{- end}}
    return 1.0;
}

vec3 curveColor(int curve, vec2 p) {
{{- range .Curves}}
    if (curve == {{.}}) return curve{{.}}_color(p.x, p.y, 0.0);
{{- end}}
    return INK;
}

// Newton's method leads to a curve, by steps that shrink. At a pole they grow, and no line is drawn.
vec3 stroke(vec3 under, int curve, vec2 p, float pixel) {
    float reach = max(1.25, min(iResolution.x, iResolution.y) / 500.0) + 0.5, nudge = pixel / 32.0;
    float firstValue = 0.0, last = 0.0;
    vec2 foot = p;
    for (int turn = FIRST; turn < 4; turn++) {
        vec3 near;
        for (int i = FIRST; i < 3; i++) near[i] = curveField(curve, foot + nudge * vec2(i == 1, i == 2));
        if (near.x == 0.0) break;
        vec2 slope = (near.yz - near.x) / nudge, move = slope * near.x / dot(slope, slope);
        foot -= move;
        if (any(isnan(foot)) || distance(foot, p) > (reach + 1.0) * pixel) return under;
        if (turn == 0) firstValue = abs(near.x);
        if (turn == 3 && length(move) > 0.002 * pixel && (length(move) > 0.9 * last || abs(near.x) > 0.2 * firstValue)) return under;
        last = length(move);
    }
    return mix(under, clamp(curveColor(curve, foot), 0.0, 1.0), clamp(reach - distance(foot, p) / pixel, 0.0, 1.0));
}
{{end}}
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 needed = (HI - LO) / iResolution.xy, drag = iMouse.z > 0.0 ? iMouse.xy - abs(iMouse.zw) : vec2(0.0);
    float pixel = max(needed.x, needed.y);
    vec2 p = 0.5 * (LO + HI) + (fragCoord - drag - 0.5 * iResolution.xy) * pixel;
    vec3 color = paper(p, pixel);
{{- if .Fill}}
    color = fill(color, p, pixel);
{{- end}}
{{- if .Curves}}
    for (int curve = FIRST; curve < {{.Curves}}; curve++) color = stroke(color, curve, p, pixel);
{{- end}}
    fragColor = vec4(color, 1.0);
}
