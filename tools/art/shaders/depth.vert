#version 330
// The model as one light sees it.

uniform mat3 to_light;
uniform vec3 centre;

in vec3 in_position;

void main() {
    gl_Position = vec4(to_light * (in_position - centre), 1.0);
}
