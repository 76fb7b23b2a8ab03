// A model's own colour at this pixel.
#ifdef SKINS
uniform sampler2D skins;  // an atlas of SKINS by SKINS tiles
#endif
#ifdef GHOST
const float SOLIDITY = 0.8;
#endif

#ifdef BELT
const float ARROW_PITCH = 16.0;
const float SLAT_PITCH = 4.0;
const vec3 RUBBER = vec3(0.2, 0.26, 1.05);  // the arrows' yellow, times this, is dark grey

// How a belt darkens the colour of its arrows: everywhere but on them, and more between its slats.
vec3 belt_shade() {
    float along_arrow = mod(belt.x + 0.75 * abs(belt.y), ARROW_PITCH);
    float on_arrow = 1.0 - smoothstep(1.5, 2.0, abs(along_arrow - 8.0));
    on_arrow *= 1.0 - smoothstep(5.2, 5.7, abs(belt.y));
    float in_groove = smoothstep(1.3, 1.9, abs(mod(belt.x, SLAT_PITCH) - 2.0));
    return mix(RUBBER * (1.0 - 0.3 * in_groove), vec3(1.0), on_arrow);
}
#endif

// The vertices' colour, with a mod's texture, a track's stripes or a belt's arrows on it.
vec3 marked() {
    vec3 colour = lit.rgb;
#ifdef SKINS
    float tile = floor(skin_uv.z + 0.5);  // 0 for none
    vec2 corner = vec2(mod(tile, SKINS), floor(tile / SKINS));
    vec2 inside = clamp(fract(vec2(skin_uv.x, -skin_uv.y)), 0.001, 0.999);
    if (tile > 0.0) colour *= texture2D(skins, (corner + inside) / SKINS).rgb;
#endif
#ifdef BELT
    if (belt.z > 0.5) colour *= belt_shade();
#endif
#ifdef FIGURE
    float in_stripe = step(0.6, fract(tread));
    colour *= 1.0 - 0.5 * in_stripe;
#endif
    return colour;
}
