// A model's own colour at this pixel.
#ifdef SKINS
uniform sampler2D skins;  // an atlas of SKINS by SKINS tiles
#endif
#ifdef GHOST
const float SOLIDITY = 0.8;
#endif

// The vertices' colour, with a mod's texture and a track's stripes on it.
vec3 marked() {
    vec3 colour = lit.rgb;
#ifdef SKINS
    float tile = floor(skin_uv.z + 0.5);  // 0 for none
    vec2 corner = vec2(mod(tile, SKINS), floor(tile / SKINS));
    vec2 inside = clamp(fract(vec2(skin_uv.x, -skin_uv.y)), 0.001, 0.999);
    if (tile > 0.0) colour *= texture2D(skins, (corner + inside) / SKINS).rgb;
#endif
#ifdef FIGURE
    float in_stripe = step(0.6, fract(tread));
    colour *= 1.0 - 0.5 * in_stripe;
#endif
    return colour;
}
