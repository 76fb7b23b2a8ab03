// The horizon at one pixel: hills, and a sky with clouds and stars.
uniform vec4 cloud_colour;  // a: how bright the stars are

const float STAR_CELLS = 260.0;  // to the sky's radius
const float STARLESS_SHARE = 0.992;
const float CLOUDS_DRIFT = 0.012;
const float CLOUDS_REPEAT_AFTER = 9.0;

// Three numbers from 0 to 1 that seem random, but are always the same for this cell.
vec3 scrambled(vec3 cell) {
    const mat3 MIXING = mat3(12.9, 78.2, 37.7, 39.3, 11.1, 83.1, 73.1, 52.2, 9.1);
    return fract(sin(cell * MIXING) * 437.5);
}

float starlight(vec3 way) {
    vec3 dice = scrambled(floor(way * STAR_CELLS));
    float brightness = dice.x < STARLESS_SHARE ? 0.0 : 1.6 * dice.y;
    float off_middle = length(fract(way * STAR_CELLS) - 0.5);
    float above_haze = smoothstep(0.03, 0.2, way.y);
    return brightness * (1.0 - smoothstep(0.1, 0.5, off_middle)) * above_haze;
}

// rgb: the colour of the cloud that way.  a: how much of the sky it covers.
vec4 cloud(vec3 way) {
    vec2 overhead = way.xz / (way.y + 0.16) + clock * CLOUDS_DRIFT;
    vec3 billows = noise(overhead, CLOUDS_REPEAT_AFTER);
    float thickness = billows.r + 0.35 * billows.g + 0.12 * billows.b;
    float underside = smoothstep(0.1, 0.3, noise(overhead * 1.03, CLOUDS_REPEAT_AFTER).r);
    float above_haze = smoothstep(0.02, 0.14, way.y);
    float cover = 0.9 * smoothstep(0.07, 0.15, thickness) * above_haze;
    return vec4(cloud_colour.rgb * (1.0 - 0.1 * underside), cover);
}

// In the horizon's mesh, the sky is what glows, and the part of it that has weather is glossy.
vec3 horizon_colour(vec3 way) {
    vec3 sky = lit.rgb;
    if (finish.x > 0.5) {
        vec4 cloud_here = cloud(way);
        sky = mix(sky + cloud_colour.a * starlight(way), cloud_here.rgb, cloud_here.a);
    }
    vec3 hills = lit.rgb * sqrt(sky_light + sun_colour * sun_direction.y);
    return mix(hills, sky, finish.z);
}
