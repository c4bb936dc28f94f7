// One triangle that covers the target, as far away as can be.

layout(location = 0) in vec2 a_uv;
out vec2 v_uv;

void main() {
    v_uv = a_uv;
    gl_Position = vec4(a_uv * 2.0 - 1.0, 1.0, 1.0);
}
