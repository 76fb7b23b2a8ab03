// The HUD and the menus.
uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec2 texel;
attribute vec4 tint;
varying vec2 uv;
varying vec4 colour;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    uv = texel;
    colour = vec4(tint.rgb * tint.a, tint.a);
}
