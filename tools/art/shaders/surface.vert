#version 330
// Projects the model into a frame. The frame's top goes to row 0, so pictures read back upright.

uniform vec4 frame;  // left, top, width, height
uniform mat3 to_screen;  // to pixels right, pixels down and depth

in vec3 in_position, in_normal, in_colour, in_glow;
in float in_paint;

out vec3 position, normal;
flat out vec3 colour, glow;
flat out float paint;

void main() {
    position = in_position;
    normal = in_normal;
    colour = in_colour;
    glow = in_glow;
    paint = in_paint;
    vec3 screen = to_screen * in_position;
    gl_Position = vec4((screen.xy - frame.xy) / frame.zw * 2.0 - 1.0, screen.z, 1.0);
}
