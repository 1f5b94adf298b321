// Lights the static layers for the time of day, over the sky. LAMPS and WATER are defined only where needed.
uniform sampler2D day;
uniform sampler2D lights;
uniform sampler2D noise;

in vec2 here, drifted;
in float up;
flat in vec3 ambient, sky_above, sky_middle, sky_below;
flat in float lamps, time;

out vec4 pixel;

// Like a sine of so many turns, and much cheaper.
float zigzag(float turns) {
    return abs(fract(turns) * 4.0 - 2.0) - 1.0;
}

// Waves that lap at the shore, and glints that drift.
float foam(float offshore) {
    vec4 drift = texture(noise, drifted);
    float wave = ramp(0.45, 1.0, zigzag(offshore * 1.1 + time * 0.2 + drift.g * 0.16)) * ramp(0.9, 0.5, offshore);
    float glint = ramp(0.81, 0.9, drift.b + zigzag(time * 0.14 + drift.r * 0.8) * 0.06) * ramp(0.6, 1.0, offshore);
    return max(wave, glint) * 0.5 * ramp(0.0, 0.1, offshore);
}

void main() {
    vec3 sky = sky_middle + (up < 0.0 ? sky_below : sky_above) * up;
    vec4 land = texture(day, here);
    vec3 colour = sky * (1.0 - land.a) + land.rgb * ambient;
#ifdef LAMPS
    vec4 light = texture(lights, here);
    vec3 lamp = light.rgb * lamps;
    // Lamplight is warm, so its red says how much of the blue night it drives out.
    colour = colour * (1.0 - lamp.r * lamp.r * 0.7) + lamp;
#endif
#ifdef WATER
    colour = mix(min(colour, 1.0), hex(0xEAFBFF) * ambient, foam(1.0 - light.a));
#endif
    pixel = vec4(colour, 1.0);
}
