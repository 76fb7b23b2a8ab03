// A model's own colour at this pixel.
#ifdef SKINS
uniform sampler2D skins;
#endif

vec3 marked() {
    vec3 colour = lit.rgb;
#ifdef SKINS
    float tile = floor(skin_uv.z + 0.5);
    vec2 inside = clamp(fract(vec2(skin_uv.x, -skin_uv.y)), 0.001, 0.999);
    vec2 corner = vec2(mod(tile, SKINS), floor(tile / SKINS));
    if (tile > 0.0) colour *= texture2D(skins, (corner + inside) / SKINS).rgb;
#endif
#ifdef FIGURE
    colour *= 1.0 - 0.5 * step(0.6, fract(tread));
#endif
    return colour;
}

#ifdef GHOST
const float SOLIDITY = 0.8;
#endif
