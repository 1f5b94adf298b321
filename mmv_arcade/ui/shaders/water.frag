// What moves on the water: waves that lap at the shore, and glints that drift.
uniform sampler2D fields;
uniform sampler2D noise;
uniform sampler2D nearest;
uniform vec2 size;
uniform vec3 ambient;
uniform float time;

in vec2 world;

out vec4 pixel;

void main() {
    vec2 tile = tile_at(world);
    vec4 field = texture(fields, tile / size), grain = texture(noise, tile / 13.0);
    float wet = wetness(field, grain);

    float wave = ramp(0.75, 1.0, sin(wet * 17.0 + time * 1.3 + grain.g * 7.0)) * ramp(0.97, 0.78, wet);
    float streak = texture(noise, world / vec2(1300.0, 120.0) + vec2(time * 0.006, 0.0)).b;
    float glint = ramp(0.81, 0.9, streak + sin(time * 0.9 + grain.b * 14.0) * 0.06) * ramp(0.85, 1.0, wet);

    float open = step(texelFetch(nearest, ivec2(gl_FragCoord.xy), 0).r, GROUND_DEPTH + 0.5);
    pixel = vec4(hex(0xEAFBFF) * ambient, 1.0) * max(wave, glint) * 0.5 * ramp(SHORE, SHORE + 0.04, wet) * open;
}
