// What each kind of solid is like at one pixel, before it is lit.
uniform sampler2D grain;  // three noises, from coarse to fine
#ifdef TEXTURED
uniform sampler2D surface;
#endif

struct Surface {
    vec3 colour;
    vec3 normal;
    float gloss;
    float open;  // how much of the sky it sees
};

vec3 noise(vec2 point, float across) { return texture2D(grain, point / across).rgb - 0.5; }

// Which way a picture leans at a point, if lighter is higher.
vec3 slope(sampler2D picture, vec2 at, float here) {
#ifdef LAVISH
    const float STEP = 0.003;
    float east = texture2D(picture, at + vec2(STEP, 0.0)).g;
    float north = texture2D(picture, at + vec2(0.0, STEP)).g;
    return vec3(here - east, 0.0, here - north);
#else
    return vec3(0.0);
#endif
}

#if defined(FLOOR) || defined(LAND)
uniform sampler2D turf;
uniform vec3 land_colour;
uniform vec3 patch_colour;
uniform vec4 soil_colour;  // a: how thick the verges are

vec3 turf_colour(vec3 blades, vec3 patches) {
    return blades * mix(land_colour, patch_colour, smoothstep(-0.16, 0.16, patches.r + 0.3 * patches.b)) * 1.12;
}
#endif
#ifdef GROUND
uniform sampler2D ground_map;  // b: near an edge, g: open sky, r: rubble, a: not scorched
#endif

Surface surface_here(vec3 normal) {
    // With several samples to a pixel, a sliver's colour is read from far outside it.
    Surface it = Surface(clamp(marked(), 0.0, 1.1), normal, finish.x, 1.0);
#ifdef GROUND
    vec4 ground = texture2D(ground_map, uv.zw);
    it.open = ground.g;
#endif

#if defined(FLOOR)
    vec3 soil = texture2D(surface, uv.xy).rgb;
    vec3 blades = texture2D(turf, uv.xy).rgb;
    vec3 specks = noise(place.xz, 37.0);
  #ifdef LAVISH
    vec3 patches = noise(place.xz, 420.0);
  #else
    vec3 patches = 0.5 * specks.rrr;
  #endif
    float verge = ground.b + 0.3 * specks.g + 0.22 * specks.b + 0.9 * (blades.g - 0.87);
    float grown = smoothstep(0.47, 0.53, verge);
    it.colour = soil * soil_colour.rgb * (1.16 + 0.3 * patches.g - 0.2 * smoothstep(0.25, 0.5, verge));
    it.colour = mix(it.colour, lit.rgb * 0.6, (0.26 + 0.8 * specks.b) * ground.r);
    it.colour = mix(it.colour, turf_colour(blades, patches), grown * soil_colour.a) * ground.a;
    it.normal += 5.0 * slope(surface, uv.xy, soil.g) * (1.0 - grown);
    it.gloss = 0.22 * (1.0 - grown);

#elif defined(LAND)
    vec3 blades = texture2D(turf, uv.xy).rgb;
    vec3 patches = noise(place.xz, 420.0);
    it.colour = turf_colour(blades, patches);
    it.normal += 2.0 * slope(turf, uv.xy, blades.g) + 0.55 * vec3(patches.g, 0.0, 0.5 * patches.b);

#elif defined(ICE)
    vec3 specks = noise(place.xz, 37.0);
    vec3 way_in = normalize(place.xyz - p3d_ViewMatrixInverse[3].xyz);
    vec3 deep = texture2D(surface, uv.yx * 0.7 + way_in.zx * 0.035).rgb;
    float rime = smoothstep(0.55, 0.8, ground.b + 0.5 * specks.g);
    it.colour = mix(texture2D(surface, uv.xy).rgb * (0.55 + 0.45 * deep), vec3(0.9, 0.96, 1.0), rime);
    it.colour *= 0.5 + 0.5 * ground.a;
    it.normal += 0.1 * vec3(specks.r, 0.0, specks.g);
    it.gloss = 0.9 - 0.6 * rime;

#elif defined(WATER)
    vec3 swell = noise(place.xz + clock * vec2(2.6, 1.3), 71.0) + noise(place.zx - clock * vec2(1.7, 2.2), 53.0);
    vec3 waves = texture2D(surface, uv.xy + 0.05 * swell.rg + clock * 0.012).rgb;
    float shore = ground.b + 0.25 * swell.g;
    float lapping = smoothstep(0.75, 0.95, sin(shore * 17.0 + clock * 1.8)) * smoothstep(0.2, 0.6, shore);
    float foam = 0.75 * smoothstep(0.86, 0.92, shore) + 0.3 * lapping;
    it.colour = waves * mix(vec3(0.5, 0.74, 0.88), vec3(1.5, 1.34, 0.94), smoothstep(0.0, 0.85, shore));
    it.colour = mix(it.colour, vec3(0.92, 0.98, 1.0), foam);
    it.normal += 0.5 * vec3(swell.g, 0.0, swell.r);
    it.gloss = 0.95 - 0.7 * foam;
    it.open = 1.0;

#elif defined(WALL)
    vec3 clay = texture2D(surface, uv.xy).rgb;
    it.colour *= clay;
#endif

#ifdef DUSTED
    vec3 drifts = noise(place.xz, 120.0);
  #ifdef LAVISH
    vec3 flecks = noise(place.xz + place.y * vec2(1.1, -0.8), 19.0);
  #else
    vec3 flecks = vec3(drifts.b);
  #endif
    float settled = dusting.a - 0.5 + 1.5 * drifts.g + 0.35 * flecks.g + 0.2 * flecks.b + 0.9 * (normal.y - 1.0);
  #if defined(LAVISH) && !defined(PLANT)
    // Masonry is pitted and stained.
    vec3 pits = flecks * (1.0 - finish.z);
    it.colour *= 1.0 + 0.16 * drifts.b + 0.12 * pits.g - 0.1 * smoothstep(0.22, 0.32, pits.b);
    it.normal += 0.3 * pits.gbr;
  #endif
  #ifdef WALL
    settled += 8.0 * uv.w;
  #endif
    float dusted = smoothstep(0.0, 0.06, settled) * step(0.01, dusting.a) * (1.0 - finish.z);
    it.colour *= 1.0 - 0.16 * smoothstep(-0.12, 0.0, settled) * step(0.01, dusting.a);
    it.colour = mix(it.colour, dusting.rgb * (0.94 + 0.12 * flecks.b + 0.12 * min(settled, 0.4)), dusted);
#endif
    it.normal = normalize(it.normal);
    return it;
}
