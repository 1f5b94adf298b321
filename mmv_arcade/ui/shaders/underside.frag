// The soft shadow that the ground casts on the sky.
uniform vec2 size;
uniform float thickness;

in vec2 world;

out vec4 day;

void main() {
    vec2 tile = tile_at(world - vec2(0.0, thickness * 1.35));
    vec2 inside = min(tile, size - tile) * HALF_TILE.x / thickness;
    day = vec4(hex(0x465A78), 1.0) * 0.36 * ramp(-0.8, 0.6, inside.x) * ramp(-0.8, 0.6, inside.y);
}
