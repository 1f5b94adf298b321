#version 330
// Records what each pixel shows, unlit.

in vec3 position, normal;
flat in vec3 colour, glow;
flat in float paint;

layout(location = 0) out vec4 out_position;  // w: 1 where there is a surface
layout(location = 1) out vec4 out_normal;  // w: the paint's number
layout(location = 2) out vec4 out_colour;
layout(location = 3) out vec4 out_glow;

void main() {
    out_position = vec4(position, 1.0);
    out_normal = vec4(normalize(normal), paint);
    out_colour = vec4(colour, 1.0);
    out_glow = vec4(glow, 1.0);
}
