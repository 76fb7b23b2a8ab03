// A solid on `medium` or `high`, lit at every pixel. What comes out brighter than white blooms.
#include "common.glsl"
#include "varyings.glsl"
#include "markings.glsl"
#include "darkness.glsl"
#include "spiral.glsl"
uniform mat4 p3d_ViewMatrixInverse;
uniform sampler2DShadow shadow_map;
uniform sampler2D glow_map;
uniform vec4 lit_area;  // xy: the middle of those two maps.  z: 1 / their width.  w: a shadow texel
uniform vec2 field_size;
#include "surfaces.glsl"
#ifdef ENTITY
#include "entity.glsl"
#endif
#ifdef HORIZON
#include "sky.glsl"
#endif

// MATTE things go without reflections, which are costly.
#if defined(FLOOR) || defined(WALL) || defined(WOOD) || defined(PLANT)
#define DULL
#endif
#if defined(LAND) || (defined(DULL) && !defined(LAVISH))
#define MATTE
#endif

#ifdef LAVISH
const int SHADOW_TAPS = 7;
const float SHADOW_SOFTNESS = 1.0;
#else
const int SHADOW_TAPS = 2;
const float SHADOW_SOFTNESS = 0.6;
#endif
const vec2 WIND = vec2(3.0, 1.2);
const float MOST_BLUR_IN_PLAY = 0.62;
const float EASING_BEGINS = 0.82;
const float EASING_ROOM = 0.22;

// How much of the sun the shadow map lets through, from 0 to 1.
float unshadowed() {
    float reach = max(0.75, lit_area.w) * lit_area.z * SHADOW_SOFTNESS;
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        // Farther taps are also nearer to the sun, or a slope would shade itself.
        float lift = -0.6 * spiral_radius(tap, SHADOW_TAPS);
        vec3 offset = vec3(spiral_point(tap, SHADOW_TAPS), lift);
        sum += shadow2D(shadow_map, shadow_uv + reach * offset).r;
    }
    vec2 off_middle = abs(shadow_uv.xy - 0.5);
    float at_maps_edge = smoothstep(0.45, 0.495, max(off_middle.x, off_middle.y));
    return mix(sum / float(SHADOW_TAPS), 1.0, at_maps_edge);
}

// How much of the sun gets here, past shadows, clouds and leaves.
float sunshine() {
#ifdef GHOST
    float sun = 1.0;  // whatever covers it would shade it too
#else
    float sun = unshadowed();
#endif
#if defined(LAVISH) && !defined(FIGURE)
    float under_cloud = smoothstep(0.03, 0.16, noise(place.xz + clock * WIND, 760.0).r);
    sun *= 1.0 - 0.3 * under_cloud;
#endif
#if defined(WOOD) || defined(PLANT)
    sun = mix(sun, 1.0, 0.12);  // leaves let light through
#endif
    return sun;
}

// The light of shots, blasts and lamps.
vec3 firelight(vec3 normal) {
    // A face gets the glow a little in front of it, so one that looks at a fire is lit most.
    vec2 off_middle = (place.xz + normal.xz * 5.0 - lit_area.xy) * lit_area.z;
    vec3 glow = texture2D(glow_map, off_middle + 0.5).rgb;
    bool off_the_map = max(abs(off_middle.x), abs(off_middle.y)) >= 0.495;
    if (off_the_map) glow = vec3(0.0);
    float fading_with_height = 1.0 - 0.75 * smoothstep(5.0, 24.0, place.y);
    vec3 light = glow * (0.7 + 0.9 * glow) * fading_with_height;
#ifdef FIGURE
    light *= 0.35;  // they are bright already, and must keep their colours beside a blast
#endif
    return light;
}

// The light that a face scatters, from the sky and the sun.
vec3 daylight(Surface here, float sun) {
    float towards_sun = dot(here.normal, sun_direction);
#if defined(WOOD) || defined(PLANT)
    towards_sun = mix(towards_sun, 1.0, 0.2);  // leaves let light through
#endif
    vec3 from_sky = ambient(here.normal) * here.open;
    vec3 from_sun = sunlight() * max(towards_sun, 0.0) * sun * (0.5 + 0.5 * here.open);
    return from_sky + from_sun;
}

// Bright colours ease into white instead of clipping, and only gleams go past it.
vec3 eased(vec3 colour, vec3 gleam) {
    vec3 over = max(colour - EASING_BEGINS, 0.0);
    vec3 eased_over = over / (1.0 + over / EASING_ROOM);
    return colour - over + eased_over + 0.22 * max(gleam - 0.5, 0.0);
}

vec3 colour_in_light(Surface here, vec3 to_eye) {
    float sun = sunshine();
    vec3 fire = firelight(here.normal);
    vec3 light = daylight(here, sun);  // which the surface's own colour tints
    vec3 gleam = vec3(0.0);            // which lies on top of that
#ifndef MATTE
    float metal = finish.y;
    vec3 mirrored = surroundings(reflect(-to_eye, here.normal)) * (0.6 + 0.4 * sun);
    vec3 light_on_metal = mirrored * mix(vec3(1.0), here.colour, 0.5) * 1.25;
    light = mix(light, light_on_metal, metal * 0.8);

    vec3 highlight_colour = mix(vec3(0.8), here.colour * 1.6, metal);
    gleam += sunlight() * sun * highlight(here.normal, to_eye, here.gloss) * highlight_colour;

    // Anything glossy mirrors more, the more nearly edge on it is seen.
    float edge_on = 1.0 - clamp(dot(here.normal, to_eye), 0.0, 1.0);
    float grazing = edge_on * edge_on;
    float mirroring = here.gloss * here.gloss * (0.012 + 0.5 * grazing * grazing);
    gleam += (mirrored + fire) * mirroring * mix(vec3(1.0), here.colour, 0.4);
  #ifdef FIGURE
    // A light from behind draws the edge of whatever moves.
    float on_rim = smoothstep(0.25, 0.7, grazing) * clamp(here.normal.y + 0.4, 0.0, 1.0);
    gleam += sky_light * here.colour * 0.55 * on_rim;
  #endif
#endif
    vec3 linear = here.colour * here.colour * (light + fire) + gleam;
    vec3 colour = eased(sqrt(max(linear, 0.0)), gleam);

    vec3 glowing = here.colour;
#ifdef LAVISH
    glowing *= 1.0 + 0.38 * smoothstep(0.6, 1.0, max(glowing.r, glowing.b));  // so that it blooms
#endif
    return mix(colour, glowing, finish.z);
}

// How far out of focus this pixel is, from 0 to 1. In play, the field itself is always sharp,
// and the land around it softens, as in a photograph of a model.
float blur() {
    vec2 beyond_field = abs(vec2(place.x, -place.z) - field_size / 2.0) - field_size / 2.0;
    float outside = smoothstep(10.0, 80.0, max(beyond_field.x, beyond_field.y));
    float off_focus = abs(place.w - focus_distance) / place.w;
    float of_the_land = outside * min(0.16 + 5.0 * off_focus, MOST_BLUR_IN_PLAY);
    float of_a_close_up = soft_focus * (2.2 * off_focus - 0.3);
    return clamp(max(of_the_land, of_a_close_up), 0.0, 1.0);
}

void main() {
    vec3 to_eye = normalize(p3d_ViewMatrixInverse[3].xyz - place.xyz);
#if defined(HORIZON)
    vec3 colour = horizon_colour(-to_eye);
#elif defined(ENTITY)
    vec4 paint = entity_colour();
    vec3 colour = colour_in_light(Surface(paint.rgb, entity_normal(), finish.x, 1.0), to_eye);
#else
    vec3 colour = colour_in_light(surface_here(normalize(facing + NOT_QUITE_ZERO)), to_eye);
#endif
    colour = mix(colour, haze_colour, clamp(lit.a, 0.0, 1.0));
    colour = darkened(colour);

#if defined(GHOST)
    gl_FragColor = vec4(colour, 1.0) * SOLIDITY;
#elif defined(ENTITY)
    gl_FragColor = vec4(colour, 1.0) * paint.a;
#elif defined(LAVISH)
    gl_FragColor = vec4(colour, blur());
#else
    gl_FragColor = vec4(colour, 1.0);
#endif
}
