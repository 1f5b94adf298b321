// A static sprite, drawn into the three layers that are cached between frames.
uniform sampler2D sprites;
uniform vec2 season;

in vec2 uv;
flat in vec4 colour;
flat in float depth;
flat in int look;

layout(location = 0) out vec4 day;
layout(location = 1) out vec4 lights;
layout(location = 2) out vec4 nearest;

void main() {
    day = texture(sprites, uv, -0.25) * colour;
    lights = vec4(0.0, 0.0, 0.0, day.a);
#ifdef RECOLOURED
    if (look == GREY) {
        day = greyed(day);
        lights.rgb = day.rgb * 0.2;
    } else if (look == RED) {
        day = reddened(day);
        lights.rgb = day.rgb * vec3(0.62, 0.45, 0.3);  // an alarm must show at night
    } else
#endif
    if (look == LIGHT) {
        lights = vec4(day.rgb, 0.0);
        day = vec4(0.0);
    } else if (season != vec2(0.0)) {
        day.rgb = in_season(day.rgb / max(day.a, 0.001), season, 1.0) * day.a;
    }
    nearest = vec4(depth, 0.0, 0.0, 1.0) * step(0.5, day.a);
}
