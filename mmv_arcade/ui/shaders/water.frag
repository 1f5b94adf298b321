// What moves on the water: waves that lap at the shore, and glints that drift.
uniform sampler2D lights;
uniform sampler2D noise;
uniform vec4 wrapping;
uniform vec3 ambient;
uniform float time;

in vec2 world;

out vec4 pixel;

// Like a sine of so many turns, and much cheaper.
float zigzag(float turns) {
    return abs(fract(turns) * 4.0 - 2.0) - 1.0;
}

void main() {
    float offshore = 1.0 - texture(lights, gl_FragCoord.xy * wrapping.xy + wrapping.zw).a;
    vec4 drift = texture(noise, world / vec2(1300.0, 120.0) + vec2(time * 0.006, 0.0));

    float wave = ramp(0.45, 1.0, zigzag(offshore * 1.1 + time * 0.2 + drift.g * 0.16)) * ramp(0.9, 0.5, offshore);
    float glint = ramp(0.81, 0.9, drift.b + zigzag(time * 0.14 + drift.r * 0.8) * 0.06) * ramp(0.6, 1.0, offshore);
    pixel = vec4(hex(0xEAFBFF) * ambient, 1.0) * max(wave, glint) * 0.5 * ramp(0.0, 0.1, offshore);
}
