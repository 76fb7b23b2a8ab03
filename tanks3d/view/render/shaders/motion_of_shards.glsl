// A shard of a wall or a tank, or a ball of fire. It starts from its anchor.
attribute vec4 launch;  // xyz: its velocity.  w: when it was thrown
attribute vec4 flight;
#define lifetime flight.x
#define gravity flight.y  // none for fire
#define spin flight.z
#define resting_height flight.w

const float BOUNCE = 0.35;  // of the speed at which it lands
const float SPEED_AFTER_LANDING = 0.5;
const vec3 SOOT = vec3(0.2, 0.15, 0.16);
const vec3 EMBER_TINT = vec3(0.8, 0.45, 0.4);
const vec3 HOTTEST = vec3(1.0, 0.86, 0.4);

// A shard flies, hops once and lies still. `travel` is in seconds at its first speed.
vec3 middle_of_shard(float age, out float travel) {
    float drop = max(anchor.y - resting_height, 0.0);
    float landing_speed = sqrt(launch.y * launch.y + 2.0 * gravity * drop);
    float lands_at = (launch.y + landing_speed) / gravity;
    float hop_speed = BOUNCE * landing_speed;
    float flown = min(age, lands_at);
    float hopped = clamp(age - lands_at, 0.0, 2.0 * hop_speed / gravity);
    travel = flown + SPEED_AFTER_LANDING * hopped;

    vec3 middle = anchor;
    middle.xz += launch.xz * travel;
    middle.y += flown * (launch.y - 0.5 * gravity * flown);
    middle.y += hopped * (hop_speed - 0.5 * gravity * hopped);
    return middle;
}

// Fire cools from yellow through its own colour to soot, and is hottest where it faces the eye.
vec3 colour_of_fire(float spent, float facing_eye) {
    float heat = 0.9 - 1.15 * spent + 0.7 * (facing_eye - 0.75);
    vec3 colour = mix(SOOT, albedo * EMBER_TINT, smoothstep(-0.2, 0.1, heat));
    colour = mix(colour, albedo, smoothstep(0.1, 0.45, heat));
    return mix(colour, HOTTEST, smoothstep(0.45, 0.95, heat));
}

void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {
    float age = clock - launch.w;
    float spent = clamp(age / lifetime, 0.0, 1.0);
    float left = 1.0 - spent;
    float size = age < 0.0 ? 0.0 : min(4.0 * left, 1.0);  // it dwindles in its last quarter
    float travel;
    vec3 middle;
    if (gravity > 0.0) {
        middle = middle_of_shard(age, travel);
    } else {
        // Fire rises steadily, spreads ever more slowly, and swells before it shrinks.
        travel = (1.0 - left * left * left) * lifetime;
        middle = anchor + launch.xyz * vec3(travel * 0.5, age, travel * 0.5);
        float swelling = 0.35 + 0.65 * min(spent * 5.0, 1.0);
        float shrinking = 1.0 - 0.7 * spent * spent;
        size *= swelling * shrinking;
        vec3 to_eye = normalize(p3d_ViewMatrixInverse[3].xyz - middle);
        colour = colour_of_fire(spent, dot(normal, to_eye));
    }
    vec3 axis = normalize(vec3(launch.z, 0.3 * launch.x + 1.0, -launch.x));  // it tumbles forwards
    point = middle + spun(point, axis, spin * travel) * size;
    normal = spun(normal, axis, spin * travel);
}
