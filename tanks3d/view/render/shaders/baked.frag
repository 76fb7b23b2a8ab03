// A solid whose light has been worked out already: per vertex, or for the ground in its map.
#include "common.glsl"
#include "varyings.glsl"
#include "markings.glsl"
#ifdef TEXTURED
uniform sampler2D surface;
#endif
#ifdef GROUND
uniform sampler2D ground_map;  // rgb: its colour in that light, over 1.5.  a: not scorched
#endif
#ifdef ENTITY
uniform mat4 p3d_ViewMatrixInverse;
#include "entity.glsl"
#endif

void main() {
#if defined(ENTITY)
    // There are few of these, so they can afford to be lit here.
    vec4 paint = entity_colour();
    vec3 normal = entity_normal();
    vec3 colour = paint.rgb * sqrt(ambient(normal) + sunlight() * max(dot(normal, sun_direction), 0.0));
#elif defined(GROUND)
    vec4 ground = texture2D(ground_map, uv.zw);
    vec3 colour = texture2D(surface, uv.xy).rgb * ground.rgb * (1.5 * ground.a);
#elif defined(WALL) && !defined(DUSTED)
    vec3 colour = lit.rgb * texture2D(surface, uv.xy).rgb;
#elif defined(WALL)
    vec4 clay = texture2D(surface, uv.xy);
    float dusted = clamp((uv.z - 0.5 + 1.6 * (0.5 - clay.a)) * 9.0, 0.0, 0.85) * step(0.01, uv.z);
    vec3 colour = lit.rgb * mix(clay.rgb, dusting.rgb, dusted);
#else
    vec3 colour = marked();
#endif
#ifdef HAZE_PER_PIXEL
    colour = mix(colour, haze_colour, clamp(lit.a, 0.0, 1.0));
#endif
#if defined(GHOST)
    gl_FragColor = vec4(colour, 1.0) * SOLIDITY;
#elif defined(ENTITY)
    gl_FragColor = vec4(colour, 1.0) * paint.a;
#else
    gl_FragColor = vec4(colour, 1.0);
#endif
}
