// A parallelogram of the world.
uniform vec4 view;

in vec2 corner;
in vec4 origin;  // x, y, and two numbers for the fragment shader
in vec4 sides;

out vec2 world;  // not noperspective: Mesa smears that where it clips an upright edge
flat out vec2 notes;

void main() {
    world = origin.xy + sides.xy * corner.x + sides.zw * corner.y;
    notes = origin.zw;
    gl_Position = vec4(world * view.xy + view.zw, 0.0, 1.0);
}
