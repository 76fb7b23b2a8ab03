uniform sampler2D surface;
varying vec2 uv;
varying vec4 colour;

void main() {
    gl_FragColor = texture2D(surface, uv) * colour;
}
