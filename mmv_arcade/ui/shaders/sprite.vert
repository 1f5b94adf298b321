uniform vec4 view;  // scale and shift, from the world to the screen
uniform vec2 atlas;  // its size
uniform vec3 ambient;  // the static layers are lit later, so theirs is white
uniform vec4 wrapping;  // scale and shift, from the screen to the static layers

in vec2 corner;
in vec4 origin;  // x, y, depth, shading
in vec4 sides;   // the top and left edges, as vectors
in vec4 region;
in vec4 tint;

out vec2 uv;
out vec2 behind;  // in the static layers
flat out vec4 colour;
flat out float depth;
flat out int look;

void main() {
    vec2 world = origin.xy + sides.xy * corner.x + sides.zw * corner.y;
    uv = mix(region.xy, region.zw, corner) / atlas;
    depth = origin.z;
    look = int(origin.w);
    colour = look == LIGHT ? tint : tint * vec4(ambient, 1.0);
    gl_Position = vec4(world * view.xy + view.zw, 0.0, 1.0);
    // A sprite that nothing can hide samples a single depth texel, which stays in the cache.
    behind = depth < IN_FRONT ? gl_Position.xy * wrapping.xy + wrapping.zw : vec2(0.0);
}
