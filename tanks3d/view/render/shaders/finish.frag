// The scene's last step. Its alpha says how far out of focus each pixel is.
uniform sampler2D source;
uniform sampler2D bloom;
uniform vec2 texel;
varying vec2 uv;

#ifdef LAVISH
const int TAPS = 12;
const float WIDEST_BLUR = 0.0052;  // of the picture's height

vec3 scene() {
    vec4 here = texture2D(source, uv);
    vec4 sum = vec4(here.rgb, 1.0);
    vec2 reach = here.a * WIDEST_BLUR * vec2(texel.x / texel.y, 1.0);
    if (here.a > 0.04) {
        for (int tap = 0; tap < TAPS; tap++) {
            vec2 way = vec2(cos(2.4 * float(tap)), sin(2.4 * float(tap)));
            vec4 there = texture2D(source, uv + way * reach * sqrt((float(tap) + 0.5) / float(TAPS)));
            sum += vec4(there.rgb, 1.0) * min(there.a / here.a, 1.0);  // what is sharp does not bleed
        }
    }
    return sum.rgb / sum.a + texture2D(bloom, uv).rgb * 0.8;
}
#else
// With no samples to spare, each pixel is blended along whatever edge it lies on.
vec3 scene() {
    vec3 here = texture2D(source, uv).rgb;
    const vec3 LUMA = vec3(0.3, 0.59, 0.11);
    float a = dot(texture2D(source, uv + texel * vec2(-0.5, -0.5)).rgb, LUMA);
    float b = dot(texture2D(source, uv + texel * vec2(0.5, -0.5)).rgb, LUMA);
    vec2 rise = vec2(b - a, 2.0 * dot(here, LUMA) - a - b);
    float steep = length(rise);
    vec2 along = vec2(-rise.y, rise.x) / max(steep, 0.001) * texel * 0.9;
    vec3 blended = (texture2D(source, uv + along).rgb + texture2D(source, uv - along).rgb) / 2.0;
    return mix(here, blended, 0.72 * smoothstep(0.02, 0.08, steep));
}
#endif

void main() {
    vec3 colour = scene();
    // What is too bright for one channel spills into the others, as it does on film.
    colour += 0.3 * max(max(colour.r, max(colour.g, colour.b)) - 1.0, 0.0);
    colour = clamp(colour, 0.0, 1.0);
    colour = mix(colour, colour * colour * (3.0 - 2.0 * colour), 0.2);
    vec2 off_middle = uv - 0.5;
    float corner = smoothstep(0.12, 0.55, dot(off_middle, off_middle));
    gl_FragColor = vec4(colour * (1.0 - corner * vec3(0.24, 0.22, 0.14)), 1.0);
}
