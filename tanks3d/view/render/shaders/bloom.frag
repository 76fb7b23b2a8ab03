// One step of the bloom: PICK what is brighter than white, SHRINK it, or GROW it again.
uniform sampler2D source;
uniform vec2 texel;
varying vec2 uv;
#ifdef GROW
uniform sampler2D finer;
#endif

vec3 tap(float x, float y) {
    vec3 colour = texture2D(source, uv + vec2(x, y) * texel).rgb;
#ifdef PICK
    float brightest = max(max(colour.r, colour.g), max(colour.b, 1.0));
    colour = clamp(colour * (brightest - 1.0) / brightest * 1.6, 0.0, 2.0);
#endif
    return colour;
}

vec3 around(float reach) {
    return (tap(reach, reach) + tap(-reach, reach) + tap(reach, -reach) + tap(-reach, -reach)) / 4.0;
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
