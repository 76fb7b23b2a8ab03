// `move`, which puts a vertex where it is at this moment, for each kind of solid that moves.

// The point turned about an axis through the origin.
vec3 spun(vec3 point, vec3 axis, float angle) {
    vec3 along_axis = axis * dot(axis, point);
    return point * cos(angle) + cross(axis, point) * sin(angle) + along_axis * (1.0 - cos(angle));
}

#if defined(FIGURE)
#include "motion_of_figures.glsl"
#elif defined(WOOD) || defined(PLANT)
#include "motion_of_plants.glsl"
#elif defined(SHARDS)
#include "motion_of_shards.glsl"
#else
void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {}
#endif
