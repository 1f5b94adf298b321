// daylight.frag for the hours when no lamp is lit, at half the cost.
uniform sampler2D day;
uniform vec2 texel;
uniform vec4 ambient;

noperspective in vec3 sky;

out vec4 pixel;

void main() {
    vec4 land = texture(day, gl_FragCoord.xy * texel);
    pixel = vec4(sky * (1.0 - land.a) + land.rgb * ambient.rgb, 1.0);
}
