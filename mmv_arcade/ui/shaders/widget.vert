uniform vec2 screen;
uniform vec4 atlases;  // the sizes of the text atlas and the sprite atlas

in vec2 corner;
in vec4 box;
in vec4 region;
in vec4 tint;
in vec4 shape;  // corner radius, blur, angle, fill mode

out vec2 offset;
out vec2 uv;
flat out vec2 half_size;
flat out vec4 colour;
flat out vec4 style;

void main() {
    half_size = box.zw / 2.0;
    // A box of plain colour has no picture, and its region says how much of it to draw.
    vec2 part = shape.w < 0.5 ? mix(region.xy, region.zw, corner) : corner;
    // The last part of a blur is too faint to see.
    offset = (part * 2.0 - 1.0) * (half_size + shape.y * 0.8 + 1.0);
    uv = mix(region.xy, region.zw, offset / max(box.zw, 1.0) + 0.5) / (shape.w < 1.5 ? atlases.xy : atlases.zw);
    colour = tint;
    style = vec4(min(shape.x, min(half_size.x, half_size.y)), shape.yzw);
    mat2 turn = mat2(cos(shape.z), sin(shape.z), -sin(shape.z), cos(shape.z));
    vec2 pixel = box.xy + half_size + turn * offset;
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
