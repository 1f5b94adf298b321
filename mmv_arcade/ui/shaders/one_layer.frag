// A static sprite that belongs in only one layer: a shadow, or light. It costs about half of still.frag.
uniform sampler2D sprites;

in vec2 uv;
flat in vec4 colour;

out vec4 pixel;

void main() {
    pixel = texture(sprites, uv, -0.25) * colour;
}
