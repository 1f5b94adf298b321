// Lights the static layers for the time of day, over the sky. LAMPS, WATER and OUTAGE are defined only where needed.
uniform sampler2D day;
uniform sampler2D lights;
uniform sampler2D noise;

in vec2 here, drifted;
in float up;
flat in vec3 ambient, sky_above, sky_middle, sky_below;
flat in float lamps, time;

#ifdef OUTAGE
uniform sampler2D nearest;
uniform sampler2D outage;  // by tile: 1 for a building with no power, and a half for the ground beside it
in vec2 steps;
flat in vec2 per_step;
#endif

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
#ifdef OUTAGE
    // A building's depth is 10 + x + y, and the pixel's column gives x - y, so together they name its tile.
    float depth = texture(nearest, here).r, stands = step(10.0, depth), sum = mix(steps.y, depth - 10.0, stands);
    float dark = texture(outage, vec2(sum + steps.x, sum - steps.x) * per_step).r;
    lamp *= step(dark, 0.25);
    colour = mix(colour, (colour + lightness(colour)) * vec3(0.25, 0.27, 0.33), step(0.75, dark) * stands);
#endif
    // Lamplight is warm, so its red says how much of the blue night it drives out.
    colour = colour * (1.0 - lamp.r * lamp.r * 0.7) + lamp;
#endif
#ifdef WATER
    colour = mix(min(colour, 1.0), hex(0xEAFBFF) * ambient, foam(1.0 - light.a));
#endif
    pixel = vec4(colour, 1.0);
}
