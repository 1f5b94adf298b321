#version 330
// Put before every shader. Colours are premultiplied by their alpha throughout.

const vec2 HALF_TILE = vec2(64.0, 32.0);
const float GROUND_DEPTH = 1.0, IN_FRONT = 1e6;
const int GREY = 1, RED = 2, LIGHT = 3;  // the values of Shading

vec3 hex(int code) {
    return vec3(code >> 16, (code >> 8) & 255, code & 255) / 255.0;
}

// Unlike smoothstep, this may run downward.
float ramp(float from, float to, float value) {
    float share = clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

float lightness(vec3 colour) {
    return dot(colour, vec3(0.3, 0.59, 0.11));
}

vec4 greyed(vec4 colour) {
    return vec4(lightness(colour.rgb) * 0.72 + hex(0x16191F) * colour.a, colour.a);
}

vec4 reddened(vec4 colour) {
    float light = lightness(colour.rgb) / max(colour.a, 0.001);
    vec3 red = mix(hex(0x540E1E), hex(0xD03030), ramp(0.1, 0.62, light));
    return vec4(mix(red, hex(0xFF8C72), ramp(0.6, 1.0, light)) * colour.a, colour.a);
}

// The world has a tile's top corner at (0, 0), and is measured in pixels at zoom 1.
vec2 tile_at(vec2 world) {
    vec2 steps = world / HALF_TILE;
    return vec2(steps.y + steps.x, steps.y - steps.x) / 2.0;
}

// Water's share of the ground about a point, roughened so that no shore is a ruled line.
float wetness(vec4 field, vec4 grain) {
    return field.r + (grain.r - 0.5) * 0.16 * (1.0 - abs(field.r * 2.0 - 1.0));
}

const float SHORE = 0.6;

float box_cover(vec2 offset, vec2 half_size, float radius, float blur) {
    vec2 beyond = abs(offset) - half_size + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return ramp(blur + 0.5, -blur - 0.5, outside);
}

// Green things turn with the season. x: how far into autumn. y: how deep in snow.
vec3 in_season(vec3 colour, vec2 season, float leaves) {
    float green = ramp(0.02, 0.12, colour.g - max(colour.r, colour.b)), light = lightness(colour);
    colour = mix(colour, light * mix(vec3(1.12, 1.02, 0.5), vec3(1.5, 0.92, 0.32), leaves), green * season.x);
    vec3 snow = mix(hex(0x5C7484), hex(0xF2F7FC), ramp(0.2, 0.66, light));
    return mix(colour, snow, green * season.y);
}
