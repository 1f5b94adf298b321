// A sprite drawn over the still layers, except where something in them stands in front of it.
const int GREY = 1, RED = 2, LIGHT = 3;

uniform sampler2D sprites;
uniform sampler2D nearest;
uniform vec4 wrapping;
uniform vec3 ambient;

in vec2 uv;
flat in vec4 colour;
flat in float depth;
flat in int look;

out vec4 pixel;

void main() {
    pixel = texture(sprites, uv, -0.25);
    pixel = (look == GREY ? greyed(pixel) : look == RED ? reddened(pixel) : pixel) * colour;
    pixel.rgb *= look == LIGHT ? vec3(1.0) : ambient;
    pixel *= step(texture(nearest, gl_FragCoord.xy * wrapping.xy + wrapping.zw).r, depth);
}
