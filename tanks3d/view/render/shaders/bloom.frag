// One step of the bloom: PICK what is brighter than white, SHRINK it, or GROW it again.
uniform sampler2D source;
uniform vec2 texel;
varying vec2 uv;
#ifdef GROW
uniform sampler2D finer;  // what was shrunk to this size on the way down
#endif

const float GAIN = 1.6;
const float BRIGHTEST_GLOW = 2.0;

// The colour so many texels away.
vec3 tap(float x, float y) {
    vec3 colour = texture2D(source, uv + vec2(x, y) * texel).rgb;
#ifdef PICK
    float brightest = max(max(colour.r, colour.g), max(colour.b, 1.0));
    float share_past_white = (brightest - 1.0) / brightest;
    colour = clamp(colour * share_past_white * GAIN, 0.0, BRIGHTEST_GLOW);
#endif
    return colour;
}

// The mean of the four corners of a square that reaches so many texels from here.
vec3 around(float reach) {
    vec3 above = tap(reach, reach) + tap(-reach, reach);
    vec3 below = tap(reach, -reach) + tap(-reach, -reach);
    return (above + below) / 4.0;
}

void main() {
#if defined(PICK)
    gl_FragColor = vec4(around(0.27), 1.0);
#elif defined(SHRINK)
    gl_FragColor = vec4(0.7 * around(0.9) + 0.3 * tap(0.0, 0.0), 1.0);
#else
    gl_FragColor = vec4(0.8 * around(1.2) + 0.5 * texture2D(finer, uv).rgb, 1.0);
#endif
}
