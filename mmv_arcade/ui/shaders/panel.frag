// A rounded box of one colour. Large ones are drawn with this, which is far cheaper for having no textures.
in vec2 offset;
flat in vec2 half_size;
flat in vec4 colour;
flat in vec4 style;

out vec4 pixel;

void main() {
    pixel = colour * box_cover(offset, half_size, style.x, style.y);
}
