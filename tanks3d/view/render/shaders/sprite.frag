// A sprite, or a textured quad of the interface. Both colours have their alpha multiplied in.
uniform sampler2D surface;
varying vec2 uv;
varying vec4 colour;

void main() {
    gl_FragColor = texture2D(surface, uv) * colour;
}
