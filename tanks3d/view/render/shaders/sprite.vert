uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec2 sheet_size;
uniform vec4 viewer[2];
attribute vec4 p3d_Vertex;
attribute vec4 shape;  // width, height, turn, sideways shift
attribute vec4 tint;
attribute vec4 style;  // frame; stance, as in sprites.py; glow; the cameras that do not see it
attribute vec2 corner;
varying vec2 uv;
varying vec4 colour;

const float PUFF = 11.0;  // its frame
const float FULL_SIZE_AT = 40.0;
const float TALLEST = 0.4;  // of the picture's height

void main() {
    vec2 local = corner * shape.xy * 0.5;
    float c = cos(shape.z), s = sin(shape.z);
    vec2 offset = vec2(c * local.x + s * local.y + shape.w, c * local.y - s * local.x);
    float lying = mod(style.y, 2.0);
    vec4 view = p3d_ViewMatrix * (p3d_Vertex + lying * vec4(offset.x, 0.0, offset.y, 0.0));
    // An upright sprite near the lens would blind the player and fill every pixel, so it shrinks.
    float away = -view.z;
    float stops_growing = away / FULL_SIZE_AT;
    float fits = 2.0 * TALLEST * away / (shape.x * p3d_ProjectionMatrix[1][1]);
    float leaves_the_lens = away / shape.x - 0.7;
    float scale = clamp(min(min(stops_growing, fits), leaves_the_lens), 0.0, 1.0);
    view.xy += (1.0 - lying) * scale * offset;
    gl_Position = p3d_ProjectionMatrix * view;
#ifndef LIGHTS
    // Its depth is that of a ball's near side, or the floor would cut a straight edge into it.
    vec4 nearer = p3d_ProjectionMatrix * vec4(view.xy, view.z + (1.0 - lying) * scale * shape.x * 0.3, 1.0);
    if (lying == 0.0 && nearer.w > 0.01) gl_Position.z = max(nearer.z / nearer.w, -0.999) * gl_Position.w;
    if (style.y == 2.0 || style.y == 3.0) gl_Position.z = -0.999 * gl_Position.w;
    if (mod(floor(style.w / viewer[1].x), 2.0) > 0.5) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif

    float row = floor((style.x + 0.5) / sheet_size.x);
    vec2 cell = vec2(style.x - row * sheet_size.x, sheet_size.y - 1.0 - row);
    uv = (cell + 0.5 + corner * 0.485) / sheet_size;
    // Premultiplied, so that smoke and added light can share one draw call.
    colour = vec4(tint.rgb * tint.a, tint.a * (1.0 - style.z));
    if (style.x == PUFF) colour *= 0.45 + 0.55 * smoothstep(70.0, 170.0, away);  // one can see through it
#if defined(LAVISH) && !defined(LIGHTS)
    colour.rgb *= 1.0 + 0.6 * min(style.z * 3.0, 1.0);  // so that it blooms
#endif
}
