// Plain colour, which costs a software renderer half of what a textured quad does.
varying vec4 colour;

void main() {
    gl_FragColor = colour;
}
