// The still layers in the light of the hour, before the sky. This runs for every pixel of every frame.
uniform sampler2D day;
uniform sampler2D lights;
uniform vec3 ambient;
uniform float lamps;
uniform vec3 sky_top;
uniform vec3 sky_middle;
uniform vec3 sky_bottom;

in float height;

out vec4 pixel;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec4 land = texelFetch(day, here, 0);
    vec3 sky = mix(sky_middle, height > 0.0 ? sky_top : sky_bottom, abs(height));
    pixel = vec4(sky * (1.0 - land.a) + land.rgb * ambient + texelFetch(lights, here, 0).rgb * lamps, 1.0);
}
