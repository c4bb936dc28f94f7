#include "render2d/quad_programs.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

void keel::Shader::keel_on_register(Assets& assets) {
    assets.add_loader<Shader>({".frag", ".glsl"}, [](LoadContext& file) {
        constexpr std::string_view BYTE_ORDER_MARK = "\xEF\xBB\xBF";
        const std::string_view text = file.text();
        return Shader{
            std::string(text.substr(text.starts_with(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.size() : 0))};
    });
}

namespace keel::render2d {
namespace {

// The engine's names have a prefix, since a game's shader shares their scope.
constexpr std::string_view VERTEX_PRELUDE = R"(
uniform usamplerBuffer keel_quads;
uniform vec2 keel_center;
uniform vec4 keel_axes;
flat out vec4 keel_uv_limits;
flat out vec4 keel_color;

struct Quad { vec4 axes; vec2 origin; int unit; vec4 picture; vec2 margin; vec2 fold; };

// Also sets the two outputs above.
Quad load_quad(int index) {
    uvec4 parts = texelFetch(keel_quads, index * 4 + 1);
    vec4 picture = uintBitsToFloat(texelFetch(keel_quads, index * 4 + 2));
    vec4 margin_and_fold = uintBitsToFloat(texelFetch(keel_quads, index * 4 + 3));

    // Samples stay half a texel inside the region, so its neighbours in a sheet never bleed in.
    vec2 middle = (picture.xy + picture.zw) / 2.0;
    vec2 reach = max(abs(picture.zw - middle) - margin_and_fold.xy, 0.0);
    keel_uv_limits = vec4(middle - reach, middle + reach);
    keel_color = vec4((uvec4(parts.z) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
    return Quad(uintBitsToFloat(texelFetch(keel_quads, index * 4)), uintBitsToFloat(parts.xy), int(parts.w),
                picture, margin_and_fold.xy, margin_and_fold.zw);
}

vec2 clip_position(Quad quad, vec2 corner) {
    vec2 at = quad.origin + quad.axes.xy * corner.x + (quad.axes.zw + quad.fold * corner.x) * corner.y;
    return mat2(keel_axes) * (at - keel_center);
}
)";

constexpr std::string_view QUAD_VERTEX_SHADER = R"(
out vec2 keel_corner;
out vec2 keel_uv;
flat out vec4 keel_picture;
flat out vec2 keel_margin;
flat out int keel_unit;

void main() {
    Quad quad = load_quad(gl_VertexID >> 2);
    keel_corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    gl_Position = vec4(clip_position(quad, keel_corner), 0.0, 1.0);
    keel_uv = mix(quad.picture.xy, quad.picture.zw, keel_corner);
    keel_picture = quad.picture;
    keel_margin = quad.margin;
    keel_unit = quad.unit;
}
)";

constexpr std::string_view POINT_VERTEX_SHADER = R"(
uniform vec2 keel_pixels;
uniform float keel_point_margin;
flat out vec2 keel_middle;
flat out vec2 keel_uv_per_pixel;

void main() {
    Quad quad = load_quad(gl_VertexID);
    vec2 at = clip_position(quad, vec2(0.5));
    vec2 sides = quad.axes.xw * keel_axes.xw * keel_pixels / 2.0;
    gl_Position = vec4(at * keel_pixels / (keel_pixels + 2.0 * keel_point_margin), 0.0, 1.0);
    gl_PointSize = round(abs(sides.x));
    keel_middle = (at + 1.0) * keel_pixels / 2.0;
    keel_uv_per_pixel = (quad.picture.zw - quad.picture.xy) / sides;
}
)";

constexpr std::string_view POINT_SHADER = R"(
uniform sampler2D keel_texture;
flat in vec4 keel_uv_limits;
flat in vec4 keel_color;
flat in vec2 keel_middle;
flat in vec2 keel_uv_per_pixel;
out vec4 keel_result;

void main() {
    vec2 uv = (keel_uv_limits.xy + keel_uv_limits.zw) / 2.0 + (gl_FragCoord.xy - keel_middle) * keel_uv_per_pixel;
    keel_result = keel_color * textureLod(keel_texture, clamp(uv, keel_uv_limits.xy, keel_uv_limits.zw), 0.0);
}
)";

constexpr std::string_view FRAGMENT_INTERFACE = R"(
uniform sampler2D keel_textures[{}];
in vec2 keel_corner;
in vec2 keel_uv;
flat in vec4 keel_uv_limits;
flat in vec4 keel_picture;
flat in vec2 keel_margin;
flat in vec4 keel_color;
flat in int keel_unit;
out vec4 keel_result;
{})";

constexpr std::string_view BOX_SHADER = R"(
void main() {
    vec2 at = (keel_corner * 2.0 - 1.0) * keel_margin;
    float pixel = length(vec2(dFdx(at.x), dFdy(at.x)));
    vec2 beyond = abs(at) - keel_picture.xy + keel_picture.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - keel_picture.z;
    float covered = clamp(0.5 - outside / pixel, 0.0, 1.0);
    if (keel_picture.w > 0.0) covered -= clamp(0.5 - (outside + keel_picture.w) / pixel, 0.0, 1.0);
    keel_result = keel_color * covered;
}
)";

constexpr std::string_view EFFECT_PRELUDE = R"(
uniform float time;
uniform vec4 parameters;

vec2 picture_size() {
    return abs(keel_picture.zw - keel_picture.xy) / (2.0 * keel_margin);
}

vec4 color_at(vec2 uv) {
    vec2 at = clamp(mix(keel_picture.xy, keel_picture.zw, uv), keel_uv_limits.xy, keel_uv_limits.zw);
    vec4 texel = textureLod(keel_textures[0], at, 0.0);
    return texel.a > 0.0 ? vec4(texel.rgb / texel.a, texel.a) : vec4(0.0);
}

vec4 effect(vec2 uv);

void main() {
    vec4 shaded = clamp(effect(keel_corner), 0.0, 1.0);
    keel_result = keel_color * vec4(shaded.rgb * shaded.a, shaded.a);
}
#line 1
)";

/// GLSL 3.30 indexes samplers only by constants, so the choice is spelled out.
std::string plain_shader(std::size_t textures) {
    std::string choice;
    for (std::size_t unit = 1; unit < textures; ++unit)
        choice += fmt::format("keel_unit == {0} ? textureLod(keel_textures[{0}], at, 0.0) : ", unit);
    return fmt::format(R"(
void main() {{
    vec2 at = clamp(keel_uv, keel_uv_limits.xy, keel_uv_limits.zw);
    keel_result = keel_color * ({}textureLod(keel_textures[0], at, 0.0));
}}
)",
                       choice);
}

} // namespace

gfx::Program QuadPrograms::compile(std::string_view fragment_source, std::size_t textures) const {
    gfx::Program program(window_, fmt::format("{}{}", VERTEX_PRELUDE, QUAD_VERTEX_SHADER),
                         fmt::format(FRAGMENT_INTERFACE, textures, fragment_source));
    program.set("keel_quads", QUADS_UNIT);
    for (std::size_t unit = 0; unit < textures; ++unit)
        program.set(fmt::format("keel_textures[{}]", unit).c_str(), static_cast<int>(unit));
    return program;
}

const gfx::Program* QuadPrograms::effect(Handle<Shader> shader) {
    const Shader* asset = assets_.get(shader);
    if (!asset) return nullptr;
    Effect& known = effects_[shader];
    const std::uint64_t version = assets_.version(shader);
    // A placeholder has no source, and the registry has already said why.
    if (std::exchange(known.tried_version, version) != version &&
        assets_.state(shader) == AssetState::Ready) {
        try {
            known.program = compile(fmt::format("{}{}", EFFECT_PRELUDE, asset->source), 1);
        } catch (const Error& error) {
            log_error(fmt::format("{}: {}", assets_.name_of(shader), error.what()));
        }
    }
    return known.program ? &*known.program : nullptr;
}

const gfx::Program& QuadPrograms::get(const Material& material, std::size_t textures) {
    if (material.is_box) return box_ ? *box_ : box_.emplace(compile(BOX_SHADER, 1));
    if (const gfx::Program* program = material.shader ? effect(material.shader) : nullptr) return *program;
    std::optional<gfx::Program>& program = plain_.at(textures - 1);
    return program ? *program : program.emplace(compile(plain_shader(textures), textures));
}

const gfx::Program& QuadPrograms::points() {
    if (!points_) {
        points_.emplace(window_, fmt::format("{}{}", VERTEX_PRELUDE, POINT_VERTEX_SHADER), POINT_SHADER);
        points_->set("keel_quads", QUADS_UNIT);
        points_->set("keel_point_margin", float{gfx::QuadStream::POINT_MARGIN});
    }
    return *points_;
}

void QuadPrograms::drop_unloaded() {
    std::erase_if(effects_, [this](const auto& entry) { return assets_.version(entry.first) == 0; });
}

} // namespace keel::render2d
