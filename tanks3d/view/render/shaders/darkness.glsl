// The darkness of a dark stage. games/darkness.py draws its map.
#ifdef DARK
uniform sampler2D darkness_map;
uniform vec2 darkness_size;  // the field's, which the map covers
uniform vec3 gloom;          // what is left of a colour beyond the field
const vec3 MOONLIGHT = vec3(0.15, 0.19, 0.36);  // as in diorama.py
const float SPILL = 20.0;                      // how far light reaches beyond the field

vec3 darkened(vec3 colour) {
    vec2 beyond = abs(on_the_field - darkness_size / 2.0) - darkness_size / 2.0;
    float outside = smoothstep(0.0, SPILL, max(beyond.x, beyond.y));
    float dark = texture2D(darkness_map, on_the_field / darkness_size).a;
    return colour * mix(mix(vec3(1.0), MOONLIGHT, dark), gloom, outside);
}
#else
vec3 darkened(vec3 colour) {
    return colour;
}
#endif
