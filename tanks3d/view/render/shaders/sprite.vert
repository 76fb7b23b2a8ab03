// One corner of a sprite; see sprites.py. With LIGHTS, the sprite is drawn into the glow map.
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec2 sheet_size;  // in frames
uniform vec4 viewer[2];
attribute vec4 p3d_Vertex;  // the sprite's middle
attribute vec4 shape;       // width, height, turn, sideways shift
attribute vec4 tint;
attribute vec4 style;       // frame, stance, glow, the bits of the cameras that do not see it
attribute vec2 corner;      // -1 or 1 each way
varying vec2 uv;
varying vec4 colour;

// As in sprite_sheet.py and sprites.py.
const float PUFF = 11.0;
const float UPRIGHT_ON_TOP = 2.0;
const float LYING_ON_TOP = 3.0;

const float FULL_SIZE_FROM = 40.0;  // away from the eye
const float TALLEST = 0.4;          // of the picture's height
const float NEAREST_DEPTH = -0.999;
const vec4 OUT_OF_VIEW = vec4(2.0, 2.0, 2.0, 1.0);
const float HALF_FRAME = 0.485;  // just short of its edge, so that the next frame does not bleed in

vec2 offset_from_middle() {
    vec2 unturned = corner * shape.xy * 0.5;
    float cosine = cos(shape.z);
    float sine = sin(shape.z);
    float across = cosine * unturned.x + sine * unturned.y;
    float up = cosine * unturned.y - sine * unturned.x;
    return vec2(across + shape.w, up);
}

// An upright sprite near the lens would blind the player and fill every pixel, so it shrinks.
float scale_near_lens(float away) {
    float stops_growing = away / FULL_SIZE_FROM;
    float fits = 2.0 * TALLEST * away / (shape.x * p3d_ProjectionMatrix[1][1]);
    float leaves_the_lens = away / shape.x - 0.7;
    return clamp(min(min(stops_growing, fits), leaves_the_lens), 0.0, 1.0);
}

vec2 place_in_sheet(float frame) {
    float row = floor((frame + 0.5) / sheet_size.x);
    vec2 cell = vec2(frame - row * sheet_size.x, sheet_size.y - 1.0 - row);
    return (cell + 0.5 + corner * HALF_FRAME) / sheet_size;
}

void main() {
    float frame = style.x;
    float stance = style.y;
    float glow = style.z;
    bool upright = mod(stance, 2.0) == 0.0;

    vec2 offset = offset_from_middle();
    vec4 world = p3d_Vertex;
    if (!upright) world.xz += offset;
    vec4 view = p3d_ViewMatrix * world;
    float away = -view.z;
    float scale = scale_near_lens(away);
    if (upright) view.xy += scale * offset;
    gl_Position = p3d_ProjectionMatrix * view;

#ifndef LIGHTS
    // Its depth is that of a ball's near side, or the floor would cut a straight edge into it.
    vec4 near_side = p3d_ProjectionMatrix * vec4(view.xy, view.z + scale * shape.x * 0.3, 1.0);
    if (upright && near_side.w > 0.01) {
        gl_Position.z = max(near_side.z / near_side.w, NEAREST_DEPTH) * gl_Position.w;
    }
    if (stance == UPRIGHT_ON_TOP || stance == LYING_ON_TOP) {
        gl_Position.z = NEAREST_DEPTH * gl_Position.w;
    }
    float camera_bit = viewer[1].x;
    bool unseen = mod(floor(style.w / camera_bit), 2.0) > 0.5;  // GLSL 120 has no bitwise and
    if (unseen) gl_Position = OUT_OF_VIEW;
#endif

    uv = place_in_sheet(frame);
    // Premultiplied, so that smoke and added light can share one draw call.
    colour = vec4(tint.rgb * tint.a, tint.a * (1.0 - glow));
    if (frame == PUFF) {
        colour *= 0.45 + 0.55 * smoothstep(70.0, 170.0, away);  // one can see through nearby smoke
    }
#if defined(LAVISH) && !defined(LIGHTS)
    colour.rgb *= 1.0 + 0.6 * min(glow * 3.0, 1.0);  // so that it blooms
#endif
}
