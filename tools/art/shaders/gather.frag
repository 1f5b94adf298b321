#version 330
// Adds one light's share to each pixel. Red: sunlight received. Green: skylight received.
// Blue: the skylight that would arrive with nothing in the way.

uniform sampler2D positions, normals, depths;
uniform mat3 to_light;
uniform vec3 centre, direction;
uniform float bias;  // lifts a point off its surface, which would otherwise shade itself
uniform float is_sun;

out vec4 share;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 normal = texelFetch(normals, pixel, 0).xyz;
    vec3 position = texelFetch(positions, pixel, 0).xyz + (normal + direction * 0.5) * bias;
    vec3 seen = to_light * (position - centre) * 0.5 + 0.5;

    bool off_map = max(abs(seen.x - 0.5), abs(seen.y - 0.5)) > 0.5;
    bool lit = off_map || min(seen.z, 0.9999) <= texture(depths, seen.xy).r;
    float facing = max(dot(normal, direction), 0.0);
    float received = lit ? facing : 0.0;
    share = mix(vec4(0.0, received, facing, 0.0), vec4(received, 0.0, 0.0, 0.0), is_sun);
}
