// The last pass on `medium` and `high`.
#include "spiral.glsl"
uniform sampler2D source;  // a: how far out of focus each pixel is
uniform vec2 texel;
varying vec2 uv;

#ifdef LAVISH
uniform sampler2D bloom;

const int TAPS = 12;
const float WIDEST_BLUR = 0.0052;  // of the picture's height
const float LEAST_VISIBLE_BLUR = 0.04;
const float BLOOM_STRENGTH = 0.8;

// The scene with its soft focus and its bloom.
vec3 scene() {
    vec4 here = texture2D(source, uv);
    vec4 sum = vec4(here.rgb, 1.0);  // a: the total weight
    vec2 reach = here.a * WIDEST_BLUR * vec2(texel.x / texel.y, 1.0);
    if (here.a > LEAST_VISIBLE_BLUR) {
        for (int tap = 0; tap < TAPS; tap++) {
            vec4 there = texture2D(source, uv + spiral_point(tap, TAPS) * reach);
            float weight = min(there.a / here.a, 1.0);  // what is sharp does not bleed
            sum += vec4(there.rgb, 1.0) * weight;
        }
    }
    return sum.rgb / sum.a + texture2D(bloom, uv).rgb * BLOOM_STRENGTH;
}
#else
const vec3 LUMA = vec3(0.3, 0.59, 0.11);
const float BLEND_REACH = 0.9;  // texels
const float MOST_BLEND = 0.72;

vec3 colour_at(vec2 texels_away) {
    return texture2D(source, uv + texel * texels_away).rgb;
}

// The scene with each pixel blended along whatever edge it lies on, in place of multisampling.
vec3 scene() {
    vec3 here = texture2D(source, uv).rgb;
    float lower_left = dot(colour_at(vec2(-0.5, -0.5)), LUMA);
    float lower_right = dot(colour_at(vec2(0.5, -0.5)), LUMA);
    vec2 rise = vec2(lower_right - lower_left, 2.0 * dot(here, LUMA) - lower_left - lower_right);
    float steepness = length(rise);
    vec2 along_edge = vec2(-rise.y, rise.x) / max(steepness, 0.001) * BLEND_REACH;
    vec3 blended = (colour_at(along_edge) + colour_at(-along_edge)) / 2.0;
    return mix(here, blended, MOST_BLEND * smoothstep(0.02, 0.08, steepness));
}
#endif

const float SPILL = 0.3;
const float CONTRAST = 0.2;
const vec3 CORNER_DARKENING = vec3(0.24, 0.22, 0.14);

void main() {
    vec3 colour = scene();
    // What is too bright for one channel spills into the others, as it does on film.
    float brightest = max(colour.r, max(colour.g, colour.b));
    colour = clamp(colour + SPILL * max(brightest - 1.0, 0.0), 0.0, 1.0);
    colour = mix(colour, smoothstep(0.0, 1.0, colour), CONTRAST);
    vec2 off_middle = uv - 0.5;
    float in_corner = smoothstep(0.12, 0.55, dot(off_middle, off_middle));
    gl_FragColor = vec4(colour * (1.0 - in_corner * CORNER_DARKENING), 1.0);
}
