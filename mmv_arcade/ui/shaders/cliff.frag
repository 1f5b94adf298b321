// A cut side of the ground: turf, layers of soil, and water where a river or the sea meets the edge.
uniform sampler2D fields;
uniform sampler2D noise;
uniform vec2 size;
uniform float tile_pixels;
uniform float thickness;

in vec2 world;
flat in vec2 notes;  // x is 0 for the left side, 1 for the right

layout(location = 0) out vec4 day;
layout(location = 1) out vec4 lights;
layout(location = 2) out vec4 nearest;

void main() {
    bool right = notes.x > 0.5;
    float across = world.x / HALF_TILE.x;
    vec2 tile = right ? vec2(size.x, size.x - across) : vec2(size.y + across, size.y);
    float down = (world.y - (tile.x + tile.y) * HALF_TILE.y) / thickness;
    float pixel = 0.6 * HALF_TILE.x / (tile_pixels * thickness);
    vec4 field = texture(fields, tile / size);
    vec4 slow = texture(noise, vec2(across / 40.0, 0.3)) - 0.5, quick = texture(noise, vec2(across / 7.0, 0.7)) - 0.5;

    vec3 colour = hex(0xB98354);
    colour = mix(colour, hex(0xD6A66C), ramp(-pixel, pixel, down - 0.36 + slow.r * 0.2));
    colour = mix(colour, hex(0xA56F4B), ramp(-pixel, pixel, down - 0.52 + slow.g * 0.24));
    colour = mix(colour, hex(0x857067), ramp(-pixel, pixel, down - 0.77 + slow.b * 0.2));
    float stone = texture(noise, vec2(across, down * thickness / HALF_TILE.x) / 7.0).a;
    colour = mix(colour, hex(0xC4B3A0), ramp(0.89, 0.91, stone) * ramp(0.3, 0.4, down) * 0.7);
    colour = mix(colour, hex(0x8A5F40), ramp(pixel, -pixel, down - 0.17 + quick.r * 0.1));
    vec3 turf = mix(hex(0x7DB24C), hex(0xE6CC90), ramp(0.4, 0.6, field.g));
    colour = mix(colour, turf, ramp(pixel, -pixel, down - 0.11 + quick.r * 0.1));

    float wet = wetness(field, texture(noise, tile / 13.0));
    float bed = ramp(SHORE - 0.1, 1.0, wet) * (0.2 + field.b * 0.36 + slow.a * 0.1);
    colour = mix(colour, hex(0xE6D29A), ramp(pixel, -pixel, down - bed - 0.09) * ramp(0.27, 0.32, wet));
    vec3 water = mix(hex(0x52C8DC), hex(0x1F7FBE), ramp(0.0, 0.55, down));
    water = mix(water, hex(0xE8FCFF), ramp(0.02 + pixel, 0.02, down));
    colour = mix(colour, water, ramp(pixel, -pixel, down - bed) * step(SHORE, wet));

    float cover = ramp(1.0 + pixel, 1.0 - pixel, down) * ramp(-pixel, pixel, down);
    day = vec4(colour * (right ? vec3(0.68, 0.68, 0.76) : vec3(0.98)), 1.0) * cover;
    lights = vec4(0.0, 0.0, 0.0, cover);
    nearest = vec4(GROUND_DEPTH, 0.0, 0.0, 1.0) * step(0.5, cover);
}
