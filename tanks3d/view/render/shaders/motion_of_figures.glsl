// A tank or another figure: its paint, and the parts that turn, recoil and lean.

// The figure's state, as figure.py packs it.
uniform vec4 look[3];
#define own_paint look[0].rgb
#define flash look[0].a
#define driven look[1].x
#define recoil look[1].y
#define plates_left look[1].z
#define soot look[1].w
#define pitch_and_roll look[2].xy
#define wound_up look[2].z
#define opened look[2].w

// The parts, numbered as in mesh.py. docs/modding.md says what each does.
const float BARREL = 1.0;
const float PLATE1 = 2.0;
const float PLATE3 = 4.0;
const float TURRET = 5.0;
const float WHEEL = 6.0;
const float LINKS = 7.0;
const float DIPS = 8.0;
const float REARS = 9.0;
const float SHUTTER = 10.0;
const float ROTOR = 11.0;
const float LEG = 12.0;

const vec3 SIDEWAYS = vec3(1.0, 0.0, 0.0);
const float QUARTER_TURN = 1.57;
const float LINK_PITCH = 1.3;
// Radians.
const float DIPS_BY = 0.3;
const float REARS_BY = -0.4;
const float SHUTTER_OPENS_BY = 1.45;
const float ROTOR_TURNS_A_SECOND = 0.9;
const float ROTOR_WINDS_UP_BY = 5.0;

// How far wheels and links seem to have rolled. At their true speed they would only flicker.
float rolled() {
    return driven * 0.55;
}

// A leg's foot goes round in a half circle, in turn with the leg on the other side.
vec2 stride(vec3 point) {
    float phase = rolled() * 0.9 + anchor.z + QUARTER_TURN * sign(anchor.x);
    float towards_foot = 1.0 - point.y / anchor.y;
    return vec2(max(cos(phase), 0.0), sin(phase)) * towards_foot;
}

// For a part that turns about its anchor: the axis in xyz, and the angle in w.
vec4 turn_of(float part) {
    if (part == WHEEL) return vec4(SIDEWAYS, rolled() / anchor.y);
    if (part == DIPS) return vec4(SIDEWAYS, wound_up * DIPS_BY);
    if (part == REARS) return vec4(SIDEWAYS, wound_up * REARS_BY);
    if (part == SHUTTER) {
        vec3 hinge = normalize(vec3(anchor.z, 0.0, -anchor.x));
        return vec4(hinge, opened * SHUTTER_OPENS_BY);
    }
    bool burnt_out = soot > 0.5;
    float idling = burnt_out ? 0.0 : clock * ROTOR_TURNS_A_SECOND;
    return vec4(UP, idling + wound_up * ROTOR_WINDS_UP_BY);
}

// Each link slides along the track by up to its own length, and then starts again.
vec2 slide_of_link(vec3 point) {
    vec2 outward = normalize(point.yz - anchor.yz + vec2(0.0001));
    vec2 along_track = vec2(-outward.y, outward.x);
    return along_track * (fract(rolled() / LINK_PITCH) - 0.5) * LINK_PITCH;
}

// What rides on the tracks recoils, and leans as the tank speeds up and turns.
void move_on_springs(inout vec3 point, float part) {
    if (part == BARREL) {
        // From its own hatch, a gun of the true length would be a mere stub, so it is stretched.
        bool ridden = distance(p3d_ModelMatrix[3].xz, rider) <= 0.5;
        if (ridden) point.z += 0.75 * vault * clamp(point.z - 1.0, 0.0, 5.5);
        point.z -= recoil;
    }
    if (part == BARREL || part == TURRET) point.z -= recoil * 0.3;
    point.y += dot(pitch_and_roll, point.zx) * smoothstep(2.0, 4.5, point.y);
    point.zx -= pitch_and_roll * max(point.y - 4.0, 0.0);
}

void move(inout vec3 point, inout vec3 normal, inout vec3 colour) {
    float part = traits.y;
    if (traits.x == PAINT) colour *= own_paint;
    colour = mix(colour * (1.0 - soot), vec3(1.0), flash);

    if (part == LEG) {
        point.yz += stride(point);
    } else if (part == LINKS) {
        point.yz += slide_of_link(point);
    } else if (part >= WHEEL) {
        vec4 turn = turn_of(part);
        point = anchor + spun(point - anchor, turn.xyz, turn.w);
        normal = spun(normal, turn.xyz, turn.w);
    }
    bool on_the_ground = part == WHEEL || part == LINKS || traits.x == TRACK;
    if (!on_the_ground) move_on_springs(point, part);

    bool shot_off = part <= PLATE3 && part - PLATE1 + 0.5 > plates_left;
    if (shot_off) point = vec3(0.0);
}
