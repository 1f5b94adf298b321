// The still layers in the light of the hour, before the sky.
uniform sampler2D day;
uniform sampler2D lights;
uniform vec2 texel;
uniform vec4 ambient;  // and how bright the lamps are

noperspective in vec3 sky;

out vec4 pixel;

void main() {
    vec2 here = gl_FragCoord.xy * texel;
    vec4 land = texture(day, here);
    vec3 lamp = texture(lights, here).rgb * ambient.a;
    // Lamplight is warm, so its red says how much of the blue night it drives out.
    pixel = vec4((sky * (1.0 - land.a) + land.rgb * ambient.rgb) * (1.0 - lamp.r * lamp.r * 0.7) + lamp, 1.0);
}
