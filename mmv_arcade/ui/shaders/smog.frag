// Smog: the smoke map, broken up by noise that drifts east.
uniform sampler2D smoke;  // as it was, and as it is
uniform sampler2D noise;

in vec2 on_map, in_noise;
flat in vec3 colour;
flat in float share;

out vec4 pixel;

void main() {
    vec2 amounts = texture(smoke, on_map).rg;
    float wisp = texture(noise, in_noise).r;
    pixel = vec4(colour, 1.0) * mix(amounts.x, amounts.y, share) * (0.26 + 0.46 * wisp);
}
