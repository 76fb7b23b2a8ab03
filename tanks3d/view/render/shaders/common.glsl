// Put before every shader of the 3D scene. One world unit is one game pixel.
uniform vec3 sun_direction;
uniform vec3 sun_colour;
uniform vec3 sky_light;
uniform vec3 haze_colour;
uniform float clock;

// Small plain faces can take their haze per vertex, which is cheaper, and terrain needs none
// on a field that is too small for haze to reach across.
#if (defined(TEXTURED) && !defined(NEAR)) || defined(HORIZON) || defined(HIGH)
#define HAZE_PER_PIXEL
#endif

// How far the eye sees before haze swallows things. `poses.sight` must agree.
float sight(vec3 eye) { return 520.0 + 6.0 * eye.y; }
