// A parallelogram of the world, at the height of the smog.
uniform vec4 view;
uniform vec2 size;  // of the map
uniform vec3 light;
uniform vec3 air;  // the smog's height in the world, how far it has drifted in tiles, and the share of its fade

in vec2 corner;
in vec4 origin;
in vec4 sides;

out vec2 on_map, in_noise;
flat out vec3 colour;
flat out float share;

void main() {
    vec2 world = origin.xy + sides.xy * corner.x + sides.zw * corner.y, tile = tile_at(world + vec2(0.0, air.x));
    gl_Position = vec4(world * view.xy + view.zw, 0.0, 1.0);
    on_map = (tile + 1.0) / (size + 2.0);
    in_noise = vec2(tile.x - air.y, tile.y) / vec2(96.0, 40.0);  // the wind draws it out into streaks
    colour = hex(0x857562) * light;
    share = air.z;
}
