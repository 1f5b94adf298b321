// A sprite drawn over the static layers, except where something in them stands in front of it.
uniform sampler2D sprites;
uniform sampler2D nearest;

in vec2 uv;
in vec2 behind;
flat in vec4 colour;
flat in float depth;
flat in int look;

out vec4 pixel;

void main() {
    pixel = texture(sprites, uv, -0.25);
#ifdef RECOLOURED
    pixel = look == GREY ? greyed(pixel) : look == RED ? reddened(pixel) : pixel;
#endif
    pixel *= colour * step(texture(nearest, behind).r, depth);
}
