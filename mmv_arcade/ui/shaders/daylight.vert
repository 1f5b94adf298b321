in vec2 in_vert;

out float height;

void main() {
    height = in_vert.y;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
