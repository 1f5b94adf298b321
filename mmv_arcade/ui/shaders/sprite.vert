uniform vec4 view;  // scale and shift, from the world to the screen
uniform vec2 atlas;  // its size

in vec2 corner;
in vec4 origin;  // x, y, depth, look
in vec4 sides;   // the top and left edges, as vectors
in vec4 region;
in vec4 tint;

out vec2 uv;
flat out vec4 colour;
flat out float depth;
flat out int look;

void main() {
    vec2 world = origin.xy + sides.xy * corner.x + sides.zw * corner.y;
    uv = mix(region.xy, region.zw, corner) / atlas;
    colour = tint;
    depth = origin.z;
    look = int(origin.w);
    gl_Position = vec4(world * view.xy + view.zw, 0.0, 1.0);
}
