// A solid lit at every pixel. What comes out brighter than white blooms.
#include "common.glsl"
#include "varyings.glsl"
#include "markings.glsl"
uniform mat4 p3d_ViewMatrixInverse;
uniform sampler2DShadow shadow_map;
uniform sampler2D glow_map;
uniform vec4 lit_area;  // the middle of those two maps, 1 / their width, and one shadow texel
uniform vec2 field_size;
#include "surfaces.glsl"
#ifdef ENTITY
#include "entity.glsl"
#endif

#ifdef LAVISH
const int TAPS = 7;
#else
const int TAPS = 2;
#endif

#if defined(LAND) || (!defined(LAVISH) && (defined(FLOOR) || defined(WALL) || defined(WOOD) || defined(PLANT)))
#define MATTE
#endif

float sunshine() {
    float reach = max(0.75, lit_area.w) * lit_area.z;
#ifndef LAVISH
    reach *= 0.6;
#endif
    float sum = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float out_by = sqrt((float(tap) + 0.5) / float(TAPS));
        vec2 way = vec2(cos(2.4 * float(tap)), sin(2.4 * float(tap)));
        sum += shadow2D(shadow_map, shadow_uv + reach * vec3(way * out_by, -0.6 * out_by)).r;
    }
    vec2 off_middle = abs(shadow_uv.xy - 0.5);
    return mix(sum / float(TAPS), 1.0, smoothstep(0.45, 0.495, max(off_middle.x, off_middle.y)));
}

// A face gets the glow that lies a little in front of it, so one that looks at a fire is lit most.
vec3 firelight(vec3 normal) {
    vec2 at = (place.xz + normal.xz * 5.0 - lit_area.xy) * lit_area.z;
    vec3 glow = texture2D(glow_map, at + 0.5).rgb * (1.0 - step(0.495, max(abs(at.x), abs(at.y))));
    return glow * (0.7 + 0.9 * glow) * (1.0 - 0.75 * smoothstep(5.0, 24.0, place.y));
}

// The field is always sharp in play. The land around it softens, as in a photograph of a model.
float blur() {
    vec2 beyond = abs(vec2(place.x, -place.z) - field_size / 2.0) - field_size / 2.0;
    float outside = smoothstep(10.0, 80.0, max(beyond.x, beyond.y));
    float off_focus = abs(place.w - viewer[1].y) / place.w;
    return clamp(max(outside * min(0.16 + 5.0 * off_focus, 0.62), viewer[1].z * (2.2 * off_focus - 0.3)), 0.0, 1.0);
}

#ifdef HORIZON
uniform vec4 cloud_colour;  // a: stars

vec3 sky(vec3 way) {
    vec3 colour = lit.rgb;
    if (finish.x > 0.5) {
        vec2 overhead = way.xz / (way.y + 0.16) + clock * 0.012;
        vec3 billows = noise(overhead, 9.0);
        float cloud = billows.r + 0.35 * billows.g + 0.12 * billows.b;
        float underside = smoothstep(0.1, 0.3, noise(overhead * 1.03, 9.0).r);
        vec3 sparks = fract(sin(floor(way * 260.0) * mat3(12.9, 78.2, 37.7, 39.3, 11.1, 83.1, 73.1, 52.2, 9.1)) * 437.5);
        float star = step(0.992, sparks.x) * sparks.y * (1.0 - smoothstep(0.1, 0.5, length(fract(way * 260.0) - 0.5)));
        colour += cloud_colour.a * 1.6 * star * smoothstep(0.03, 0.2, way.y);
        colour = mix(colour, cloud_colour.rgb * (1.0 - 0.1 * underside), smoothstep(0.07, 0.15, cloud) * smoothstep(0.02, 0.14, way.y) * 0.9);
    }
    return colour;
}
#endif

void main() {
    vec3 to_eye = normalize(p3d_ViewMatrixInverse[3].xyz - place.xyz);
#ifdef HORIZON
    vec3 colour = mix(sky(-to_eye), lit.rgb * sqrt(sky_light + sun_colour * sun_direction.y), 1.0 - finish.z);
#else
  #ifdef ENTITY
    vec4 paint = entity_colour();
    Surface it = Surface(paint.rgb, entity_normal(), finish.x, 1.0);
  #else
    Surface it = surface_here(normalize(facing + vec3(0.0, 0.00001, 0.0)));
  #endif
  #ifdef GHOST
    float sun = 1.0;  // whatever covers it would shade it too
  #else
    float sun = sunshine();
  #endif
  #if defined(LAVISH) && !defined(FIGURE)
    sun *= 1.0 - 0.3 * smoothstep(0.03, 0.16, noise(place.xz + clock * vec2(3.0, 1.2), 760.0).r);  // clouds
  #endif
    float to_sun = dot(it.normal, sun_direction);
  #if defined(WOOD) || defined(PLANT)
    to_sun = 0.8 * to_sun + 0.2;  // leaves let light through
    sun = 0.12 + 0.88 * sun;
  #endif
    vec3 own = it.colour * it.colour;
    vec3 fire = firelight(it.normal);
  #ifdef FIGURE
    fire *= 0.35;  // they are bright already, and must keep their colours beside a blast
  #endif
    vec3 light = ambient(it.normal) * it.open + sunlight() * max(to_sun, 0.0) * sun * (0.5 + 0.5 * it.open);
  #ifdef MATTE
    vec3 gleam = vec3(0.0);
    light += fire;
  #else
    vec3 mirrored = surroundings(reflect(-to_eye, it.normal)) * (0.6 + 0.4 * sun);
    float grazing = 1.0 - clamp(dot(it.normal, to_eye), 0.0, 1.0);
    grazing *= grazing;
    light = mix(light, mirrored * mix(vec3(1.0), it.colour, 0.5) * 1.25, finish.y * 0.8) + fire;
    vec3 gleam = sunlight() * sun * highlight(it.normal, to_eye, it.gloss) * mix(vec3(0.8), it.colour * 1.6, finish.y);
    gleam += (mirrored + fire) * it.gloss * it.gloss * (0.012 + 0.5 * grazing * grazing) * mix(vec3(1.0), it.colour, 0.4);
  #endif
  #ifdef FIGURE
    // A light from behind draws the edge of whatever moves.
    gleam += sky_light * sqrt(own) * 0.55 * smoothstep(0.25, 0.7, grazing) * clamp(it.normal.y + 0.4, 0.0, 1.0);
  #endif
    vec3 colour = sqrt(max(own * light + gleam, 0.0));
    // Bright colours ease into white instead of clipping, and only gleams and fire go past it.
    vec3 over = max(colour - 0.82, 0.0);
    colour += over / (1.0 + over / 0.22) - over + 0.22 * max(gleam - 0.5, 0.0);
  #ifdef LAVISH
    it.colour *= 1.0 + 0.38 * smoothstep(0.6, 1.0, max(it.colour.r, it.colour.b));
  #endif
    colour = mix(colour, it.colour, finish.z);
#endif
    colour = mix(colour, haze_colour, clamp(lit.a, 0.0, 1.0));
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
