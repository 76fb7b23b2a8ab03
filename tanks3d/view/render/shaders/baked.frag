// A solid on `fast`, whose light is known already: per vertex, or for the ground in its map.
#include "common.glsl"
#include "varyings.glsl"
#include "markings.glsl"
#include "darkness.glsl"
#ifdef TEXTURED
uniform sampler2D surface;
#endif
#ifdef GROUND
uniform sampler2D ground_map;  // rgb: its colour in that light, over BRIGHTEST.  a: not scorched
const float BRIGHTEST = 1.5;
#endif
#ifdef FLOOR
uniform sampler2D fine_grain;  // see baked_ground.py
const float MOST_GRAIN = 2.0;
#endif
#ifdef ENTITY
uniform mat4 p3d_ViewMatrixInverse;
#include "entity.glsl"
#endif

void main() {
#if defined(ENTITY)
    // There are few of these, so they can afford to be lit here.
    vec4 paint = entity_colour();
    vec3 colour = paint.rgb * sqrt(open_daylight(entity_normal()));
#elif defined(FLOOR)
    vec4 ground = texture2D(ground_map, uv.zw);
    vec3 colour = ground.rgb * (BRIGHTEST * ground.a);
  #ifndef DISTANT
    colour *= texture2D(fine_grain, uv.xy).rgb * MOST_GRAIN;
  #endif
#elif defined(GROUND)
    vec4 ground = texture2D(ground_map, uv.zw);
    vec3 colour = texture2D(surface, uv.xy).rgb * ground.rgb * (BRIGHTEST * ground.a);
#elif defined(WALL) && !defined(DUSTED)
    vec3 colour = lit.rgb * texture2D(surface, uv.xy).rgb;
#elif defined(WALL)
    vec4 clay = texture2D(surface, uv.xy);  // a: low where dust settles first
    float cover = uv.z;
    float settled = cover - 0.5 + 1.6 * (0.5 - clay.a);
    float dusted = clamp(settled * 9.0, 0.0, 0.85) * step(0.01, cover);
    vec3 colour = lit.rgb * mix(clay.rgb, dusting.rgb, dusted);
#else
    vec3 colour = marked();
#endif

#ifdef HAZE_PER_PIXEL
    colour = mix(colour, haze_colour, clamp(lit.a, 0.0, 1.0));
#endif
    colour = darkened(colour);

#if defined(GHOST)
    gl_FragColor = vec4(colour, 1.0) * SOLIDITY;
#elif defined(ENTITY)
    gl_FragColor = vec4(colour, 1.0) * paint.a;
#else
    gl_FragColor = vec4(colour, 1.0);
#endif
}
