// Shared by both stages of every solid. One world unit is one game pixel.
// Colours are as the screen shows them; light is linear, and so is a colour squared.
uniform vec3 sun_direction;
uniform vec3 sun_colour;
uniform vec3 sky_light;
uniform vec3 bounce_light;
uniform vec3 haze_colour;
uniform vec4 dusting;  // rgb: snow, moss or sand.  a: how much of a top it covers
uniform float clock;   // seconds

// The camera's pose, as viewer.py packs it.
uniform vec4 viewer[2];
#define rider viewer[0].xy
#define glade viewer[0].z
#define vault viewer[0].w
#define focus_distance viewer[1].y
#define soft_focus viewer[1].z

#if defined(FLOOR) || defined(ICE) || defined(WATER)
#define GROUND
#endif
#if defined(GROUND) || defined(WALL) || defined(LAND)
#define TEXTURED
#endif
// Small faces can take their haze per vertex, which is cheaper. Terrain needs none on a small
// field, nor from far above.
#if (defined(TEXTURED) && !defined(NO_HAZE)) || defined(HORIZON) || defined(ENTITY)
#define HAZE_PER_PIXEL
#endif

const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 NOT_QUITE_ZERO = vec3(0.0, 0.00001, 0.0);  // added so that `normalize` cannot fail

// Figures get at least this much light, so that they stand out on every side, and at night.
const vec3 FIGURES_LEAST_AMBIENT = vec3(0.52, 0.46, 0.46);
const vec3 FIGURES_LEAST_SUN = vec3(0.62, 0.62, 0.66);

// How far the eye sees before haze swallows things. `poses.sight` must agree.
float sight(vec3 eye) {
    return 520.0 + 6.0 * eye.y;
}

// The light of the sky and the ground. Tops get most, and faces turned south a little more.
vec3 ambient(vec3 normal) {
    float share_of_sky = 0.6 + 0.4 * normal.y;
    vec3 light = mix(bounce_light, sky_light, share_of_sky) * (1.0 - 0.12 * normal.z);
#ifdef FIGURE
    light = max(light, FIGURES_LEAST_AMBIENT);
#endif
    return light;
}

vec3 sunlight() {
#ifdef FIGURE
    return max(sun_colour, FIGURES_LEAST_SUN);
#else
    return sun_colour;
#endif
}

// The light on a matte face that nothing shades.
vec3 open_daylight(vec3 normal) {
    return ambient(normal) + sunlight() * max(dot(normal, sun_direction), 0.0);
}

// What a polished thing mirrors, roughly: bright sky, a brighter horizon, and dark ground.
vec3 surroundings(vec3 way) {
    vec3 ground = ambient(-sun_direction) * 0.6;
    vec3 sky = (ambient(UP) + sun_colour * 0.45) * (1.25 - 0.5 * way.y);
    float towards_sun = max(dot(way, sun_direction), 0.0);
    vec3 glare = sun_colour * 0.7 * towards_sun * towards_sun * towards_sun;
    return mix(ground, sky, smoothstep(-0.25, 0.15, way.y)) + glare;
}

// The sun's own reflection, which is smaller and brighter the glossier the surface is.
float highlight(vec3 normal, vec3 to_eye, float gloss) {
    float alignment = max(dot(normal, normalize(sun_direction + to_eye)), 0.001);
    float sharpness = 6.0 + 110.0 * gloss * gloss;
    return pow(alignment, sharpness) * gloss * gloss;
}
