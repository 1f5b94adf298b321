// The top of the ground, painted from the terrain so that it has no seams at any zoom.
uniform sampler2D fields;  // water, sand, deep water, and rock above a half with forest below it
uniform sampler2D noise;
uniform vec2 size;         // in tiles
uniform float tile_pixels;
uniform vec2 season;
uniform float drought;     // 0 for lush grass, 1 for parched

in vec2 world;

layout(location = 0) out vec4 day;
layout(location = 1) out vec4 lights;
layout(location = 2) out vec4 nearest;

void main() {
    vec2 tile = tile_at(world);
    vec4 field = texture(fields, tile / size);
    vec4 broad = texture(noise, tile / 70.0), grain = texture(noise, tile / 13.0), fine = texture(noise, tile / 2.3);
    float pixel = 1.0 / tile_pixels;

    vec3 land = mix(hex(0x84BB4E), hex(0xB5D564), ramp(0.2, 0.8, broad.g * 0.7 + grain.g * 0.3));
    float near = ramp(14.0, 40.0, tile_pixels);
    // Tufts and daisies: at most one dot in each small cell, and only in patches.
    vec4 luck = texelFetch(noise, ivec2(tile * 9.0) * 16 % 496 + 8, 0);
    float spot = ramp(0.13 + pixel * 5.0, 0.13 - pixel * 5.0, distance(fract(tile * 9.0), 0.25 + luck.rg * 0.5)) * near;
    land = mix(land, hex(0x5FA046), spot * step(luck.b, grain.b - 0.25) * 0.6);
    land = mix(land, luck.r < 0.5 ? hex(0xFFFAEB) : hex(0xFFDC5A), spot * step(luck.a, grain.a - 0.62));
    vec3 parched = mix(hex(0xA9A46C), hex(0xCDBF8C), broad.g * 0.6 + grain.g * 0.4);
    land = mix(land, parched, ramp(0.0, 0.6, drought * (0.55 + grain.r * 0.5) - 0.1) * 0.9);
    land = mix(land, hex(0x5F9E48), ramp(0.42, 0.05, field.a) * 0.7);
    land = in_season(land, vec2(season.x * 0.6, 0.0), 0.0);

    float dunes = sin((tile.x * 0.6 + tile.y + broad.b * 5.0 + grain.b * 0.5) * 7.0);
    vec3 sand = mix(hex(0xEBD094), hex(0xF6E5B0), broad.r * 0.7 + ramp(-0.2, 1.0, dunes) * 0.3);
    float sandy = ramp(0.44, 0.52, field.g + (grain.a - 0.5) * 0.35 + (fine.g - 0.5) * 0.1);
    land = mix(land, sand, sandy);
    vec3 scree = mix(hex(0xA9A58F), hex(0xDDB07A), sandy) * (0.94 + fine.r * 0.12);
    land = mix(land, scree, ramp(0.74, 0.86, field.a + (grain.g - 0.5) * 0.16));

    float snow = ramp(0.0, 0.3, season.y * 1.3 - broad.r * 0.5 - grain.b * 0.35 - fine.a * 0.15);
    land = mix(land, mix(hex(0xDCE7F2), hex(0xF7FAFD), grain.g), snow * 0.92);

    // Faint lines, so that it is always clear where a tile ends.
    vec2 from_line = abs(fract(tile + 0.5) - 0.5);
    float line = ramp(pixel * 1.1, 0.0, min(from_line.x, from_line.y));
    land = mix(land, mix(mix(hex(0xDDEFA8), hex(0xD2B67A), sandy), hex(0xB4C4D8), snow), line * 0.36 * ramp(8.0, 24.0, tile_pixels));

    float wet = wetness(field, grain);
    land = mix(land, hex(0xF0DFA8), ramp(0.27, 0.32, wet + (fine.r - 0.5) * 0.05));
    land = mix(land, hex(0xD6C48E), ramp(SHORE - 0.14, SHORE - 0.04, wet));
    vec3 water = mix(hex(0x86E2D2), hex(0x45BFD4), ramp(SHORE, 0.92, wet));
    water = mix(water, hex(0x2B97CC), ramp(0.5, 0.95, field.b + (broad.a - 0.5) * 0.2) * ramp(0.8, 1.0, wet));
    water = mix(water, vec3(1.0), ramp(SHORE + 0.07, SHORE + 0.02, wet) * 0.85);
    vec3 colour = mix(land, water, ramp(SHORE - pixel, SHORE + pixel, wet));

    vec2 inside = min(tile, size - tile);
    float cover = clamp(min(inside.x, inside.y) * tile_pixels + 0.5, 0.0, 1.0);
    day = vec4(colour, 1.0) * cover;
    lights = vec4(0.0, 0.0, 0.0, clamp((1.0 - wet) / (1.0 - SHORE), 0.0, 1.0));
    nearest = vec4(GROUND_DEPTH, 0.0, 0.0, 1.0) * step(0.5, cover);
}
