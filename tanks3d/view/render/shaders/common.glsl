// Shared by both stages of every solid. One world unit is one game pixel.
// Colours are as the screen shows them; light is linear, and so is a colour squared.
uniform vec3 sun_direction;
uniform vec3 sun_colour;
uniform vec3 sky_light;
uniform vec3 bounce_light;
uniform vec3 haze_colour;
uniform vec4 dusting;  // snow, moss or sand, and how much of a top it covers
uniform float clock;
// The x and z of the tank that the camera rides, and how far trees shrink from it and arch over it.
// Then the camera's bit, the distance that is in focus, and how soft the rest is.
uniform vec4 viewer[2];

#if defined(FLOOR) || defined(ICE) || defined(WATER)
#define GROUND
#endif
#if defined(GROUND) || defined(WALL) || defined(LAND)
#define TEXTURED
#endif
// Small faces can take their haze per vertex, which is cheaper, and terrain needs none
// on a field that is too small for haze to reach across.
#if (defined(TEXTURED) && !defined(SMALL_FIELD)) || defined(HORIZON) || defined(ENTITY)
#define HAZE_PER_PIXEL
#endif

// How far the eye sees before haze swallows things. `poses.sight` must agree.
float sight(vec3 eye) { return 520.0 + 6.0 * eye.y; }

// The sky lights tops most, and a little more the faces turned to the default camera.
vec3 ambient(vec3 normal) {
    vec3 light = mix(bounce_light, sky_light, 0.6 + 0.4 * normal.y) * (1.0 - 0.12 * normal.z);
#ifdef FIGURE
    light = max(light, vec3(0.52, 0.46, 0.46));  // they must stand out on every side, and at night
#endif
    return light;
}

vec3 sunlight() {
#ifdef FIGURE
    return max(sun_colour, vec3(0.62, 0.62, 0.66));
#else
    return sun_colour;
#endif
}

// What a polished thing mirrors, roughly: bright sky, a brighter horizon, and dark ground.
vec3 surroundings(vec3 way) {
    vec3 above = ambient(vec3(0.0, 1.0, 0.0)) + sun_colour * 0.45;
    float towards_sun = max(dot(way, sun_direction), 0.0);
    return mix(ambient(-sun_direction) * 0.6, above * (1.25 - 0.5 * way.y), smoothstep(-0.25, 0.15, way.y))
        + sun_colour * 0.7 * towards_sun * towards_sun * towards_sun;
}

float highlight(vec3 normal, vec3 to_eye, float gloss) {
    float facing = max(dot(normal, normalize(sun_direction + to_eye)), 0.001);
    return pow(facing, 6.0 + 110.0 * gloss * gloss) * gloss * gloss;
}
