// What each kind of solid is like at one pixel, before it is lit.
// The bare numbers were chosen by eye: each line's name says what they shape.
uniform sampler2D grain;
#ifdef TEXTURED
uniform sampler2D surface;
#endif

struct Surface {
    vec3 colour;
    vec3 normal;
    float gloss;
    float open;  // how much of the sky it sees
};

// Three noises from -0.5 to 0.5: coarse in r, finer in g and finest in b.
vec3 noise(vec2 point, float repeats_after) {
    return texture2D(grain, point / repeats_after).rgb - 0.5;
}

// Which way a picture leans at a point, if greener is higher. Only `high` has such bumps.
vec3 slope(sampler2D picture, vec2 at, float height_here) {
#ifdef LAVISH
    const float STEP = 0.003;
    float east = texture2D(picture, at + vec2(STEP, 0.0)).g;
    float north = texture2D(picture, at + vec2(0.0, STEP)).g;
    return vec3(height_here - east, 0.0, height_here - north);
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
    float in_patch = smoothstep(-0.16, 0.16, patches.r + 0.3 * patches.b);
    return blades * mix(land_colour, patch_colour, in_patch) * 1.12;
}
#endif

#ifdef GROUND
uniform sampler2D ground_map;

struct Ground {
    float rubble;
    float open;
    float near_edge;  // of the floor, the pond or the ice
    float unscorched;
};

Ground ground_here() {
    vec4 texel = texture2D(ground_map, uv.zw);
    return Ground(texel.r, texel.g, texel.b, texel.a);
}
#endif

// Each kind's `add_detail` works on a surface that has the colour and the normal of its vertices.
#if defined(FLOOR)
// Soil with rubble on it, and a verge of turf along its edges.
void add_detail(inout Surface here) {
    Ground ground = ground_here();
    vec3 soil = texture2D(surface, uv.xy).rgb;
    vec3 blades = texture2D(turf, uv.xy).rgb;
    vec3 specks = noise(place.xz, 37.0);
  #ifdef LAVISH
    vec3 patches = noise(place.xz, 420.0);
  #else
    vec3 patches = 0.5 * specks.rrr;  // which saves a look-up
  #endif
    float verge = ground.near_edge + 0.3 * specks.g + 0.22 * specks.b + 0.9 * (blades.g - 0.87);
    float grown = smoothstep(0.47, 0.53, verge);
    float damp = smoothstep(0.25, 0.5, verge);
    vec3 rubble_colour = lit.rgb * 0.6;
    float rubble = (0.26 + 0.8 * specks.b) * ground.rubble;

    here.colour = soil * soil_colour.rgb * (1.16 + 0.3 * patches.g - 0.2 * damp);
    here.colour = mix(here.colour, rubble_colour, rubble);
    here.colour = mix(here.colour, turf_colour(blades, patches), grown * soil_colour.a);
    here.colour *= ground.unscorched;
    here.normal += 5.0 * slope(surface, uv.xy, soil.g) * (1.0 - grown);
    here.gloss = 0.22 * (1.0 - grown);
    here.open = ground.open;
}

#elif defined(LAND)
// Turf that seems to roll gently.
void add_detail(inout Surface here) {
    vec3 blades = texture2D(turf, uv.xy).rgb;
    vec3 patches = noise(place.xz, 420.0);
    vec3 rolling = 0.55 * vec3(patches.g, 0.0, 0.5 * patches.b);
    here.colour = turf_colour(blades, patches);
    here.normal += 2.0 * slope(turf, uv.xy, blades.g) + rolling;
}

#elif defined(ICE)
const vec3 RIME_COLOUR = vec3(0.9, 0.96, 1.0);

// Ice with a second layer of cracks that shifts with the eye, and rime along its edges.
void add_detail(inout Surface here) {
    Ground ground = ground_here();
    vec3 specks = noise(place.xz, 37.0);
    vec3 from_eye = normalize(place.xyz - p3d_ViewMatrixInverse[3].xyz);
    vec3 top = texture2D(surface, uv.xy).rgb;
    vec3 deep = texture2D(surface, uv.yx * 0.7 + from_eye.zx * 0.035).rgb;
    float rime = smoothstep(0.55, 0.8, ground.near_edge + 0.5 * specks.g);

    here.colour = mix(top * (0.55 + 0.45 * deep), RIME_COLOUR, rime);
    here.colour *= 0.5 + 0.5 * ground.unscorched;
    here.normal += 0.1 * vec3(specks.r, 0.0, specks.g);
    here.gloss = 0.9 - 0.6 * rime;
    here.open = ground.open;
}

#elif defined(WATER)
const vec3 DEEP_TINT = vec3(0.5, 0.74, 0.88);
const vec3 SHALLOW_TINT = vec3(1.5, 1.34, 0.94);
const vec3 FOAM_COLOUR = vec3(0.92, 0.98, 1.0);

// Two swells that cross, and foam that laps at the shore.
void add_detail(inout Surface here) {
    vec3 swell = noise(place.xz + clock * vec2(2.6, 1.3), 71.0);
    swell += noise(place.zx - clock * vec2(1.7, 2.2), 53.0);
    vec3 waves = texture2D(surface, uv.xy + 0.05 * swell.rg + clock * 0.012).rgb;
    float shore = ground_here().near_edge + 0.25 * swell.g;
    float ripples = smoothstep(0.75, 0.95, sin(shore * 17.0 + clock * 1.8));
    float lapping = ripples * smoothstep(0.2, 0.6, shore);
    float foam = 0.75 * smoothstep(0.86, 0.92, shore) + 0.3 * lapping;

    here.colour = waves * mix(DEEP_TINT, SHALLOW_TINT, smoothstep(0.0, 0.85, shore));
    here.colour = mix(here.colour, FOAM_COLOUR, foam);
    here.normal += 0.5 * vec3(swell.g, 0.0, swell.r);
    here.gloss = 0.95 - 0.7 * foam;
}

#elif defined(WALL)
void add_detail(inout Surface here) {
    here.colour *= texture2D(surface, uv.xy).rgb;
}

#else
void add_detail(inout Surface here) {}
#endif

#ifdef DUSTED
// The theme's snow, moss or sand, in drifts on whatever faces up and does not glow.
void add_dusting(inout Surface here, float upwards) {
    float not_glowing = 1.0 - finish.z;
    vec3 drifts = noise(place.xz, 120.0);
  #ifdef LAVISH
    vec3 flecks = noise(place.xz + place.y * vec2(1.1, -0.8), 19.0);
  #else
    vec3 flecks = vec3(drifts.b);  // which saves a look-up
  #endif
  #if defined(LAVISH) && !defined(PLANT)
    // Under it, masonry is pitted and stained.
    vec3 pits = flecks * not_glowing;
    here.colour *= 1.0 + 0.16 * drifts.b + 0.12 * pits.g - 0.1 * smoothstep(0.22, 0.32, pits.b);
    here.normal += 0.3 * pits.gbr;
  #endif

    // It lies wherever its depth is above 0.
    float unevenness = 1.5 * drifts.g + 0.35 * flecks.g + 0.2 * flecks.b;
    float depth = dusting.a - 0.5 + unevenness - 0.9 * (1.0 - upwards);
  #ifdef WALL
    depth += 8.0 * uv.w;  // a wall's mesh can ask for more, or for less
  #endif
    if (dusting.a >= 0.01) {
        float shade_around_it = smoothstep(-0.12, 0.0, depth);
        vec3 dust = dusting.rgb * (0.94 + 0.12 * flecks.b + 0.12 * min(depth, 0.4));
        here.colour *= 1.0 - 0.16 * shade_around_it;
        here.colour = mix(here.colour, dust, smoothstep(0.0, 0.06, depth) * not_glowing);
    }
}
#endif

Surface surface_here(vec3 normal) {
    // With several samples to a pixel, a sliver's colour is read from far outside it.
    vec3 colour = clamp(marked(), 0.0, 1.1);
    Surface here = Surface(colour, normal, finish.x, 1.0);
    add_detail(here);
#ifdef DUSTED
    add_dusting(here, normal.y);
#endif
    here.normal = normalize(here.normal);
    return here;
}
