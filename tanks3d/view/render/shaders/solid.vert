// Everything opaque. Light is worked out per vertex, which a software renderer can afford.
// One of MODEL, TANK, TREES, BRICK, FLOOR, WATER, LAND or HORIZON is defined, and perhaps HIGH.
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec3 albedo;
attribute vec2 traits;  // x: plain 0, paint 1, track 2, glow 3.  y: body 0, barrel 1, plates 2...

#ifdef SKINS
attribute vec3 skin;  // u, v, and the tile of the atlas
varying vec3 skin_uv;
#endif
#ifdef TANK
uniform vec4 look[2];  // paint and flash; distance driven, recoil, plates left, soot
varying float tread;
#endif
#ifdef BRICK
uniform float courses;  // how much thinner bricks are on the sides of a wall than on top
#endif
#ifdef TEXTURED
uniform vec4 patch_area;  // the light map's corner and 1 / its size
varying vec4 uv;
#endif
#ifdef HIGH
uniform mat4 trans_world_to_clip_of_sun;
varying vec3 sunlit;
varying vec3 shadow_uv;
#endif
varying vec4 lit;  // a: haze

void main() {
    vec4 vertex = p3d_Vertex;
    vec3 colour = albedo;
    vec3 eye = p3d_ViewMatrixInverse[3].xyz;
#ifdef SKINS
    skin_uv = skin;
#endif
    float glow = step(2.5, traits.x);
#ifdef TANK
    if (traits.x == 1.0) colour *= look[0].rgb * (1.0 - look[1].w);
    if (traits.y == 1.0) vertex.z -= look[1].y;
    if (traits.y > 1.5 + look[1].z) vertex.xyz = vec3(0.0);
    colour = mix(colour, vec3(1.0), look[0].a);
    bool on_track = traits.x == 2.0 && abs(p3d_Normal.x) < 0.5;
    tread = on_track ? (vertex.z + vertex.y - look[1].x) / 2.6 : 0.25;
#endif
    vec4 world = p3d_ModelMatrix * vertex;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * p3d_Normal);
#ifdef TREES
    world.xz += 0.035 * world.y * sin(clock * vec2(1.3, 0.9) + world.x * 0.09 + world.z * 0.06);
#endif
#ifdef HORIZON
    world.xz = eye.xz + vertex.xz * sight(eye);
    world.y = vertex.y * sight(eye) - 3.5;
#endif
    gl_Position = p3d_ViewProjectionMatrix * world;

    // The sky lights tops most, and a little more the faces turned to the default camera.
    vec3 ambient = sky_light * (0.86 + 0.14 * normal.y - 0.2 * normal.z);
    vec3 direct = sun_colour * max(dot(normal, sun_direction), 0.0);
#if defined(BRICK) || defined(TREES) || defined(MODEL)
    colour *= mix(0.74, 1.0, max(clamp(world.y / 6.0, 0.0, 1.0), normal.y));
#endif
#ifdef TANK
    ambient = max(ambient, 0.62);  // tanks must stand out from every side, and at night
#endif
    ambient = mix(ambient, vec3(1.0), glow);
    direct *= 1.0 - glow;
    lit.a = (gl_Position.w / sight(eye) - 0.35) / 0.65;
#ifdef HORIZON
    lit.a *= 1.0 - glow;
#endif

#if defined(BRICK)
    vec2 on_wall = vec2(abs(normal.x) > 0.5 ? world.z : world.x, world.y * courses);
    uv = (normal.y > 0.3 ? world.xz : on_wall).xyxy / 32.0;
#elif defined(TEXTURED)
    uv = vec4(world.xz / 64.0, (vec2(world.x, -world.z) - patch_area.xy) * patch_area.zw);
#endif
#ifdef WATER
    uv.xy += clock * vec2(0.035, 0.02);
#endif

#if defined(FLOOR) || defined(WATER)
    lit.rgb = colour;  // their light comes from the light map
#elif defined(HIGH)
    lit.rgb = colour * ambient;
#else
    lit.rgb = colour * (ambient + direct);
#endif
#if !defined(HAZE_PER_PIXEL) && !defined(TEXTURED)
    lit.rgb = mix(lit.rgb, haze_colour, clamp(lit.a, 0.0, 1.0));
#endif
#ifdef HIGH
    sunlit = colour * direct;
    shadow_uv = (trans_world_to_clip_of_sun * (world + vec4(normal * 0.45, 0.0))).xyz * 0.5 + 0.5;
#endif
}
