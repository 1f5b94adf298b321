// A band of the sky, right across the screen.
in vec2 corner;
in vec4 lower;  // a colour, and its height on the screen
in vec4 upper;

noperspective out vec3 sky;

void main() {
    vec4 here = mix(lower, upper, corner.y);
    sky = here.rgb;
    gl_Position = vec4(corner.x * 2.0 - 1.0, here.a, 0.0, 1.0);
}
