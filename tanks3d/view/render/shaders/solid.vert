// Everything opaque. One of the kinds in shading.py is defined, and perhaps PER_PIXEL and LAVISH.
// Without PER_PIXEL, light is worked out here, which a software renderer can afford.
#include "common.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
#ifdef ENTITY
// An ordinary ursina Entity has Panda's attributes in place of ours.
uniform vec4 p3d_ColorScale;
uniform mat4 p3d_TextureMatrix;
uniform mat4 p3d_ModelMatrixInverse;
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;
const vec3 albedo = vec3(1.0);
const vec4 traits = vec4(0.0, 0.0, 0.3, 0.0);  // plain, with a little gloss
#else
attribute vec3 albedo;
attribute vec4 traits;  // finish and part, as numbered in mesh.py; gloss; metal
attribute vec3 skin;  // u, v, and the tile of the atlas
attribute vec3 anchor;
#endif
#include "motion.glsl"
#include "varyings.glsl"
#ifdef GROUND
uniform vec4 patch_area;  // the ground map's corner and 1 / its size
#endif
#ifdef PER_PIXEL
uniform mat4 trans_world_to_clip_of_sun;
uniform vec4 lit_area;
#endif

void main() {
    vec3 point = p3d_Vertex.xyz;
    vec3 normal = p3d_Normal;
    vec3 colour = albedo;
    vec3 eye = p3d_ViewMatrixInverse[3].xyz;
    float glow = step(2.5, traits.x);
    move(point, normal, colour);
    vec4 world = p3d_ModelMatrix * vec4(point, 1.0);
#if defined(FACETED)
    normal = sun_direction;  // only to lift it clear of its own shadow
#elif defined(ENTITY)
    normal = normalize(normal * mat3(p3d_ModelMatrixInverse));  // right however it is stretched
#else
    normal = normalize(mat3(p3d_ModelMatrix) * normal + vec3(0.0, 0.00001, 0.0));
#endif
#ifdef HORIZON
    world.xz = eye.xz + point.xz * sight(eye);
    world.y = point.y * sight(eye) - 3.5;
#endif
    gl_Position = p3d_ViewProjectionMatrix * world;
    float depth = gl_Position.w;
#ifdef GHOST
    // In front of everything, yet still in order among themselves.
    gl_Position.z = gl_Position.w * (0.01 * clamp(depth / viewer[1].y, 0.0, 4.0) - 0.99);
#endif
    lit.a = (depth / sight(eye) - 0.35) / 0.65;
#ifdef HORIZON
    lit.a *= 1.0 - glow;
#endif

#ifdef SKINS
    skin_uv = skin;
#endif
#ifdef ENTITY
    entity_tint = p3d_Color * p3d_ColorScale;
    entity_uv = (p3d_TextureMatrix * vec4(p3d_MultiTexCoord0, 0.0, 1.0)).xy;
#endif
#ifdef FIGURE
    bool on_track = traits.x == 2.0 && abs(p3d_Normal.x) < 0.5;
    tread = on_track ? (point.z + point.y - look[1].x * 0.55) / 2.0 : 0.25;
#endif
#if defined(WALL)
    uv = vec4(skin.xy, dusting.a * step(0.5, normal.y), skin.z);
#elif defined(GROUND)
    uv = vec4(world.xz / 64.0, (vec2(world.x, -world.z) - patch_area.xy) * patch_area.zw);
#elif defined(LAND)
    uv = world.xzxz / 64.0;
#endif
#if defined(WALL) || defined(MODEL)
    colour *= mix(0.66, 1.0, max(clamp(world.y / 8.0, 0.0, 1.0), max(normal.y, glow)));
#endif

#if defined(PER_PIXEL) || defined(ENTITY)
    lit.rgb = colour;
    place = vec4(world.xyz, depth);
    facing = normal;
#endif
#ifdef PER_PIXEL
    finish = vec3(traits.zw, glow);
    vec4 clear_of_itself = world + vec4(normal * (0.25 + 1.6 * lit_area.w), 0.0);
    shadow_uv = (trans_world_to_clip_of_sun * clear_of_itself).xyz * 0.5 + 0.5;
#elif !defined(ENTITY)
  #ifdef WATER
    uv.xy += clock * vec2(0.035, 0.02);
  #endif
    vec3 light = ambient(normal) + sunlight() * max(dot(normal, sun_direction), 0.0);
  #ifdef FIGURE
    vec3 to_eye = normalize(eye - world.xyz);
    light = mix(light, surroundings(reflect(-to_eye, normal)), 0.5 * traits.w);
  #endif
    lit.rgb = colour * mix(sqrt(light), vec3(1.0), glow);
  #if !defined(HAZE_PER_PIXEL) && !defined(TEXTURED)
    lit.rgb = mix(lit.rgb, haze_colour, clamp(lit.a, 0.0, 1.0));
  #endif
#endif
}
