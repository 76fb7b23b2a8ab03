// The vertex of any solid. One of the KINDS in shading.py is defined, and perhaps PER_PIXEL and
// LAVISH. Without PER_PIXEL, light is worked out here, which a software renderer can afford.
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
// See mesh.py.
attribute vec3 albedo;
attribute vec4 traits;  // x: finish.  y: part.  z: gloss.  w: metal
attribute vec3 skin;    // u, v, and the tile of the atlas
attribute vec3 anchor;
#endif

// The finishes, numbered as in mesh.py.
const float PLAIN = 0.0;
const float PAINT = 1.0;
const float TRACK = 2.0;
const float GLOW = 3.0;

#include "motion.glsl"
#include "varyings.glsl"
#ifdef GROUND
uniform vec4 patch_area;  // xy: the ground map's corner.  zw: 1 / its size
#endif
#ifdef PER_PIXEL
uniform mat4 trans_world_to_clip_of_sun;
uniform vec4 lit_area;  // w: the width of a texel of the shadow map
#endif

const float HAZE_BEGINS = 0.35;  // of the eye's sight
const float HORIZON_SUNK_BY = 3.5;
const float TEXTURE_REPEATS_AFTER = 64.0;
const float BELT_SPEED = 22.5;  // pixels a second, as in conveyors.py
const float TREAD_PITCH = 2.0;
const float BETWEEN_TREADS = 0.25;
const float LIGHT_AT_A_WALLS_FOOT = 0.66;
const float WALL_HEIGHT = 8.0;
const vec2 WATERS_DRIFT = vec2(0.035, 0.02);

void main() {
    vec3 point = p3d_Vertex.xyz;
    vec3 normal = p3d_Normal;
    vec3 colour = albedo;
    vec3 eye = p3d_ViewMatrixInverse[3].xyz;
    float glow = traits.x == GLOW ? 1.0 : 0.0;

    // Where it is.
    move(point, normal, colour);
    vec4 world = p3d_ModelMatrix * vec4(point, 1.0);
#if defined(FACETED)
    normal = sun_direction;  // only to lift it clear of its own shadow
#elif defined(ENTITY)
    normal = normalize(normal * mat3(p3d_ModelMatrixInverse));  // right however it is stretched
#else
    normal = normalize(mat3(p3d_ModelMatrix) * normal + NOT_QUITE_ZERO);
#endif
#ifdef HORIZON
    // It goes along with the eye, and is always just as far away as can be seen.
    world.xz = eye.xz + point.xz * sight(eye);
    world.y = point.y * sight(eye) - HORIZON_SUNK_BY;
#endif
    gl_Position = p3d_ViewProjectionMatrix * world;
    float depth = gl_Position.w;
#ifdef GHOST
    // Ghosts are squeezed into the nearest depths: before everything, yet in order.
    gl_Position.z = gl_Position.w * (0.01 * clamp(depth / focus_distance, 0.0, 4.0) - 0.99);
#endif
    lit.a = (depth / sight(eye) - HAZE_BEGINS) / (1.0 - HAZE_BEGINS);
#ifdef HORIZON
    lit.a *= 1.0 - glow;  // haze covers the hills, but not the sky
#endif

    // Its place in textures.
#ifdef SKINS
    skin_uv = skin;
#endif
#ifdef ENTITY
    entity_tint = p3d_Color * p3d_ColorScale;
    entity_uv = (p3d_TextureMatrix * vec4(p3d_MultiTexCoord0, 0.0, 1.0)).xy;
#endif
#ifdef FIGURE
    bool on_running_face = traits.x == TRACK && abs(p3d_Normal.x) < 0.5;
    tread = on_running_face ? (point.z + point.y - rolled()) / TREAD_PITCH : BETWEEN_TREADS;
#endif
#ifdef DARK
    on_the_field = vec2(world.x, -world.z);
#endif
#ifdef BELT
    belt = vec3(anchor.x - BELT_SPEED * clock, anchor.y, traits.x == TRACK ? 1.0 : 0.0);
#endif
#if defined(WALL)
    float dust_cover = normal.y >= 0.5 ? dusting.a : 0.0;  // only tops gather it
    uv = vec4(skin.xy, dust_cover, skin.z);
#elif defined(GROUND)
    uv.xy = world.xz / TEXTURE_REPEATS_AFTER;
    uv.zw = (vec2(world.x, -world.z) - patch_area.xy) * patch_area.zw;
#elif defined(LAND)
    uv = world.xzxz / TEXTURE_REPEATS_AFTER;
#endif

    // Its colour and light.
#if defined(WALL) || defined(MODEL)
    // Sides darken towards the ground, unless they glow.
    float height = clamp(world.y / WALL_HEIGHT, 0.0, 1.0);
    colour *= mix(LIGHT_AT_A_WALLS_FOOT, 1.0, max(height, max(normal.y, glow)));
#endif
#if defined(PER_PIXEL) || defined(ENTITY)
    lit.rgb = colour;
    place = vec4(world.xyz, depth);
    facing = normal;
#endif
#ifdef PER_PIXEL
    finish = vec3(traits.zw, glow);
    // The shadow map is read a little way out from the face, or the face would shade itself.
    vec4 clear_of_itself = world + vec4(normal * (0.25 + 1.6 * lit_area.w), 0.0);
    shadow_uv = (trans_world_to_clip_of_sun * clear_of_itself).xyz * 0.5 + 0.5;
#elif !defined(ENTITY)
  #ifdef WATER
    uv.xy += clock * WATERS_DRIFT;
  #endif
    vec3 light = open_daylight(normal);
  #ifdef FIGURE
    vec3 from_eye = normalize(world.xyz - eye);
    float metal = traits.w;
    light = mix(light, surroundings(reflect(from_eye, normal)), 0.5 * metal);
  #endif
    lit.rgb = colour * mix(sqrt(light), vec3(1.0), glow);
  #if !defined(HAZE_PER_PIXEL) && !defined(TEXTURED)
    lit.rgb = mix(lit.rgb, haze_colour, clamp(lit.a, 0.0, 1.0));
  #endif
#endif
}
