// Stretches the finished 3D picture over the window, when it was drawn at a lower resolution.
uniform sampler2D source;
varying vec2 uv;

void main() {
    gl_FragColor = vec4(texture2D(source, uv).rgb, 1.0);
}
