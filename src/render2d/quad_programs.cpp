#include "render2d/quad_programs.hpp"

#include "gfx/data_texture.hpp"
#include "glsl/to_es.hpp"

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

static_assert(QuadPrograms::MAX_TEXTURES == 8, "as in the vertex shader");

// The engine's names have a prefix, since a game's shader shares their scope.
constexpr std::string_view QUAD_VERTEX_SHADER = R"(
uniform usampler2D keel_quads;
uniform vec2 keel_center;
uniform vec4 keel_axes;
// OpenGL's name for the texture at each unit.
uniform int keel_names[8];
out vec2 keel_corner;
out vec2 keel_uv;
flat out vec4 keel_uv_limits;
flat out vec4 keel_picture;
flat out vec2 keel_margin;
flat out vec4 keel_color;
flat out int keel_unit;

void main() {
    // A Quad's four texels are in one row.
    ivec2 first = keel_texel(gl_VertexID & ~3);
    vec4 axes = uintBitsToFloat(texelFetch(keel_quads, first, 0));
    uvec4 parts = texelFetch(keel_quads, first + ivec2(1, 0), 0);
    keel_picture = uintBitsToFloat(texelFetch(keel_quads, first + ivec2(2, 0), 0));
    uvec4 limits = texelFetch(keel_quads, first + ivec2(3, 0), 0);
    keel_margin = uintBitsToFloat(limits.xy);
    keel_color = vec4((uvec4(parts.z) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
    keel_unit = 0;
    for (int unit = 1; unit < 8; ++unit) {
        if (keel_names[unit] == int(parts.w & 0x7fffffffu)) keel_unit = unit;
    }

    // Samples stay half a texel inside the region, so its neighbours in a sheet never bleed in.
    vec2 middle = (keel_picture.xy + keel_picture.zw) / 2.0;
    vec2 reach = max(abs(keel_picture.zw - middle) - keel_margin, 0.0);
    keel_uv_limits = vec4(middle - reach, middle + reach);
    // A region may reach beyond its image, whose edge then stretches as that of a texture of its own would.
    vec4 in_page = vec4((limits.zzww >> uvec4(0u, 16u, 0u, 16u)) & 65535u);
    if (limits.w != 0u) {
        vec2 low = (2.0 * in_page.xy + 1.0) * keel_margin;
        vec2 high = (2.0 * (in_page.xy + in_page.zw) - 1.0) * keel_margin;
        keel_uv_limits = clamp(keel_uv_limits, low.xyxy, high.xyxy);
    }

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    bool is_triangle = (parts.w >> 31) != 0u;
    if (is_triangle) corner.x *= 1.0 - corner.y;
    vec2 at = uintBitsToFloat(parts.xy) + axes.xy * corner.x + axes.zw * corner.y;
    gl_Position = vec4(mat2(keel_axes.xy, keel_axes.zw) * (at - keel_center), 0.0, 1.0);
    keel_corner = corner;
    keel_uv = mix(keel_picture.xy, keel_picture.zw, corner);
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
{}{})";

constexpr std::string_view NO_CLIP = "vec4 keel_clipped(vec4 color) { return color; }\n";

// Not a scissor, which cannot turn with the camera. It goes by the pixel and not by a varying, so every quad
// agrees on the edge, and clips that meet share no pixel. Blending a premultiplied zero changes nothing.
constexpr std::string_view CLIP = R"(
uniform vec4 keel_clip;
uniform vec2 keel_middle;
uniform vec4 keel_from_pixels;

vec4 keel_clipped(vec4 color) {
    vec2 at = mat2(keel_from_pixels.xy, keel_from_pixels.zw) * (gl_FragCoord.xy - keel_middle);
    return all(greaterThanEqual(at, keel_clip.xy)) && all(lessThan(at, keel_clip.zw)) ? color : vec4(0.0);
}
)";

constexpr std::string_view BOX_SHADER = R"(
void main() {
    vec2 at = (keel_corner * 2.0 - 1.0) * keel_margin;
    float pixel = length(vec2(dFdx(at.x), dFdy(at.x)));
    vec2 beyond = abs(at) - keel_picture.xy + keel_picture.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - keel_picture.z;
    float covered = clamp(0.5 - outside / pixel, 0.0, 1.0);
    if (keel_picture.w > 0.0) covered -= clamp(0.5 - (outside + keel_picture.w) / pixel, 0.0, 1.0);
    keel_result = keel_clipped(keel_color * covered);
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
    keel_result = keel_clipped(keel_color * vec4(shaded.rgb * shaded.a, shaded.a));
}
#line 1
)";

/// GLSL indexes samplers only by constants, so the choice is spelled out.
std::string plain_shader(std::size_t textures) {
    std::string choice;
    for (std::size_t unit = 1; unit < textures; ++unit)
        choice += fmt::format("keel_unit == {0} ? textureLod(keel_textures[{0}], at, 0.0) : ", unit);
    return fmt::format(R"(
void main() {{
    vec2 at = clamp(keel_uv, keel_uv_limits.xy, keel_uv_limits.zw);
    keel_result = keel_clipped(keel_color * ({}textureLod(keel_textures[0], at, 0.0)));
}}
)",
                       choice);
}

std::string whole_shader(std::string_view source, std::size_t textures, bool is_clipped) {
    return fmt::format(FRAGMENT_INTERFACE, textures, is_clipped ? CLIP : NO_CLIP, source);
}

} // namespace

gfx::Program QuadPrograms::link(std::string_view fragment_shader, std::size_t textures) const {
    gfx::Program program(window_, fmt::format("{}{}", gfx::DataTexture::GLSL, QUAD_VERTEX_SHADER),
                         fragment_shader);
    program.set("keel_quads", QUADS_UNIT);
    for (std::size_t unit = 0; unit < textures; ++unit)
        program.set(fmt::format("keel_textures[{}]", unit).c_str(), static_cast<int>(unit));
    return program;
}

gfx::Program QuadPrograms::compile(std::string_view fragment_source, std::size_t textures,
                                   bool is_clipped) const {
    return link(whole_shader(fragment_source, textures, is_clipped), textures);
}

gfx::Program QuadPrograms::compile_effect(std::string_view source, bool is_clipped) const {
    const std::string whole = whole_shader(fmt::format("{}{}", EFFECT_PRELUDE, source), 1, is_clipped);
    if (!window_.is_gles()) return link(whole, 1);
    const std::string translated = glsl::to_es(whole);
    try {
        return link(translated, 1);
    } catch (const Error&) {
        // That error gives lines of the translation, and this one gives the game's.
        return link(glsl::to_es(whole, {.keeps_lines = true}), 1);
    }
}

bool QuadPrograms::try_effect(Handle<Shader> shader, std::string_view source) {
    try {
        effects_.insert_or_assign(shader, Effect{compile_effect(source, false)});
        return true;
    } catch (const Error& error) {
        log_error(fmt::format("{}: {}", assets_.name_of(shader), error.what()));
        return false;
    }
}

const gfx::Program* QuadPrograms::effect(Handle<Shader> shader) {
    const Shader* asset = assets_.get(shader);
    if (!asset) return nullptr;
    EffectSource& known = sources_[shader];
    const std::uint64_t version = assets_.version(shader);
    // A placeholder has no source, and the registry has already said why.
    if (std::exchange(known.tried_version, version) != version &&
        assets_.state(shader) == AssetState::Ready && try_effect(shader, asset->source))
        known.working = asset->source;
    // It may have been compiled in an earlier context.
    if (known.working && !effects_.contains(shader) && !try_effect(shader, *known.working))
        known.working.reset();
    return known.working ? &effects_.at(shader).whole : nullptr;
}

const gfx::Program& QuadPrograms::get(const Material& material, std::size_t textures) {
    const bool is_clipped = material.clip.has_value();
    if (material.is_box) {
        std::optional<gfx::Program>& box = box_.at(is_clipped);
        return box ? *box : box.emplace(compile(BOX_SHADER, 1, is_clipped));
    }
    if (const gfx::Program* whole = material.shader ? effect(material.shader) : nullptr) {
        if (!is_clipped) return *whole;
        std::optional<gfx::Program>& twin = effects_.at(material.shader).clipped;
        return twin ? *twin
                    : twin.emplace(compile_effect(sources_[material.shader].working.value_or(""), true));
    }
    std::optional<gfx::Program>& program = plain_.at(is_clipped).at(textures - 1);
    return program ? *program : program.emplace(compile(plain_shader(textures), textures, is_clipped));
}

void QuadPrograms::drop_unloaded() {
    const auto is_unloaded = [this](const auto& entry) { return assets_.version(entry.first) == 0; };
    std::erase_if(effects_, is_unloaded);
    std::erase_if(sources_, is_unloaded);
}

} // namespace keel::render2d
