// A parallelogram of the world, upside down as a RenderTarget is. Its uniforms are passed on from here, since a
// software renderer would fetch them again for each pixel.
uniform vec4 view;
uniform vec2 sky_span;  // its top and its height, in the world
uniform vec3 light;  // what multiplies the land
uniform vec3 top, middle, bottom;  // of the sky
uniform vec2 hour;  // how bright the lamps are, and the water's time

in vec2 corner;
in vec4 origin;
in vec4 sides;

out vec2 here;  // in the layers
out vec2 drifted;  // in the noise
out float up;  // the sky, from -1 to 1
#ifdef OUTAGE
uniform vec2 size;  // of the map
out vec2 steps;  // x - y and x + y of the ground, in tiles
flat out vec2 per_step;
#endif
flat out vec3 ambient, sky_above, sky_middle, sky_below;
flat out float lamps, time;

void main() {
    vec2 world = origin.xy + sides.xy * corner.x + sides.zw * corner.y, clip = world * view.xy + view.zw;
    gl_Position = vec4(clip.x, -clip.y, 0.0, 1.0);
    here = clip / 2.0 + 0.5;
    drifted = world / vec2(1300.0, 120.0) + vec2(hour.y * 0.006, 0.0);
    up = 1.0 - 2.0 * (world.y - sky_span.x) / sky_span.y;
#ifdef OUTAGE
    steps = world / HALF_TILE;
    per_step = 0.5 / size;
#endif
    ambient = light;
    sky_above = top - middle;
    sky_middle = middle;
    sky_below = middle - bottom;
    lamps = hour.x;
    time = hour.y;
}
