// How the vertices of things that move are moved.

vec3 spun(vec3 point, vec3 axis, float angle) {
    return point * cos(angle) + cross(axis, point) * sin(angle)
        + axis * dot(axis, point) * (1.0 - cos(angle));
}

#ifdef FIGURE
uniform vec4 look[3];  // paint, flash; distance driven, recoil, plates left, soot;
                       // pitch, roll, wound up, open

const float LINK_PITCH = 1.3;

void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {
    float part = traits.y;
    float driven = look[1].x * 0.55;  // at their true speed, links and wheels would only flicker
    if (traits.x == 1.0) colour *= look[0].rgb;
    colour = mix(colour * (1.0 - look[1].w), vec3(1.0), look[0].a);
    if (part == 12.0) {
        float stride = driven * 0.9 + anchor.z + 1.57 * sign(anchor.x);
        point.yz += vec2(max(cos(stride), 0.0), sin(stride)) * (1.0 - point.y / anchor.y);
    } else if (part > 7.5) {
        vec3 axis = vec3(1.0, 0.0, 0.0);
        float angle = look[2].z * (part == 8.0 ? 0.3 : -0.4);
        if (part == 10.0) {
            axis = normalize(vec3(anchor.z, 0.0, -anchor.x));
            angle = 1.45 * look[2].w;
        } else if (part == 11.0) {
            axis = vec3(0.0, 1.0, 0.0);
            angle = 0.9 * clock * step(look[1].w, 0.5) + 5.0 * look[2].z;  // a burnt-out one is still
        }
        point = anchor + spun(point - anchor, axis, angle);
        normal = spun(normal, axis, angle);
    }
    if (part == 6.0) {
        point = anchor + spun(point - anchor, vec3(1.0, 0.0, 0.0), driven / anchor.y);
        normal = spun(normal, vec3(1.0, 0.0, 0.0), driven / anchor.y);
    } else if (part == 7.0) {
        vec2 outward = normalize(point.yz - anchor.yz + vec2(0.0001));
        point.yz += vec2(-outward.y, outward.x) * (fract(driven / LINK_PITCH) - 0.5) * LINK_PITCH;
    } else if (traits.x != 2.0) {
        // From its own hatch, a gun of the true length would be a mere stub.
        float ridden = viewer[0].w * step(distance(p3d_ModelMatrix[3].xz, viewer[0].xy), 0.5);
        if (part == 1.0) point.z += 0.75 * ridden * clamp(point.z - 1.0, 0.0, 5.5) - look[1].y;
        if (part == 1.0 || part == 5.0) point.z -= look[1].y * 0.3;
        point.y += dot(look[2].xy, point.zx) * smoothstep(2.0, 4.5, point.y);
        point.zx -= look[2].xy * max(point.y - 4.0, 0.0);
    }
    if (part < 4.5 && part > 1.5 + look[1].z) point = vec3(0.0);
}

#elif defined(WOOD) || defined(PLANT)
float gap_to_line(vec2 point, vec2 start, vec2 end) {
    vec2 line = end - start;
    float along = clamp(dot(point - start, line) / max(dot(line, line), 0.01), 0.0, 1.0);
    return distance(point, start + line * along);
}

void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {
    if (anchor.y == 0.0) return;
    vec3 eye = p3d_ViewMatrixInverse[3].xyz;
    vec2 phase = clock * vec2(1.3, 0.9) + anchor.x * 0.07 + anchor.z * 0.05;
    point.xz += 0.03 * max(point.y, 0.0) * sin(phase);
    vec3 root = vec3(anchor.x, 0.0, anchor.z);
    // No camera is ever inside a tree.
    float size = smoothstep(9.0, 15.0, length(vec3(root.xz - eye.xz, max(eye.y - 16.0 * anchor.y, 0.0))) / max(anchor.y, 1.0));
  #ifdef WOOD
    float from_tank = distance(root.xz, viewer[0].xy);
    float bark = step(traits.x, 0.5) * step(albedo.b, 0.6);  // neither leaf nor snow
    float crown = smoothstep(2.0, 7.0, point.y);
    // Seen from behind, trees shrink to saplings around the tank; from the hatch, they arch over it.
    float behind = gap_to_line(root.xz, viewer[0].xy, mix(viewer[0].xy, eye.xz, 0.45));
    size *= 1.0 - viewer[0].z * (1.0 - smoothstep(9.0, 13.0, from_tank) * (0.5 + 0.5 * smoothstep(14.0, 25.0, behind)));
    float arch = viewer[0].w * (1.0 - smoothstep(24.0, 46.0, from_tank));
    point.y += 13.0 * arch * crown;
    // There the crowns stay whole, and the trunks in the tank's way sink into the ground.
    float in_the_way = viewer[0].w * (1.0 - smoothstep(8.5, 11.5, from_tank)) * bark;
    point = root + (point - root) * mix(size, 1.0, viewer[0].w);
    point.y -= 30.0 * in_the_way;
  #else
    point = root + (point - root) * size;
  #endif
}

#elif defined(SHARDS)
attribute vec4 launch;  // velocity, and when it was thrown
attribute vec4 flight;  // life, gravity, spin, and the height at which it comes to rest

void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {
    float age = clock - launch.w;
    float spent = clamp(age / flight.x, 0.0, 1.0);
    float size = step(0.0, age) * min(4.0 * (1.0 - spent), 1.0);
    float flown;
    vec3 middle = anchor;
    if (flight.y > 0.0) {
        // It flies, hops once and lies still.
        float impact = sqrt(launch.y * launch.y + 2.0 * flight.y * max(anchor.y - flight.w, 0.0));
        float landing = (launch.y + impact) / flight.y;
        float hop = clamp(age - landing, 0.0, 0.7 * impact / flight.y);
        float fall = min(age, landing);
        flown = fall + 0.5 * hop;
        middle.xz += launch.xz * flown;
        middle.y += fall * (launch.y - 0.5 * flight.y * fall) + hop * (0.35 * impact - 0.5 * flight.y * hop);
    } else {
        // Fire swells, cools from white through its own colour to soot, and dwindles.
        float eased = 1.0 - (1.0 - spent) * (1.0 - spent) * (1.0 - spent);
        flown = eased * flight.x;
        middle += launch.xyz * vec3(flown * 0.5, age, flown * 0.5);
        size *= (0.35 + 0.65 * min(spent * 5.0, 1.0)) * (1.0 - spent * spent * 0.7);
        vec3 to_eye = normalize(p3d_ViewMatrixInverse[3].xyz - middle);
        float heat = 0.9 - 1.15 * spent + 0.7 * (dot(normal, to_eye) - 0.75);
        colour = mix(vec3(0.2, 0.15, 0.16), colour * vec3(0.8, 0.45, 0.4), smoothstep(-0.2, 0.1, heat));
        colour = mix(colour, albedo, smoothstep(0.1, 0.45, heat));
        colour = mix(colour, vec3(1.0, 0.86, 0.4), smoothstep(0.45, 0.95, heat));
    }
    vec3 axis = normalize(vec3(launch.z, 0.3 * launch.x + 1.0, -launch.x));
    point = middle + spun(point, axis, flight.z * flown) * size;
    normal = spun(normal, axis, flight.z * flown);
}

#else
void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {}
#endif
