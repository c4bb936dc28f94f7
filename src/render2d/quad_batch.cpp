#include "render2d/quad_batch.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace keel::render2d {
namespace {

static_assert(sizeof(Quad) == 4 * sizeof(Vec4));

constexpr std::string_view QUAD_VERTEX_SHADER = R"(
uniform usamplerBuffer quads;
out vec2 uv;
flat out vec4 uv_limits;
flat out vec4 color;
flat out int unit;

void main() {
    int first = (gl_VertexID >> 2) * 4;
    vec4 axes = uintBitsToFloat(texelFetch(quads, first));
    uvec4 rest = texelFetch(quads, first + 1);
    vec4 corners = uintBitsToFloat(texelFetch(quads, first + 2));
    vec2 half_texel = uintBitsToFloat(texelFetch(quads, first + 3).xy);

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    gl_Position = vec4(uintBitsToFloat(rest.xy) + axes.xy * corner.x + axes.zw * corner.y, 0, 1);
    uv = mix(corners.xy, corners.zw, corner);
    // Samples stay half a texel inside the region, so its neighbours in a sheet never bleed in.
    vec2 middle = (corners.xy + corners.zw) / 2;
    vec2 reach = max(abs(corners.zw - middle) - half_texel, 0);
    uv_limits = vec4(middle - reach, middle + reach);
    color = vec4((uvec4(rest.z) >> uvec4(0, 8, 16, 24)) & 255u) / 255;
    unit = int(rest.w);
}
)";

/// GLSL 3.30 indexes samplers only by constants, so the choice is spelled out.
std::string quad_fragment_shader(std::size_t textures) {
    std::string choice;
    for (std::size_t unit = 1; unit < textures; ++unit)
        choice += fmt::format("unit == {0} ? textureLod(textures[{0}], at, 0) : ", unit);
    return fmt::format(R"(
uniform sampler2D textures[{}];
in vec2 uv;
flat in vec4 uv_limits;
flat in vec4 color;
flat in int unit;
out vec4 result;

void main() {{
    vec2 at = clamp(uv, uv_limits.xy, uv_limits.zw);
    result = color * ({}textureLod(textures[0], at, 0));
}}
)",
                       textures, choice);
}

} // namespace

QuadBatch::QuadBatch(Window& window) : window_(window), stream_(window) {}

void QuadBatch::switch_to(const gfx::Texture& texture) {
    if (std::ranges::find(textures_, &texture) == textures_.end()) {
        if (textures_.size() == MAX_TEXTURES) flush();
        textures_.push_back(&texture);
    }
    unit_ = static_cast<std::uint32_t>(std::ranges::find(textures_, &texture) - textures_.begin());
}

const gfx::Program& QuadBatch::program_for(std::size_t textures) {
    std::optional<gfx::Program>& program = programs_.at(textures - 1);
    if (!program) {
        program.emplace(window_, QUAD_VERTEX_SHADER, quad_fragment_shader(textures));
        program->set("quads", int{MAX_TEXTURES});
        for (std::size_t unit = 0; unit < textures; ++unit)
            program->set(fmt::format("textures[{}]", unit).c_str(), static_cast<int>(unit));
    }
    return *program;
}

void QuadBatch::flush() {
    if (quads_.empty()) return;
    program_for(textures_.size()).use();
    for (int unit = 0; const gfx::Texture* texture : textures_) texture->bind(unit++);
    stream_.draw(std::as_bytes(std::span(quads_)), quads_.size(), MAX_TEXTURES);
    ++draw_calls_;
    quads_.clear();
    textures_.clear();
}

} // namespace keel::render2d
