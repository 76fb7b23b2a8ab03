varying vec4 lit;
#ifdef TANK
varying float tread;
#endif
#ifdef SKINS
uniform sampler2D skins;
varying vec3 skin_uv;
#endif
#ifdef TEXTURED
uniform sampler2D surface;
varying vec4 uv;
#endif
#if defined(FLOOR) || defined(WATER)
uniform sampler2D light_map;  // b: sun, g: open sky, r: not scorched, a: rubble
#endif

#ifdef HIGH
uniform sampler2DShadow shadow_map;
varying vec3 sunlit;
varying vec3 shadow_uv;

float sunshine() {
    if (any(greaterThan(abs(shadow_uv - 0.5), vec3(0.498)))) return 1.0;
    float sum = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = 0.0007 * vec2(cos(0.5 + 1.571 * float(tap)), sin(0.5 + 1.571 * float(tap)));
        sum += shadow2D(shadow_map, shadow_uv + vec3(offset, -0.0004)).r;
    }
    return sum / 4.0;
}
#endif

void main() {
    vec3 colour = lit.rgb;
#if defined(FLOOR) || defined(WATER)
    vec4 light = texture2D(light_map, uv.zw);
  #ifdef HIGH
    light.b = sunshine();
  #endif
  #ifdef FLOOR
    colour = mix(colour, vec3(0.72, 0.34, 0.22), light.a) * light.r;
  #endif
    colour *= sky_light * light.g + sun_colour * sun_direction.y * light.b;
#elif defined(HIGH)
    colour += sunlit * sunshine();
#endif

#if defined(WATER) && defined(HIGH)
    vec2 ripple = 0.012 * sin(uv.yx * 38.0 + clock * 1.7);
    colour *= max(texture2D(surface, uv.xy + ripple).rgb,
                  0.92 * texture2D(surface, uv.yx * 0.8 - clock * 0.05).rgb);
#elif defined(TEXTURED)
    colour *= texture2D(surface, uv.xy).rgb;
#endif
#ifdef SKINS
    float tile = floor(skin_uv.z + 0.5);
    vec2 inside = clamp(fract(vec2(skin_uv.x, -skin_uv.y)), 0.001, 0.999);
    vec2 corner = vec2(mod(tile, SKINS), floor(tile / SKINS));
    if (tile > 0.0) colour *= texture2D(skins, (corner + inside) / SKINS).rgb;
#endif
#ifdef TANK
    colour *= 1.0 - 0.5 * step(0.55, fract(tread));
#endif
#ifdef HAZE_PER_PIXEL
    colour = mix(colour, haze_colour, clamp(lit.a, 0.0, 1.0));
#endif
    gl_FragColor = vec4(colour, 1.0);
}
