// A plant sways, and makes way for the camera. WOOD is the field's own trees, which hide tanks.

const vec2 SWAY_RATES = vec2(1.3, 0.9);
const float SWAY = 0.03;  // of its height
const float TREE_HEIGHT = 16.0;
const float ARCH_HEIGHT = 13.0;
const float TRUNKS_SINK_BY = 30.0;

float gap_to_line(vec2 point, vec2 start, vec2 end) {
    vec2 line = end - start;
    float along = clamp(dot(point - start, line) / max(dot(line, line), 0.01), 0.0, 1.0);
    return distance(point, start + line * along);
}

// A plant shrinks to nothing as the eye comes near, so that no camera is ever inside one.
float scale_near_eye(vec3 root, float size, vec3 eye) {
    float over_its_top = max(eye.y - TREE_HEIGHT * size, 0.0);
    float gap = length(vec3(root.xz - eye.xz, over_its_top));
    return smoothstep(9.0, 15.0, gap / max(size, 1.0));
}

// For a camera behind the tank: no trees at the tank, and saplings between it and the eye.
float scale_in_glade(vec3 root, float from_tank, vec3 eye) {
    float from_line_of_sight = gap_to_line(root.xz, rider, mix(rider, eye.xz, 0.45));
    float sapling = 0.5 + 0.5 * smoothstep(14.0, 25.0, from_line_of_sight);
    return smoothstep(9.0, 13.0, from_tank) * sapling;
}

void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {
    vec3 root = vec3(anchor.x, 0.0, anchor.z);
    float size = anchor.y;
    if (size == 0.0) return;  // it is not a plant, but shares a mesh with some

    vec3 eye = p3d_ViewMatrixInverse[3].xyz;
    vec2 phase = clock * SWAY_RATES + root.x * 0.07 + root.z * 0.05;
    point.xz += SWAY * max(point.y, 0.0) * sin(phase);
    float scale = scale_near_eye(root, size, eye);
#ifdef WOOD
    float from_tank = distance(root.xz, rider);
    scale *= mix(1.0, scale_in_glade(root, from_tank, eye), glade);

    // For a camera in the hatch, crowns stay whole and arch over the tank, and trunks sink away.
    float in_crown = smoothstep(2.0, 7.0, point.y);
    float arch = vault * (1.0 - smoothstep(24.0, 46.0, from_tank));
    point.y += ARCH_HEIGHT * arch * in_crown;
    point = root + (point - root) * mix(scale, 1.0, vault);
    bool is_bark = traits.x == PLAIN && albedo.b <= 0.6;  // neither leaf nor snow
    float in_the_way = vault * (1.0 - smoothstep(8.5, 11.5, from_tank));
    if (is_bark) point.y -= TRUNKS_SINK_BY * in_the_way;
#else
    point = root + (point - root) * scale;
#endif
}
