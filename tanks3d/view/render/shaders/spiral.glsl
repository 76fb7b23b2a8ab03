// Points spread evenly over a disc of radius 1, like a sunflower's seeds, for blurring.
const float GOLDEN_ANGLE = 2.4;

float spiral_radius(int tap, int taps) {
    return sqrt((float(tap) + 0.5) / float(taps));
}

vec2 spiral_point(int tap, int taps) {
    float angle = GOLDEN_ANGLE * float(tap);
    return vec2(cos(angle), sin(angle)) * spiral_radius(tap, taps);
}
